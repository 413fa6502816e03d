"""The report of `grader profile`: a table of kernels, and each of the slowest in full."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest

from grader.prose import counted, duration
from grader.report.findings import Place
from grader.report.model import CompiledLine
from grader.report.profile import NOTABLE, Figure, KernelProfile
from grader.terminal.findings import SourceLookup, place_text, show_places
from grader.terminal.page import Page, Piece, shorten

MOST_IN_TABLE = 12
MOST_IN_FULL = 4
MOST_LINES = 3
MOST_INSTRUCTIONS = 6  # of the slowest line, unless all the code is asked for
_BAR_WIDTH = 11
_LABEL_WIDTH = 19


def bar(share: float, width: int, style: str) -> list[Piece]:
    filled = max(round(share * width), int(share > 0))
    return [("█" * filled, style), ("░" * (width - filled), "dim")]


def show_kernels(
    page: Page,
    kernels: Sequence[KernelProfile],
    code: Mapping[str, list[CompiledLine]],
    source_of: SourceLookup,
    *,
    all_code: bool,
) -> None:
    if len(kernels) > 1:
        _show_table(page, kernels)
    for kernel in kernels if all_code else kernels[:MOST_IN_FULL]:
        _show_kernel(page, kernel)
        _show_lines(page, kernel, source_of)
        compiled = code.get(kernel.launch.kernel, [])
        if all_code:
            _show_all_code(page, compiled, source_of)
        else:
            _show_slowest_code(page, kernel, compiled)


def _show_table(page: Page, kernels: Sequence[KernelProfile]) -> None:
    any_measured = any(kernel.measured_seconds for kernel in kernels)
    width = min(max(len(kernel.launch.kernel) for kernel in kernels), 28)
    width = max(width, len("Kernel"))

    def row(name: str, launches: str, time: str, measured: str, limit: str) -> str:
        times = f"{time:>10}" + f"{measured:>10}" * any_measured
        return f"{shorten(name, width):{width}}  {launches:>8} {times}  {limit}"

    page.gap()
    page.line((row("Kernel", "Launches", "Estimated", "Measured", "Limited by"), "bold"))
    for each in kernels[:MOST_IN_TABLE]:
        measured = duration(each.measured_seconds) if each.measured_seconds else ""
        page.line(row(each.launch.kernel, f"{each.launches:,}", each.time, measured, each.limit))
    if rest := len(kernels[MOST_IN_TABLE:]):
        page.line(f"... and {counted(rest, 'more kernel')}, which --json lists")


def _show_kernel(page: Page, kernel: KernelProfile) -> None:
    repeats = f" for {kernel.launches:,} launches" * (kernel.launches > 1)
    measured = f", {duration(kernel.measured_seconds)} measured" if kernel.measured_seconds else ""
    page.gap()
    name = shorten(kernel.launch.kernel, 40)
    page.line(
        (name, "bold"),
        kernel.shape,
        "  ",
        (f"{kernel.time} estimated", "bold cyan"),
        measured,
        repeats,
    )
    page.gap()
    page.prose(kernel.sentence, "  ")
    page.prose(kernel.advice, ("  Try: ", "cyan"))
    for warning in kernel.warnings:
        page.prose(warning, ("  Note: ", "yellow"))
    page.prose(kernel.coverage, "  ", "dim")
    _show_figures(page, "Share of its peak", kernel.units, names_metrics=True)
    _show_figures(page, "A warp waits for", kernel.stalls)
    _show_figures(page, "", kernel.figures)


def _show_figures(
    page: Page, title: str, figures: Sequence[Figure], *, names_metrics: bool = False
) -> None:
    page.gap()
    if title:
        heading = f"  {title:{(_LABEL_WIDTH + _BAR_WIDTH + 6) * names_metrics}}"
        page.line((heading, "bold"), ("in Nsight Compute" * names_metrics, "dim"))
    for each in figures:
        amount: list[Piece] = [f"{each.text:>{_BAR_WIDTH + 5}}"]
        if title:
            amount = [
                *bar(each.share, _BAR_WIDTH, "red" if each.is_limit else "cyan"),
                f"{each.text:>5}",
            ]
        page.line(f"  {each.label:{_LABEL_WIDTH}}", *amount, (f" {each.metric}", "dim"))


def _show_lines(page: Page, kernel: KernelProfile, source_of: SourceLookup) -> None:
    lines = [(place, share) for place, share in kernel.lines[:MOST_LINES] if share >= NOTABLE]
    page.gap()
    if lines:
        heading = f"  {'Time by line':{_LABEL_WIDTH + _BAR_WIDTH + 6}}"
        page.line((heading, "bold"), ("smsp__pcsamp_sample_count", "dim"))
    for place, share in lines:
        page.line((f"  {share:.0%}", "bold"), f" at {place_text(place)}")
        show_places(page, [place], source_of)


def _show_slowest_code(page: Page, kernel: KernelProfile, compiled: Sequence[CompiledLine]) -> None:
    for place, _ in kernel.lines[:1]:
        for line in compiled:
            if (line.file, line.line) == (place.file, place.line):
                page.line((f"  Line {line.line} as PTX, and as machine code", "bold"))
                _show_side_by_side(page, line, MOST_INSTRUCTIONS)


def _show_all_code(page: Page, compiled: Sequence[CompiledLine], source_of: SourceLookup) -> None:
    for line in compiled:
        show_places(page, [Place(line.file, line.line)], source_of)
        _show_side_by_side(page, line, max(len(line.ptx), len(line.machine_code)))
        page.gap()


def _show_side_by_side(page: Page, line: CompiledLine, most: int) -> None:
    width = page.width // 2 - 3
    for ptx, machine in zip_longest(line.ptx[:most], line.machine_code[:most], fillvalue=""):
        page.line(f"    {shorten(ptx, width):{width}}  ", (machine, "cyan"))
    if max(len(line.ptx), len(line.machine_code)) > most:
        amounts = f"{len(line.ptx)} and {len(line.machine_code)} instructions"
        page.line((f"    ... {amounts} in all. --code shows every line's.", "dim"))
