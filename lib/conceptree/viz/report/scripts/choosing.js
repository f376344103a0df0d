// The box "Start from". Typing only suggests. Enter, or leaving the box, gives the row's results
// or says why not.

/** Make the box name the start again. */
function resetChoice() {
  $("anchor").value = title(anchor);
  $("standing").replaceChildren();
}
if ($("like-view")) {
  const box = $("anchor"), list = $("suggestions");
  const rowsWhere = (test) => range(n).filter(test);
  const offer = (row) => [bdi(title(row)), ...(texts ? [" ", element("span", { class: "note" }, shortened(texts()[row], 70))] : [])];
  let suggested = [], active, unsettled = false;

  /** The rows that have a name, by the rule of `find_entity` in the library, or as the page writes it. */
  function called(typed) {
    const key = fold(typed), exact = rowsWhere((row) => names[row] === typed);
    if (exact.length === 1) return exact;
    const number = key.match(/^#(\d+)$/) ?? key.match(/row (\d+)\)?$/), row = Number(number?.[1]) - 1;
    if (row >= 0 && row < n && (key[0] === "#" || key === fold(title(row)))) return [row];
    return exact.length ? exact : rowsWhere((other) => foldedNames()[other] === key);
  }

  /** The rows whose name, or else whose description, contains what was typed, the shortest first. */
  function holding(key, count) {
    const brevity = (others) => others.map((other) => (other.includes(key) ? -other.length * (other.startsWith(key) ? 1 : 4) : -Infinity));
    const rows = largest(brevity(foldedNames()), count);
    return rows.length || !texts ? rows : largest(brevity(foldedTexts()), count);
  }

  function suggest(rows, chosen) {
    [suggested, active] = [rows, chosen];
    list.replaceChildren(...rows.map((row, i) => element("li", { id: `suggestion-${i}`, role: "option", "aria-selected": i === active }, ...offer(row))));
    list.hidden = !rows.length;
    box.setAttribute("aria-expanded", rows.length > 0);
    box.setAttribute("aria-activedescendant", active === undefined ? "" : `suggestion-${active}`);
    list.children[active]?.scrollIntoView({ block: "nearest" });
  }

  function settle(chosen) {
    const typed = box.value, key = fold(typed);
    const rows = chosen !== undefined ? [chosen] : key ? called(typed) : [];
    unsettled = false;
    suggest([]);
    if (rows.length === 1) return change({ row: rows[0] + 1 });
    const near = rows.length || !key ? rows.slice(0, 20) : [...new Set([...holding(key, 5), ...nearest(key, foldedNames())])].slice(0, 5);
    const why = rows.length ? `${whole(rows.length)} rows have that name.` : key ? `No row is called “${typed}”.` : "Type a name, or a row's number as in #7.";
    const offers = near.map((row) => {
      const choice = link(changed({ row: row + 1 }), ...offer(row));
      // The start itself may be among them, and its link would change nothing.
      choice.onclick = (event) => {
        event.preventDefault();
        box.focus();
        settle(row);
      };
      return element("li", {}, choice);
    });
    $("standing").replaceChildren(
      element("p", {}, `${why} The results are still for `, bdi(title(anchor)), `.${rows.length ? " Choose one:" : near.length ? " Nearest:" : ""}`),
      element("ul", {}, ...offers));
  }

  box.oninput = () => {
    unsettled = true;
    suggest(fold(box.value) ? holding(fold(box.value), 8) : []);
  };
  box.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key], count = suggested.length;
    if (event.isComposing) return;
    if (event.key === "Enter" || (event.key === "Tab" && unsettled)) settle(suggested[active]);
    if (event.key === "Escape") suggest([]);
    if (!step || !count) return;
    event.preventDefault();
    suggest(suggested, ((active ?? (step > 0 ? -1 : 0)) + step + count) % count);
  };
  box.onfocus = () => box.select();
  box.onblur = () => unsettled && settle();
  // Keeps the focus in the box, which would otherwise settle on the half-typed name.
  list.onmousedown = (event) => event.preventDefault();
  list.onclick = ({ target }) => settle(suggested[[...list.children].indexOf(target.closest("li"))]);
}
