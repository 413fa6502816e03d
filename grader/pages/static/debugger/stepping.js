// Where each command takes a warp. Each is given the warp's steps and the present one's position.

function nextWhere(steps, at, direction, test) {
  for (let next = at + direction; next >= 0 && next < steps.length; next += direction) {
    if (test(steps[next])) return next;
  }
  return undefined;
}

const endOf = (steps, direction) => (direction > 0 ? steps.length - 1 : 0);

const MOVES = {
  step: (recording, steps, at, direction) => nextWhere(steps, at, direction, () => true),
  end: (recording, steps, at, direction) => endOf(steps, direction),
  barrier: (recording, steps, at, direction) => nextWhere(steps, at, direction, (step) => step.kind === STEP.barrier),

  // Out of the innermost loop, or else of the function.
  out(recording, steps, at, direction) {
    const [now, loops] = [steps[at], recording.turnsOf(steps[at])];
    const isWithin = (call) => call === now.call || (call > now.call && isWithin(recording.calls[call].caller));
    const run = (turns) => `${turns.slice(0, loops.length - 1)} ${turns[loops.length - 1]?.[0]}`;
    const isOut = (step) => !isWithin(step.call) || (loops.length > 0 && run(recording.turnsOf(step)) !== run(loops));
    return nextWhere(steps, at, direction, isOut) ?? endOf(steps, direction);
  },
};

// The step of another warp that is most like this one: the same line in the same turn.
function twinOf(steps, now) {
  const twin = steps.find((step) => step.place === now.place && step.turns === now.turns);
  return twin ?? steps[Math.max(0, lastWhere(steps, (step) => step.number <= now.number))];
}
