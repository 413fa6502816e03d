"""Reports as one self-contained HTML file each."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from grader import settings
from grader.devices import device_named
from grader.notices.messages import note
from grader.pages.pictures.plots import Plot
from grader.pages.pictures.roofline import roofline
from grader.pages.profile import profile_view
from grader.pages.rendering import render
from grader.pages.views import exercise_view, problems_of, simulation_view
from grader.report.estimate import Estimate
from grader.report.findings import Simulation
from grader.report.marks import LabReport


def lab_page(report: LabReport, *, plots: Sequence[Plot] = ()) -> str:
    views = [(exercise, exercise_view(exercise)) for exercise in report.exercises]
    return render("lab_report.html", report=report, views=views, plots=plots)


def simulation_page(simulation: Simulation, sources: Mapping[str, str]) -> str:
    """`sources` holds the text of the program's files, the main one first."""
    view = simulation_view(simulation, sources)
    errors = sum(finding.is_error for finding in simulation.findings)
    return render("sim_report.html", simulation=simulation, view=view, errors=errors)


def profile_page(
    simulation: Simulation,
    sources: Mapping[str, str],
    estimate: Estimate | None,
    remarks: Sequence[str],
) -> str:
    """A kernel with a mistake in it gets no profile."""
    view = roof = None
    if simulation.device and not any(
        each.is_error and not each.is_ours for each in simulation.findings
    ):
        device = device_named(simulation.device)
        view = profile_view(
            device, simulation.launches, simulation.timeline, simulation.code, sources
        )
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
