"""Which thread wrote each element, and which elements are wrong, missed or written twice."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import ceil, sqrt

from grader.pages.pictures.picture import Picture
from grader.pages.pictures.raster import CLEAR, Colour, png
from grader.prose import counted
from grader.report.costs import WARP_LANES
from grader.report.samples import ArrayMap, Writer

WIDTH, HEIGHT = 560, 340  # the room that a map may take, in pixels
LARGEST_CELL = 44
SMALLEST_LABELLED_CELL = 16
SMALLEST_OUTLINED_CELL = 4

# Light enough for dark labels in both themes, and without the red that marks a fault.
_GROUP_COLOURS: list[Colour] = [
    (147, 184, 250, 255),
    (134, 218, 196, 255),
    (245, 214, 140, 255),
    (196, 176, 246, 255),
    (186, 222, 148, 255),
    (141, 211, 236, 255),
    (214, 200, 184, 255),
]


@dataclass(frozen=True)
class Sheet:
    """Where the elements lie on the page: planes side by side, a cell apart."""

    planes: int
    rows: int
    cols: int
    planes_across: int = 1

    @property
    def width(self) -> int:
        return self.planes_across * (self.cols + 1) - 1

    @property
    def height(self) -> int:
        return ceil(self.planes / self.planes_across) * (self.rows + 1) - 1

    def spread(self, size: int) -> list[int | None]:
        """For each cell, row by row, the number of its element."""
        cells: list[int | None] = [None] * (self.width * self.height)
        for start in range(0, size, self.cols):
            plane, row = divmod(start // self.cols, self.rows)
            down, across = divmod(plane, self.planes_across)
            first = (down * (self.rows + 1) + row) * self.width + across * (self.cols + 1)
            length = min(self.cols, size - start)
            cells[first : first + length] = range(start, start + length)
        return cells


@dataclass(frozen=True)
class Layer:
    """One way to colour the elements."""

    name: str
    image: str
    outline: str  # an SVG path between groups, so that colour is not the only sign of them
    labels: list[tuple[int, int, int]]  # x, y and the number written there


@dataclass(frozen=True)
class Fault:
    name: str
    words: str
    count: int
    path: str


@dataclass(frozen=True)
class ElementMap(Picture):
    template = "elements.html"

    sheet: Sheet
    cell: float  # in pixels
    layers: list[Layer]
    faults: list[Fault]
    details: dict[str, object]  # for the script that describes the element under the pointer


def element_map(array: ArrayMap, subject: str) -> ElementMap:
    sheet, writers = _sheet(array.shape, len(array.states)), array.writer_list()
    cells = sheet.spread(len(array.states))
    cell = max(1, min(LARGEST_CELL, WIDTH / sheet.width, HEIGHT / sheet.height))
    faults = list(_faults(array, writers, sheet, cells))
    return ElementMap(
        title=f"Who wrote `{array.name}`" if array.writers else f"The elements of `{array.name}`",
        subject=subject,
        caption=_caption(array, writers, sheet),
        sheet=sheet,
        cell=cell,
        layers=_layers(writers, sheet, cells, cell),
        faults=faults,
        details=_details(array, writers, sheet),
    )


def _sheet(shape: Sequence[int], size: int) -> Sheet:
    planes, rows, cols = [1, 1, *shape][-3:]
    if size in (planes, rows, cols):  # one long line, folded at a whole number of warps
        fold = WARP_LANES
        while size > fold * fold // 2 and fold < 512:
            fold *= 2
        return Sheet(1, ceil(size / fold), min(size, fold))
    across = round(sqrt(planes * (rows + 1) * WIDTH / HEIGHT / (cols + 1)))
    return Sheet(planes, rows, cols, max(1, min(planes, across)))


def _layers(
    writers: Sequence[Writer | None], sheet: Sheet, cells: Sequence[int | None], cell: float
) -> list[Layer]:
    blocks = sorted({writer.block for writer in writers if writer}, key=lambda block: block[::-1])
    if not blocks:
        plain = [CLEAR if index is None else (140, 150, 170, 70) for index in cells]
        return [Layer("", png(sheet.width, sheet.height, plain), "", [])]
    order = {block: number for number, block in enumerate(blocks)}
    owners = [None if index is None else writers[index] for index in cells]

    def layer(
        name: str,
        colour: Callable[[Writer], Colour],
        group: Callable[[Writer], Hashable],
        label: Callable[[Writer], int],
    ) -> Layer:
        pixels = [colour(owner) if owner else CLEAR for owner in owners]
        outline, labels = "", []
        if cell >= SMALLEST_OUTLINED_CELL:
            outline = _outline([owner and group(owner) for owner in owners], sheet.width)
        if cell >= SMALLEST_LABELLED_CELL:
            labels = [
                (at % sheet.width, at // sheet.width, label(owner))
                for at, owner in enumerate(owners)
                if owner
            ]
        return Layer(name, png(sheet.width, sheet.height, pixels), outline, labels)

    def warp(writer: Writer) -> int:
        return writer.rank // WARP_LANES

    def lane(writer: Writer) -> int:
        return writer.rank % WARP_LANES

    def block(writer: Writer) -> int:
        return order[writer.block]

    layers = [
        layer("block", lambda one: _group_colour(block(one)), block, block),
        layer(
            "warp",
            lambda one: _group_colour(warp(one) + 3 * block(one)),
            lambda one: (one.block, warp(one)),
            warp,
        ),
        layer("lane", lambda one: _lane_colour(lane(one)), block, lane),
    ]
    # The first is shown first, so it should tell some elements apart.
    if len(blocks) == 1:
        layers.append(layers.pop(0))
        if len({warp(writer) for writer in writers if writer}) == 1:
            layers[:2] = layers[1::-1]
    return layers


def _group_colour(number: int) -> Colour:
    return _GROUP_COLOURS[number % len(_GROUP_COLOURS)]


def _lane_colour(lane: int) -> Colour:
    return 226 - 4 * lane, 240 - 3 * lane, 255 - lane // 4, 255


def _runs(marked: Sequence[bool]) -> Iterator[tuple[int, int]]:
    """The start and length of each stretch of marked cells."""
    start = 0
    for is_marked, stretch in groupby(marked):
        length = len(list(stretch))
        if is_marked:
            yield start, length
        start += length


def _rows(cells: Sequence[Hashable], width: int) -> list[Sequence[Hashable]]:
    return [cells[start : start + width] for start in range(0, len(cells), width)]


def _outline(groups: Sequence[Hashable], width: int) -> str:
    def borders(lines: Sequence[Sequence[Hashable]]) -> Iterator[tuple[int, int, int]]:
        for at in range(1, len(lines)):
            differs = [one != other for one, other in zip(lines[at - 1], lines[at], strict=True)]
            yield from ((at, start, length) for start, length in _runs(differs))

    rows = _rows(groups, width)
    across = "".join(f"M{x} {y}h{length}" for y, x, length in borders(rows))
    down = "".join(f"M{x} {y}v{length}" for x, y, length in borders([*zip(*rows, strict=True)]))
    return across + down


def _faults(
    array: ArrayMap, writers: Sequence[Writer | None], sheet: Sheet, cells: Sequence[int | None]
) -> Iterator[Fault]:
    unwritten = "never written" if array.writers else "left as they were"
    kinds = [
        ("wrong", "wrong", [state == "w" for state in array.states]),
        ("missed", unwritten, [state == "m" for state in array.states]),
        ("twice", "written more than once", [bool(one and one.times > 1) for one in writers]),
    ]
    for name, words, marked in kinds:
        if count := sum(marked):
            rows = _rows([index is not None and marked[index] for index in cells], sheet.width)
            path = "".join(
                f"M{x} {y}h{length}v1h-{length}z"
                for y, row in enumerate(rows)
                for x, length in _runs([*map(bool, row)])
            )
            yield Fault(name, words, count, path)


def _caption(array: ArrayMap, writers: Sequence[Writer | None], sheet: Sheet) -> str:
    size = len(array.states)
    whole = counted(size, "element")
    if array.whole_size > size:
        whole = f"The first {size:,} of {array.whole_size:,} elements"
    if sheet.planes > 1:
        whole += f" in {sheet.planes} planes"
    elif sheet.rows > 1 and size in array.shape:
        whole += f", {sheet.cols} to a row"
    threads = {(writer.block, writer.rank) for writer in writers if writer}
    if not threads:
        return whole + (". No thread wrote any of them." if array.writers else ".")
    blocks = counted(len({block for block, _ in threads}), "block")
    return f"{whole}, written by {counted(len(threads), 'thread')} in {blocks}."


def _details(array: ArrayMap, writers: Sequence[Writer | None], sheet: Sheet) -> dict[str, object]:
    """Blocks and threads are listed once, and each element refers to them by number."""
    blocks: dict[Hashable, int] = {}
    threads: dict[Hashable, int] = {}
    elements = [
        writer
        and [
            blocks.setdefault(writer.block, len(blocks)),
            threads.setdefault(
                (*writer.thread, writer.rank, writer.line, writer.times), len(threads)
            ),
        ]
        for writer in writers
    ]
    return {
        "name": array.name,
        "shape": array.shape,
        "sheet": vars(sheet) | {"width": sheet.width, "height": sheet.height},
        "states": array.states,
        "blocks": list(blocks),
        "threads": list(threads),
        "writers": elements if blocks else [],
        "wrong": {bad.index: [bad.expected, bad.actual] for bad in array.wrong},
    }
