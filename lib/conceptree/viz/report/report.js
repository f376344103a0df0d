"use strict";
// Names and words reach the page as text nodes only, never as markup.
const $ = (id) => document.getElementById(id);
const data = JSON.parse($("data").textContent);
const { names, features } = data;
const n = names.length;
const loosely = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase().trim();
const signed = (value) => (value <= -0.05 ? "−" : "+") + Math.abs(value).toFixed(1);
const label = (f) => `${features[f].id} ${features[f].name}`;

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

// ---- Numbers

function unpack(base64, Type) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Type(bytes.buffer);
}

const points = unpack(data.points, data.bits === 16 ? Int16Array : Int8Array);
const steps = unpack(data.steps, Float32Array);
const directions = unpack(data.directions, Float32Array);
const d = points.length / n;
const norms = new Float64Array(n);
for (let i = 0; i < n; i++) {
  let sum = 0;
  for (let k = i * d; k < (i + 1) * d; k++) sum += points[k] * points[k];
  norms[i] = steps[i] * Math.sqrt(sum);
}

function project(vector) {
  const out = new Float64Array(n);
  for (let i = 0; i < n; i++) {
    let sum = 0;
    for (let k = 0, at = i * d; k < d; k++) sum += points[at + k] * vector[k];
    out[i] = steps[i] * sum;
  }
  return out;
}

function standardise(values) {
  const mean = values.reduce((sum, v) => sum + v, 0) / n;
  const spread = Math.sqrt(values.reduce((sum, v) => sum + (v - mean) ** 2, 0) / n) || 1;
  return values.map((v) => (v - mean) / spread);
}

const blank = new Set(data.blank);
const known = [];
const z = (f) => (known[f] ??= project(directions.subarray(f * d, (f + 1) * d)).map((v) => v - data.offsets[f]));

/** The indices of the `count` largest values, leaving out -Infinity. */
function largest(values, count) {
  const best = [];
  values.forEach((value, i) => {
    if (value === -Infinity || (best.length === count && value <= values[best[count - 1]])) return;
    best.push(i);
    best.sort((a, b) => values[b] - values[a]).splice(count);
  });
  return best;
}

// ---- The tree

const place = new Map(features.map((feature, f) => [feature.id, f]));
const branches = [...$("tree").querySelectorAll("details")].map((node) => ({
  node,
  name: loosely(node.querySelector(".name").textContent),
  words: [...node.querySelector(".words").children].map((word) => [word, loosely(word.textContent)]),
}));
const invitation = $("found").textContent;

$("search").addEventListener("input", () => {
  const query = loosely($("search").value);
  const terms = query.split(/[\s,]+/).filter(Boolean);
  let found = 0;
  // Backwards, so that a feature's children are settled before it is.
  for (const { node, name, words } of [...branches].reverse()) {
    for (const [word, text] of words) word.classList.toggle("hit", terms.some((term) => text.startsWith(term)));
    const bears = (term) => name.includes(term) || words.some(([, text]) => text.startsWith(term));
    const matches = node.dataset.id === query || (terms.length > 0 && terms.every(bears));
    const leads = terms.length > 0 && node.querySelector(":scope > details:not([hidden])") !== null;
    node.hidden = terms.length > 0 && !matches && !leads;
    node.open = matches || leads;
    node.classList.toggle("passing", leads && !matches);
    found += matches;
  }
  $("found").textContent = terms.length ? `${found || "No"} feature${found > 1 ? "s match" : " matches"}.` : invitation;
});

document.addEventListener("click", ({ target }) => {
  const { row, use, feature } = target.dataset;
  const f = place.get(feature ?? target.closest("details")?.dataset.id);
  if (row !== undefined) {
    startFrom(Number(row));
    $("standing").focus();
  } else if (use === "slider") {
    addSlider(f).focus();
  } else if (use) {
    $(use).value = f;
    $(use).focus();
    draw();
  }
});

// ---- Like this one

const copies = new Map();
for (const name of names) copies.set(name, (copies.get(name) ?? 0) + 1);
const titles = names.map((name, i) => (copies.get(name) > 1 ? `${name} (row ${i + 1})` : name));
const keys = titles.map(loosely);
const sliders = new Map();
let anchor, cosines, nearness, results;

function link(text, dataset) {
  const button = element("button", { className: "link" }, text);
  Object.assign(button.dataset, dataset);
  return button;
}

function startFrom(row, typed = false) {
  anchor = row;
  if (!typed) $("anchor").value = titles[row];
  const products = project(Float32Array.from(points.subarray(row * d, (row + 1) * d), (v) => v * steps[row]));
  cosines = products.map((product, i) => product / (norms[i] * norms[row] || 1));
  nearness = standardise(cosines);
  const high = largest(roots.map((f) => scoreOf(f, row)), 3).map((i) => roots[i]).filter((f, i) => !i || scoreOf(f, row) > 0);
  const links = high.map((f) => link(`${features[f].name} (${signed(scoreOf(f, row))})`, { use: "slider", feature: features[f].id }));
  $("standing").replaceChildren(...(!blank.has(row) ? ["Highest on: ", ...links] : ["This entity has no text to compare it by."]));
  update();
}

/** One entity's standardised score, without scoring all the others. */
function scoreOf(f, row) {
  let sum = 0;
  for (let k = 0; k < d; k++) sum += points[row * d + k] * directions[f * d + k];
  return steps[row] * sum - data.offsets[f];
}

/** The same formula as `steer` in the library. */
function update() {
  const asked = [...sliders].map(([f, input]) => [f, input.valueAsNumber]).filter(([, amount]) => amount);
  const merit = nearness.map((value, i) => (i === anchor || blank.has(i) || blank.has(anchor) ? -Infinity : value));
  for (const [f, amount] of asked) {
    const scores = z(f);
    for (let i = 0; i < n; i++) {
      merit[i] -= data.pull * Math.max(Math.abs(amount) - Math.sign(amount) * (scores[i] - scores[anchor]), 0);
    }
  }
  results = largest(merit, 10);

  const heads = ["Entity", "Similarity", ...asked.map(([f]) => features[f].name)];
  $("results").tHead.replaceChildren(element("tr", {}, ...heads.map((head) => element("th", { scope: "col" }, head))));
  $("results").tBodies[0].replaceChildren(...results.map((row) => {
    const changes = asked.map(([f]) => z(f)[row] - z(f)[anchor]);
    return element("tr", {},
      element("td", {}, link(titles[row], { row })),
      element("td", {}, cosines[row].toFixed(2)),
      ...changes.map((change) => element("td", { className: change < 0 ? "less" : "more" }, signed(change))));
  }));
  const unmet = asked.filter(([f, amount]) => results.filter((row) => amount * (z(f)[row] - z(f)[anchor]) <= 0).length > results.length / 2);
  $("unmet").textContent = unmet.map(([f, amount]) => `Most results do not have ${amount > 0 ? "more" : "less"} of “${features[f].name}”: few entities meet all that is asked.`).join(" ");
  for (const input of sliders.values()) {
    const amount = input.valueAsNumber;
    input.ariaValueText = amount ? `${Math.abs(amount)} SD ${amount > 0 ? "more" : "less"}` : "any";
    input.nextSibling.textContent = input.ariaValueText;
  }
  draw();
}

function addSlider(f) {
  if (sliders.has(f)) return sliders.get(f);
  const input = element("input", { id: `slider-${f}`, type: "range", min: -3, max: 3, step: 0.25, value: 0, oninput: update });
  const remove = element("button", { ariaLabel: `Remove the slider for ${label(f)}` }, "×");
  const row = element("div", { className: "slider" }, element("label", { htmlFor: input.id }, label(f)), input, element("output", { ariaHidden: "true" }, "any"), remove);
  remove.onclick = () => {
    sliders.delete(f);
    row.remove();
    $("another").focus();
    update();
  };
  sliders.set(f, input);
  $("sliders").append(row);
  return input;
}

/** The rows that a typed name could mean, the closest first. */
function candidates() {
  const typed = $("anchor").value, key = loosely(typed), rows = [];
  keys.forEach((other, i) => other.includes(key) && rows.push(i));
  const distance = (i) => (titles[i] === typed ? -1 : keys[i].length * (keys[i].startsWith(key) ? 1 : 4));
  return largest(rows.map((i) => -distance(i)), 20).map((i) => rows[i]);
}

$("anchor").addEventListener("input", () => {
  const rows = candidates();
  $("anchors").replaceChildren(...rows.map((i) => element("option", { value: titles[i] })));
  if (keys[rows[0]] === loosely($("anchor").value)) startFrom(rows[0], true);
});
$("anchor").addEventListener("keydown", ({ key }) => {
  if (key !== "Enter") return;
  const [row] = candidates();
  if (row !== undefined) startFrom(row);
  else $("standing").textContent = `No entity has that name. The results are still for ${titles[anchor]}.`;
});
$("add").onclick = () => addSlider(Number($("another").value)).focus();
$("reset").onclick = () => {
  for (const input of sliders.values()) input.value = 0;
  update();
};

// ---- The plot

const canvas = $("canvas");
const cloud = document.createElement("canvas");
const margin = { left: 46, right: 12, top: 12, bottom: 42 };
let drawn, px, py, pointed;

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

/** The axes and every entity: drawn once for a pair of features, so that sliders stay quick. */
function drawCloud(x, y, width, height, colour) {
  const c = pen(cloud, width, height), bottom = height - margin.bottom;
  let across, up;
  [px, across] = pixels(z(x), margin.left, width - margin.right);
  [py, up] = pixels(z(y), bottom, margin.top);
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
  for (let i = 0; i < n; i++) c.fillRect(px[i] - 1.5, py[i] - 1.5, 3, 3);
}

function draw() {
  const x = Number($("x").value), y = Number($("y").value), width = canvas.clientWidth, height = canvas.clientHeight;
  if (!width || !height) return;
  const colour = (name) => getComputedStyle(canvas).getPropertyValue(name);
  const view = [x, y, width, height, devicePixelRatio, colour("--ink")].join();
  if (view !== drawn) drawCloud(x, y, width, height, colour);
  drawn = view;
  const c = pen(canvas, width, height);
  c.drawImage(cloud, 0, 0, width, height);
  c.strokeStyle = colour("--card");
  const marks = [...results.map((row) => [row, "#E69F00"]), [anchor, "#D5281E"], [pointed, colour("--ink")]];
  for (const [row, fill] of marks.filter(([row]) => row !== undefined)) {
    c.beginPath();
    c.arc(px[row], py[row], row === anchor ? 6.5 : 4.5, 0, 2 * Math.PI);
    Object.assign(c, { fillStyle: fill, lineWidth: 1 }).fill();
    c.stroke();
  }
  // Names go to the entities of interest and those furthest out, as long as they do not collide.
  const taken = [], corner = z(x).map((value, i) => Math.min(value, z(y)[i]));
  Object.assign(c, { fillStyle: colour("--ink"), lineWidth: 3, lineJoin: "round" });
  for (const row of [pointed ?? anchor, anchor, ...[z(x), z(y), corner].flatMap((scores) => largest(scores, 3))]) {
    const text = names[row].length > 30 ? `${names[row].slice(0, 29)}…` : names[row];
    const half = c.measureText(text).width / 2;
    const at = Math.max(margin.left + half, Math.min(px[row], width - half - 2)), top = py[row] + (py[row] < 24 ? 13 : -13);
    if (taken.some(([a, t, h]) => Math.abs(a - at) < h + half + 4 && Math.abs(t - top) < 14)) continue;
    taken.push([at, top, half]);
    c.strokeText(text, at, top);
    c.fillText(text, at, top);
  }
}

/** Point at the entity that costs least to reach from a place, if any can be reached. */
function pointFrom(x, y, cost) {
  const [row] = largest(px.map((at, i) => -cost(at - x, py[i] - y)), 1);
  if (row === undefined) return false;
  pointed = row;
  $("pointed").textContent = `${titles[row]}: ${signed(z($("x").value)[row])} across, ${signed(z($("y").value)[row])} up`;
  draw();
  return true;
}

const nearby = (dx, dy) => (Math.hypot(dx, dy) < 24 ? Math.hypot(dx, dy) : Infinity);
canvas.onpointermove = (event) => pointFrom(event.offsetX, event.offsetY, nearby);
canvas.onclick = (event) => pointFrom(event.offsetX, event.offsetY, nearby) && startFrom(pointed);
canvas.onkeydown = (event) => {
  const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
  const from = pointed ?? anchor;
  if (event.key === "Enter") startFrom(from);
  if (!way) return;
  event.preventDefault();
  pointFrom(px[from], py[from], (dx, dy) => {
    const ahead = dx * way[0] + dy * way[1];
    return ahead > 4 ? ahead + 2 * Math.abs(dx * way[1] + dy * way[0]) : Infinity;
  });
};

// ---- Start

const roots = features.flatMap((feature, f) => (feature.parent === null ? [f] : []));
for (const id of ["another", "x", "y"]) {
  $(id).append(...features.map((feature, f) => new Option("\u2003".repeat(feature.id.split(".").length - 1) + label(f), f)));
}
$("y").value = roots[1] ?? features.length - 1;
$("another").value = roots[3] ?? 0;
$("x").onchange = $("y").onchange = window.onresize = matchMedia("(prefers-color-scheme: dark)").onchange = draw;
$("standing").tabIndex = -1;
roots.slice(0, 3).forEach(addSlider);
startFrom(largest(z(0), 1)[0]);
