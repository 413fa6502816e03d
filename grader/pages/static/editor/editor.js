// An editor for a file that another editor may change too. Ace draws it, if Ace is installed.

const MILLISECONDS_BETWEEN_READS = 700;

function cudaMode() {
  const mode = new (ace.require("ace/mode/c_cpp").Mode)();
  const rules = new (ace.require("ace/mode/c_cpp_highlight_rules").c_cppHighlightRules)();
  rules.$rules.start.unshift(
    { token: "keyword", regex: /\b__(?:global|device|host|shared|constant|managed|restrict|forceinline|launch_bounds)__\b/ },
    { token: "support.function", regex: /\b(?:threadIdx|blockIdx|blockDim|gridDim|warpSize|__\w+|atomic[A-Z]\w*|cuda[A-Z]\w*)\b/ },
    { token: "storage.type", regex: /\b(?:dim3|size_t|(?:float|double|u?int|u?char)[234])\b/ },
  );
  mode.$highlightRules = rules;
  return mode;
}

// What the rest needs of a text box: Ace, or else the plain one that it would replace.
function textBoxOf(area, onChange, onCursor) {
  if (!window.ace) {
    area.addEventListener("input", onChange);
    return { get: () => area.value, set: (text) => (area.value = text), annotate() {}, reveal() {} };
  }
  const holder = document.createElement("div");
  area.replaceWith(holder);
  const options = { mode: cudaMode(), tabSize: 2, useWorker: false, showPrintMargin: false, newLineMode: "unix", enableKeyboardAccessibility: true };
  const box = ace.edit(holder, { ...options, textInputAriaLabel: area.ariaLabel });
  box.setValue(area.value, -1);
  box.session.getUndoManager().reset();
  box.on("change", onChange);
  box.selection.on("changeCursor", () => onCursor(box.getCursorPosition().row + 1));
  new ResizeObserver(() => box.resize()).observe(holder);
  let markers = [];
  return {
    get: () => box.getValue(),
    set(text) {
      const cursor = box.getCursorPosition();
      box.session.markUndoGroup();
      box.setValue(text, -1);
      box.session.markUndoGroup();
      box.moveCursorToPosition(cursor);
    },
    reveal(line) {
      box.resize(true);
      box.scrollToLine(line - 1, true);
    },
    annotate(notes) {
      markers.forEach((marker) => box.session.removeMarker(marker));
      const types = { error: "error", warning: "warning" };
      box.session.setAnnotations(notes.map(({ line, severity, text }) => ({ row: line - 1, type: types[severity] ?? "info", text })));
      markers = notes.map(({ line, severity }) => box.session.addMarker(new ace.Range(line - 1, 0, line - 1, 1), `noted ${severity}`, "fullLine"));
    },
  };
}

class FileEditor {
  constructor(element) {
    const area = element.querySelector("textarea");
    const { address, path, name } = element.dataset;
    Object.assign(this, { element, address, path, name, base: area.value, notes: [] });
    this.box = textBoxOf(area, () => this.noteChange(), (line) => this.showNote(line));
    const draft = JSON.parse(remembered(`warplab-draft ${path}`) ?? "null");
    if (draft && draft.text !== this.base) this.take(draft.text, draft.base, "These changes were not saved last time.");
    this.showNotes();
    this.box.reveal(this.notes[0]?.line ?? this.box.get().split("\n").findIndex((line) => line.includes("TODO")) + 1);
    setInterval(() => document.hidden || this.readFile(), MILLISECONDS_BETWEEN_READS);
  }

  get isChanged() {
    return this.box.get() !== this.base;
  }

  say(words, isBad = false) {
    const status = this.element.querySelector("[role=status]");
    status.textContent = words;
    status.classList.toggle("bad", isBad);
  }

  // `base` is the file's text that this was made from, which a merge needs.
  take(text, base, words, isBad) {
    this.base = base;
    if (text !== this.box.get()) this.box.set(text);
    this.noteChange();
    this.say(words, isBad);
  }

  noteChange() {
    remembered(`warplab-draft ${this.path}`, JSON.stringify(this.isChanged ? { base: this.base, text: this.box.get() } : null));
    this.element.classList.toggle("changed", this.isChanged);
    this.say(this.isChanged ? "Not saved" : "");
  }

  async readFile() {
    const saves = this.saving;
    const answer = await fetch(this.address).catch(() => undefined);
    const { text } = answer?.ok ? await answer.json() : {};
    if (text === undefined || text === this.base || this.isSaving || saves !== this.saving) return;
    if (this.isChanged) this.say("The file has changed outside this page. Saving keeps both changes.");
    else this.take(text, text, "The file was changed outside this page. Ctrl+Z brings back what was here.");
  }

  // Resolves to whether the file now holds the editor's changes.
  save() {
    this.saving = (this.saving ?? Promise.resolve()).then(async () => {
      this.isSaving = true;
      const isSaved = await this.send().catch((error) => this.say(`Not saved: ${error.message}`, true));
      this.isSaving = false;
      return isSaved;
    });
    return this.saving;
  }

  async send() {
    const sent = this.box.get();
    const answer = await fetch(this.address, { method: "PUT", body: JSON.stringify({ base: this.base, text: sent }) });
    if (!answer.ok) throw new Error(await answer.text());
    const { text, base, has_conflicts: hasConflicts } = await answer.json();
    if (this.box.get() !== sent) {
      if (!hasConflicts) this.base = sent; // what was typed meanwhile is merged at the next save
      this.noteChange();
    } else if (hasConflicts) {
      this.take(text, base, "Not saved: the same lines were changed outside this page. Both versions are marked here. Keep what you want, and save again.", true);
    } else {
      this.take(text, base, text === sent ? "Saved" : "Saved, together with the changes made outside this page.");
    }
    return !hasConflicts;
  }

  showNotes() {
    const { notes, verdict } = document.getElementById("editor-notes").dataset;
    this.element.querySelector(".verdict").replaceChildren(...withCode(verdict));
    this.notes = JSON.parse(notes).filter((note) => note.file === this.name);
    this.box.annotate(this.notes);
  }

  showNote(line) {
    const here = this.notes.filter((note) => note.line === line).map((note) => note.text);
    if (here.length && !this.isChanged) this.say(here.join(" · "), true);
  }
}

document.addEventListener("DOMContentLoaded", () => {
  const editors = [...document.querySelectorAll(".editor")].map((element) => new FileEditor(element));
  if (!editors.length) return;
  const saveAll = async (chosen) => (await Promise.all(editors.filter((each) => each === chosen || each.isChanged).map((each) => each.save()))).every(Boolean);

  // A button saves first, and then does what its own data says.
  actions.save = async (button) => {
    const own = editors.find((each) => each.element.contains(button)) ?? editors[0];
    if (!(await saveAll(button.dataset.source ? undefined : own))) return;
    const body = new URLSearchParams(new FormData(document.getElementById("run-options") ?? undefined));
    if (button.dataset.post) {
      own.say("Running…");
      await showPage(button.dataset.post, { method: "POST", body });
      own.say("");
    }
    if (button.dataset.source) actions.debug(button);
  };
  document.addEventListener("page-shown", () => editors.forEach((each) => each.showNotes()));
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || !["s", "Enter"].includes(event.key) || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    (event.target.closest?.(".editor") ?? editors[0].element).querySelector("[data-action=save]").click();
  }, true);
});
