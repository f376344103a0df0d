// Rows like one row, steered by sliders: "#like?row=7&sliders=1:0.5_3.2:-1".
let anchor, results;
if ($("like-view")) {
  const inputs = new Map();
  let cosines, nearness, asked;
  const gap = (f, row) => z(f)[row] - z(f)[anchor];

  function amounts() {
    const written = state.get("sliders") ?? largestFirst(roots).slice(0, 3).map((f) => features[f].id).join("_");
    const pairs = written.split("_").filter((pair) => pair !== "none").map((pair) => pair.split(":"));
    const onScale = (amount) => Math.max(-3, Math.min(Math.round(4 * amount) / 4 || 0, 3));
    return new Map(pairs.map(([id, amount]) => [featureAt(id), onScale(amount)]).filter(([f]) => f !== undefined));
  }
  const written = (pairs) => ({ sliders: [...pairs].map(([f, amount]) => `${features[f].id}:${amount}`).join("_") || "none" });

  function addSlider(f) {
    const input = element("input", { id: `slider-${f}`, type: "range", min: -3, max: 3, step: 0.25 });
    const remove = element("button", { "aria-label": `Remove the slider for ${label(f)}` }, "×");
    const moved = () => written(amounts().set(f, input.valueAsNumber));
    // Browsers limit how often the address may change, so a drag reaches it only at its end.
    input.oninput = () => show(changed(moved()));
    input.onchange = () => change(moved(), { replace: true });
    remove.onclick = () => {
      change(written([...amounts()].filter(([other]) => other !== f)));
      $("another").focus();
    };
    $("sliders").append(element("div", { class: "slider" }, element("label", { for: input.id }, label(f)), input, element("output", { "aria-hidden": true }), remove));
    inputs.set(f, input);
  }

  function drawSliders(wanted) {
    for (const [f, input] of inputs) if (!wanted.has(f) && inputs.delete(f)) input.parentNode.remove();
    for (const [f, amount] of wanted) {
      if (!inputs.has(f)) addSlider(f);
      const input = inputs.get(f), said = amount ? `${Math.abs(amount)} SD ${amount > 0 ? "more" : "less"}` : "any";
      input.value = amount;
      input.setAttribute("aria-valuetext", said);
      input.nextSibling.textContent = said;
    }
  }

  function drawStart() {
    const groups = comparisons.filter((c) => !c.every || c.usual).flatMap((c) => c.groups.filter((_, g) => c.has(g, anchor)).map((group) => `${c.column}: ${group}`));
    const own = featuresOf(anchor).map(featureLink);
    $("start").replaceChildren(
      element("h3", {}, bdi(title(anchor))),
      texts ? description(anchor, 600) : "",
      element("p", { class: "note" }, ...joined(groups.map(bdi), " · ")),
      element("p", {}, ...(own.length ? ["Features: ", ...joined(own, " · ")] : ["It has no feature."])));
  }

  const mayResult = (row) => row !== anchor && isAnswer(0, row) && isAnswer(0, anchor) && scope.passes(row);

  /** The same formula as `steer` in the library. */
  function steer() {
    const merit = nearness.map((value, i) => (mayResult(i) ? value : -Infinity));
    for (const [f, amount] of asked) {
      const scores = z(f);
      for (let i = 0; i < n; i++) merit[i] -= data.pull * Math.max(Math.abs(amount) - Math.sign(amount) * (scores[i] - scores[anchor]), 0);
    }
    return largest(merit, 10);
  }

  /** The name of the root that a row has most more of (1) or most less of (-1) than the start. */
  function difference(row, sign) {
    const gaps = roots.map((f) => sign * gap(f, row)), [best] = largest(gaps, 1);
    return gaps[best] > 0 ? features[roots[best]].name : "";
  }

  function drawResults() {
    const fact = (name, value, kind) => element("span", { class: `fact ${kind}` }, bdi(name), " ", element("b", {}, bdi(value)));
    $("results-title").replaceChildren("Nearest to ", bdi(title(anchor)));
    $("results").replaceChildren(...results.map((row) => element("li", { "data-row": row + 1 },
      link(changed({ row: row + 1 }), bdi(title(row))),
      element("span", { class: "score" }, `similarity ${cosines[row].toFixed(2)}`),
      texts ? description(row, 300) : "",
      element("p", { class: "facts" },
        ...asked.map(([f]) => fact(features[f].name, signed(gap(f, row)), "asked")),
        ...[["more", 1], ["less", -1]].filter(([, sign]) => difference(row, sign)).map(([word, sign]) => fact(word, difference(row, sign), word))))));
    $("unmet").textContent = !isAnswer(0, anchor) ? "This row has no text, or no answer, so nothing can be compared with it."
      : results.length ? asked.map(shortfall).join(" ").trim() : "The filters leave no other row.";
  }

  /** A sentence, if the results do not give what a slider asks for. */
  function shortfall([f, amount]) {
    const way = amount > 0 ? "more" : "less", gain = (row) => Math.sign(amount) * gap(f, row), wanted = `${Math.abs(amount)} SD ${way} of “${features[f].name}”`;
    const most = range(n).filter(mayResult).reduce((best, row) => Math.max(best, gain(row)), 0);
    if (most < Math.abs(amount)) return `No row has ${wanted} than the start: ${most < 0.05 ? `none has ${way} at all` : `the most is ${(Math.floor(10 * most) / 10).toFixed(1)} SD ${way}`}.`;
    return results.filter((row) => gain(row) < Math.abs(amount) / 2).length > results.length / 2 ? `Most results are far from ${wanted}: few rows meet all that is asked.` : "";
  }

  function startingRow() {
    const row = Number(state.get("row")) - 1;
    if (Number.isInteger(row) && row >= 0 && row < n && isKept(0, row)) return row;
    if (state.has("row")) notice(`This report has no row ${state.get("row")}.`);
    return largest(z(largestFirst(roots)[0]).map((score, other) => (scope.passes(other) ? score : -Infinity)), 1)[0] ?? 0;
  }

  const fillMenu = once(() => $("another").append(...featureOptions(range(features.length))) ?? true);
  views.like = () => {
    const row = startingRow(), wanted = amounts();
    fillMenu();
    if (row !== anchor) {
      anchor = row;
      cosines = cosinesWith(row);
      nearness = standardise(cosines);
    }
    drawStart();
    asked = [...wanted].filter(([, amount]) => amount);
    results = steer();
    resetChoice();
    drawSliders(wanted);
    drawResults();
    drawPlot();
  };

  $("add").onclick = () => {
    const f = place.get($("another").value);
    change(written(amounts().set(f, amounts().get(f) ?? 0)));
    inputs.get(f).focus();
  };
  $("reset").onclick = () => change(written([...amounts().keys()].map((f) => [f, 0])));
  savesList("save-results", () => [
    `like ${title(anchor)}`,
    rowList(results, [
      ["similarity", (row) => cosines[row]],
      ...asked.map(([f]) => [`change in ${label(f)}`, (row) => gap(f, row)]),
      ["more", (row) => difference(row, 1)],
      ["less", (row) => difference(row, -1)],
    ]),
  ]);
}
