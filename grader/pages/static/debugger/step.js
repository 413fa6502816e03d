// What the chosen thread does in the present step, and the two sides of a race.

function stepContext(recording, step) {
  const calls = [];
  for (let call = step.call; call >= 0 && calls.length < 6; call = recording.calls[call].caller) calls.unshift(recording.texts[recording.calls[call].name]);
  const turns = recording.turnsOf(step).map(([line, turn]) => `turn ${turn.toLocaleString("en")} of the loop at line ${line}`);
  return [`In ${calls.join(" › ")}`, ...turns].join(", ");
}

function drawStep(box, recording, step, lane, explain) {
  const accesses = recording.accessesIn(step, lane);
  // What the line has just written is no news, and nor is the old value of a loop's counter.
  const counters = step.turns ? accesses.filter((each) => each.object?.space === "register" && `${each.uses.map((use) => use.name)}` === each.name) : [];
  const isFresh = (access) =>
    access.effect.kind !== EFFECT.read ||
    !((access.source?.step === step && access.source.lane === lane) || counters.some((each) => each.name === access.name));
  const list = (kind) => {
    const own = new Map(accesses.filter((each) => each.effect.kind === kind && isFresh(each)).map((each) => [each.name, each]));
    const buttons = [...own.values()].slice(0, 60).map((access) => {
      const subscripts = (name) => name.slice(name.indexOf("[") + 1);
      const alias = access.cell && subscripts(access.name) !== subscripts(access.ownName) ? ` (${access.ownName})` : "";
      const tag = `button.value.${VERBS[kind]}${access.isBad ? ".faulty" : ""}`;
      const strays = access.isBad && access.cell?.index < 0 && kind === EFFECT.write ? ", out of bounds" : "";
      return make(tag, { onclick: () => explain(access), title: "Where did this come from?" }, `${access.name}${alias} ${kind === EFFECT.test ? "is" : "="} `, make("b", {}, access.value), strays);
    });
    return buttons.length ? [make("dt", {}, step.kind === STEP.fold ? "leaves" : VERBS[kind]), make("dd", {}, buttons)] : [];
  };
  const remarks = {
    [STEP.barrier]: "The warp waits here for the other threads.",
    [STEP.fold]: `${step.foldedTurns ? plural(step.foldedTurns, "turn") : "Turns"} of this loop are folded, to keep the recording short.`,
  };
  const remark = hasLane(step.lanes, lane) ? remarks[step.kind] : "This thread sits the step out, while other lanes of its warp run it.";
  box.replaceChildren(
    make("h3", {}, `Thread ${recording.threadName(step.warp * WARP_SIZE + lane)}, line ${recording.places[step.place].line ?? "?"}`),
    make("p.muted", {}, stepContext(recording, step)),
    make("dl", {}, [EFFECT.read, EFFECT.test, EFFECT.write].flatMap(list)),
    make("p", {}, remark),
  );
}

function drawRace(box, stops, now, visit) {
  const buttons = (stops || []).map((stop, side) => {
    const { moment, access } = stop;
    const who = `thread (${moment.thread})${`${stops[0].moment.block}` === `${stops[1].moment.block}` ? "" : ` of block (${moment.block})`}`;
    const what = `${{ load: "reads", store: "writes" }[moment.access] ?? "updates"} ${access?.ownName ?? "it"}`;
    return make("button.side-of-race", { onclick: () => visit(stop), ariaPressed: `${stop.step === now}` }, make("b", {}, side ? "Second" : "First"), ` ${who} ${what} at line ${moment.line}`);
  });
  box.replaceChildren(...buttons);
}
