"""Reports as one self-contained HTML file each."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from grader import settings
from grader.devices import device_named
from grader.notices.messages import note
from grader.pages.debugger import Debugger, embedded
from grader.pages.pictures.plots import Plot
from grader.pages.pictures.roofline import roofline
from grader.pages.problems import of_case, of_findings
from grader.pages.rendering import render
from grader.pages.views import basis_of, exercise_view, problems_of, profile_of, simulation_view
from grader.report.estimate import Estimate
from grader.report.findings import Simulation
from grader.report.marks import LabReport
from grader.report.moments import Debugged
from grader.report.wording import case_title

_DEBUGGER = ("debugger",)  # the bundle of scripts


def lab_page(
    report: LabReport,
    *,
    plots: Sequence[Plot] = (),
    debuggers: Mapping[str, Debugger] | None = None,
) -> str:
    """`debuggers` are by exercise."""
    views = [
        (each, exercise_view(each, (debuggers or {}).get(each.id))) for each in report.exercises
    ]
    return render(
        "lab_report.html",
        report=report,
        views=views,
        plots=plots,
        bundles=_DEBUGGER * bool(debuggers),
    )


def simulation_page(
    simulation: Simulation,
    sources: Mapping[str, str],
    debugged: Debugged | None = None,
    command: str = "",
) -> str:
    """`sources` holds the text of the program's files, the main one first."""
    debugger = embedded(debugged, next(iter(sources), ""), command) if debugged else None
    return render(
        "sim_report.html",
        simulation=simulation,
        view=simulation_view(simulation, sources, debugger),
        errors=sum(finding.is_error for finding in simulation.findings),
        basis=basis_of(simulation),
        bundles=_DEBUGGER * bool(debugger),
    )


def debugger_page(debugged: Debugged, subject: str, command: str) -> str:
    sources, case = debugged.sources, debugged.case
    found = (
        of_case(sources, case, case_title(case))
        if case
        else of_findings(debugged.findings, sources)
    )
    return render(
        "debug_report.html",
        subject=subject,
        sources=sources,
        problems=[*found],
        debugger=embedded(debugged, subject, command),
        bundles=_DEBUGGER,
    )


def profile_page(
    simulation: Simulation,
    sources: Mapping[str, str],
    estimate: Estimate | None,
    remarks: Sequence[str],
) -> str:
    view, roof = profile_of(simulation, sources), None
    if view and simulation.device:
        device = device_named(simulation.device)
        roof = roofline(
            simulation.launches, device, estimate.description if estimate else "the whole program"
        )
    return render(
        "profile_report.html",
        sources=sources,
        remarks=remarks,
        problems=problems_of(simulation, sources),
        estimate=estimate,
        view=view,
        roofline=roof,
    )


def write_page(path: Path, page: str) -> None:
    path.write_text(page, encoding="utf-8")
    note(f"wrote {settings.shown(path)}")
