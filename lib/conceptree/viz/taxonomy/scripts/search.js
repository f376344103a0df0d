// The concepts that a query means: "#tree?q=rain+coat".

/** Words with a space on each side, so that a whole word or its start can be looked for. */
const spaced = (text) => ` ${wordsOf(text).join(" ")} `;
const spacedLabels = once(() => labels.map(spaced));
const spacedSynonyms = once(() => synonyms.map((names) => names.map(spaced)));
const spacedDefinitions = once(() => definitions.map(spaced));

/** A word with its English singular or plural. Not all of these are words, which does no harm. */
function formsOf(word) {
  if (word.length < 3) return [word];
  const singulars = [word.replace(/(?<=..[^s])s$/, ""), word.replace(/(?<=.[sxzho])es$/, ""), word.replace(/(?<=..)ies$/, "y")];
  return [word, ...singulars, `${word}s`, word.replace(/[sxzho]$/, "$&es"), word.replace(/y$/, "ies")];
}

/** Tests of whether a spaced text has all of a query's words: whole, or as the starts of words. */
function testsFor(query) {
  // Scripts such as Chinese put no space between words, so they are looked for anywhere.
  const words = wordsOf(query), isUnspaced = (word) => /^[\u0e00-\u0eff\u3040-\u9fff]/.test(word);
  const wholes = words.map((word) => (isUnspaced(word) ? [word] : formsOf(word).map((form) => ` ${form} `)));
  const starts = words.map((word, i) => [...wholes[i], ` ${word}`]);
  const test = (choices) => (text) => words.length > 0 && text !== undefined && choices.every((forms) => forms.some((form) => text.includes(form)));
  return [test(wholes), test(starts)];
}

/** Whether a concept has ancestors with these words, in this order from the nearest up. */
function isUnder(c, [nearest, ...others]) {
  if (!nearest) return true;
  const found = new Set(parents[c]);
  for (const step of found) {
    if (nearest(spacedLabels()[step]) && isUnder(step, others)) return true;
    for (const parent of parents[step]) found.add(parent);
  }
  return false;
}

/** Each match, with the synonym or definition that matched if its label did not. The closest come first. */
function search(query) {
  // `check` prints a path from the top down with ">", and a chain of links upwards with "->".
  const steps = query.split(/-?>|[›→]/).filter((step) => wordsOf(step).length);
  const [own = query, ...ancestors] = /->|→/.test(query) ? steps : steps.reverse();
  const [hasWhole, hasStart] = testsFor(own), key = spaced(own), path = ancestors.map((step) => testsFor(step)[1]);
  function match(label, c) {
    if (ids[c] === query || labels[c] === query) return { rank: 0 };
    if (!steps.length) return labels[c].includes(query) && { rank: 1 };
    if (label === key) return { rank: 0 };
    for (const [rank, holds] of [[1, hasWhole], [3, hasStart]]) {
      if (holds(label)) return { rank };
      const synonym = spacedSynonyms()[c]?.findIndex(holds) ?? -1;
      if (synonym >= 0) return { rank: rank + 1, why: `Also called ${synonyms[c][synonym]}` };
    }
    return !path.length && hasWhole(spacedDefinitions()[c]) && { rank: 5, why: definitions[c] };
  }
  const matches = spacedLabels().flatMap((label, c) => {
    const found = match(label, c);
    return found && (ids[c] === query || labels[c] === query || isUnder(c, path)) ? [{ c, ...found }] : [];
  });
  return matches.sort((a, b) => a.rank - b.rank || labels[a.c].length - labels[b.c].length);
}

function drawMatches(query, hrefOf) {
  const matches = query ? search(query) : [];
  const length = drawList($("matches"), $("more-matches"), matches, "concept", ({ c, why }) => element("li", {},
    link(hrefOf(c), bdi(labels[c])), " ",
    doubtsOf[c].some(isOpenDoubt) ? element("span", { class: "reason" }, "in doubt") : "",
    element("p", { class: "note" }, ...(main[c] === null ? ["At the top"] : pathTo(main[c]))),
    why ? element("p", { class: "note", dir: "auto" }, shortened(why, 200)) : ""));
  if (query) returnTo($("matches"));
  if (!query || matches.length) return $("found").replaceChildren(query && length);
  const near = nearest(spaced(query), spacedLabels()).map((c) => link(hrefOf(c), bdi(labels[c])));
  $("found").replaceChildren("No concept matches.", ...(near.length ? [" Nearest: ", ...joined(near, ", "), "."] : []));
}
