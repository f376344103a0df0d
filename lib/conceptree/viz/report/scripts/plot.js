// Every row on two features, beside the rows that are like the start: "#like?x=1&y=3.2&dot=7".
let drawPlot;
if ($("like-view")) {
  const canvas = $("canvas"), cloud = document.createElement("canvas");
  const margin = { left: 46, right: 12, top: 12, bottom: 42 };
  const colour = (name) => getComputedStyle(canvas).getPropertyValue(name);
  // `chosen` is the dot that was clicked or reached by keys; `pointed` is the one that is named now.
  let x, y, drawn, px, py, extremes, chosen, pointed;

  const isDrawn = (row) => scope.passes(row) && isAnswer(0, row);

  function pixels(scores, from, to) {
    const low = scores.reduce((a, b) => Math.min(a, b)) - 0.2, high = scores.reduce((a, b) => Math.max(a, b)) + 0.2;
    const at = (value) => from + ((value - low) / (high - low)) * (to - from);
    const step = Math.ceil((high - low) / 9), ticks = [];
    for (let value = Math.ceil(low / step) * step; value <= high; value += step) ticks.push([value, at(value)]);
    return [scores.map(at), ticks];
  }

  function pen(target, width, height) {
    target.width = width * devicePixelRatio;
    target.height = height * devicePixelRatio;
    const context = target.getContext("2d");
    context.scale(devicePixelRatio, devicePixelRatio);
    return Object.assign(context, { font: "12px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
  }

  /** The axes and every row: drawn once for a pair of features, so that sliders stay quick. */
  function drawCloud(width, height) {
    const c = pen(cloud, width, height), bottom = height - margin.bottom;
    let across, up;
    [px, across] = pixels(z(x), margin.left, width - margin.right);
    [py, up] = pixels(z(y), bottom, margin.top);
    extremes = [z(x), z(y), z(x).map((value, i) => Math.min(value, z(y)[i]))].flatMap((scores) => largest(scores.map((score, row) => (isDrawn(row) ? score : -Infinity)), 2));
    c.fillStyle = colour("--line");
    for (const [, at] of across) c.fillRect(at, margin.top, 1, bottom - margin.top);
    for (const [, at] of up) c.fillRect(margin.left, at, width - margin.left - margin.right, 1);
    c.fillStyle = colour("--soft");
    for (const [value, at] of across) c.fillText(value, at, bottom + 11);
    for (const [value, at] of up) c.fillText(value, margin.left - 12, at);
    c.fillText(`${features[x].name} (SD)`, (width + margin.left) / 2, height - 10, width - margin.left);
    c.rotate(-Math.PI / 2);
    c.fillText(`${features[y].name} (SD)`, -bottom / 2, 10, bottom);
    c.rotate(Math.PI / 2);
    Object.assign(c, { fillStyle: colour("--blue"), globalAlpha: n > 3000 ? 0.3 : 0.5 });
    for (const i of scope.base) c.fillRect(px[i] - 1.5, py[i] - 1.5, 3, 3);
  }

  /** A place for the name of each dot of interest, where it is clear of the other names and their dots. */
  function placeLabels(c, width, height) {
    const rows = [...new Set([anchor, pointed ?? anchor, ...extremes])], labels = [];
    for (const row of rows) {
      // Two names for what looks like one dot would not say which is which.
      if (labels.some((other) => Math.hypot(px[other.row] - px[row], py[other.row] - py[row]) < 14)) continue;
      const text = shortened(texts && numbered ? texts()[row].replace(/\s+/g, " ") : title(row), 28), half = c.measureText(text).width / 2;
      const at = Math.max(margin.left + half, Math.min(px[row], width - half - 2));
      const clear = (top) => top > 8 && top < height - margin.bottom - 8
        && !labels.some((other) => Math.abs(other.at - at) < other.half + half + 4 && Math.abs(other.top - top) < 15)
        && ![anchor, ...labels.map((other) => other.row)].some((other) => Math.abs(px[other] - at) < half + 6 && Math.abs(py[other] - top) < 14);
      const top = [-24, 24, -42, 42].map((offset) => py[row] + offset).find(clear);
      if (top !== undefined) labels.push({ row, text, half, at, top });
    }
    return labels;
  }

  function paint() {
    const width = canvas.clientWidth, height = canvas.clientHeight;
    if (!width || !height) return;
    const key = [x, y, scope.key, width, height, devicePixelRatio, colour("--ink")].join();
    if (key !== drawn) drawCloud(width, height);
    drawn = key;
    const c = pen(canvas, width, height), labels = placeLabels(c, width, height);
    const circle = (row, radius, style) => {
      Object.assign(c, style).beginPath();
      c.arc(px[row], py[row], radius, 0, 2 * Math.PI);
      if (style.fillStyle) c.fill();
      c.stroke();
    };
    c.drawImage(cloud, 0, 0, width, height);
    for (const { row, top } of labels) {
      circle(row, 2.5, { fillStyle: colour("--ink"), strokeStyle: colour("--ink") });
      c.fillRect(Math.floor(px[row]), py[row], 1, top - py[row] - 7 * Math.sign(top - py[row]));
    }
    for (const row of results) circle(row, 4.5, { fillStyle: colour("--result"), strokeStyle: colour("--card") });
    if (pointed !== undefined) circle(pointed, 9, { strokeStyle: colour("--ink"), lineWidth: 2 });
    Object.assign(c, { fillStyle: colour("--ink"), strokeStyle: colour("--card"), lineWidth: 3, lineJoin: "round" });
    for (const { text, at, top } of labels) {
      c.strokeText(text, at, top);
      c.fillText(text, at, top);
    }
    // Last, so that nothing covers it.
    circle(anchor, 6.5, { fillStyle: colour("--start"), lineWidth: 1 });
  }

  function pointAt(row) {
    pointed = row;
    $("pointed").replaceChildren(...(row === undefined ? [] : [
      element("b", {}, bdi(title(row))), `: ${signed(z(x)[row])} across, ${signed(z(y)[row])} up. `,
      row === anchor ? "This is the start." : link(changed({ row: row + 1, dot: "" }), "Start from it"),
      texts ? description(row, 600) : "",
    ]));
    paint();
  }
  function choose(row) {
    // Only the address changes: the rest of the view stays as it is drawn.
    state.set("dot", row === undefined ? "" : row + 1);
    history.replaceState(history.state, "", changed({}));
    pointAt((chosen = row));
  }

  /** The row that costs least to reach from a place, if any can be reached. */
  const cheapest = (left, top, cost) => largest(px.map((at, i) => (isDrawn(i) || i === anchor ? -cost(at - left, py[i] - top) : -Infinity)), 1)[0];
  const under = (event) => cheapest(event.offsetX, event.offsetY, (dx, dy) => (Math.hypot(dx, dy) < 24 ? Math.hypot(dx, dy) : Infinity));

  canvas.onpointermove = (event) => pointAt(under(event) ?? chosen);
  canvas.onpointerleave = () => pointed !== chosen && pointAt(chosen);
  canvas.onclick = (event) => choose(under(event));
  canvas.onkeydown = (event) => {
    const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    if (event.key === "Enter" && pointed !== undefined) change({ row: pointed + 1, dot: "" });
    if (event.key === "Escape") choose(undefined);
    if (!way) return;
    event.preventDefault();
    const from = pointed ?? anchor;
    choose(cheapest(px[from], py[from], (dx, dy) => {
      const ahead = dx * way[0] + dy * way[1];
      return ahead > 4 ? ahead + 2 * Math.abs(dx * way[1] + dy * way[0]) : Infinity;
    }) ?? from);
  };

  drawPlot = () => {
    const usual = largestFirst(roots);
    x = featureAt(state.get("x")) ?? usual[0];
    y = featureAt(state.get("y")) ?? usual.find((f) => f !== x) ?? features.length - 1;
    for (const [id, f] of [["x", x], ["y", y]]) {
      if (!$(id).length) $(id).append(...featureOptions(range(features.length)));
      $(id).value = features[f].id;
    }
    const dot = Number(state.get("dot")) - 1;
    pointAt((chosen = Number.isInteger(dot) && dot >= 0 && dot < n ? dot : undefined));
  };
  $("x").onchange = $("y").onchange = () => change({ x: $("x").value, y: $("y").value });
  window.onresize = matchMedia("(prefers-color-scheme: dark)").onchange = paint;
  savesList("save-plot", () => ["plot", rowList(scope.base, [x, y].map((f) => [label(f), (row) => z(f)[row]]))]);
}
