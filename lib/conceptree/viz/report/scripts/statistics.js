// Shares, intervals and tests for whichever rows the reader has chosen. These are the formulas of
// `shares` and `metrics.proportions` in the library, to which the tests hold them equal.
const Z_95 = 1.959963984540054, ENOUGH_EXPECTED = 10, FALSE_ALARMS = 0.05;

const sum = (items, of = (item) => item) => items.reduce((total, item, i) => total + of(item, i), 0);

function wilson(k, size) {
  const centre = k + Z_95 ** 2 / 2, half = Z_95 * Math.sqrt((k * Math.max(size - k, 0)) / size + Z_95 ** 2 / 4);
  return { low: k ? (centre - half) / (size + Z_95 ** 2) : 0, high: k < size ? (centre + half) / (size + Z_95 ** 2) : 1 };
}

/** The chance that a normal variable is further from 0 than `z`, by the power series of its integral. */
function twoSided(z) {
  if (Math.abs(z) > 8) return 0;
  let term = Math.abs(z), total = 0;
  for (let i = 3; total + term > total; i += 2) [total, term] = [total + term, (term * z * z) / i];
  return Math.max(1 - total * Math.sqrt(2 / Math.PI) * Math.exp(-(z * z) / 2), 0);
}

const logFactorials = [0];
function fisher(...table) {
  const [k, size, otherK, otherSize] = table.map(Math.round), both = k + otherK, least = Math.max(0, both - otherSize), log = logFactorials;
  while (log.length <= size + otherSize) log.push(log.at(-1) + Math.log(log.length));
  const logChance = (x) => -log[x] - log[size - x] - log[both - x] - log[otherSize - both + x];
  const likeliest = logChance(Math.floor(((size + 1) * (both + 1)) / (size + otherSize + 2))), seen = logChance(k) + 1e-7;
  let all = 0, asRare = 0;
  for (let x = least; x <= Math.min(size, both); x++) {
    const own = logChance(x), chance = Math.exp(own - likeliest);
    all += chance;
    if (own <= seen) asRare += chance;
  }
  return asRare / all;
}

function zTest(k, size, otherK, otherSize) {
  const pooled = (k + otherK) / (size + otherSize);
  if (Math.min(size, otherSize) * Math.min(pooled, 1 - pooled) < ENOUGH_EXPECTED) return fisher(k, size, otherK, otherSize);
  return twoSided((k / size - otherK / otherSize) / Math.sqrt(pooled * (1 - pooled) * (1 / size + 1 / otherSize)));
}

/** Replace each test's `p` by Holm's adjusted one. */
function holm(tests) {
  let highest = 0;
  tests.filter(({ p }) => p !== undefined).sort((a, b) => a.p - b.p).forEach((test, i, all) => {
    test.p = highest = Math.min(Math.max(highest, test.p * (all.length - i)), 1);
  });
}

function trendTest(periods) {
  const sizes = periods.map(({ effective }) => effective), all = sum(sizes), parts = periods.map(({ share }) => share);
  const over = (of, among = () => true) => sum(sizes, (size, i) => (among(i) ? size * of(i) : 0));
  const mean = over((i) => parts[i]) / all, variance = mean * (1 - mean);
  if ((all - Math.max(...sizes)) * Math.min(mean, 1 - mean) < ENOUGH_EXPECTED) return {};
  const before = sizes.map((_, i) => sum(sizes.slice(0, i))), x = sizes.map((size, i) => before[i] + size / 2 - all / 2);
  const spread = over((i) => x[i] ** 2), slope = over((i) => parts[i] * x[i]) / spread, z = slope * Math.sqrt(spread / variance);
  const scatter = over((i) => (parts[i] - mean - slope * x[i]) ** 2) / variance / (sizes.length - 2);
  const first = (i) => before[i] < all / 20, last = (i) => before[i] + sizes[i] > all - all / 20;
  const change = (values) => over((i) => values[i], last) / over(() => 1, last) - over((i) => values[i], first) / over(() => 1, first);
  const lasts = z ** 2 > Z_95 ** 2 * scatter && slope * change(parts) > (slope ** 2 * change(x)) / 2;
  return { p: twoSided(z), sign: lasts ? Math.sign(slope) : 0 };
}

const weights = data.weights && unpack(data.weights, Float64Array);

/** Sums over some rows, of which those that pass `has` are counted. */
function tally(rows, has) {
  let count = 0, weighted = 0, weight = 0, squares = 0;
  for (const row of rows) {
    const own = weights ? weights[row] : 1;
    weight += own;
    squares += own * own;
    if (has(row)) count++, weighted += own;
  }
  return withShare({ count, total: rows.length, weighted, weight, squares });
}

function withShare(sums) {
  const { total, weighted, weight, squares } = sums;
  return { ...sums, share: total ? Math.max(0, Math.min(weighted / weight, 1)) : 0, effective: total ? Number((weight ** 2 / squares).toFixed(6)) : 0 };
}

/** For each of some tests of membership, its figures in each of some lists of rows, and its trend. */
function shares(memberships, groups, ordered) {
  const everyone = [...new Set(groups.flat())], isSplit = groups.length === 2 && groups.flat().length === everyone.length;
  const lines = memberships.map((has) => {
    const all = tally(everyone, has);
    const cells = groups.map((rows, g) => {
      const own = tally(rows, has), { share, effective } = own;
      const rest = withShare(Object.fromEntries(Object.keys(own).map((key) => [key, all[key] - own[key]])));
      const isTested = Math.min(effective, rest.effective) >= data.min_base && !(isSplit && g);
      const p = isTested ? (weights ? zTest : fisher)(share * effective, effective, rest.share * rest.effective, rest.effective) : undefined;
      return { ...own, ...wilson(share * effective, effective), p, sign: Math.sign(share - rest.share), isSmall: effective < data.min_base };
    });
    return { cells, trend: ordered && !isSplit ? trendTest(cells) : {} };
  });
  holm(lines.flatMap(({ cells, trend }) => [...cells, trend]));
  const flag = ({ p, sign }, words) => (p <= FALSE_ALARMS && sign ? words[(sign + 1) / 2] : "");
  return lines.map(({ cells, trend }) => {
    if (isSplit) cells[1].p = cells[0].p;
    return {
      cells: cells.map((cell) => ({ ...cell, difference: flag(cell, ["lower", "higher"]) })),
      trend: ordered ? flag(isSplit ? cells[1] : trend, ["falling", "rising"]) : "",
    };
  });
}
