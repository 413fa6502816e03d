// The debugger: which thread and step it is at, and the panes that show them.

class DebuggerView {
  constructor(dialog) {
    this.dialog = dialog;
    this.parts = Object.fromEntries([...dialog.querySelectorAll("[data-part]")].map((part) => [part.dataset.part, part]));
    this.source = new SourcePane(this.parts.source, (place, direction) => this.runTo(place, direction));
    const box = this.parts.lanes.parentElement;
    box.onscroll = () => this.recording && drawLanes(this.parts.lanes, this.recording, this.step, this.lane);
    new ResizeObserver(box.onscroll).observe(box);
  }

  get steps() { return this.recording.warps[this.step.warp]; }
  get rank() { return this.step.warp * WARP_SIZE + this.lane; }
  get position() { return lastWhere(this.steps, (step) => step.number <= this.step.number); }

  say(words = "", isBad = false) {
    this.parts.message.replaceChildren(...withCode(words));
    this.parts.message.classList.toggle("bad", isBad);
  }

  // Only the latest of several slow tasks is finished.
  async attempt(task) {
    const turn = (this.turn = Symbol());
    this.dialog.ariaBusy = "true";
    this.say("Recording…");
    try {
      const finish = await task();
      if (turn !== this.turn) return;
      this.say();
      finish();
    } catch (error) {
      if (turn !== this.turn) return;
      this.say(error.message, true);
      if (this.session && this.dialog.dataset.mode === "kernel") this.drawChoices();
    }
    this.dialog.ariaBusy = "false";
  }

  async open(source, moment) {
    this.dialog.dataset.mode = "empty";
    this.session = this.recording = undefined;
    if (!this.dialog.open) this.dialog.showModal();
    await this.attempt(async () => {
      const session = await Session.open(source, moment);
      return () => this.start(session);
    });
    if (this.session) await this.visitMoment(moment ?? this.session.start);
  }

  start(session) {
    this.session = session;
    const { subject, launch, moments } = this.parts;
    subject.textContent = session.subject;
    const options = session.launches.map((each) => make("option", { value: each.number }, `${each.number}: ${each.kernel.slice(0, 40)}`));
    launch.replaceChildren(make("option", { value: "" }, "The host"), ...options);
    moments.replaceChildren(...session.moments.map((each) => make("button.moment", { onclick: () => this.visitMoment(each) }, withCode(each.title))));
  }

  async visitMoment(moment) {
    if (!moment.launch) return this.visitHost(moment);
    await this.attempt(async () => {
      const sides = [];
      for (const each of [moment.rival, moment].filter(Boolean)) sides.push({ moment: each, recording: await this.session.recordingOf(each) });
      if (!isInside(moment.thread, sides.at(-1).recording.block_shape)) throw new Error(`The block has no thread (${moment.thread}).`);
      const found = moment.rival ? findRace(sides) : [findMoment(sides[0].recording, moment)];
      return () => {
        const stops = sides.map((side, at) => ({ ...side, ...found[at] }));
        this.race = moment.rival && stops;
        this.visitStop(stops.at(-1));
        this.say(moment.title);
      };
    });
  }

  visitStop({ recording, moment, step, access }) {
    if (!step) throw new Error("That thread never started: the kernel ended first.");
    this.stop = this.race && this.race.findIndex((each) => each.moment === moment);
    this.goTo(step, rankOf(moment.thread, recording.block_shape) % WARP_SIZE, recording);
    this.explain(access);
  }

  visitAccess(access) {
    this.goTo(access.step, access.lane, access.recording);
  }

  visitOutside({ launch, block, thread, element }) {
    const shape = this.session.shapeOf(launch);
    if (!shape) return this.say(`Launch ${launch} is not among those listed.`, true);
    return this.visitMoment({ launch, block: positionOf(block, shape.grid), thread: positionOf(thread, shape.block), element });
  }

  // A finding about memory that was allocated elsewhere may have no call on its own line.
  visitHost(moment) {
    const { calls } = this.session;
    const atLine = calls.filter((call) => call.file === moment.file && call.line === moment.line);
    const before = calls.findLast((call) => call.file === moment.file && call.line < moment.line);
    const call = atLine.find((each) => each.error) ?? atLine[0] ?? before ?? calls[0];
    this.goToCall(calls.indexOf(call), moment.line ? moment : undefined);
    this.say(moment.title);
  }

  goToCall(at, place) {
    const { calls, sources } = this.session;
    this.dialog.dataset.mode = "host";
    this.call = Math.max(0, Math.min(calls.length - 1, at));
    const items = calls.map((call, number) => {
      const onclick = () => (number === this.call && call.launch ? this.enterCall() : this.goToCall(number));
      const button = make(call.error ? "button.bad" : "button", { onclick, tabIndex: -1, ariaCurrent: number === this.call ? "step" : null }, make("small", {}, `line ${call.line ?? "?"}`), call.text);
      return make("li", {}, button);
    });
    this.parts.calls.replaceChildren(...items);
    reveal(this.parts.calls.closest("aside"), items[this.call]);
    const visited = new Set(calls.map((call) => `${call.file}:${call.line}`));
    this.source.show(sources, place ?? calls[this.call] ?? { file: Object.keys(sources)[0] }, visited);
    this.parts.launch.value = "";
    this.drawProgress(this.call, calls.length, "Call");
  }

  enterCall() {
    const { launch } = this.session.calls[this.call] ?? {};
    if (launch) this.visitMoment({ launch, block: [0, 0, 0], thread: [0, 0, 0] });
  }

  goTo(step, lane = this.lane, recording = this.recording) {
    this.dialog.dataset.mode = "kernel";
    const isNew = recording !== this.recording;
    const rank = step.warp * WARP_SIZE + lane;
    if (isNew || rank !== this.rank) {
      this.visited = new Set(recording.stepsOf(rank).map(({ place }) => `${recording.places[place].file}:${recording.places[place].line}`));
    }
    Object.assign(this, { recording, step, lane });
    if (isNew) this.makeGrids();
    this.draw();
  }

  move(name, direction) {
    this.say();
    if (this.dialog.dataset.mode === "host") return this.goToCall(name === "step" ? this.call + direction : direction * Infinity);
    const at = MOVES[name](this.recording, this.steps, this.position, direction);
    if (at !== undefined) return this.goTo(this.steps[at]);
    const limit = this.recording.is_cut_short ? "The recording ends here, at its limit." : "That was the warp's last line.";
    const words = { step: direction > 0 ? limit : "This is the warp's first line.", barrier: `This warp has no ${direction > 0 ? "later" : "earlier"} barrier.` };
    return this.say(words[name]);
  }

  seek(at) {
    if (this.dialog.dataset.mode === "host") this.goToCall(at);
    else this.goTo(this.steps[at]);
  }

  runTo({ file, line }, direction) {
    const isHost = this.dialog.dataset.mode === "host";
    const placeOf = (each) => (isHost ? each : this.recording.places[each.place]);
    const isThere = (each) => placeOf(each).file === file && placeOf(each).line === line;
    const [list, now] = isHost ? [this.session.calls, this.call] : [this.steps, this.position];
    const tests = isHost ? [isThere] : [(step) => isThere(step) && hasLane(step.lanes, this.lane), isThere];
    for (const test of tests) {
      const at = nextWhere(list, now, direction, test) ?? nextWhere(list, now + direction, -direction, test);
      if (at === undefined) continue;
      this.seek(at);
      return this.say((at - now) * direction > 0 ? "" : `Line ${line} does not run ${direction > 0 ? "again" : "before this"}.`);
    }
    return this.say(isHost ? `Line ${line} makes no CUDA call.` : `This warp never runs line ${line}.`);
  }

  chooseThread(rank) {
    const { recording } = this;
    if (this.dialog.dataset.mode !== "kernel" || rank < 0 || rank >= recording.threads) return;
    const warp = Math.floor(rank / WARP_SIZE);
    const step = warp === this.step.warp ? this.step : twinOf(recording.warps[warp], this.step);
    this.say(step ? "" : `Warp ${warp} never started.`);
    if (step) this.goTo(step, rank % WARP_SIZE);
  }

  makeGrids() {
    const { recording } = this;
    const arrays = [...recording.objects.keys()].filter((number) => !isPrivate(recording.objects[number]) && recording.objects[number].scalars > 0);
    const isShared = (number) => Number(recording.objects[number].space === "shared");
    this.grids = arrays.sort((a, b) => isShared(b) - isShared(a)).map((number) => {
      const outcome = this.session.outputs.find((each) => each.name === recording.objects[number].name);
      return new ArrayGrid(recording, number, outcome, (cell, verdict) => this.explainCell(cell, verdict));
    });
    this.parts.arrays.replaceChildren(...this.grids.map((grid) => grid.element));
  }

  tree() {
    return new ProvenanceTree((access) => this.visitAccess(access), (writer) => this.visitOutside(writer));
  }

  explain(access) {
    this.parts.provenance.replaceChildren(...(access ? [this.tree().of(access)] : []));
  }

  // A wrong element is explained as it ends up, and any other as it is now.
  explainCell(cell, verdict) {
    const { recording } = this;
    const [name, writer] = [recording.texts[cell.name], recording.texts[cell.lastWriter]];
    const isOwn = writer.startsWith(`@${recording.launch}.${rankOf(recording.block, recording.grid)}.`);
    const last = recording.latest(cell, { number: Infinity });
    const access = verdict ? (isOwn || !writer) && last : recording.latest(cell, this.step);
    const value = verdict && writer ? "…" : recording.texts[cell.firstValue] || "unset";
    if (access || (last && value === "unset")) this.explain(access || last);
    else this.parts.provenance.replaceChildren(this.tree().ofOutside(name, value, isOwn ? "" : writer));
    this.say(verdict?.expected ? `\`${name}\` should end up as ${verdict.expected}.` : "");
  }

  explainStep() {
    if (this.dialog.dataset.mode !== "kernel") return;
    const accesses = this.recording.accessesIn(this.step, this.lane);
    this.explain(accesses.findLast((access) => access.effect.kind === EFFECT.write) ?? accesses.at(-1));
  }

  drawProgress(at, count, noun) {
    Object.assign(this.parts.slider, { max: count - 1, value: at });
    this.parts.count.textContent = count ? `${noun} ${(at + 1).toLocaleString("en")} of ${count.toLocaleString("en")}` : "No CUDA calls";
  }

  drawChoices() {
    const { launch, block, thread } = this.parts;
    launch.value = this.recording.launch;
    block.value = `${this.recording.block}`;
    thread.value = `${positionOf(this.rank, this.recording.block_shape)}`;
  }

  draw() {
    const { recording, step, lane, parts } = this;
    const other = this.race?.[1 - this.stop];
    const column = drawLanes(parts.lanes, recording, step, lane);
    this.drawChoices();
    this.drawProgress(this.position, this.steps.length, "Step");
    parts.warp.textContent = `Warp ${step.warp}`;
    drawWarps(parts.warps, recording, step);
    drawStep(parts.step, recording, step, lane, (access) => this.explain(access));
    drawRace(parts.race, this.race, step, (stop) => this.visitStop(stop));
    for (const grid of this.grids) grid.show(step, lane, other?.access?.ownName);
    // These two need the page's layout, so they come after every change to it.
    this.source.show(this.session.sources, recording.places[step.place], this.visited, other?.moment);
    reveal(parts.lanes.parentElement, column, { across: true, margin: 150 });
  }
}
