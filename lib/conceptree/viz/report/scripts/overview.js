// The tree with its sizes: "#overview?q=fee&open=1_3.2".
{
  const branches = [...$("tree").querySelectorAll("li[data-id]")].map((node) => ({
    node,
    f: place.get(node.dataset.id),
    toggle: node.querySelector(":scope > .line > button"),
    hits: node.querySelector(":scope > .hits"),
    line: node.querySelector(":scope > .line"),
    extras: node.querySelector(":scope > .extras"),
    below: node.querySelector(":scope > ul"),
  }));
  const opened = () => new Set(state.get("open")?.split("_"));
  const leadingTo = (found) => [...found.keys()].flatMap(ancestors).map((f) => features[f].id);
  const openOnly = (ids, values) => change({ ...values, open: [...new Set(ids)].join("_") }, { replace: true });
  // What the reader opened or last found. It stays open while the search is deleted.
  let kept = [], listed, drawn;

  function drawLine(line, f, widest) {
    line.querySelector(".bar").style.width = `${100 * Math.min(sizeOf(f).share / widest, 1)}%`;
    line.querySelector(".size").textContent = whole(sizeOf(f).count);
    line.querySelector(".share").textContent = shareOf(sizeOf(f));
    line.querySelector("a").href = address("rows", { feature: features[f]?.id ?? "none" });
  }

  /** All that depends on the filters: the sizes, their order, and the clearest differences. */
  function drawSizes() {
    const widest = Math.max(scope.tone ? 0 : sizeOf().share, ...roots.map((f) => sizeOf(f).share)) || 1;
    $("overview-title").textContent = `What the ${counted(scope.base.length, "row")} ${{ complaint: "complain of", praise: "praise" }[scope.tone] ?? "are about"}`;
    for (const f of largestFirst(range(features.length))) {
      const { node, line, extras } = branches.find((branch) => branch.f === f);
      drawLine(line, f, widest);
      extras.replaceChildren();
      node.parentNode.append(node);
    }
    drawLine($("uncovered"), undefined, widest);
    $("uncovered").querySelector("a").textContent = `No ${scope.tone || "feature"}`;
    $("tree").append($("uncovered"));
    const cards = findings().slice(0, 4).map(({ c, f }) => chartCard(c, f, [], featureLink(f), " ", element("span", { class: "note" }, comparisonLink(c))));
    $("clearest")?.replaceChildren(...(cards.length ? cards : [element("p", {}, "There is no reliable difference between groups or periods at the top level.")]));
    if ($("to-compare")) $("to-compare").href = address("compare", {});
    drawn = scope;
  }

  /** The rows that contain a query, and the features that best coincide with them. */
  function inRows(q) {
    const rows = containing(scope.base, q), among = (f) => rows.filter((row) => scope.has(f, row)).length;
    if (!texts && !rows.length) return [" This report holds no texts, so their other words cannot be searched."];
    const overlaps = features.map((_, f) => among(f) ** 2 / (rows.length + sizeOf(f).count) || -Infinity);
    const themes = largest(overlaps, 3).map((f) => element("span", {}, featureLink(f), " (", link(address("rows", { feature: features[f].id, q }), `${whole(among(f))} of them`), ")"));
    if (!rows.length) return [" No row contains it."];
    return [" ", link(address("rows", { q }), `${counted(rows.length, "row")} contain${rows.length > 1 ? "" : "s"} it`), ".", ...(themes.length ? [" Their nearest features: ", ...joined(themes, "; "), "."] : [])];
  }

  function outcome(query, { found, unknown }) {
    const known = [...bearers().keys()], isWritten = containing(scope.base, query).length > 0;
    const near = unknown.flatMap((word) => nearest(word, known)).slice(0, 5).map((i) => known[i]);
    const offers = near.map((q) => link(changed({ q, open: [...new Set(leadingTo(search(q).found))].join("_") }), q));
    const matches = found.size ? `${counted(found.size, "feature")} match${found.size > 1 ? "" : "es"}` : "No feature has it in its name or words";
    const aside = found.size && unknown.length ? `, leaving out “${unknown.join(" ")}”, which none has` : "";
    const spellings = offers.length && !found.size && !isWritten ? [" Nearest: ", ...joined(offers, ", "), "."] : [];
    return [`${matches}${aside}.`, ...spellings, ...(isWritten || !found.size ? inRows(query) : [])];
  }

  views.overview = () => {
    const query = state.get("q") ?? "", searching = query.trim() !== "", open = opened();
    const result = searching ? search(query) : { found: new Map() }, { found } = result;
    const leading = new Set(leadingTo(found));
    if ($("search").value !== query) $("search").value = query;
    if (drawn !== scope) drawSizes();
    for (const { node, f, toggle, hits, extras, below } of branches) {
      const { id, name } = features[f], terms = [...new Set(found.get(f))].filter((term) => term !== name);
      node.hidden = searching && !leading.has(id) && ![f, ...ancestors(f)].some((other) => found.has(other));
      node.classList.toggle("found", found.has(f));
      hits.replaceChildren(...joined(terms.slice(0, 8).map((term) => element("mark", {}, term)), " "));
      toggle?.setAttribute("aria-expanded", open.has(id));
      if (below) below.hidden = !open.has(id);
      // Quotes are chosen only for the lines that are open.
      if (!extras.hasChildNodes() && ancestors(f).every((above) => open.has(features[above].id))) extras.append(...(texts ? quote(f) : []), ...auditOf(f));
    }
    listed = searching ? [...found.keys()].sort((a, b) => a - b) : range(features.length);
    $("uncovered").hidden = searching;
    $("found").replaceChildren(...(searching ? outcome(query, result) : []));
    $("open-all").textContent = open.size ? "Close all" : "Open all";
  };

  $("search").oninput = ({ target: { value: q } }) => {
    const before = state.get("q") ?? "", leading = q.trim() ? leadingTo(search(q).found) : [];
    if (!before.startsWith(q)) kept = leading;
    else if (!kept.length) kept = [...opened()];
    openOnly([...kept, ...leading], { q });
  };
  for (const { f, toggle } of branches) {
    toggle?.addEventListener("click", () => {
      const open = opened();
      if (!open.delete(features[f].id)) open.add(features[f].id);
      openOnly((kept = [...open]));
    });
  }
  $("open-all").onclick = () => openOnly((kept = opened().size ? [] : features.map(({ parent }) => parent).filter(Boolean)));
  savesList("save-tree", () => [
    `features ${scopeName()}`,
    [["id", "parent", "name", "size", "share", "words"], ...listed.map((f) => {
      const { id, parent, name, words } = features[f], { count, share, effective } = sizeOf(f);
      return [id, parent, name, count, effective < data.min_base ? "" : share, words.join(", ")];
    })],
  ]);
}
