// A feature and its members, or any rows: "#rows?feature=3.2&q=fee&order=lowest&top=50".
// The feature "none" stands for the rows that have no feature.
{
  const PAGE = 25;
  let f, rows, described;

  function drawFeature(none) {
    const { id, words, summary } = features[f] ?? {}, size = id || none ? sizeOf(f) : { count: scope.base.length };
    $("rows-title").replaceChildren(...(id ? [element("span", { class: "id" }, id), " ", bdi(features[f].name)] : [none ? `Rows with no ${scope.tone || "feature"}` : "All rows"]));
    $("rows-size").replaceChildren(element("b", {}, whole(size.count)), size.count === 1 ? " row" : " rows", id && scope.tone ? ` with ${toneNames[scope.tone]}` : "",
      size.effective >= data.min_base ? `, ${percent(size.share)} of all` : "", ...whereSaid(),
      ...(id && ancestors(f).length ? [". Under ", ...joined(ancestors(f).map(featureLink), " › ")] : []));
    $("about").hidden = $("meaning").hidden = !id;
    if (!id) return;
    $("summary").replaceChildren(summary ? element("p", { dir: "auto" }, summary) : "", ...auditOf(f));
    $("words").replaceChildren(...joined(words.map(bdi), " "));
    const [best] = largest(z(f).map((score, row) => (scope.has(f, row) && scope.passes(row) ? score : -Infinity)), 1);
    if (views.like) $("steer").href = address("like", { row: best === undefined ? "" : best + 1, sliders: `${id}:0`, x: id });
    const below = largestFirst(childrenOf(id)), part = (child) => ({ share: sizeOf(child).weighted / size.weighted || 0, effective: size.count });
    $("below").parentNode.hidden = !below.length;
    $("below").replaceChildren(...below.map((child) => link(address("rows", { feature: features[child].id }),
      bdi(features[child].name), bar(part(child).share), element("span", { class: "share" }, shareOf(part(child))), element("span", { class: "count" }, whole(sizeOf(child).count)))));
    $("rows-charts").replaceChildren(...comparable().map((c) => chartCard(c, f, [], comparisonLink(c, features[f].parent))));
  }

  const item = (row) => element("li", { "data-row": row + 1 },
    rowLink(row),
    f === undefined ? "" : element("span", { class: "score" }, scope.has(f, row) ? "" : "not counted, ", `${signed(z(f)[row])} SD`),
    texts ? description(row, 400, f) : "");

  views.rows = () => {
    const none = state.get("feature") === "none", query = state.get("q") ?? "";
    f = none ? undefined : featureAt(state.get("feature"));
    const selected = none ? "none" : features[f]?.id ?? "";
    if (described === undefined) $("feature").append(...featureOptions(range(features.length)));
    if (described !== selected + scope.key) drawFeature(none);
    described = selected + scope.key;
    $("feature").value = selected;
    if ($("containing").value !== query) $("containing").value = query;

    const order = ["lowest", "rank", "table"].find((known) => known === state.get("order")) ?? "";
    const counts = (row) => (none ? hasNone(row) : f === undefined || scope.has(f, row));
    rows = containing(order === "rank" && f !== undefined ? scope.base : scope.base.filter(counts), query);
    $("order").value = order;
    $("order").parentNode.hidden = f === undefined;
    if (f !== undefined && order !== "table") rows.sort((a, b) => counts(b) - counts(a) || (order === "lowest" ? -1 : 1) * (z(f)[b] - z(f)[a]));

    const shown = rows.slice(0, Math.max(Number(state.get("top")) || 0, PAGE));
    $("listed").textContent = `${shown.length < rows.length ? `${whole(shown.length)} of ` : ""}${counted(rows.length, "row")}${query.trim() && ` containing “${query.trim()}”`}.`;
    $("members").replaceChildren(...shown.map(item));
    $("further").hidden = shown.length === rows.length;
  };

  $("members").classList.toggle("read", Boolean(texts) && numbered);
  $("feature").onchange = () => change({ feature: $("feature").value, top: "" });
  $("order").onchange = () => change({ order: $("order").value, top: "" });
  $("containing").oninput = () => change({ q: $("containing").value, top: "" }, { replace: true });
  $("further").onclick = () => {
    const shown = $("members").children.length;
    change({ top: shown + 4 * PAGE }, { replace: true });
    $("members").children[shown].firstChild.focus();
  };
  savesList("save-rows", () => [
    `${$("rows-title").textContent} ${scopeName()} ${state.get("q") ?? ""}`,
    rowList(rows, [
      ...(f === undefined ? [] : [["z", (row) => z(f)[row]]]),
      ...usualComparisons.map((c) => [comparisonLabel(c), (row) => c.groups.filter((_, g) => c.has(g, row)).join("; ")]),
    ]),
  ]);
}
