"""Says where a value came from: the loads and the arithmetic that made it, back to the inputs."""

from collections.abc import Iterator
from dataclasses import dataclass

from grader.prose import counted
from grader.report.replay import Access, EffectKind, StepKind, position_of
from grader.report.wording import position

MOST_TERMS = 4  # of a running total, that are followed further
MOST_DEPTH = 8
MOST_COPIES = 5  # in a row, that are all named


@dataclass(frozen=True)
class Remark:
    depth: int
    fact: str  # "sum = 12"
    reason: str


def provenance(write: Access) -> Iterator[Remark]:
    return _of_value(write, write, 0, set())


def _of_value(
    shown: Access, write: Access | None, depth: int, told: set[Access]
) -> Iterator[Remark]:
    """`shown` is the value as it was read, and `write` put it there."""
    fact = f"{shown.own_name} = {shown.value}"
    copies = []
    while write and write.is_copy and write.step.kind != StepKind.FOLD:
        (read,) = write.uses
        copies.append(f"copied from {read.own_name} {_by(write, shown)}")
        shown, write = read, _write_behind(read)
    if len(copies) > MOST_COPIES:
        copies[2:-2] = [f"then through {len(copies) - 4} more copies"]
    if write is None or not write.uses or write in told or write.counts_turns:
        ending = "is explained above" if write in told else _beginning(shown, write)
        subject = shown.own_name if copies else "it"
        yield Remark(
            depth, fact, "; ".join([*copies, *([f"{subject} {ending}"] if ending else [])])
        )
        return
    if depth > 1 and {each.value for each in [write, *write.uses]} == {"0"}:
        yield Remark(depth, fact, "; ".join([*copies, f"made from zeros {_by(write, shown)}"]))
        return
    told.add(write)
    if copies:
        yield Remark(depth, fact, "; ".join(copies))
        depth += 1
    yield from _of_updates(_updates_up_to(write), shown, depth, told)


def _of_updates(
    updates: list[Access], reader: Access, depth: int, told: set[Access]
) -> Iterator[Remark]:
    """Tell each write of a cell that made its value from the one before, the earliest first."""
    # Once a value is unset, all that matters is what made it so.
    if spoilt := next((each for each in updates if each.is_bad), None):
        yield _arithmetic(spoilt, reader, depth)
        for use in spoilt.uses if depth < MOST_DEPTH else []:
            if use.is_bad:
                yield from _of_value(use, _write_behind(use), depth + 1, told)
        return
    changing = [each for each in updates if not _changes_nothing(each)] or updates[-1:]
    if len(updates) <= MOST_TERMS:  # a write that changes nothing may be the mistake
        changing = updates
    if changing[0] != updates[0] and (start := _own_read(updates[0])):
        yield from _of_value(start, _write_behind(start), depth, told)
    for update in changing[:MOST_TERMS]:
        yield _arithmetic(update, reader, depth)
        for use in update.uses if depth < MOST_DEPTH else []:
            behind = _write_behind(use)
            if behind not in updates and (use.cell or behind):
                yield from _of_value(use, behind, depth + 1, told)
    last = updates[-1]
    if later := len(changing[MOST_TERMS:]):
        yield Remark(
            depth, f"{last.own_name} = {last.value}", f"after {counted(later, 'more change')}"
        )
    if idle := set(updates) - set(changing):
        places = last.replay.recording.places
        lines = " and ".join(map(str, sorted({places[each.step.place].line or 0 for each in idle})))
        writes = counted(len(idle), "other write")
        yield Remark(depth, "", f"{writes}, at line {lines}, left {last.own_name} as it was")


def _arithmetic(write: Access, reader: Access, depth: int) -> Remark:
    names = write.formula([use.own_name for use in write.uses])
    values = write.formula(
        [f"({use.value})" if use.value.startswith("-") else use.value for use in write.uses]
    )
    worked = f"{names} = {values}" if names else ""
    reason = ", ".join(filter(None, [worked, _by(write, reader)]))
    return Remark(depth, f"{write.own_name} = {write.value}", reason)


def _write_behind(read: Access) -> Access | None:
    """A shuffle's source may be another lane's read."""
    source = read.source
    while source and source.effect.kind != EffectKind.WRITE and not source.effect.uses:
        source = source.source
    return source


def _own_read(write: Access) -> Access | None:
    return next((use for use in write.uses if use.cell and use.cell == write.cell), None)


def _changes_nothing(write: Access) -> bool:
    return (read := _own_read(write)) is not None and read.value == write.value and not write.is_bad


def _updates_up_to(write: Access) -> list[Access]:
    updates = [write]
    while (read := _own_read(updates[-1])) and (earlier := read.source) and _own_read(earlier):
        updates.append(earlier)
    return updates[::-1]


def _by(write: Access, reader: Access) -> str:
    replay = write.replay
    words = f"at line {replay.recording.places[write.step.place].line}"
    if turns := replay.turns_of(write.step):
        words += f" in turn {turns[-1][1]}"
    holder = write.holder
    if write.thread != reader.thread or (holder and holder.space == "shared"):
        words += f" by thread {position(position_of(write.thread, replay.recording.block_shape))}"
    return words


def _beginning(read: Access, write: Access | None) -> str:
    """Complete "It", for a value that no arithmetic in the recording made."""
    if write and write.counts_turns:
        return f"counts the turns of the loop at line {write.replay.turns_of(write.step)[-1][0]}"
    if write:
        is_folded = write.step.kind == StepKind.FOLD
        return "was set in turns that are folded" if is_folded else f"was set {_by(write, read)}"
    if read.origin.startswith("@"):
        launch, block, thread = map(int, read.origin[1:].split("."))
        recording = read.replay.recording
        if launch != recording.launch:
            return f"was written in launch {launch}, by thread {thread} of block {block}"
        who = position(position_of(thread, recording.block_shape))
        return (
            f"was written by thread {who} of block {position(position_of(block, recording.grid))}"
        )
    if read.is_bad:
        return "was never set" if read.value == "unset" else "does not exist"
    if read.origin == "?":
        return "was written by a step that is not recorded"
    return "is an input" if read.holder and read.holder.space in ("global", "constant") else ""
