// For small screens: a figure links to its full image, and a wide table is shown as a card a row.

function linkToFullImage(image) {
  const link = Object.assign(document.createElement("a"), { href: image.src, className: "figure" });
  image.replaceWith(link);
  link.append(image);
}

/** The cell at each row and column. One that spans several stands in all of them. */
function spread(rows) {
  const grid = [...rows].map(() => []);
  [...rows].forEach((row, top) => {
    let left = 0;
    for (const cell of row.cells) {
      while (grid[top][left]) left += 1;
      for (const line of grid.slice(top, top + cell.rowSpan)) {
        for (let across = 0; across < cell.colSpan; across += 1) line[left + across] = cell;
      }
    }
  });
  return grid;
}

/** Each row as a list of its values, every one under the heading of its column. */
function cardsOf(table) {
  const head = spread(table.tHead?.rows ?? []);
  const cards = Object.assign(document.createElement("div"), { className: "cards" });
  for (const cells of spread(table.tBodies[0].rows)) {
    const card = cards.appendChild(document.createElement("dl"));
    cells.forEach((cell, column) => {
      if (!cell.textContent.trim()) return;
      const pair = card.appendChild(document.createElement("div"));
      pair.classList.toggle("label", column === 0 || cell.tagName === "TH");
      const [heading, value] = ["dt", "dd"].map((tag) => document.createElement(tag));
      heading.textContent = head.map((line) => line[column].textContent).join(" ").trim();
      value.append(...cell.cloneNode(true).childNodes);
      pair.append(heading, value);
    });
  }
  return cards;
}

function fit(table) {
  if (table.hidden) table.nextElementSibling.remove();
  table.hidden = false;
  if (table.scrollWidth > table.parentNode.clientWidth + 1) {
    table.after(cardsOf(table));
    table.hidden = true;
  }
}

addEventListener("DOMContentLoaded", () => {
  document.querySelectorAll("article img:not(a img)").forEach(linkToFullImage);
  const fitAll = () => document.querySelectorAll("article table").forEach(fit);
  fitAll();
  // A phone's window also changes height as it scrolls, which must not move the page.
  let width = innerWidth;
  addEventListener("resize", () => {
    if (innerWidth !== width) fitAll();
    width = innerWidth;
  });
});
