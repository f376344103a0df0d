// The tree: "#tree?concept=42&levels=2&toggled=3_17&more=3:400". Only what is open is drawn.
// `toggled` lists the concepts that are open, or closed, against what `levels` says.
{
  const SIBLINGS = 200, MOST_LINES = 3000;
  const tops = range(ids.length).filter((c) => main[c] === null);
  const depths = [], doubtsBelow = ids.map(() => 0);

  const downwards = [...tops], linesAt = [Math.min(tops.length, SIBLINGS)];
  for (const c of downwards) {
    depths[c] = main[c] === null ? 0 : depths[main[c]] + 1;
    if (children[c].length) linesAt[depths[c] + 1] = (linesAt[depths[c] + 1] ?? 0) + Math.min(children[c].length, SIBLINGS);
    for (const child of children[c]) if (main[child] === c) downwards.push(child);
  }
  const upwards = downwards.reverse().filter((c) => main[c] !== null), openDoubts = (c) => doubtsOf[c].filter(isOpenDoubt).length;
  /** How many levels can be open at once with no more than so many lines. */
  const levelsWithin = (lines) => Math.max(linesAt.filter((count) => (lines -= count) >= 0).length, 1);
  const mostLevels = Math.min(levelsWithin(MOST_LINES), 20), usualLevels = Math.min(levelsWithin(40), mostLevels);
  $("levels").append(...range(mostLevels).map((i) => new Option(i + 1 === linesAt.length ? "All" : i + 1, i + 1)));

  let chosen, path, levels, toggled, limits, kept;
  const isOpen = (c) => depths[c] + 1 < levels !== toggled.has(c);
  const flip = (c) => toggled.delete(c) || toggled.add(c);
  const hrefOf = (c) => changed({ concept: ids[c], toggled: kept, q: "", top: "", at: "" });

  function toggle(c) {
    flip(c);
    change({ toggled: [...toggled].join("_"), concept: c !== chosen && path.has(c) ? "" : ids[chosen] }, { replace: true });
  }

  function details(c) {
    const others = parents[c].filter((parent) => parent !== main[c]);
    const facts = [
      ["Path", pathTo(c)],
      ["Id", ids[c] === labels[c] || ids[c].endsWith(` > ${labels[c]}`) ? [] : [bdi(ids[c])]],
      ["Also called", joined((synonyms[c] ?? []).map(bdi), " · ")],
      ["Definition", definitions[c] ? [bdi(definitions[c])] : []],
      ["Also under", joined(others.map((parent) => link(hrefOf(parent), ...pathTo(parent))), " · ")],
    ];
    return element("dl", {}, ...facts.filter(([, value]) => value.length).flatMap(([term, value]) => [element("dt", {}, term), element("dd", {}, ...value)]));
  }

  function conceptLine(c, parent, depth) {
    const isMain = main[c] === parent, opens = isMain && children[c].length > 0, isChosen = isMain && c === chosen;
    const button = opens ? element("button", { "aria-label": `Concepts under ${labels[c]}`, "aria-expanded": isOpen(c) }) : "";
    if (opens) button.onclick = () => toggle(c);
    const name = link(isChosen ? changed({ concept: "", toggled: kept }) : hrefOf(c), bdi(labels[c]));
    if (isChosen) name.setAttribute("aria-current", "true");
    return element("li", { id: `line-${parent}-${c}`, "data-concept": c, "aria-level": depth + 1, style: `--depth:${depth}` },
      element("div", { class: "line" }, button, name, " ",
        opens ? element("span", { class: "count", title: "Concepts directly under it" }, whole(children[c].length)) : "",
        isMain ? "" : element("span", { class: "note" }, ...(main[c] === null ? ["also at the top"] : ["also under ", bdi(labels[main[c]])])), " ",
        opens && !isOpen(c) && doubtsBelow[c] ? element("span", { class: "below" }, `${counted(doubtsBelow[c], "doubt")} below`) : ""),
      ...doubtsOf[c].filter((doubt) => (isChosen || isListed(doubt)) && (isMain || doubt.hypernym_id === ids[parent])).map((doubt) => doubtNote(doubt)),
      isChosen ? details(c) : "");
  }

  function moreLine(parent, depth, limit, left, next) {
    const button = element("button", {}, `Show more (${whole(left)} left)`);
    button.onclick = () => {
      change({ more: [...limits.set(String(parent), limit + SIBLINGS)].map((pair) => pair.join(":")).join("_") }, { replace: true });
      $(`line-${parent}-${next}`).querySelector("a").focus();
    };
    return element("li", { style: `--depth:${depth}` }, button);
  }

  /** The lines that are open. A stack takes the place of recursion, which a long chain would overflow. */
  function drawTree() {
    doubtsBelow.fill(0);
    for (const c of upwards) doubtsBelow[main[c]] += doubtsBelow[c] + openDoubts(c);
    const waiting = [], lines = document.createDocumentFragment();
    const wait = (concepts, parent, depth) => {
      const limit = Math.max(limits.get(String(parent)) || 0, SIBLINGS);
      // Past the limit, the way to the chosen concept and to some more doubts is still shown.
      let room = SIBLINGS;
      const isShown = (c, i) => i < limit || path.has(c) || (openDoubts(c) + doubtsBelow[c] > 0 && room-- > 0);
      const shown = concepts.filter(isShown), left = concepts.length - shown.length;
      if (left) waiting.push(() => lines.append(moreLine(parent, depth, limit, left, concepts[limit])));
      for (const c of shown.reverse()) {
        waiting.push(() => {
          lines.append(conceptLine(c, parent, depth));
          if (main[c] === parent && isOpen(c)) wait(children[c], c, depth + 1);
        });
      }
    };
    wait(tops, null, 0);
    while (waiting.length) waiting.pop()();
    $("tree").replaceChildren(lines);
  }

  views.tree = () => {
    const query = state.get("q") ?? "", asked = state.get("concept"), before = chosen;
    const listed = (name) => state.get(name)?.split("_") ?? [];
    if (asked && !place.has(asked)) notice(`This taxonomy has no concept ${asked}.`);
    chosen = place.get(asked);
    path = new Set(chosen === undefined ? [] : [...above(chosen), chosen]);
    levels = Math.max(1, Math.min(Math.floor(state.get("levels")) || usualLevels, mostLevels));
    toggled = new Set(listed("toggled").map(Number));
    limits = new Map(listed("more").map((pair) => pair.split(":")).map(([parent, limit]) => [parent, Number(limit)]));
    for (const c of path) if (c !== chosen && !isOpen(c)) flip(c);
    kept = [...toggled].join("_");

    if ($("search").value !== query) $("search").value = query;
    $("levels").value = levels;
    drawMatches(query.trim(), hrefOf);
    if (($("tree").hidden = $("levels-label").hidden = query.trim() !== "")) return;

    // The keyboard stays on its line when that is redrawn, unless a link has led to another concept.
    const focused = document.activeElement, line = focused.closest("#tree li")?.id;
    const arrived = line ? chosen !== before : !focused.matches("#search, #levels");
    drawTree();
    const target = (arrived && $("tree").querySelector("[aria-current]")) || $(line)?.querySelector(focused.localName);
    target?.focus({ preventScroll: true });
    const { top, bottom } = target?.closest("li").getBoundingClientRect() ?? {};
    if (top < 0 || bottom > innerHeight) target.scrollIntoView({ block: "center" });
  };

  $("tree").onkeydown = (event) => {
    const line = event.target.closest("li"), c = Number(line.dataset.concept), expanded = line.querySelector("[aria-expanded]")?.getAttribute("aria-expanded");
    const moveTo = (other) => other?.querySelector("a, li > button").focus();
    const act = {
      ArrowDown: () => moveTo(line.nextElementSibling),
      ArrowUp: () => moveTo(line.previousElementSibling),
      ArrowRight: () => (expanded === "false" ? toggle(c) : expanded && moveTo(line.nextElementSibling)),
      ArrowLeft: () => {
        const parent = Number(line.id.split("-")[1]);
        return expanded === "true" ? toggle(c) : moveTo($(`line-${main[parent]}-${parent}`));
      },
    }[event.key];
    if (!act || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    act();
  };
  $("search").oninput = () => change({ q: $("search").value, top: "" }, { replace: true });
  $("levels").onchange = () => change({ levels: $("levels").value, toggled: "", concept: "" });
}
