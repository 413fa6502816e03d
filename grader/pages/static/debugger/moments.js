// Finds the step of a recording that a finding or a wrong element is about.

function stepsAt(recording, moment) {
  const own = recording.stepsOf(rankOf(moment.thread, recording.block_shape));
  const atLine = own.filter((step) => {
    const { file, line } = recording.places[step.place];
    return line === moment.line && file === moment.file;
  });
  return atLine.length ? atLine : own;
}

function accessesAt(recording, moment) {
  const lane = rankOf(moment.thread, recording.block_shape) % WARP_SIZE;
  return stepsAt(recording, moment).flatMap((step) => recording.accessesIn(step, lane));
}

const touchesArray = (access) => access.object && !isPrivate(access.object);

// Returns the step, and the access if the moment is about one.
function findMoment(recording, moment) {
  const steps = stepsAt(recording, moment);
  if (!moment.line && !moment.element) return { step: steps[0] };
  const accesses = accessesAt(recording, moment);
  const writes = accesses.filter((access) => access.effect.kind === EFFECT.write && touchesArray(access));
  const access = moment.element
    ? writes.findLast((write) => write.ownName === moment.element) ?? writes.at(-1)
    : accesses.find((each) => each.isBad);
  return { step: access?.step ?? steps.find((step) => step.kind === STEP.fault) ?? steps[0], access };
}

// The first two accesses of a race's threads and lines that touch one cell with no barrier between.
function findRace(sides) {
  const [earlier, later] = sides.map(({ recording, moment }) => {
    const kind = moment.access === "load" ? EFFECT.read : EFFECT.write;
    return accessesAt(recording, moment).filter((access) => access.effect.kind === kind && touchesArray(access));
  });
  const [first, second] = sides.map(({ recording, moment }) => {
    const own = recording.stepsOf(rankOf(moment.thread, recording.block_shape));
    const barriers = sides[0].recording === sides[1].recording ? own.filter((step) => step.kind === STEP.barrier) : [];
    return (access) => `${access.ownName} ${lastWhere(barriers, (step) => step.number < access.step.number)}`;
  });
  const rivals = new Map(earlier.map((access) => [first(access), access]));
  const access = later.find((each) => rivals.has(second(each)));
  const pair = access ? [rivals.get(second(access)), access] : [earlier[0], later[0]];
  return pair.map((each, side) => (each ? { step: each.step, access: each } : findMoment(sides[side].recording, sides[side].moment)));
}
