// The data, elements, and the way that numbers are written. Users' text reaches the page as text
// nodes only, never as markup.
const $ = (id) => document.getElementById(id);
const data = JSON.parse($("data").textContent);

const range = (length) => Array.from({ length }, (_, i) => i);
const once = (make) => {
  let value;
  return () => (value ??= make());
};
/** A function that gives a large part of the data, parsed when first needed; null if there is none. */
const parsedParts = {};
const apart = (name) => $(`data-${name}`) && (() => (parsedParts[name] ??= JSON.parse($(`data-${name}`).textContent)));

/** The indices of the `count` largest values, leaving out -Infinity. */
function largest(values, count) {
  const best = [];
  values.forEach((value, i) => {
    if (value === -Infinity || (best.length === count && value <= values[best[count - 1]])) return;
    best.push(i);
    best.sort((a, b) => values[b] - values[a]).splice(count);
  });
  return best;
}

const whole = (value) => value.toLocaleString("en");
const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
const shortened = (text, length) => {
  const letters = [...text.slice(0, 2 * length + 1)];
  return letters.length > length ? `${letters.slice(0, length - 1).join("")}…` : text;
};

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}
const element = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);
const link = (href, ...children) => element("a", { href }, ...children);
const bdi = (text) => element("bdi", {}, text);
const joined = (items, separator) => items.flatMap((item, i) => (i ? [separator, item] : [item]));
