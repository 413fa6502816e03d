"""The plots of a lab's experiments."""

from dataclasses import dataclass
from datetime import datetime

from grader import settings
from grader.course.lab import Lab
from grader.embedding import embedded
from grader.pages.pictures.picture import Picture

_SHOWN_SUFFIXES = (".png", ".svg")


@dataclass(frozen=True)
class Plot(Picture):
    template = "plot.html"

    image: str


def experiment_plots(lab: Lab) -> list[Plot]:
    """The student's own, and the recorded one of each experiment that they have not run."""
    plots = {plot.title: plot for plot in workspace_plots(lab)}
    for experiment in lab.experiments:
        recorded = lab.folder / "recorded" / f"{experiment.id}.svg"
        if experiment.title not in plots and recorded.is_file():
            image = embedded(recorded)
            plots[experiment.title] = Plot(experiment.title, "a recorded run, not yours", "", image)
    return [plots[each.title] for each in lab.experiments if each.title in plots]


def workspace_plots(lab: Lab) -> list[Plot]:
    """The latest that `grader experiment` has drawn of each."""
    plots = []
    for experiment in lab.experiments:
        files = settings.experiments_folder(lab.id).glob(f"{experiment.id}.*")
        drawn = {file: file.stat().st_mtime for file in files if file.suffix in _SHOWN_SUFFIXES}
        if drawn:
            file = max(drawn, key=drawn.__getitem__)
            when = f"drawn {datetime.fromtimestamp(drawn[file]):%Y-%m-%d %H:%M}"
            plots.append(Plot(experiment.title, when, "", embedded(file)))
    return plots
