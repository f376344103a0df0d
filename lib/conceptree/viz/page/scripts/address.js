// The view lives in the address, as in "#rows?feature=3.2". A control changes the address and the
// view is drawn from that alone, so reload, Back and a link all give the same page.

/** For each view, the function that draws it from `state`. The page opens on the first. */
const views = {};
let view, state;
/** What a page's views share: the values whose keys pass `isKey`, which `draw` shows before the view. */
const shared = { isKey: () => false, draw: () => {} };
/** For each view, its own values when it was last shown. */
const lastShown = {};

function address(name, values) {
  const carried = Object.fromEntries([...(state ?? [])].filter(([key]) => shared.isKey(key)));
  const given = Object.entries({ ...carried, ...values }).filter(([, value]) => (value ?? "") !== "");
  return `#${name}${given.length ? "?" : ""}${new URLSearchParams(given)}`;
}

/** The address of this view with some values changed; an empty one is left out. */
const changed = (values) => address(view, { ...Object.fromEntries(state), ...values });

/** Change the view. Typing and sliding `replace` the last step, so that Back skips them. */
function change(values, { replace = false } = {}) {
  const next = changed(values);
  if (next !== location.hash) history[replace ? "replaceState" : "pushState"](null, "", next);
  show(next);
}

function notice(message) {
  $("notice").textContent = `${message} The link may be for another version of the page.`;
}

function show(hash) {
  const [name, query] = hash.slice(1).split(/\?(.*)/s);
  view = Object.hasOwn(views, name) ? name : Object.keys(views)[0];
  state = new URLSearchParams(query);
  $("notice").textContent = "";
  lastShown[view] = Object.fromEntries([...state].filter(([key]) => !shared.isKey(key)));
  for (const tab of document.querySelectorAll("nav a")) {
    const current = tab.dataset.view === view;
    $(`${tab.dataset.view}-view`).hidden = !current;
    tab.setAttribute("aria-current", current ? "page" : "false");
    // A tab leads back to its view as it was left.
    tab.href = address(tab.dataset.view, lastShown[tab.dataset.view]);
  }
  shared.draw();
  views[view]();
}

function start() {
  show(location.hash);
  addEventListener("hashchange", () => {
    show(location.hash);
    // A link that leaves the view, or is redrawn, would take the keyboard's place with it.
    if (document.activeElement.closest(`nav, #${view}-view`)) return;
    $(`${view}-view`).querySelector("h2").focus({ preventScroll: true });
    if (!history.state) scrollTo(0, 0);
  });
  // Marks a step as seen, so that Back returns to its place on the page and not to the top.
  addEventListener("click", ({ target }) => target.closest("a[href^='#']") && history.replaceState("seen", ""));
}
