"""The moments at which the debugger opens, and all that it shows of one run."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import prod

from grader.errors import InputError
from grader.prose import counted
from grader.report.findings import Finding, HostCall, Launch
from grader.report.judged import Case, Mismatch
from grader.report.recording import Recording
from grader.report.replay import position_of
from grader.report.wording import mismatch_text, position

FIRST = [0, 0, 0]
MOST_BLOCKS = 4  # that one run records


@dataclass(frozen=True)
class Moment:
    """A thread at a line. With no line it is at its start, and with no launch it is the host."""

    launch: int | None
    block: list[int] = field(default_factory=FIRST.copy)
    thread: list[int] = field(default_factory=FIRST.copy)
    file: str | None = None
    line: int | None = None
    element: str | None = None  # the wrong one, which the thread wrote there
    access: str | None = None  # in a race: "load", "store" or "atomic"
    rival: "Moment | None" = None  # the race's earlier access
    title: str = ""


@dataclass(frozen=True)
class Choice:
    """What the user asks for in the place of the usual moment."""

    case: str | None = None
    launch: int | None = None
    block: list[int] | None = None
    thread: list[int] | None = None

    @property
    def names_a_thread(self) -> bool:
        return any([self.launch, self.block, self.thread])

    def applied_to(self, usual: Moment) -> Moment:
        if not self.names_a_thread:
            return usual
        launch = self.launch or usual.launch or 1
        block = self.block or (usual.block if launch == usual.launch else FIRST)
        is_usual_block = (launch, block) == (usual.launch, usual.block)
        chosen = Moment(launch, block, self.thread or (usual.thread if is_usual_block else FIRST))
        return usual if is_usual_block and chosen.thread == usual.thread else chosen


@dataclass(frozen=True)
class Debugged:
    start: Moment
    sources: dict[str, str]
    recordings: list[Recording]
    calls: list[HostCall]
    launches: list[Launch]
    findings: list[Finding] = field(default_factory=list)
    case: Case | None = None

    def recording_of(self, moment: Moment) -> Recording | None:
        wanted = (moment.launch, moment.block)
        return next((each for each in self.recordings if (each.launch, each.block) == wanted), None)


def read_position(option: str, typed: str | None) -> list[int] | None:
    """Read `3`, `1,2` or `(1, 2, 0)`, as reports write it."""
    if typed is None:
        return None
    words = re.split(r"\s*[,;x]\s*|\s+", typed.strip("()[] \t"))
    if len(words) > 3 or not all(
        re.fullmatch(r"[0-9]{1,10}", word) and int(word) < 1 << 31 for word in words
    ):
        raise InputError(f"{option} {typed}: give one to three whole numbers, as in 5 or 3,1,0.")
    return [*map(int, words), *FIRST][:3]


def of_finding(finding: Finding) -> Moment:
    moment = Moment(
        finding.launch,
        finding.block or FIRST,
        finding.thread or FIRST,
        finding.file,
        finding.line,
        title=finding.message,
    )
    if not (finding.race and finding.launch):
        return moment
    first, second = (
        replace(
            moment,
            block=side.block,
            thread=side.thread,
            file=side.file,
            line=side.line,
            access=side.kind,
        )
        for side in (finding.race.first, finding.race.second)
    )
    return replace(second, rival=first)


def of_mismatch(bad: Mismatch, launches: Sequence[Launch]) -> Moment:
    title = mismatch_text(bad)
    if bad.launch and bad.block and bad.thread:
        return Moment(bad.launch, bad.block, bad.thread, bad.file, bad.line, bad.where, title=title)
    if bad.line or not launches:  # a test of host code blames a call
        return Moment(None, file=bad.file, line=bad.line, title=title)
    # No thread is known to have written it, so take the one that the usual indexing gives it to.
    last = launches[-1]
    place = [*map(int, re.findall(r"\[(\d+)\]", bad.where))][::-1]
    place = [*place, *FIRST][:3] if len(place) <= 1 or last.block[1] > 1 else FIRST
    ends = [
        min(at, blocks * side - 1)
        for at, blocks, side in zip(place, last.grid, last.block, strict=True)
    ]
    block, thread = zip(*map(divmod, ends, last.block), strict=True)
    return Moment(last.number, [*block], [*thread], element=bad.where, title=title)


def of_first_mismatch(case: Case | None, launches: Sequence[Launch]) -> list[Moment]:
    mismatches = case.failure.mismatches[:1] if case and case.failure else []
    return [of_mismatch(bad, launches) for bad in mismatches]


def moments_of(
    findings: Sequence[Finding], launches: Sequence[Launch], case: Case | None = None
) -> list[Moment]:
    """Return those worth recording, of which the first is where the debugger usually opens."""
    wrong = of_first_mismatch(case, launches)
    errors = [of_finding(each) for each in findings if each.is_error]
    warnings = [of_finding(each) for each in findings if not each.is_error]
    moments = [*wrong, *errors] if any(each.line for each in wrong) else [*errors, *wrong]
    own = [each for each in launches if not each.from_library] or launches
    moments += [each for each in warnings if each.launch]
    # A program with no kernel's mistake is stepped through from its first kernel.
    start = [Moment(own[0].number)] if own else []
    return [*moments, *start, *warnings, Moment(None)]


def blocks_for(moments: Sequence[Moment]) -> list[dict[str, object]]:
    """Return the first few blocks that these moments are in, as a job's `record` takes them."""
    sides = (side for each in moments for side in (each, each.rival) if side and side.launch)
    blocks = dict.fromkeys((side.launch, tuple(side.block)) for side in sides)
    return [{"launch": launch, "block": block} for launch, block in [*blocks][:MOST_BLOCKS]]


def require_recorded(debugged: Debugged, launches: Sequence[Launch]) -> None:
    """Raise InputError, with the reason, unless the thread that it starts at was recorded."""
    start = debugged.start
    if start.launch is None:
        return None
    if recording := debugged.recording_of(start):
        return _require_inside("thread", start.thread, recording.block_shape)
    if launch := next((each for each in launches if each.number == start.launch), None):
        _require_inside("block", start.block, launch.grid)
    if start.launch > (count := sum(each.count for each in launches)):
        ran = counted(count, "kernel launch", "kernel launches")
        raise InputError(f"there is no launch {start.launch}: {ran} ran.")
    raise InputError(f"block {position(start.block)} of launch {start.launch} never ran.")


def _require_inside(noun: str, place: Sequence[int], shape: Sequence[int]) -> None:
    if any(at >= size for at, size in zip(place, shape, strict=True)):
        last = position(position_of(prod(shape) - 1, shape))
        raise InputError(f"there is no {noun} {position(place)}: the launch's last is {last}.")
