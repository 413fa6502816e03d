// Where a value came from: the loads and the arithmetic that made it, back to the inputs.

const OPEN_AT_FIRST = 14; // nodes
const MOST_UPDATES = 40; // of a running total, that are listed at once

const ownRead = (write) => write.uses.find((use) => use.cell && use.cell === write.cell);

const isInput = (read) => ["global", "constant"].includes(read.object?.space) && !read.origin && !read.isBad;

// The likes of `++i`, on the line that tests `i` for a loop.
function countsTurns(write) {
  const { recording, step } = write;
  if (recording.turnsOf(step).at(-1)?.[0] !== recording.places[step.place].line || write.uses.length !== 1 || !ownRead(write)) return false;
  const testsIt = (effect) => effect.kind === EFFECT.test && new Access(recording, effect, write.lane).uses.some((use) => use.cell === write.cell);
  return recording.warps[step.warp].some((each) => each.place === step.place && each.effects.some(testsIt));
}

// The writes of a cell that each made its value from the one before, the earliest first.
function updatesUpTo(write) {
  const updates = [write];
  for (let earlier; (earlier = ownRead(updates.at(-1))?.source) && ownRead(earlier); ) updates.push(earlier);
  return updates.reverse();
}

class ProvenanceTree {
  // `visit` goes to an access, and `visitOutside` to a thread of another block or launch.
  constructor(visit, visitOutside) {
    Object.assign(this, { visit, visitOutside, toOpen: OPEN_AT_FIRST });
  }

  of(access) {
    this.followsUnset = access.isBad; // then only the values that made it so start open
    return make("ul.provenance", {}, access.effect.kind === EFFECT.read ? this.ofRead(access) : this.ofWrite(access));
  }

  // For a cell whose value this block did not make.
  ofOutside(name, value, origin) {
    return make("ul.provenance", {}, make("li", {}, this.fact(name, value), this.outside(origin, name) ?? make("span.why", {}, value === "unset" ? "No thread writes it." : "an input")));
  }

  fact(name, value, isBad = false) {
    return make(isBad ? "code.bad" : "code", {}, `${name} = `, make("b", {}, value));
  }

  outside(origin, element) {
    if (!origin.startsWith("@")) return undefined;
    const [launch, block, thread] = origin.slice(1).split(".").map(Number);
    const onclick = () => this.visitOutside({ launch, block, thread, element });
    return make("button.link", { onclick }, `written in launch ${launch}, by thread ${thread} of block ${block}`);
  }

  ofRead(read) {
    if (read.source) return countsTurns(read.source) ? [this.node(read.source)] : this.ofWrite(read.source);
    let why = read.origin === "?" ? "written by a step that is not recorded" : isInput(read) ? "an input" : "";
    if (read.isBad) why = read.value === "unset" ? "nothing has set it" : "there is no such value";
    return [make("li", {}, this.fact(read.ownName, read.value, read.isBad), this.outside(read.origin, read.ownName) ?? make("span.why", {}, why))];
  }

  ofWrite(write) {
    const updates = updatesUpTo(write);
    const inChain = new Set(updates.map((each) => each.key));
    const changing = updates.filter((each) => ownRead(each)?.value !== each.value || each.isBad || each === updates[0]);
    const items = this.some(changing, inChain);
    if (changing.length === updates.length) return items;
    const label = `${plural(updates.length - changing.length, "write")} left ${write.ownName} as it was`;
    const rest = make("li", {}, make("button.link", {}, label));
    rest.firstChild.onclick = () => {
      items.forEach((item) => item.remove());
      rest.replaceWith(...this.some(updates, inChain));
    };
    return [...items, rest];
  }

  some(updates, inChain) {
    const items = updates.slice(0, MOST_UPDATES).map((update) => this.node(update, inChain));
    const later = updates.slice(MOST_UPDATES);
    if (!later.length) return items;
    const more = make("li", {}, make("button.link", {}, `${plural(later.length, "more write")}, which end at ${later.at(-1).value}`));
    more.firstChild.onclick = () => more.replaceWith(...this.some(later, inChain));
    return [...items, more];
  }

  node(write, inChain) {
    const { recording, step } = write;
    const turn = recording.turnsOf(step).at(-1);
    const where = `line ${recording.places[step.place].line}${turn ? `, turn ${turn[1]}` : ""}, thread ${recording.threadName(write.rank)}`;
    const names = write.formula((use) => use.ownName);
    const values = write.formula((use) => (use.value.startsWith("-") ? `(${use.value})` : use.value));
    const isCopy = write.uses.length === 1 && values.replace(/^\((.*)\)$/, "$1") === write.uses[0].value;
    const how = step.kind === STEP.fold ? "set in turns that are folded" : isCopy ? `copied from ${names}` : names && `${names} = ${values}`;
    const head = [this.fact(write.ownName || write.name, write.value, write.isBad), make("button.link", { onclick: () => this.visit(write) }, where), how && make("span.how", {}, how)];
    const uses = inChain ? write.uses.filter((use) => !inChain.has(use.source?.key)) : [];
    const copiesInput = isCopy && uses.length > 0 && isInput(uses[0]);
    if (copiesInput) head.at(-1).append(make("span.why", {}, ", an input"));
    if (!uses.length || copiesInput) return make("li", {}, head);

    const details = make("details", {}, make("summary", {}, head));
    const fill = () => details.children.length === 1 && details.append(make("ul", {}, uses.flatMap((use) => this.ofRead(use))));
    details.ontoggle = fill;
    if ((write.isBad || !this.followsUnset) && this.toOpen-- > 0) {
      details.open = true;
      fill();
    }
    return make("li", {}, details);
  }
}
