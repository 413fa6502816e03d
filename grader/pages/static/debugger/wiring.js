// Joins the debugger to its buttons and keys, and to the page's buttons that open it.

const DEBUGGER_KEYS = {
  ArrowRight: (view, event) => view.move(event.shiftKey ? "barrier" : "step", 1),
  ArrowLeft: (view, event) => view.move(event.shiftKey ? "barrier" : "step", -1),
  b: (view) => view.move("barrier", 1),
  B: (view) => view.move("barrier", -1),
  o: (view) => view.move("out", 1),
  O: (view) => view.move("out", -1),
  Home: (view) => view.move("end", -1),
  End: (view) => view.move("end", 1),
  ArrowUp: (view) => view.source.point(view.source.pointed - 1),
  ArrowDown: (view) => view.source.point(view.source.pointed + 1),
  Enter(view, event) {
    const { file, pointed } = view.source;
    const call = view.dialog.dataset.mode === "host" && view.session.calls[view.call];
    if (call?.launch && call.line === pointed) view.enterCall();
    else view.runTo({ file, line: pointed }, event.shiftKey ? -1 : 1);
  },
  ",": (view) => view.recording && view.chooseThread(view.rank - 1),
  ".": (view) => view.recording && view.chooseThread(view.rank + 1),
  "<": (view) => view.recording && view.chooseThread(view.rank - WARP_SIZE),
  ">": (view) => view.recording && view.chooseThread(Math.min(view.rank + WARP_SIZE, view.recording.threads - 1)),
  w: (view) => view.explainStep(),
  x: (view) => view.race && view.visitStop(view.race[1 - view.stop]),
  t: () => actions.theme(),
  "?": () => document.getElementById("debugger-keys").showModal(),
};

function readPosition(input) {
  const words = input.value.replace(/[()]/g, "").trim().split(/\s*[,x]\s*|\s+/);
  return words.length <= 3 && words.every((word) => /^\d{1,9}$/.test(word)) ? [...words.map(Number), 0, 0].slice(0, 3) : undefined;
}

function wireChoices(view) {
  const { launch, block, thread, source } = view.parts;
  launch.onchange = () => view.visitMoment({ launch: Number(launch.value), block: [0, 0, 0], thread: [0, 0, 0] });
  block.onchange = thread.onchange = () => {
    const moment = { launch: view.recording.launch, block: readPosition(block), thread: readPosition(thread) };
    const shapes = { block: view.recording.grid, thread: view.recording.block_shape };
    const wrong = Object.keys(shapes).find((noun) => !moment[noun] || !isInside(moment[noun], shapes[noun]));
    source.focus();
    if (wrong) {
      view.drawChoices();
      view.say(`Give a ${wrong} from 0,0,0 to ${shapes[wrong].map((side) => side - 1)}.`, true);
    } else if (sameBlock(view.recording, moment)) {
      view.chooseThread(rankOf(moment.thread, shapes.thread));
    } else {
      view.visitMoment(moment);
    }
  };
}

function wireDebugger(dialog) {
  const view = new DebuggerView(dialog);
  wireChoices(view);
  view.parts.slider.oninput = (event) => view.seek(event.target.valueAsNumber);
  dialog.addEventListener("click", (event) => {
    const { dataset: { move, direction, warp, lane } = {}, access } = event.target.closest("[data-move], [data-warp], [data-lane]") ?? {};
    if (move) view.move(move, Number(direction));
    if (warp) view.chooseThread(Math.min(warp * WARP_SIZE + view.lane, view.recording.threads - 1));
    if (lane) view.chooseThread(view.step.warp * WARP_SIZE + Number(lane));
    if (access) view.explain(access);
  });
  // A pane that is drawn again takes the focus with it, so the keys are caught above the dialog.
  addEventListener("keydown", (event) => {
    if (!dialog.open || event.defaultPrevented || document.querySelector("#debugger-keys[open]") || event.ctrlKey || event.metaKey || event.altKey) return;
    const isTheirs = event.target.matches("input, select") || (event.key === "Enter" && event.target.matches("button, summary"));
    const command = DEBUGGER_KEYS[event.key];
    if (isTheirs || !command || dialog.dataset.mode === "empty") return;
    event.preventDefault();
    command(view, event);
  });
  return view;
}

let debuggerView;

actions.debug = (button) => {
  debuggerView ??= wireDebugger(document.getElementById("debugger"));
  const { source, moment } = button.dataset;
  return debuggerView.open(source, moment && JSON.parse(moment)).then(() => debuggerView.parts.source.focus());
};
// A wrong element in the picture of an array opens the debugger at the thread that wrote it.
function debugElement(event) {
  const map = event.target.closest?.(".cells")?.closest(".map");
  const button = map?.closest(".problem")?.querySelector("[data-moment]");
  if (!button || (event.type === "keydown" && event.key !== "Enter")) return;
  const details = detailsOf(map);
  const index = elementAt(details, details.x, details.y);
  if (details.states[index] !== "w" || !details.writers[index]) return;
  const [x, y, z, , line] = details.threads[details.writers[index][1]];
  const [block, element] = [`${details.blocks[details.writers[index][0]]}`.split(",").map(Number), elementName(details, index)];
  const moment = { ...JSON.parse(button.dataset.moment), block, thread: [x, y, z], line, element, title: describeElement(details, index).split("\n")[0] };
  event.preventDefault();
  actions.debug({ dataset: { source: button.dataset.source, moment: JSON.stringify(moment) } });
}

document.addEventListener("click", debugElement);
document.addEventListener("keydown", debugElement);
actions["debugger-keys"] = DEBUGGER_KEYS["?"];

document.addEventListener("DOMContentLoaded", () => document.querySelector("[data-opens-at-once]")?.click());
