// A warp's 32 lanes side by side, and where each of the block's warps stands.

const LEAST_ROW_HEIGHT = 18;
const SPARE_ROWS = 3; // beyond those in view. More are drawn as the table is scrolled
const VERBS = ["reads", "writes", "finds"];

function shortValue(text) {
  const number = Number(text);
  if (text.length <= 6 || Number.isNaN(number) || Number.isInteger(number)) return { true: "T", false: "F", unset: "?", "out of bounds": "✕" }[text] ?? text;
  return String(Number(number.toPrecision(3)));
}

// Effects that different lanes of a step make to one array share a row.
function rowsOfStep(recording, step) {
  const rows = new Map();
  for (const effect of step.effects) {
    const accesses = lanesOf(effect.lanes).map((lane) => new Access(recording, effect, lane));
    const [first] = accesses;
    const isVariable = first.object?.space === "register";
    if (effect.kind === EFFECT.aside || isVariable || (effect.kind === EFFECT.read && /^(block|grid)(Idx|Dim)/.test(first.name))) continue;
    const isOneName = accesses.every((access) => access.name === first.name);
    const label = isOneName ? first.name : first.name.replace(/\[-?\d+\]|(?<=of lane )\d+/g, (part) => (part[0] === "[" ? "[…]" : "…"));
    let key = `${effect.kind} ${label}`;
    while (rows.get(key)?.accesses[first.lane]) key += "'";
    if (!rows.has(key)) rows.set(key, { verb: VERBS[effect.kind], label, accesses: [], showsIndex: !isOneName && first.cell });
    for (const access of accesses) rows.get(key).accesses[access.lane] = access;
  }
  return [...rows.values()];
}

function drawLaneRow(row, { verb = "", label, accesses, showsIndex }, stateOf, present, step) {
  const [head, ...cells] = childrenOf(row, present + 1, () => make("td"));
  update(head, { title: label });
  update(head.firstChild, { textContent: verb });
  update(head.lastChild, { textContent: label });
  cells.forEach((cell, lane) => {
    const access = accesses[lane];
    const classes = [stateOf(lane), access?.step === step && VERBS[access.effect.kind], access?.isBad && "faulty"];
    const index = showsIndex && access?.name.match(/\[.*\]/)?.[0].slice(1, -1).replaceAll("][", ",");
    update(cell, { className: classes.filter(Boolean).join(" "), title: access ? `${access.name} = ${access.value}` : "", access });
    update(cell, { textContent: access ? shortValue(access.value) : "" });
    if (!index) delete cell.dataset.subscript;
    else if (cell.dataset.subscript !== index) cell.dataset.subscript = index;
    cell.dataset.lane ??= lane;
  });
}

// Returns the head of the chosen lane's column.
function drawLanes(table, recording, step, lane) {
  const box = table.parentElement;
  let room = Math.ceil((box.scrollTop + box.clientHeight) / LEAST_ROW_HEIGHT) + SPARE_ROWS;
  const present = Math.min(WARP_SIZE, recording.threads - step.warp * WARP_SIZE);
  const stateOf = (at) => [!hasLane(step.lanes, at) && "idle", at === lane && "chosen"].filter(Boolean).join(" ");
  if (!table.tHead) table.append(make("thead", {}, make("tr")), make("tbody"), make("tbody"));
  const [corner, ...heads] = childrenOf(table.tHead.rows[0], present + 1, () => make("th"));
  update(corner, { textContent: `${lanesOf(step.lanes).length} of ${present} active` });
  heads.forEach((head, at) => {
    const title = `Thread ${recording.threadName(step.warp * WARP_SIZE + at)}, ${hasLane(step.lanes, at) ? "active" : "idle"}`;
    update(head, { className: stateOf(at), textContent: at, title });
    head.dataset.lane ??= at;
  });
  const variables = recording.variablesAfter(step).map(({ cell: own, accesses }) => ({ label: recording.texts[own.name], accesses }));
  const isAddress = ({ accesses }) => Number(accesses.find(Boolean).value.startsWith("&"));
  variables.sort((a, b) => isAddress(a) - isAddress(b));
  const rows = [rowsOfStep(recording, step), variables.filter((each) => !isAddress(each) || new Set(each.accesses.flat().map((access) => access.value)).size > 1)];
  const newRow = () => make("tr", {}, make("th", { scope: "row" }, make("small"), make("code")));
  rows.forEach((own, part) => {
    const elements = childrenOf(table.tBodies[part], Math.min(own.length, room), newRow);
    room -= elements.length;
    [...elements].forEach((row, at) => drawLaneRow(row, own[at], stateOf, present, step));
  });
  return heads[lane];
}

function standingOf(recording, steps, now) {
  const at = lastWhere(steps, (step) => step.number <= now.number);
  if (at < 0) return { sign: "·", state: "waiting-to-start", words: "has not started" };
  const step = steps[at];
  const { line } = recording.places[step.place];
  if (step === now) return { sign: line, state: "running", words: `is running line ${line}` };
  if (step.kind === STEP.barrier) return { sign: line, state: "at-barrier", words: `waits at the barrier on line ${line}` };
  if (at === steps.length - 1 && !recording.is_cut_short) return { sign: "✓", state: "finished", words: "has finished" };
  return { sign: line, state: "paused", words: `has run line ${line}` };
}

function drawWarps(box, recording, now) {
  const buttons = recording.warps.map((steps, warp) => {
    const { sign, state, words } = standingOf(recording, steps, now);
    const title = `Warp ${warp} ${words}`;
    const button = make(`button.${state}`, { title, ariaLabel: title, tabIndex: -1 }, make("small", {}, warp), sign);
    button.dataset.warp = warp;
    return button;
  });
  box.replaceChildren(...buttons);
}
