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
    const query = new URLSearchParams(location.search).get("q").trim().toLowerCase();
    const isGuide = /^book\/(manual|tutorials)\//.test(page);
    return score + (title.toLowerCase().startsWith(query) ? 30 : 0) + (isGuide ? 1 : 0);
  },
};
