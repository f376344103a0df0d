// The rows' texts, and the passages of them that hold a feature.

/** For each row that counts for a feature, where its passage starts and ends, and its tone. The best come first. */
const passagesOf = (f) => remembered(`passages ${f}`, () => {
  const listed = unpack(apart("passages")()[f], Int32Array), found = new Map(), wanted = { complaint: -1, praise: 1 }[scope.tone];
  for (let i = 0; i < listed.length; i += 4) {
    const [row, start, end, tone] = listed.subarray(i, i + 4);
    if (!found.has(row) && (!wanted || Math.sign(tone) === wanted)) found.set(row, [start, end, tone]);
  }
  return found;
});

/** A row's text in three parts: before the feature's passage, the passage, and after it. */
function parted(row, f) {
  const letters = [...texts()[row]], [start, end] = passagesOf(f).get(row) ?? [0, letters.length];
  return [letters.slice(0, start), letters.slice(start, end), letters.slice(end)].map((part) => part.join(""));
}

/** A row's text, with the passage of feature `f` marked. A long one is cut, with a button for the rest. */
function description(row, length, f) {
  const [before, passage, after] = f === undefined ? ["", texts()[row], ""] : parted(row, f);
  const shown = (...parts) => (before || after ? [parts[0], element("mark", {}, parts[1]), parts[2]] : parts);
  const paragraph = element("p", { class: "text", dir: "auto" }, ...shown(before, passage, after));
  if (shortened(texts()[row], length) === texts()[row]) return paragraph;
  const rest = element("button", { class: "link" }, "Read all");
  rest.onclick = () => {
    paragraph.replaceChildren(...shown(before, passage, after));
    Object.assign(paragraph, { tabIndex: -1 }).focus();
  };
  const lead = [...before].length > length / 2 ? `…${[...before].slice(-length / 2).join("")}` : before;
  paragraph.replaceChildren(...shown(lead, shortened(passage, length), shortened(after, length / 2)), " ", rest);
  return paragraph;
}

/** The member that is quoted for a feature, by the rule of `quotes` in the library. */
const typicalRow = (f) => remembered(`typical ${f}`, () => {
  const passages = passagesOf(f), base = new Set(scope.base), rows = [...passages.keys()].filter((row) => base.has(row)).reverse();
  const length = (row) => Math.min(passages.get(row)[1], texts()[row].length) - passages.get(row)[0];
  const distances = new Map(rows.map((row) => [row, 0]));
  [() => 0, length, ...(scope.tone ? [(row) => Math.abs(passages.get(row)[2])] : [])].forEach((of, which) => {
    const order = rows.map((row) => [of(row), row]).sort(([a], [b]) => a - b), [wanted, weight] = data.typical[which];
    order.forEach(([, row], rank) => distances.set(row, distances.get(row) + weight * Math.abs((rank + 0.5) / rows.length - wanted)));
  });
  return rows[largest(rows.map((row) => -distances.get(row).toFixed(9)), 1)[0]];
});

function quote(f) {
  const row = typicalRow(f);
  if (row === undefined) return [];
  const [, passage] = parted(row, f);
  return [[...passage].length > 300 ? description(row, 300, f) : element("q", { dir: "auto" }, passage.trim())];
}

/** The rows of a list whose name or text has every word of a query, in any order. */
function containing(rows, query) {
  const words = wordsOf(query).length ? wordsOf(query) : [fold(query)];
  return rows.filter((row) => words.every((word) => !word || foldedNames()[row].includes(word) || (texts && foldedTexts()[row].includes(word))));
}
