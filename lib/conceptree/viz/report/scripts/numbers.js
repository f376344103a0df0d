// Members and scores. They are unpacked when a view first needs them, so the page opens quickly.

function unpack(base64, Type) {
  const text = atob(base64), bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Type(bytes.buffer);
}

/** A test of whether a row is in the set with some number, from a bit for each set and row. */
function sets(base64) {
  const bits = once(() => unpack(base64, Uint8Array)), width = Math.ceil(n / 8);
  return (set, row) => Boolean(bits()[set * width + (row >> 3)] & (128 >> (row & 7)));
}

const isMember = sets(data.members);
const featuresOf = (row) => range(features.length).filter((f) => isMember(f, row));
for (const comparison of comparisons) comparison.has = sets(comparison.rows);

const steps = unpack(data.steps, Float32Array);
const directions = unpack(data.directions, Float32Array);
const d = directions.length / features.length;
const points = once(() => unpack(apart("points")(), data.bits === 16 ? Int16Array : Int8Array));
const point = (row) => points().subarray(row * d, (row + 1) * d);
const norms = once(() => steps.map((step, row) => step * Math.hypot(...point(row))));

function project(vector) {
  const all = points(), out = new Float64Array(n);
  for (let i = 0; i < n; i++) {
    let sum = 0;
    for (let k = 0, at = i * d; k < d; k++) sum += all[at + k] * vector[k];
    out[i] = steps[i] * sum;
  }
  return out;
}

const scored = [];
/** Every row's score on a feature, in standard deviations. */
const z = (f) => (scored[f] ??= project(directions.subarray(f * d, (f + 1) * d)).map((v) => v - data.offsets[f]));

function cosinesWith(row) {
  const lengths = norms(), products = project(Float32Array.from(point(row), (v) => v * steps[row]));
  return products.map((product, i) => product / (lengths[i] * lengths[row] || 1));
}

function standardise(values) {
  const mean = values.reduce((sum, v) => sum + v, 0) / n;
  const spread = Math.sqrt(values.reduce((sum, v) => sum + (v - mean) ** 2, 0) / n) || 1;
  return values.map((v) => (v - mean) / spread);
}
