// Reads one block's recording. docs/judge-protocol.md gives its tables.

const WARP_SIZE = 32;
const STEP = { line: 0, barrier: 1, fold: 2, fault: 3 };
const EFFECT = { read: 0, write: 1, test: 2, aside: 3 };

const hasLane = (mask, lane) => ((mask >>> lane) & 1) === 1;
const lanesOf = (mask) => [...Array(WARP_SIZE).keys()].filter((lane) => hasLane(mask, lane));
const rankOf = ([x, y, z], [across, down]) => x + across * (y + down * z);
const positionOf = (rank, [across, down]) => [rank % across, Math.floor(rank / across) % down, Math.floor(rank / across / down)];
const isInside = (position, shape) => position.every((at, axis) => at < shape[axis]);
const isPrivate = (object) => ["register", "local", "result"].includes(object.space);

// The position in a sorted list of the last item that `isEarly`, or -1.
function lastWhere(list, isEarly) {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isEarly(list[middle])) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

function pushTo(map, key, item) {
  if (!map.has(key)) map.set(key, []);
  map.get(key).push(item);
}

function readTable(text, columns) {
  return text.split("\n").slice(0, -1).map((line, number) => {
    const record = { number };
    line.split(" ").forEach((word, at) => (record[columns[at]] = Number(word)));
    return record;
  });
}

// One lane's part in an effect.
class Access {
  constructor(recording, effect, lane) {
    Object.assign(this, { recording, effect, lane });
  }

  get key() { return this.effect.number * WARP_SIZE + this.lane; }
  get step() { return this.recording.steps[this.effect.step]; }
  get rank() { return this.step.warp * WARP_SIZE + this.lane; }
  get value() { return this.recording.entry(this.effect.values, this.lane); }
  get origin() { return this.recording.entry(this.effect.origins, this.lane); }
  get isBad() { return hasLane(this.effect.badLanes, this.lane); }
  get cell() { return this.recording.cells[this.recording.entry(this.effect.cells, this.lane)]; }
  get object() { return this.recording.objects[this.cell?.object]; }
  get ownName() { return this.cell ? this.recording.texts[this.cell.name] : this.name; }

  // As its line spells it. That of a test is the condition.
  get name() {
    if (this.effect.kind === EFFECT.test) return this.formula((use) => use.name);
    return this.recording.entry(this.effect.names, this.lane);
  }

  get uses() {
    const numbers = this.recording.texts[this.effect.uses].split(" ").filter(Boolean);
    return numbers.map((number) => new Access(this.recording, this.recording.effects[number], this.lane));
  }

  // The write in this recording that a read saw. A shuffle gets there through another lane's read.
  get source() {
    const [number, lane = this.lane] = this.origin.split(".");
    const effect = this.recording.effects[number];
    const source = effect && new Access(this.recording, effect, Number(lane));
    return source && effect.kind !== EFFECT.write && !effect.uses ? source.source : source;
  }

  formula(fill) {
    const uses = this.uses;
    return this.recording.texts[this.effect.formula].replace(/\{(\d+)\}/g, (_, at) => fill(uses[at]));
  }
}

class Recording {
  constructor(data) {
    Object.assign(this, data);
    this.texts = data.texts.split("\n");
    this.rows = [];
    this.cells = readTable(data.cells, ["object", "index", "name", "firstValue", "lastWriter"]);
    this.calls = readTable(data.calls, ["name", "caller", "place"]);
    this.steps = readTable(data.steps, ["kind", "warp", "lanes", "place", "call", "turns", "foldedTurns"]);
    this.effects = readTable(data.effects, ["kind", "step", "lanes", "badLanes", "call", "names", "values", "cells", "origins", "formula", "uses"]);
    this.threads = data.block_shape.reduce((product, side) => product * side);
    this.warps = Array.from({ length: Math.ceil(this.threads / WARP_SIZE) }, () => []);
    for (const step of this.steps) this.warps[step.warp].push(Object.assign(step, { effects: [] }));
    for (const effect of this.effects) this.steps[effect.step].effects.push(effect);
    this.indexWrites();
  }

  row(text) {
    return (this.rows[text] ??= this.texts[text].split(";"));
  }

  entry(text, lane) {
    const row = this.row(text);
    return row[row.length > 1 ? lane : 0] ?? "";
  }

  // A read of what another block wrote also tells what a cell holds.
  indexWrites() {
    this.histories = new Map(); // by cell of shared or global memory: the keys of its accesses
    this.variables = new Map(); // by warp and call, and then by cell: the writes, each with its lanes
    for (const effect of this.effects) {
      const isWrite = effect.kind === EFFECT.write;
      if (!effect.cells || !(isWrite || this.texts[effect.origins].includes("@"))) continue;
      const row = this.row(effect.cells);
      const parts = row.length > 1 ? lanesOf(effect.lanes).map((lane) => [row[lane], 1 << lane]) : [[row[0], effect.lanes]];
      for (const [number, lanes] of parts) {
        const cell = this.cells[number];
        if (!cell || cell.index < 0) continue;
        if (isPrivate(this.objects[cell.object])) {
          const owner = `${this.steps[effect.step].warp} ${effect.call}`;
          if (!this.variables.has(owner)) this.variables.set(owner, new Map());
          pushTo(this.variables.get(owner), cell, { effect, lanes });
        } else {
          pushTo(this.histories, cell, effect.number * WARP_SIZE + 31 - Math.clz32(lanes));
        }
      }
    }
  }

  accessOf(key) {
    return new Access(this, this.effects[Math.floor(key / WARP_SIZE)], key % WARP_SIZE);
  }

  // The last access to show what a cell of shared or global memory holds after a step.
  latest(cell, step) {
    const history = this.histories.get(cell) ?? [];
    const at = lastWhere(history, (key) => this.effects[Math.floor(key / WARP_SIZE)].step <= step.number);
    return at < 0 ? undefined : this.accessOf(history[at]);
  }

  // The variables that are in scope after a step, each with the write that every lane last made.
  variablesAfter(step) {
    const { file, line } = this.places[step.place];
    const found = [];
    for (const [cell, writes] of this.variables.get(`${step.warp} ${step.call}`) ?? []) {
      const object = this.objects[cell.object];
      if (object.file !== file || line < object.line || line > object.last_line) continue;
      const accesses = [];
      let missing = ~0;
      for (let at = lastWhere(writes, (write) => write.effect.step <= step.number); at >= 0 && missing; --at) {
        const { effect, lanes } = writes[at];
        if (lanes & missing) for (const lane of lanesOf(lanes & missing)) accesses[lane] = new Access(this, effect, lane);
        missing &= ~lanes;
      }
      if (accesses.length) found.push({ cell, object, accesses });
    }
    return found.sort((a, b) => b.object.line - a.object.line || a.cell.object - b.cell.object || a.cell.index - b.cell.index);
  }

  accessesIn(step, lane) {
    const shown = step.effects.filter((effect) => effect.kind !== EFFECT.aside && hasLane(effect.lanes, lane));
    return shown.map((effect) => new Access(this, effect, lane));
  }

  stepsOf(rank) {
    return (this.warps[Math.floor(rank / WARP_SIZE)] ?? []).filter((step) => hasLane(step.lanes, rank % WARP_SIZE));
  }

  turnsOf(step) {
    return this.texts[step.turns].split(" ").filter(Boolean).map((word) => word.split(":").map(Number));
  }

  threadName(rank) {
    return `(${positionOf(rank, this.block_shape)})`;
  }
}
