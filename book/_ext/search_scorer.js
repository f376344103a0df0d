// How the search ranks what it finds. The numbers are Sphinx's own; `score` is ours.
var Scorer = {
  objNameMatch: 11,
  objPartialMatch: 6,
  objPrio: { 0: 15, 1: 5, 2: -5 },
  objPrioDefault: 0,
  title: 15,
  partialTitle: 7,
  term: 5,
  partialTerm: 2,

  // A title that starts with the query wins. Among equals, the manual and the tutorials come first.
  score([page, title, , , score]) {
    const typed = new URLSearchParams(location.search).get("q").trim();
    const query = typed.toLowerCase();
    const isGuide = /^book\/(manual|tutorials)\//.test(page);
    // A plain word such as "audit" is wanted in the manual before the list of Python's names.
    if (page === "book/manual/api" && !/[_.]|[a-z][A-Z]/.test(typed)) return Math.min(score, 5);
    return score + (title.toLowerCase().startsWith(query) ? 30 : 0) + (isGuide ? 1 : 0);
  },
};
