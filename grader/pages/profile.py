"""All that a page shows of estimated time: kernels, their code, a timeline and past attempts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from grader.devices import Device
from grader.pages.source import highlighted_lines
from grader.prose import duration
from grader.report.findings import Launch
from grader.report.model import CompiledLine, Span
from grader.report.profile import (
    NOTABLE,
    KernelProfile,
    kernel_profiles,
)
from grader.report.timeline import (
    NamedTime,
    is_worth_a_timeline,
    named_rows,
    named_times,
    sort_of,
    span_name,
    timeline_rows,
    timeline_summary,
)

MAX_KERNELS = 12
MAX_ROWS = 16  # of the timeline
MAX_INSTRUCTIONS = 400  # for one line
_TICKS = 4
_LEAST_SHARE = 0.005


@dataclass(frozen=True)
class CodeRow:
    file: str
    number: int
    source: Markup
    share: float  # of the kernel's time
    costs: str
    ptx: list[str]
    machine_code: list[str]


@dataclass(frozen=True)
class KernelView:
    profile: KernelProfile
    rows: list[CodeRow]


@dataclass(frozen=True)
class Stripe:
    sort: str
    left: float  # in percent
    width: float
    name: str
    details: str


@dataclass(frozen=True)
class Timeline:
    rows: dict[str, list[Stripe]]
    ticks: list[str]
    summary: str
    named: list[NamedTime]


@dataclass(frozen=True)
class ProfileView:
    kernels: list[KernelView]
    left_out: int
    timeline: Timeline | None


def profile_view(
    device: Device,
    launches: Sequence[Launch],
    spans: Sequence[Span],
    code: Mapping[str, list[CompiledLine]],
    sources: Mapping[str, str],
) -> ProfileView:
    profiles = kernel_profiles(launches, device)
    kernels = [
        KernelView(each, _code_rows(each, code.get(each.launch.kernel, []), sources))
        for each in profiles[:MAX_KERNELS]
    ]
    return ProfileView(kernels, len(profiles) - len(kernels), _timeline(spans))


def _code_rows(
    profile: KernelProfile, compiled: Sequence[CompiledLine], sources: Mapping[str, str]
) -> list[CodeRow]:
    timed = {(place.file, place.line): (share, place.label) for place, share in profile.lines}
    code = {(line.file, line.line): line for line in compiled}
    rows = []
    for file, number in sorted((file, line) for file, line in {*timed, *code} if file and line):
        share, costs = timed.get((file, number), (0, ""))
        if share < _LEAST_SHARE and (file, number) not in code:
            continue
        line = code.get((file, number), CompiledLine(file, number, [], []))
        source = Markup("").join(highlighted_lines(sources.get(file, ""))[number - 1 : number])
        ptx, machine_code = line.ptx[:MAX_INSTRUCTIONS], line.machine_code[:MAX_INSTRUCTIONS]
        rows.append(
            CodeRow(
                file, number, source, share, (costs or "") * (share >= NOTABLE), ptx, machine_code
            )
        )
    return rows


def _timeline(spans: Sequence[Span]) -> Timeline | None:
    if not is_worth_a_timeline(spans):
        return None
    start = min(span.start for span in spans)
    whole = max(span.end for span in spans) - start

    def stripe(span: Span) -> Stripe:
        where = f", from {span.file}:{span.line}" if span.file else ""
        length = f": {duration(span.end - span.start)}" if span.end > span.start else ""
        details = f"{span_name(span)}{length}{where}"
        left, width = 100 * (span.start - start) / whole, 100 * (span.end - span.start) / whole
        return Stripe(sort_of(span), round(left, 3), round(width, 3), span_name(span), details)

    shown = [*named_rows(spans).items(), *[*timeline_rows(spans).items()][:MAX_ROWS]]
    rows = {label: [*map(stripe, own)] for label, own in shown}
    ticks = ["0", *(duration(whole * tick / _TICKS) for tick in range(1, _TICKS + 1))]
    return Timeline(rows, ticks, timeline_summary(spans), named_times(spans))
