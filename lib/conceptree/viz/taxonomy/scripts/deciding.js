// A doubt in words, with the buttons that decide it. The browser remembers the decisions.

/** For each reason, the words that go before the parent's label. */
const REASONS = {
  loop: "It is in a loop, through",
  missing: "Its parent is missing:",
  tiers: "Its tiers contradict its parent,",
  duplicate: "Its label occurs twice under",
  implied: "Other links already put it under",
  reversed: "It may belong above, not under,",
  unrelated: "It may not belong under",
};

/** What `isa apply` will do about a doubt, if it can do anything. */
function remedy({ reason, hyponym_id, better_parent_id }) {
  if (place.has(better_parent_id)) return "Move it";
  const hasOthers = parents[place.get(hyponym_id)].length > 1;
  const removal = ["loop", "missing", "implied"].includes(reason) || (reason === "unrelated" && hasOthers);
  return removal ? "Remove the link" : { reversed: "Swap the two", tiers: "Rewrite its tiers" }[reason];
}

const keyOf = (doubt) => JSON.stringify([document.title, doubt.hyponym_id, doubt.hypernym_id, doubt.reason, doubt.reason === "skos" && doubt.detail]);
// A move is agreed for one parent only, and a later check may propose another.
const storedForm = (doubt, decision) => (decision === "change" ? `change ${doubt.better_parent_id ?? ""}` : decision);
let isRemembered = true;
try {
  for (const doubt of doubts) {
    const stored = localStorage.getItem(keyOf(doubt));
    doubt.decision = ["change", "keep", ""].find((decision) => storedForm(doubt, decision) === stored) ?? doubt.decision;
  }
} catch {
  isRemembered = false;
}

function decide(doubt, decision) {
  doubt.decision = decision;
  try {
    localStorage.setItem(keyOf(doubt), storedForm(doubt, decision));
  } catch {
    isRemembered = false;
  }
  isSaved = false;
}

let isSaved = true;
addEventListener("beforeunload", (event) => isRemembered || isSaved || event.preventDefault());

/** The doubts that `check` lists by default, and that no earlier review has kept. */
const isListed = (doubt) => doubt.group === "likely";
const isOpenDoubt = (doubt) => isListed(doubt) && !doubt.decision;
const doubtsOf = ids.map(() => []);
for (const doubt of doubts) doubtsOf[place.get(doubt.hyponym_id)].push(doubt);

/** A press on the chosen button takes the decision back. `onDecided` redraws any counts. */
function doubtNote(doubt, onDecided = () => {}) {
  const { reason, kind, hypernym, hypernym_id, better_parent_id, detail } = doubt;
  const parent = hypernym || hypernym_id, better = place.get(better_parent_id), number = doubts.indexOf(doubt);
  const choices = [["change", remedy(doubt)], ["keep", "Keep it as it is"]].filter(([, words]) => words);
  const buttons = choices.map(([decision, words]) => element("button", { value: decision, "aria-pressed": doubt.decision === decision }, words));
  for (const button of buttons) {
    button.onclick = () => {
      decide(doubt, doubt.decision === button.value ? "" : button.value);
      // A concept with several parents has its doubt on more than one line of the tree.
      for (const other of document.querySelectorAll(`[data-doubt="${number}"] button`)) other.setAttribute("aria-pressed", doubt.decision === other.value);
      onDecided();
    };
  }
  return element("div", { class: "doubt", "data-doubt": number },
    element("p", {},
      element("span", { class: kind === "fault" ? "reason certain" : "reason" }, reason), " ",
      ...(parent ? [`${REASONS[reason] ?? "It is under"} “`, bdi(parent), "”. "] : []),
      ...(better === undefined ? [] : ["Better parent: ", conceptLink(better, ...pathTo(better)), ". "]),
      detail ? element("span", { class: parent ? "note" : "" }, bdi(detail)) : ""),
    element("div", { class: "choices", role: "group", "aria-label": `Decide on ${labels[place.get(doubt.hyponym_id)]}` }, ...buttons));
}
