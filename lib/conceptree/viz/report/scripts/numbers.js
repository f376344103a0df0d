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
const isKept = sets(data.kept), isAnswer = sets(data.answered);
const featuresOf = (row) => range(features.length).filter((f) => isMember(f, row));
for (const comparison of comparisons) comparison.has = sets(comparison.rows);

/** A function that gives a line of a matrix that was rounded to whole steps, with its step. */
function rounded(name) {
  const matrix = once(() => {
    const { bits, steps, values } = apart(name)();
    return { steps: unpack(steps, Float32Array), values: unpack(values, bits === 16 ? Int16Array : Int8Array) };
  });
  return (line) => {
    const { steps, values } = matrix(), width = values.length / steps.length;
    return [values.subarray(line * width, (line + 1) * width), steps[line]];
  };
}

const scoreLine = rounded("scores"), point = rounded("points"), scored = [];
/** Every row's score on a feature, in standard deviations. */
function z(f) {
  if (!scored[f]) {
    const [values, step] = scoreLine(f);
    scored[f] = Float64Array.from(values, (value) => value * step);
  }
  return scored[f];
}

function cosinesWith(row) {
  const [start] = point(row), length = Math.hypot(...start);
  return Float64Array.from({ length: n }, (_, other) => {
    const [values] = point(other);
    let product = 0, squares = 0;
    for (let k = 0; k < values.length; k++) product += values[k] * start[k], squares += values[k] ** 2;
    return product / (length * Math.sqrt(squares) || 1);
  });
}

function standardise(values) {
  const mean = values.reduce((sum, v) => sum + v, 0) / n;
  const spread = Math.sqrt(values.reduce((sum, v) => sum + (v - mean) ** 2, 0) / n) || 1;
  return values.map((v) => (v - mean) / spread);
}
