// Builds elements. Children that are strings stay text.

function make(tag, properties = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = Object.assign(document.createElement(name), properties);
  element.classList.add(...classes.filter(Boolean));
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

// Changes only what differs, since to lay out a thousand new cells takes longer than a step may.
function update(element, properties) {
  const known = (element.shown ??= {});
  for (const [name, value] of Object.entries(properties)) {
    if (known[name] !== value) element[name] = known[name] = value;
  }
}

// Returns as many children as are wanted, and keeps those that are there.
function childrenOf(parent, count, build) {
  while (parent.children.length > count) parent.lastChild.remove();
  while (parent.children.length < count) parent.append(build());
  return parent.children;
}

// Text in which `backquotes` mark code.
const withCode = (text) => text.split("`").map((part, at) => (at % 2 ? make("code", {}, part) : part));

const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

// Scrolls one box, and never the page round it.
function reveal(box, element, { across = false, margin = 40 } = {}) {
  if (!element) return;
  const [outer, inner] = [box.getBoundingClientRect(), element.getBoundingClientRect()];
  if (across && (inner.left < outer.left + margin || inner.right > outer.right)) {
    box.scrollLeft += inner.left - (outer.left + outer.right) / 2;
  } else if (!across && (inner.top < outer.top + margin || inner.bottom > outer.bottom - margin)) {
    box.scrollTop += inner.top - (outer.top + outer.bottom) / 2;
  }
}
