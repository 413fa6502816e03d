// One array as a grid. Only the cells in view are drawn, and a small map shows the whole.

const CELL_HEIGHT = 21;
const MOST_ROWS_IN_VIEW = 6;
const ROW_LABEL_WIDTH = 42;
const USUAL_COLUMNS = 16;
const MAP_SIDE = 96;

class ArrayGrid {
  // `outcome` has the judge's verdict on each element, if this is an output.
  constructor(recording, number, outcome, pick) {
    Object.assign(this, { recording, outcome, object: recording.objects[number] });
    this.cells = new Map(recording.cells.filter((cell) => cell.object === number && cell.index >= 0).map((cell) => [cell.index, cell]));
    this.expected = new Map((outcome?.wrong ?? []).map((each) => [each.index, each.expected]));
    this.cursor = 0;
    this.layers = { cells: make("div"), labels: make("div") };
    this.sheet = make("div.sheet", {}, Object.values(this.layers));
    this.window = { left: 0, top: 0, width: 0, height: 0 };
    this.view = make("div.view", { tabIndex: 0, role: "group", ariaLabel: `The array ${this.object.name}`, onscroll: () => this.measure() }, this.sheet);
    new ResizeObserver(() => this.measure()).observe(this.view);
    this.map = make("canvas.overview", { onclick: (event) => this.panTo(event) });
    this.readout = make("p.cell-readout", { role: "status" });
    this.element = make("section.array", {}, this.header(), make("div.both", {}, this.view, this.map), this.readout);
    this.element.dataset.array = this.object.name;
    this.setColumns(this.object.columns || Math.min(this.object.scalars, USUAL_COLUMNS));

    const indexAt = (event) => Number(event.target.closest("[data-index]")?.dataset.index ?? NaN);
    this.sheet.onpointermove = (event) => this.describe(indexAt(event));
    this.sheet.onclick = (event) => this.cells.has(indexAt(event)) && pick(this.cells.get((this.cursor = indexAt(event))), this.verdictOn(this.cursor));
    this.view.onfocus = () => this.describe(this.cursor);
    this.view.onkeydown = (event) => {
      const move = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -this.columns, ArrowDown: this.columns }[event.key];
      if (!move && event.key !== "Enter") return;
      event.preventDefault();
      event.stopPropagation();
      if (move) this.moveCursor(Math.max(0, Math.min(this.object.scalars - 1, this.cursor + move)));
      else if (this.cells.has(this.cursor)) pick(this.cells.get(this.cursor), this.verdictOn(this.cursor));
    };
  }

  header() {
    const { name, space, pointers, columns, scalars } = this.object;
    const aliases = pointers.filter((each) => each !== "this" && !each.endsWith("()")).slice(0, 3);
    const alias = aliases.length ? `, reached through \`${aliases.join("`, `")}\`` : "";
    const size = columns ? `${scalars / columns} × ${columns}` : scalars.toLocaleString("en");
    const input = make("input", { type: "number", min: 1, max: 65536, value: USUAL_COLUMNS, ariaLabel: `Columns of ${name}` });
    input.onchange = () => input.checkValidity() && input.value && this.setColumns(input.valueAsNumber, true);
    const choice = !columns && scalars > USUAL_COLUMNS && make("label", {}, input, " across");
    return make("header", {}, make("code", {}, name), make("span", {}, withCode(`${space}, ${size}${alias}`)), choice);
  }

  // Of a large array, only the rows that were recorded are there.
  setColumns(columns, redraw = false) {
    this.columns = Math.max(1, columns);
    const all = Math.ceil(this.object.scalars / this.columns);
    const known = () => [...new Set([...this.cells.keys()].map((index) => Math.floor(index / this.columns)))].sort((a, b) => a - b);
    this.rows = this.object.space === "shared" || this.cells.size >= this.object.scalars ? [...Array(all).keys()] : known();
    this.rowAt = new Map(this.rows.map((row, at) => [row, at]));
    const samples = [...this.cells.values()].slice(0, 200).flatMap((cell) => [this.recording.texts[cell.firstValue], this.recording.latest(cell, { number: Infinity })?.value ?? ""]);
    const longest = Math.max(2, ...samples.map((text) => shortValue(text).length));
    this.cellWidth = 10 + 7 * Math.min(longest, 11);
    this.sheet.style.width = `${ROW_LABEL_WIDTH + this.columns * this.cellWidth}px`;
    this.sheet.style.height = `${(this.rows.length + 1) * CELL_HEIGHT}px`;
    this.view.style.maxHeight = `${(MOST_ROWS_IN_VIEW + 1.6) * CELL_HEIGHT}px`;
    this.map.hidden = this.rows.length <= MOST_ROWS_IN_VIEW && this.columns <= USUAL_COLUMNS;
    this.element.classList.toggle("large", !this.map.hidden);
    if (redraw) this.show(this.step, this.lane, this.rival);
  }

  // The judge's letter for the cell's element, and what it should have been.
  verdictOn(index) {
    const element = Math.floor(index / this.object.scalars_per_element);
    const state = this.outcome?.states[element];
    return state === "w" || state === "m" ? { state, expected: this.expected.get(element) } : undefined;
  }

  valueOf(index) {
    const cell = this.cells.get(index);
    const known = cell && (this.recording.latest(cell, this.step)?.value ?? this.recording.texts[cell.firstValue]);
    return known || (this.object.space === "shared" ? "unset" : "");
  }

  show(step, lane, rival) {
    Object.assign(this, { step, lane, rival, marks: new Map() });
    let own;
    for (const effect of step.effects) {
      for (const each of effect.cells && effect.kind !== EFFECT.aside ? lanesOf(effect.lanes) : []) {
        const cell = this.recording.cells[this.recording.entry(effect.cells, each)];
        if (!cell || this.cells.get(cell.index) !== cell) continue;
        const isOwn = each === lane || this.marks.get(cell.index)?.isOwn;
        this.marks.set(cell.index, { verb: VERBS[effect.kind], isOwn });
        if (each === lane) own = cell.index;
      }
    }
    this.element.classList.toggle("touched", this.marks.size > 0);
    const followed = own ?? this.marks.keys().next().value;
    if (followed !== undefined) this.scrollTo((this.cursor = followed));
    this.drawCells();
    this.describe(own);
  }

  moveCursor(index) {
    this.scrollTo((this.cursor = index));
    this.drawCells();
    this.describe(index);
  }

  // To ask for these during a step would lay out the page once for each array.
  measure() {
    const { scrollLeft: left, scrollTop: top, clientWidth: width, clientHeight: height } = this.view;
    const { window: before } = this;
    this.window = { left, top, width, height };
    if (!before.width && width && this.marks?.size) this.scrollTo(this.cursor);
    this.drawCells();
  }

  scrollTo(index) {
    const { view, cellWidth } = this;
    const { left, top, width, height } = this.window;
    if (!width) return;
    const [x, y] = [(index % this.columns) * cellWidth, (this.rowAt.get(Math.floor(index / this.columns)) ?? 0) * CELL_HEIGHT];
    if (x < left || x + ROW_LABEL_WIDTH + cellWidth > left + width) this.window.left = Math.max(0, Math.min(x - width / 3, ROW_LABEL_WIDTH + this.columns * cellWidth - width));
    if (y < top || y + 2 * CELL_HEIGHT > top + height) this.window.top = Math.max(0, Math.min(y - 2 * CELL_HEIGHT, (this.rows.length + 1) * CELL_HEIGHT - height));
    const wanted = { ...this.window };
    if (wanted.left !== left || wanted.top !== top) queueMicrotask(() => view.scrollTo(wanted));
  }

  panTo(event) {
    this.view.scrollLeft = (event.offsetX / this.map.clientWidth) * this.view.scrollWidth - this.view.clientWidth / 2;
    this.view.scrollTop = (event.offsetY / this.map.clientHeight) * this.view.scrollHeight - this.view.clientHeight / 2;
  }

  describe(index) {
    const cell = this.cells.get(index);
    const verdict = cell && this.verdictOn(index);
    const ending = !verdict ? "" : verdict.state === "m" ? ". Nothing ever writes it" : `. It ends up wrong${verdict.expected ? `: expected ${verdict.expected}` : ""}`;
    this.readout.textContent = cell ? `${this.recording.texts[cell.name]} = ${this.valueOf(index) || "…"}${ending}` : "";
  }

  drawCells() {
    if (!this.step) return;
    const { cellWidth, columns } = this;
    const { left, top, width } = this.window;
    const [firstColumn, firstRow] = [Math.floor(left / cellWidth), Math.floor(top / CELL_HEIGHT)];
    const inView = [...Array(Math.max(0, Math.min(columns - firstColumn, Math.ceil(width / cellWidth) + 1))).keys()].map((at) => at + firstColumn);
    const placed = (x, y, textContent, wide = cellWidth) => ({ style: `left:${x}px;top:${y}px;width:${wide}px`, textContent });
    const [cells, labels] = [[], inView.map((column) => placed(ROW_LABEL_WIDTH + column * cellWidth, top, column))];
    this.rows.slice(firstRow, firstRow + MOST_ROWS_IN_VIEW + 2).forEach((row, at) => {
      const y = (firstRow + at + 1) * CELL_HEIGHT;
      labels.push(placed(left, y, this.object.columns ? row : row * columns, ROW_LABEL_WIDTH));
      for (const column of inView) {
        const index = row * columns + column;
        if (index >= this.object.scalars) break;
        const [mark, value, name] = [this.marks.get(index), this.valueOf(index), this.recording.texts[this.cells.get(index)?.name]];
        const classes = [mark?.verb, mark?.isOwn && "own", this.verdictOn(index) && "wrong", value === "unset" && "unset", index === this.cursor && "cursor", name && name === this.rival && "raced"];
        cells.push({ ...placed(ROW_LABEL_WIDTH + column * cellWidth, y, shortValue(value)), className: classes.filter(Boolean).join(" "), index });
      }
    });
    labels.push(placed(left, top, "", ROW_LABEL_WIDTH));
    [...childrenOf(this.layers.labels, labels.length, () => make("b"))].forEach((element, at) => update(element, labels[at]));
    [...childrenOf(this.layers.cells, cells.length, () => make("i"))].forEach((element, at) => {
      update(element, cells[at]);
      if (element.dataset.index !== `${element.index}`) element.dataset.index = element.index;
    });
    if (!this.map.hidden) this.drawMap({ x: left / cellWidth, y: top / CELL_HEIGHT, width: (width - ROW_LABEL_WIDTH) / cellWidth });
  }

  drawMap(inView) {
    const { map, columns, rows } = this;
    const scale = MAP_SIDE / Math.max(columns, rows.length);
    const [across, down] = [Math.max(scale, 24 / columns), Math.max(scale, 24 / rows.length)];
    Object.assign(map, { width: Math.ceil(columns * across), height: Math.ceil(rows.length * down) });
    const pen = map.getContext("2d");
    const dot = (index, colour) => {
      pen.fillStyle = colour;
      pen.fillRect((index % columns) * across, this.rowAt.get(Math.floor(index / columns)) * down, Math.max(across, 1.5), Math.max(down, 1.5));
    };
    this.wrong ??= [...this.cells.keys()].filter((index) => this.verdictOn(index));
    for (const index of this.wrong) dot(index, "#e5556699");
    for (const [index, mark] of this.marks) dot(index, mark.verb === "reads" ? "#4f8ff7" : "#e8a020");
    pen.strokeStyle = "#8891a5";
    pen.strokeRect(inView.x * across + 0.5, inView.y * down + 0.5, inView.width * across, MOST_ROWS_IN_VIEW * down);
  }
}
