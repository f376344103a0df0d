// The doubts, in the order of `check`: "#doubts?group=weak&reason=reversed".
{
  const GROUPS = { likely: "Faults and likely mistakes", weak: "Weaker doubts", style: "Notes on style", kept: "Kept in an earlier review" };
  const inGroup = (group) => doubts.filter((doubt) => doubt.group === group);
  const option = (name, items, value) => new Option(`${name} (${whole(items.length)})`, value);
  const groups = Object.keys(GROUPS).filter((group) => group === "likely" || inGroup(group).length);
  $("group").append(...groups.map((group) => option(GROUPS[group], inGroup(group), group)));

  function drawProgress() {
    const having = (decision) => whole(doubts.filter((doubt) => doubt.decision === decision).length);
    $("decided").textContent = `${having("change")} to change, ${having("keep")} to keep, ${whole(doubts.filter(isOpenDoubt).length)} still open.`;
  }

  views.doubts = () => {
    $("group").value = groups.includes(state.get("group")) ? state.get("group") : "likely";
    const listed = inGroup($("group").value), reasons = [...new Set(listed.map(({ reason }) => reason))];
    const having = (wanted) => listed.filter(({ reason }) => !wanted || reason === wanted);
    $("reason").replaceChildren(new Option("Any", ""), ...reasons.map((reason) => option(reason, having(reason), reason)));
    $("reason").value = reasons.includes(state.get("reason")) ? state.get("reason") : "";
    $("listed").textContent = drawList($("doubted"), $("more-doubts"), having($("reason").value), "doubt", (doubt) => {
      const c = place.get(doubt.hyponym_id);
      return element("li", {}, conceptLink(c), element("p", { class: "note" }, ...pathTo(c)), doubtNote(doubt, drawProgress));
    });
    drawProgress();
    returnTo($("doubted"));
  };
  $("group").onchange = () => change({ group: $("group").value, reason: "", top: "" });
  $("reason").onchange = () => change({ reason: $("reason").value, top: "" });
  // Whatever the list shows, the file has every decision, and the open doubts with none.
  savesList("save-doubts", () => {
    const columns = ["decision", ...data.columns], saved = doubts.filter((doubt) => doubt.decision || isListed(doubt));
    isSaved = true;
    return ["decisions", [columns, ...saved.map((doubt) => columns.map((column) => doubt[column]))]];
  });
}
