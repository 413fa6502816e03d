"""All that a page shows of one graded exercise, or of one simulated program."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from grader.devices import default_device, device_named
from grader.pages import problems
from grader.pages.debugger import Debugger
from grader.pages.pictures import choice
from grader.pages.pictures.attempts import attempts
from grader.pages.pictures.picture import Picture
from grader.pages.pictures.roofline import roofline
from grader.pages.problems import Problem
from grader.pages.profile import ProfileView, profile_view
from grader.pages.source import Listing, listings
from grader.report import wording
from grader.report.costs import cost
from grader.report.findings import Launch, Simulation, total_counters
from grader.report.judged import Case
from grader.report.marks import ExerciseReport
from grader.report.profile import basis

MAX_KERNELS = 20


@dataclass(frozen=True)
class Kernel:
    first: Launch
    launches: int
    counters: Counter[str]


@dataclass(frozen=True)
class RunView:
    sources: Mapping[str, str]
    problems: list[Problem]
    pictures: list[Picture]  # those that no problem shows
    listings: list[Listing]
    kernels: list[Kernel]
    profiled: str  # the case whose costs are shown
    printing: Case | None = None
    profile: ProfileView | None = None  # at full size
    attempts: Picture | None = None
    debugger: Debugger | None = None


def exercise_view(report: ExerciseReport, debugger: Debugger | None = None) -> RunView:
    case = _profiled_case(report)
    launches, subject = (case.launches, wording.case_title(case)) if case else ([], "")
    drawn = choice.line_pictures(launches, report.sources)
    found = list(problems.of_exercise(report, drawn))
    pictures: list[Picture] = []
    mapped = _mapped_case(report)
    if mapped and not (mapped is report.failing_case and mapped.went_wrong):
        pictures = choice.array_pictures(mapped.maps, wording.case_title(mapped))
    printing = next(
        (each for each in [report.failing_case, *report.cases] if each and each.output), None
    )
    own_file_first = dict(sorted(report.sources.items(), key=lambda item: item[0] != report.file))
    view = _view(own_file_first, found, pictures, drawn, launches, subject, printing)
    view = replace(view, debugger=debugger)
    if not (estimate := report.estimate):
        return view
    # At a test's small size the stores weigh more, and would move a kernel across the ridge.
    device = device_named(estimate.device)
    roof = roofline(estimate.launches, device, estimate.description)
    return replace(
        view,
        pictures=[*view.pictures, *filter(None, [roof])],
        profile=profile_view(
            device, estimate.launches, estimate.timeline, estimate.code, report.sources
        ),
        attempts=attempts(estimate),
    )


def problems_of(simulation: Simulation, sources: Mapping[str, str]) -> list[Problem]:
    return [
        problems.of_compiler(finding.message, failed=True)
        for finding in simulation.findings
        if finding.kind == "build-error"
    ] or list(problems.of_findings(simulation.findings, sources))


def simulation_view(
    simulation: Simulation, sources: Mapping[str, str], debugger: Debugger | None = None
) -> RunView:
    found, subject = problems_of(simulation, sources), "the whole program"
    drawn = choice.line_pictures(simulation.launches, sources)
    pictures = choice.array_pictures(simulation.maps, "the last launch that wrote it")
    view = _view(sources, found, pictures, drawn, simulation.launches, subject)
    device = device_named(simulation.device) if simulation.device else default_device()
    roof = roofline(simulation.launches, device, subject)
    pictures = [*view.pictures, *filter(None, [roof])]
    return replace(
        view, pictures=pictures, profile=profile_of(simulation, sources), debugger=debugger
    )


def profile_of(simulation: Simulation, sources: Mapping[str, str]) -> ProfileView | None:
    """A kernel with a mistake in it gets no profile."""
    is_broken = any(each.is_error and not each.is_ours for each in simulation.findings)
    if is_broken or not simulation.device or not simulation.launches:
        return None
    device = device_named(simulation.device)
    return profile_view(device, simulation.launches, simulation.timeline, simulation.code, sources)


def basis_of(simulation: Simulation | None) -> str:
    return basis(device_named(simulation.device)) if simulation and simulation.device else ""


def _view(
    sources: Mapping[str, str],
    found: list[Problem],
    arrays: list[Picture],
    drawn: Sequence[choice.LinePicture],
    launches: Sequence[Launch],
    subject: str,
    printing: Case | None = None,
) -> RunView:
    by_kernel: dict[str, list[Launch]] = defaultdict(list)
    for launch in sorted(launches, key=lambda launch: -cost(Counter(launch.counters))):
        by_kernel[launch.kernel].append(launch)
    shown = [picture for problem in found for picture in problem.pictures]
    others = choice.a_few_of_each([each for each in drawn if each.picture not in shown])
    notes = [note for problem in found for note in problem.notes_in_source]
    kernels = [
        Kernel(each[0], sum(launch.count for launch in each), total_counters(each))
        for each in list(by_kernel.values())[:MAX_KERNELS]
    ]
    return RunView(
        sources=sources,
        problems=found,
        pictures=[*arrays, *others],
        listings=listings(sources, notes, launches),
        kernels=kernels,
        profiled=subject,
        printing=printing,
    )


def _profiled_case(report: ExerciseReport) -> Case | None:
    """The one that a budget is measured on, since edges distort costs; else the largest."""
    limits = sorted(report.budgets + report.rules, key=lambda limit: limit.met)
    launched = {case.label: case for case in report.cases if case.launches}
    measured = [limit.case for limit in limits if limit in report.budgets or not limit.met]
    named = next((launched[label] for label in measured if label in launched), None)
    return named or max(launched.values(), key=_size, default=None)


def _mapped_case(report: ExerciseReport) -> Case | None:
    """The largest with a map, where a pattern shows best. One that fails is preferred."""
    mapped = [case for case in report.cases if case.maps]
    return max(mapped, key=lambda case: (case.fails, len(case.maps[0].states)), default=None)


def _size(case: Case) -> int:
    return total_counters(case.launches)["warp_instructions"]
