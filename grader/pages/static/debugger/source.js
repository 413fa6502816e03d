// The debugger's source pane. A click on a line runs to it.

class SourcePane {
  constructor(box, runTo) {
    this.box = box;
    box.addEventListener("click", (event) => {
      const line = event.target.closest(".line");
      if (line && getSelection().isCollapsed) runTo({ file: this.file, line: Number(line.dataset.line) }, event.shiftKey ? -1 : 1);
    });
  }

  // `sources` has each file's lines as HTML. `visited` has the numbers of those that the thread runs.
  show(sources, { file, line }, visited, rival) {
    if (file !== this.file || sources !== this.sources) {
      Object.assign(this, { file, sources, visited: undefined });
      this.lines = (sources[file] ?? []).map((html, at) => {
        const row = make("div.line", {}, make("span.number", {}, at + 1), make("code", { innerHTML: html }));
        row.dataset.line = at + 1;
        return row;
      });
      this.box.replaceChildren(...this.lines);
      this.box.ariaLabel = file ?? "Source";
    }
    if (visited !== this.visited) this.lines.forEach((row, at) => row.classList.toggle("visited", visited.has(`${file}:${at + 1}`)));
    this.visited = visited;
    this.mark("rival", rival?.file === file ? rival.line : 0);
    this.mark("current", line);
    this.point(line);
  }

  mark(name, line) {
    this.box.querySelector(`.${name}`)?.classList.remove(name);
    this.lines[line - 1]?.classList.add(name);
  }

  // The line that Enter runs to.
  point(line) {
    this.pointed = Math.max(1, Math.min(this.lines.length, line ?? 1));
    this.mark("pointed", this.pointed);
    reveal(this.box, this.lines[this.pointed - 1]);
  }
}
