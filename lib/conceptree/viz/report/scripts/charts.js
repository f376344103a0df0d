// One feature across groups, as bars, or across periods, as a line.

const comparisonLabel = ({ column, every }) => (every ? `${column}, by ${every}` : column);
/** One comparison for each column: of the periods, those that make the clearest line. */
const usualComparisons = comparisons.filter(({ usual }) => usual);

function comparisonAt(column, every) {
  const found = comparisons.find((c) => c.column === column && (every ? c.every === every : c.usual));
  if (column && !found) notice(`This report does not compare by “${comparisonLabel({ column, every })}”.`);
  return found;
}

/** The groups that have rows in the base: all, or one of `pair` against the other or against the rest. */
const groupsOf = (comparison, pair = []) => remembered(JSON.stringify([comparisonLabel(comparison), pair]), () => {
  const all = comparison.groups.map((group, g) => ({ group, day: comparison.days[g], rows: scope.base.filter((row) => comparison.has(g, row)) }));
  const chosen = pair.map((name) => all.find(({ group }) => group === name));
  if (pair.length === 1) {
    const own = new Set(chosen[0].rows);
    chosen.push({ group: "All the rest", isRest: true, rows: [...new Set(all.flatMap(({ rows }) => rows))].filter((row) => !own.has(row)) });
  }
  return (pair.length ? chosen : all).filter(({ rows }) => rows.length);
});
const comparable = () => usualComparisons.filter((c) => groupsOf(c).length > 1);

/** A feature's `cells`, one for each group, and its `trend`. */
function figures(comparison, f, pair = []) {
  // The roots are tested as `compare` tests them by default, and the rest as with every level.
  // It leaves out the themes that are only offered, so these are tested apart.
  const tested = (features[f].parent === null ? roots : range(features.length)).filter((other) => features[other].new === features[f].new), groups = groupsOf(comparison, pair);
  const lines = remembered(JSON.stringify([comparisonLabel(comparison), pair, tested]), () =>
    shares(tested.map((other) => (row) => scope.has(other, row)), groups.map(({ rows }) => rows), Boolean(comparison.every) && !pair.length));
  const { cells, trend } = lines[tested.indexOf(f)];
  const href = ({ group, isRest }) => address("rows", { feature: features[f].id, ...(!isRest && { [WHERE + comparison.column]: group }) });
  return { trend, cells: cells.map((cell, g) => ({ ...cell, ...groups[g], href: href(groups[g]) })) };
}

/** How far the groups are from having one share (chi-squared), or 0 if chance could explain it. */
function contrast({ cells, trend }) {
  if (!trend && !cells.some(({ difference }) => difference)) return 0;
  const mean = sum(cells, ({ share, effective }) => share * effective) / sum(cells, ({ effective }) => effective);
  const squares = sum(cells, ({ share, effective }) => effective * (share - mean) ** 2) / (mean * (1 - mean));
  // Chance alone gives about 1 for each group, which would favour columns of many groups.
  return Math.max(squares - cells.length + 1, 1);
}

/** For each top-level code that differs and did not fail the audit, the column in which it differs most. The strongest come first. */
const findings = () => remembered("findings", () => {
  const trusted = roots.filter((f) => !features[f].new && !hasFailed(f));
  const all = comparable().flatMap((c) => trusted.map((f) => ({ c, f, strength: contrast(figures(c, f)) })));
  return all.filter(({ strength }) => strength).sort((a, b) => b.strength - a.strength).filter(({ f }, i, sorted) => sorted.findIndex((other) => other.f === f) === i);
});

function verdict(comparison, { cells, trend }) {
  const those = (way) => cells.filter(({ difference }) => difference === way).map(({ group }) => group);
  const listed = (groups) => (groups.length > 3 ? counted(groups.length, comparison.every ?? "group") : groups.join(", "));
  const said = { rising: "↗ Rising.", falling: "↘ Falling." }[trend]
    ?? [["Higher", those("higher")], ["Lower", those("lower")]].filter(([, groups]) => groups.length).map(([way, groups]) => `${way} in ${listed(groups)}.`).join(" ");
  const isTested = cells.some(({ p }) => p !== undefined);
  return element("p", { class: said ? "verdict" : "verdict note" }, said || (isTested ? "No difference beyond chance." : "Too few rows to test."));
}

const inFull = ({ group, count, total, share, low, high, difference, isSmall }) =>
  `${group}: ${whole(count)} of ${counted(total, "row")}, ${isSmall ? "too few for a share" : `${percent(share)} (${percent(low)} to ${percent(high)})`}${difference && `, ${difference} than the rest`}`;

function groupBars(all) {
  const top = Math.max(...all.map(({ high, isSmall }) => (isSmall ? 0 : high)));
  return element("div", { class: "bars" }, ...all.map((cell) => element("a", { href: cell.href, class: cell.difference, title: inFull(cell), "aria-label": inFull(cell) },
    bdi(cell.group),
    cell.isSmall ? bar(0) : bar(cell.share / top, cell.low / top, cell.high / top),
    element("span", { class: "share" }, { higher: "▲ ", lower: "▼ " }[cell.difference] ?? "", shareOf(cell)),
    element("span", { class: "count" }, whole(cell.count)))));
}

/** Bars that are drawn only when the reader opens them. */
function foldedBars(summary, all) {
  const details = element("details", {}, element("summary", {}, summary));
  details.addEventListener("toggle", () => details.append(groupBars(all)), { once: true });
  return details;
}

/** Of many groups, those whose shares are most surely high come first, and the rest on request. */
function groupChart(all) {
  if (all.length <= 10) return groupBars(all);
  const highest = largest(all.map(({ low, isSmall }) => (isSmall ? -Infinity : low)), 6).map((g) => all[g]).sort((a, b) => b.share - a.share);
  return element("div", {}, groupBars(highest), foldedBars(`All ${all.length} groups`, all));
}

function periodLine(periods) {
  const all = periods.filter(({ isSmall }) => !isSmall);
  if (all.length < 2) return groupChart(periods);
  const shape = (tag, attributes, ...children) => filled(document.createElementNS($("svg").namespaceURI, tag), attributes, children);
  const highest = (of) => Math.max(...all.map((cell) => cell[of]));
  // The wide interval of a period with few rows is cut off, or it would flatten the line.
  const reach = Math.min(highest("high"), 1.5 * highest("share") || 1), unit = 10 ** Math.floor(Math.log10(reach));
  const top = Math.min([1, 2, 3, 4, 6, 8, 10].map((k) => k * unit).find((value) => value >= reach), 1);
  const x = (cell) => 42 + (270 * (cell.day - all[0].day)) / (all.at(-1).day - all[0].day), y = (share) => 108 - 100 * Math.min(share / top, 1);
  const path = (list, of) => list.map((cell) => `${x(cell)},${y(cell[of])}`).join(" ");
  const chart = shape("svg", { viewBox: "0 0 320 128", role: "img", "aria-label": "The share in each period. The numbers follow." },
    ...[0, top / 2, top].flatMap((share) => [
      shape("line", { x1: 42, x2: 312, y1: y(share), y2: y(share) }),
      shape("text", { x: 36, y: y(share) + 4, "text-anchor": "end" }, `${Number((100 * share).toPrecision(3))}%`),
    ]),
    shape("polygon", { points: `${path(all, "high")} ${path([...all].reverse(), "low")}` }),
    shape("polyline", { points: path(all, "share") }),
    ...all.map((cell) => shape("a", { href: cell.href, tabindex: -1 },
      shape("title", {}, inFull(cell)),
      shape("circle", { cx: x(cell), cy: y(cell.share), r: cell.difference ? 3.5 : all.length > 30 ? 1.2 : 2.2, class: cell.difference }))),
    shape("text", { x: 42, y: 124 }, all[0].group),
    shape("text", { x: 312, y: 124, "text-anchor": "end" }, all.at(-1).group));
  return element("div", {}, chart, foldedBars("Numbers", periods));
}

function chartCard(comparison, f, pair, ...heading) {
  const found = figures(comparison, f, pair);
  return element("article", { class: "chart", "data-id": features[f].id },
    element("h3", {}, ...heading), verdict(comparison, found), ...doubtOf(f), (comparison.every && !pair.length ? periodLine : groupChart)(found.cells));
}

const comparisonLink = (comparison, under) => link(address("compare", { by: comparison.column, every: comparison.every, under }), bdi(comparisonLabel(comparison)));
