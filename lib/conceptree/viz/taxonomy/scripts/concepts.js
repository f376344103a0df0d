// How every view names concepts and draws lists. A concept is its place in `ids`.
const { ids, labels, synonyms, definitions, children, main, doubts } = data;
const place = new Map(ids.map((id, c) => [id, c]));
const parents = ids.map(() => []);
children.forEach((list, parent) => list.forEach((c) => parents[c].push(parent)));

/** The concepts on the way from the top to one, by main parents. */
function above(c) {
  const path = [];
  while ((c = main[c]) !== null) path.push(c);
  return path.reverse();
}

function pathTo(c) {
  const steps = [...above(c), c].map((step) => labels[step]);
  return joined((steps.length > 12 ? ["…", ...steps.slice(-12)] : steps).map(bdi), " › ");
}

const conceptLink = (c, ...text) => link(address("tree", { concept: ids[c] }), ...(text.length ? text : [bdi(labels[c])]));

const PAGE = 100;
/** Draw the start of a long list, and let a button lengthen it. Returns how long the list is, in words. */
function drawList(list, button, items, noun, draw) {
  const shown = items.slice(0, Math.max(Number(state.get("top")) || 0, PAGE));
  list.replaceChildren(...shown.map(draw));
  button.hidden = shown.length === items.length;
  button.onclick = () => {
    change({ top: shown.length + PAGE, at: "" }, { replace: true });
    list.children[shown.length].querySelector("a").focus();
  };
  // The address notes which entry led away, so that Back and the tab return to it.
  list.onclick = ({ target }) => {
    if (!target.closest("a")) return;
    const at = [...list.children].indexOf(target.closest("li"));
    history.replaceState("seen", "", changed({ at }));
    list.dataset.left = at;
  };
  return `${button.hidden ? "" : `${whole(shown.length)} of `}${counted(items.length, noun)}.`;
}

/** Put the keyboard and the window back on the entry by which the reader left a list. */
function returnTo(list) {
  const entry = list.children[state.get("at") ?? list.dataset.left];
  delete list.dataset.left;
  if (!entry) return;
  state.delete("at");
  history.replaceState("seen", "", changed({}));
  entry.querySelector("a").focus({ preventScroll: true });
  requestAnimationFrame(() => entry.scrollIntoView({ block: "center" }));
}
