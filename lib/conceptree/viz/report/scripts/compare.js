// Features across groups or periods: "#compare?by=received&every=month&under=3", or "…&group=Web&against=Post".
{
  let comparison, listed, pair;
  const fillMenus = once(() => {
    $("by").append(...comparisons.map((c, i) => new Option(comparisonLabel(c), i)));
    $("under").append(...featureOptions(range(features.length).filter((f) => childrenOf(features[f].id).length)));
    return true;
  });

  /** Show the menus of groups, and return the one or two that are chosen. */
  function chosenGroups() {
    const known = (key) => {
      const group = state.get(key) ?? "";
      if (group && !comparison.groups.includes(group)) notice(`This report has no group “${group}” of “${comparison.column}”.`);
      return comparison.groups.includes(group) ? group : "";
    };
    const group = known("group"), against = group && known("against") !== group ? known("against") : "";
    const options = (but) => comparison.groups.filter((other) => other !== but).map((other) => new Option(other, other));
    $("group").replaceChildren(new Option("Every group", ""), ...options());
    $("against").replaceChildren(new Option("All the rest", ""), ...options(group));
    $("group").value = group;
    Object.assign($("against"), { value: against, disabled: !group });
    return [group, against].filter(Boolean);
  }

  function outcome(differing) {
    const groups = groupsOf(comparison, pair), small = groups.filter(({ rows }) => tally(rows, () => false).effective < data.min_base).length;
    if (groups.length < 2) return ["The filters leave fewer than two of these groups. ", link(changed({ [WHERE + comparison.column]: "", group: "", against: "" }), "Show every group")];
    const missing = pair.length ? 0 : scope.base.length - new Set(groups.flatMap(({ rows }) => rows)).size;
    return [
      `${differing || "None"} of ${counted(listed.length, "feature")} ${differing === 1 ? "differs" : "differ"} by more than chance${differing ? ", the clearest first" : ""}.`,
      missing ? ` Left out: ${counted(missing, "row")} with no ${comparison.every ? "date" : "value"}.` : "",
      small ? ` Too small for a share, with a base under ${data.min_base}: ${counted(small, comparison.every ?? "group")}.` : "",
    ];
  }

  views.compare = () => {
    if (!comparisons.length) return;
    fillMenus();
    comparison = comparisonAt(state.get("by"), state.get("every")) ?? findings()[0]?.c ?? comparable()[0] ?? usualComparisons[0];
    pair = chosenGroups();
    const asked = features[featureAt(state.get("under"))]?.id ?? null, under = childrenOf(asked).length ? asked : null;
    const shown = groupsOf(comparison, pair).length < 2 ? [] : childrenOf(under).filter((f) => under || !features[f].new);
    const strength = new Map(shown.map((f) => [f, contrast(figures(comparison, f, pair))]));
    listed = largestFirst(shown).sort((a, b) => strength.get(b) - strength.get(a));
    $("by").value = comparisons.indexOf(comparison);
    $("under").value = under ?? "";
    $("differing").replaceChildren(...outcome([...strength.values()].filter(Boolean).length));
    $("charts").replaceChildren(...listed.map((f) => {
      const { id } = features[f], card = chartCard(comparison, f, pair, element("span", { class: "id" }, id), " ", featureLink(f)), below = childrenOf(id).length;
      if (below) card.append(element("p", { class: "note" }, link(changed({ ...by(comparison), under: id }), `Compare its ${counted(below, "sub-feature")}`)));
      return card;
    }));
  };

  const by = ({ column, every }) => ({ by: column, every });
  if (comparisons.length) {
    $("by").onchange = () => change({ ...by(comparisons[$("by").value]), group: "", against: "" });
    for (const key of ["under", "group", "against"]) $(key).onchange = () => change({ ...by(comparison), [key]: $(key).value });
    savesList("save-comparison", () => {
      const heads = ["group", "count", "total", "share", "low", "high", "p", "difference", ...(comparison.every ? ["trend"] : []), ...(weights ? ["effective"] : [])];
      const lines = listed.flatMap((f) => {
        const { cells, trend } = figures(comparison, f, pair);
        const fields = (cell) => ({ ...cell, trend, ...(cell.isSmall && { share: "", low: "", high: "" }) });
        return cells.map((cell) => [features[f].id, features[f].name, ...heads.map((head) => fields(cell)[head])]);
      });
      return [`by ${comparisonLabel(comparison)} ${scopeName()}`, [["id", "name", ...heads], ...lines]];
    });
  }
}
