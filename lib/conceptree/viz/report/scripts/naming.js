// How every view names and shows features and rows.
const { features, comparisons, rows: n } = data;
const texts = apart("texts");
const numbered = !data.names;
const names = data.names ?? Array(n).fill("");

const place = new Map(features.map((feature, f) => [feature.id, f]));
const label = (f) => `${features[f].id} ${features[f].name}`;
const ancestors = (f) => {
  const parent = place.get(features[f].parent);
  return parent === undefined ? [] : [...ancestors(parent), parent];
};
/** The features under the one with an id, or the roots for null, in the tree's order. */
const childrenOf = (id) => range(features.length).filter((f) => features[f].parent === id);
const roots = childrenOf(null);
/** The features that a row must lack to have none. Themes that are offered beside a frame do not count. */
const codes = range(features.length).filter((f) => !features[f].new);

/** The feature that a value of the address names. The page says so if it has no such feature. */
function featureAt(id) {
  if (id && !place.has(id)) notice(`This report has no feature ${id}.`);
  return place.get(id);
}

const percent = (share) => `${(100 * share).toFixed(1)}%`;
/** A share, or a dash if its base is too small for one. */
const shareOf = ({ share, effective }) => (effective < data.min_base ? "–" : percent(share));
const signed = (value) => (value <= -0.05 ? "−" : "+") + Math.abs(value).toFixed(1);

const foldedTexts = once(() => texts().map(fold));
const foldedNames = once(() => names.map(fold));
const copies = new Map();
for (const name of names) copies.set(name, (copies.get(name) ?? 0) + 1);
/** A row's name, with its number where the name alone would not tell it from the others. */
function title(row) {
  const [file, start = 0] = data.files.findLast(([, first]) => first <= row) ?? [];
  if (numbered || !names[row].trim()) return `Row ${row - start + 1}${file ? ` of ${file}` : ""}`;
  return copies.get(names[row]) > 1 ? `${names[row]} (row ${row + 1})` : names[row];
}

const featureLink = (f) => link(address("rows", { feature: features[f].id }), bdi(features[f].name));
const rowLink = (row) => (views.like ? link(address("like", { row: row + 1 }), bdi(title(row))) : element("span", { tabindex: -1 }, title(row)));
const featureOptions = (list) => list.map((f) => new Option("\u2003".repeat(ancestors(f).length) + label(f), features[f].id));

/** A bar whose length is a part of its track, with a line from `low` to `high` if they are given. */
function bar(part, low, high) {
  const track = element("span", { class: "track" }, element("span", { class: "bar", style: `width:${100 * part}%` }));
  if (high) track.append(element("span", { class: "interval", style: `left:${100 * low}%;width:${100 * (high - low)}%` }));
  return track;
}

/** A list of rows, with their descriptions if the report has them. `columns` maps heads to cells. */
function rowList(rows, columns) {
  const all = [["row", (row) => row + 1], ...(numbered ? [] : [["name", (row) => names[row]]]), ...columns, ...(texts ? [["text", (row) => texts()[row]]] : [])];
  return [all.map(([head]) => head), ...rows.map((row) => all.map(([, cell]) => cell(row)))];
}
