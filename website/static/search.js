// Adjusts Sphinx's search: the course comes before its manual, and an excerpt quotes prose only.

const BONUS = { notebooks: 300, formulas: 200, exercises: 100, practice: 100, index: 100, api: -100 };
Scorer.score = ([page, , , , score]) => score + (BONUS[page.split("/")[0]] ?? 0);

const wholeText = Search.htmlToText;
Search.htmlToText = (html, anchor) => {
  const page = new DOMParser().parseFromString(html, "text/html");
  // Folds hold answers, and as a line of text a table or a fraction says something else.
  for (const box of page.querySelectorAll("details, table, pre, .srm-loading, .cell, .srm-explorer, .srm-host")) box.replaceWith(" ");
  for (const formula of page.querySelectorAll(".srm-formula")) {
    const powers = [...formula.querySelectorAll("msup > :last-child")].some((top) => !/^[*∗′]$/.test(top.textContent));
    const flat = !powers && !formula.querySelector("mfrac, msqrt, mover, munder, munderover, msubsup, mtable, mo ~ *");
    if (!flat) formula.replaceWith("[formula]");
  }
  return wholeText(page.documentElement.outerHTML, anchor);
};
