// A warp's 32 lanes side by side, and where each of the block's warps stands.

const MOST_ROWS = 40; // of each kind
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

function drawLanes(table, recording, step, lane) {
  const present = Math.min(WARP_SIZE, recording.threads - step.warp * WARP_SIZE);
  const columns = [...Array(present).keys()];
  const cell = (tag, at, ...children) => {
    const element = make(`${tag}${hasLane(step.lanes, at) ? "" : ".idle"}${at === lane ? ".chosen" : ""}`, {}, ...children);
    element.dataset.lane = at;
    return element;
  };
  const row = ({ verb, label, accesses, showsIndex }) => {
    const cells = columns.map((at) => {
      const access = accesses[at];
      if (!access) return cell("td", at);
      const index = showsIndex && make("small", {}, access.name.match(/\[.*\]/)?.[0].slice(1, -1).replaceAll("][", ","));
      const element = cell("td", at, index, shortValue(access.value));
      element.title = `${access.name} = ${access.value}`;
      element.dataset.key = access.key;
      if (access.step === step) element.classList.add(VERBS[access.effect.kind]);
      if (access.isBad) element.classList.add("faulty");
      return element;
    });
    return make("tr", {}, make("th", { scope: "row", title: label }, verb && make("small", {}, verb), make("code", {}, label)), cells);
  };
  const heads = columns.map((at) => {
    const head = cell("th", at, at);
    head.title = `Thread ${recording.threadName(step.warp * WARP_SIZE + at)}, ${hasLane(step.lanes, at) ? "active" : "idle"}`;
    return head;
  });
  const variables = recording.variablesAfter(step).map(({ cell: own, accesses }) => ({ label: recording.texts[own.name], accesses }));
  const isAddress = ({ accesses }) => Number(accesses.find(Boolean).value.startsWith("&"));
  variables.sort((a, b) => isAddress(a) - isAddress(b));
  const rows = [rowsOfStep(recording, step), variables.filter((each) => !isAddress(each) || new Set(each.accesses.flat().map((access) => access.value)).size > 1)];
  table.replaceChildren(
    make("thead", {}, make("tr", {}, make("th", {}, `${lanesOf(step.lanes).length} of ${present} active`), heads)),
    ...rows.map((own) => make("tbody", {}, own.slice(0, MOST_ROWS).map(row))),
  );
  reveal(table.parentElement, heads[lane], { across: true, margin: 150 });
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
