// Describes the element of an array that the pointer or the arrow keys are on.

const mapDetails = new WeakMap();

function detailsOf(map) {
  if (!mapDetails.has(map)) mapDetails.set(map, { x: 0, y: 0, ...JSON.parse(map.dataset.details) });
  return mapDetails.get(map);
}

// The inverse of Sheet.spread in pictures/elements.py.
function elementAt({ sheet, states }, x, y) {
  const [col, row] = [x % (sheet.cols + 1), y % (sheet.rows + 1)];
  const plane = Math.floor(y / (sheet.rows + 1)) * sheet.planes_across + Math.floor(x / (sheet.cols + 1));
  const index = (plane * sheet.rows + row) * sheet.cols + col;
  return col < sheet.cols && row < sheet.rows && index < states.length ? index : null;
}

function elementName(details, index) {
  let subscript = "";
  let rest = index;
  for (const size of [...details.shape].reverse()) {
    subscript = `[${rest % size}]${subscript}`;
    rest = Math.floor(rest / size);
  }
  return details.name + subscript;
}

function describeElement(details, index) {
  const wrong = details.wrong[index];
  const states = { r: " is right", w: " is wrong", m: " was never written", u: "" };
  let text = elementName(details, index);
  text += wrong ? `: expected ${wrong[0]}, yours ${wrong[1]}` : states[details.states[index]];
  const writer = details.writers[index];
  if (!writer) return text;
  const [x, y, z, rank, line, times] = details.threads[writer[1]];
  if (times > 1) text += `; written ${times} times, last by`;
  const lane = `warp ${Math.floor(rank / 32)}, lane ${rank % 32}`;
  return `${text}\nthread (${x},${y},${z}) of block (${details.blocks[writer[0]]}): ${lane}, line ${line}`;
}

function pointAt(map, x, y) {
  const details = detailsOf(map);
  details.x = Math.max(0, Math.min(details.sheet.width - 1, x));
  details.y = Math.max(0, Math.min(details.sheet.height - 1, y));
  const cursor = map.querySelector(".cursor");
  cursor.setAttribute("x", details.x);
  cursor.setAttribute("y", details.y);
  cursor.setAttribute("visibility", "visible");
  const index = elementAt(details, details.x, details.y);
  map.querySelector(".readout").textContent = index === null ? "" : describeElement(details, index);
}

for (const type of ["pointermove", "pointerdown"]) {
  document.addEventListener(type, (event) => {
    const cells = event.target.closest?.(".cells");
    if (!cells) return;
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(cells.getScreenCTM().inverse());
    pointAt(cells.closest(".map"), Math.floor(at.x), Math.floor(at.y));
  });
}

document.addEventListener("focusin", (event) => {
  if (!event.target.matches(".cells")) return;
  const map = event.target.closest(".map");
  pointAt(map, detailsOf(map).x, detailsOf(map).y);
});

document.addEventListener("keydown", (event) => {
  const move = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
  if (!move || !event.target.matches(".cells")) return;
  event.preventDefault();
  const map = event.target.closest(".map");
  pointAt(map, detailsOf(map).x + move[0], detailsOf(map).y + move[1]);
});
