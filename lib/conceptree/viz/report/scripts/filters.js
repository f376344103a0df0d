// The filters, which hold on every view: "#overview?where.airline=United&where.sent=2024-03&tone=complaint".
const WHERE = "where.";
const toneNames = { complaint: "complaints", praise: "praise" };

/**
 * What the filters leave: `passes` tells whether a row meets them, `base` lists those rows that
 * have an answer, and `has` whether a row counts for a feature. `memory` lasts until they change.
 */
let scope;
const remembered = (key, make) => {
  if (!scope.memory.has(key)) scope.memory.set(key, make());
  return scope.memory.get(key);
};
const hasNone = (row) => !codes.some((f) => scope.has(f, row));
/** A feature's count and share of the base. Without one, those of the rows that have no feature. */
const sizeOf = (f) => remembered(`size ${f}`, () => tally(scope.base, f === undefined ? hasNone : (row) => scope.has(f, row)));
/** Themes that a frame lacks come after its codes. */
const largestFirst = (list) => [...list].sort((a, b) => features[a].new - features[b].new || sizeOf(b).weighted - sizeOf(a).weighted);
const hasFailed = (f) => data.failed.includes(features[f].id);
/** The warning that goes with every figure of a feature that failed the audit. */
const doubtOf = (f) => (hasFailed(f) ? [element("p", { class: "note failed" }, "Failed the audit. Do not rely on the uncorrected figures.")] : []);
/** A feature's corrected count. An audit tells of the whole table only, so a filter hides it. */
function auditOf(f) {
  const audit = data.audit[features[f].id], rows = (field) => whole(Math.round(audit[field]));
  if (!audit || scope.conditions.length || scope.tone) return doubtOf(f);
  return [...doubtOf(f), element("p", { class: "note audit" }, `Corrected by the audit: ${rows("estimate")} rows (95% interval ${rows("low")} to ${rows("high")}).`)];
}
/** The filters in a few words, for the name of a saved file. */
const scopeName = () => [...scope.conditions.map(({ group }) => group), toneNames[scope.tone] ?? ""].join(" ");
const whereSaid = () => scope.conditions.flatMap(({ column, group }, i) => [i ? " and " : " where ", element("b", {}, bdi(column), " is ", bdi(group))]);
{
  const columns = [...new Set(comparisons.map(({ column }) => column))];
  const menus = new Map(columns.map((column) => {
    const options = (c) => c.groups.map((group) => new Option(group, group)), ways = comparisons.filter((c) => c.column === column).reverse();
    const menu = element("select", { autocomplete: "off", name: column }, new Option("All", ""),
      ...ways.flatMap((c) => (c.every ? [element("optgroup", { label: `By ${c.every}` }, ...options(c))] : options(c))));
    $("filter-menus").append(element("label", {}, bdi(column), menu));
    return [WHERE + column, menu];
  }));
  if ($("tone")) menus.set("tone", $("tone"));
  for (const [key, menu] of menus) menu.onchange = () => change({ [key]: menu.value, top: "" });
  $("filters").hidden = !menus.size;
  $("filter-box").open = matchMedia("(min-width: 34rem)").matches;

  function condition([key, group]) {
    const column = key.slice(WHERE.length), comparison = comparisons.find((c) => c.column === column && c.groups.includes(group));
    if (!comparison) notice(`This report has no group “${group}” of “${column}”.`);
    return comparison ? [{ column, group, comparison, g: comparison.groups.indexOf(group) }] : [];
  }

  shared.isKey = (key) => key === "tone" || key.startsWith(WHERE);
  shared.draw = () => {
    const conditions = [...state].filter(([key]) => key.startsWith(WHERE)).flatMap(condition);
    const tone = Object.keys(data.tones).find((known) => known === state.get("tone")) ?? "";
    const key = JSON.stringify([tone, ...conditions.map(({ column, group }) => [column, group])]);
    if (state.get("tone") && !tone) notice(`This report has no tone “${state.get("tone")}”.`);
    if (key !== scope?.key) {
      const passes = (row) => isKept(0, row) && conditions.every(({ comparison, g }) => comparison.has(g, row));
      const base = range(n).filter((row) => isAnswer(0, row) && passes(row));
      scope = { key, conditions, tone, passes, base, has: tone ? sets(data.tones[tone]) : isMember, memory: new Map() };
    }
    for (const [name, menu] of menus) menu.value = name === "tone" ? tone : conditions.find(({ column }) => WHERE + column === name)?.group ?? "";

    const silent = remembered("silent", () => range(n).filter(scope.passes).length - scope.base.length);
    const cleared = Object.fromEntries([...state.keys()].filter(shared.isKey).map((name) => [name, ""]));
    $("base").replaceChildren(
      `Base: ${counted(scope.base.length, "row")} with an answer`, ...whereSaid(), ". ",
      silent ? `Left out: ${whole(silent)} without one. ` : "",
      weights ? `Shares are weighted by “${data.weight}”, for an effective base of ${whole(Math.round(sizeOf().effective))}. ` : "",
      tone ? element("b", {}, `Only ${toneNames[tone]} ${tone === "praise" ? "is" : "are"} counted. `) : "",
      sizeOf().effective < data.min_base ? `A base under ${data.min_base} is too small for shares. ` : "",
      conditions.length || tone ? link(changed(cleared), "Clear the filters") : "");
  };
}
