"""One warp at one line: its sectors, its banks, or the sides of its branch."""

from collections import defaultdict
from dataclasses import dataclass
from math import ceil

from grader.pages.pictures.picture import Picture
from grader.prose import counted
from grader.report.costs import SECTOR_BYTES, WARP_LANES
from grader.report.findings import Place
from grader.report.samples import AccessSample, BranchSample
from grader.report.wording import position

BANKS = 32
WORD_BYTES = 4

_VERBS = {"load": "reads", "store": "writes", "atomic": "updates"}


@dataclass(frozen=True)
class Piece:
    """Bytes that some lanes want."""

    start: int  # within the sector
    size: int
    lanes: list[int]


@dataclass(frozen=True)
class Sectors(Picture):
    template = "sectors.html"

    sectors: dict[int, list[Piece]]  # by the offset of their first byte
    needed: int


@dataclass(frozen=True)
class Banks(Picture):
    template = "banks.html"

    passes: list[list[list[int]]]  # for each pass and each bank, the lanes served
    needed: int


@dataclass(frozen=True)
class Side:
    name: str
    code: str
    active: list[bool]


@dataclass(frozen=True)
class Branch(Picture):
    template = "branch.html"

    sides: list[Side]


def _subject(place: Place, sample: AccessSample | BranchSample) -> str:
    return f"line {place.line}, warp {sample.warp} of block {position(sample.block)}"


def _lanes_by_offset(sample: AccessSample) -> dict[int, list[int]]:
    lanes = defaultdict(list)
    for lane, offset in enumerate(sample.offsets):
        if offset is not None:
            lanes[offset].append(lane)
    return dict(sorted(lanes.items()))


def sectors(place: Place, sample: AccessSample) -> Sectors:
    wanted = _lanes_by_offset(sample)
    touched = defaultdict(list)
    for offset, lanes in wanted.items():
        within = offset % SECTOR_BYTES
        touched[offset - within].append(Piece(within, sample.size, lanes))
    used, moved = len(wanted) * sample.size, len(touched) * SECTOR_BYTES
    needed = ceil(used / SECTOR_BYTES)
    caption = f"The warp uses {used:,} of the {moved:,} bytes that travel."
    if len(touched) > needed:
        caption += f" Side by side and aligned, they would fit in {counted(needed, 'sector')}."
    else:
        caption += " No layout could use fewer sectors."
    array = f" of `{sample.array}`" if sample.array else ""
    title = f"One warp {_VERBS[sample.kind]} {counted(len(touched), 'sector')}{array}"
    return Sectors(title, _subject(place, sample), caption, dict(touched), needed)


def banks(place: Place, sample: AccessSample) -> Banks:
    """A pass moves 128 bytes, so wide accesses are served half or a quarter of a warp at a time."""
    wanted = _lanes_by_offset(sample)
    together = WARP_LANES * WORD_BYTES // max(WORD_BYTES, sample.size)
    if len(wanted) <= together:
        together = WARP_LANES
    groups: dict[int, list[dict[int, list[int]]]] = {}
    for offset, lanes in wanted.items():
        for word in range(offset // WORD_BYTES, ceil((offset + sample.size) / WORD_BYTES)):
            for lane in lanes:
                queues = groups.setdefault(lane // together, [{} for _ in range(BANKS)])
                queues[word % BANKS].setdefault(word, []).append(lane)
    passes = [
        [[*queue.values()][turn] if turn < len(queue) else [] for queue in queues]
        for _, queues in sorted(groups.items())
        for turn in range(max(map(len, queues)))
    ]
    caption = "No two lanes want different words from one bank, so none has to wait."
    if len(passes) > len(groups):
        caption = (
            "A bank serves one word a pass, so lanes that want different words from it queue."
            f" Spread over the banks, they would need {counted(len(groups), 'pass', 'passes')}."
        )
    memory = f"`{sample.array}`" if sample.array else "shared memory"
    title = f"One warp {_VERBS[sample.kind]} {memory} in {counted(len(passes), 'pass', 'passes')}"
    return Banks(title, _subject(place, sample), caption, passes, len(groups))


def branch(place: Place, sample: BranchSample, source: list[str]) -> Branch:
    def side(name: str, line: int | None, lanes: int) -> Side:
        code = "".join(source[line - 1 : line]).strip() if line else ""
        label = f"{name}, line {line}" if line else name
        return Side(label, code, [bool(lanes >> lane & 1) for lane in range(WARP_LANES)])

    parts = sorted(sample.sides, key=lambda part: part.line or 0)
    sides = [side("At the branch", place.line, sum(part.lanes for part in parts))]
    for number, part in enumerate(parts):
        sides.append(side("The other side" if number else "One side", part.line, part.lanes))
    split = " and ".join(str(part.lanes.bit_count()) for part in parts)
    caption = (
        f"The lanes part {split}. The warp runs one side and then the other, and the lanes that"
        " are not on a side sit idle meanwhile."
    )
    return Branch("One warp diverges", _subject(place, sample), caption, sides)
