"""The pages of `grader serve`."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from urllib.parse import quote

from markupsafe import Markup

from grader import settings
from grader.course.lab import Lab
from grader.devices import all_devices
from grader.pages.debugger import Debugger
from grader.pages.documents import address_of, addresses, document
from grader.pages.editor import ACE_SCRIPTS, EditedFile, edited_files, margin_notes
from grader.pages.pictures.plots import experiment_plots
from grader.pages.rendering import SERVED_BUNDLES, render
from grader.pages.source import Listing, listings
from grader.pages.views import RunView, basis_of, exercise_view, simulation_view
from grader.prose import sentence
from grader.report.marks import ExerciseReport
from grader.report.wording import UNFINISHED_SAMPLE, exit_text, verdict_of
from grader.slides.deck import all_decks
from grader.study.editing import read_text
from grader.study.hints import has_more_hints, hints_given
from grader.study.lesson import brief_of, lesson_text
from grader.study.scratch import SECONDS, Scratch
from grader.study.solution import find_solution, may_read_solution
from grader.study.standing import Standing
from grader.study.task import Task
from grader.toolchain.web_packages import ACE


class CoursePages:
    """As things stand when this is made."""

    def __init__(self, tasks: Sequence[Task], version: str, last_saved: Task | None) -> None:
        self._standing = Standing(tasks)
        self._version = version
        self._last_saved = last_saved

    def overview(self) -> str:
        return self._render("overview")

    def lesson(self, lab: Lab) -> str:
        buttons = {
            step.task.exercise.id: Markup(self._render("exercise_button", step=step))
            for step in self._standing.of_lab(lab)
        }
        text = lesson_text(lab) or f"# {lab.title}\n\nThis lab has no lesson."
        body = document(text, lab.folder, addresses(self._standing.labs), buttons)
        return self._render("lesson", lab=lab, body=body)

    def experiments(self, lab: Lab) -> str:
        return self._render("experiments", lab=lab, plots=experiment_plots(lab))

    def document(self, name: str, file: Path) -> str:
        if file.suffix == ".md":
            body = document(_text_of(file), file.parent, addresses(self._standing.labs))
            return self._render("document", name=name, body=body, files=[])
        return self._render("document", name=name, body="", files=_listings([file]))

    def exercise(
        self,
        task: Task,
        *,
        report: ExerciseReport | None,
        problem: str,
        is_fresh: bool,
        refusals: Mapping[str, str],
    ) -> str:
        """`refusals` says, by question, why an answer was not kept."""
        step, brief = self._standing.step(task), brief_of(task.lab, task.exercise)
        links = addresses(self._standing.labs)
        case = report.case_to_debug if report and task.exercise.can_be_debugged else None
        debugger = Debugger(f"{address_of(task)}/debug?case={quote(case.name)}") if case else None
        view = exercise_view(report, debugger) if report else None
        return self._render(
            "exercise",
            **self._editor(edited_files(task), view if is_fresh else None),
            lab=task.lab,
            step=step,
            brief=document(brief.text, task.lab.folder, links) if brief else "",
            report=report,
            view=view,
            problem=problem,
            is_fresh=is_fresh,
            refusals=refusals,
            hints=hints_given(step),
            has_more_hints=has_more_hints(step),
            has_solution=find_solution(task) is not None,
            following=self._standing.after(task),
        )

    def scratch(self, scratch: Scratch) -> str:
        run, debugger = scratch.latest, Debugger("/scratch/debug")
        file = EditedFile(scratch.file, scratch.file.name, "/scratch/file", read_text(scratch.file))
        simulation = run.simulation if run else None
        view = simulation_view(simulation, run.sources, debugger) if run and simulation else None
        return self._render(
            "scratch",
            **self._editor([file], view if run and run.text == file.text else None),
            result=run,
            view=view,
            verdict=simulation
            and (
                verdict_of(simulation)
                + (f" {UNFINISHED_SAMPLE}" if simulation.was_sampled else exit_text(simulation))
            ),
            basis=basis_of(simulation),
            debugger=debugger,
            options=scratch.options,
            devices=all_devices().values(),
            seconds=SECONDS,
        )

    def solution(self, task: Task) -> str:
        step, solution = self._standing.step(task), find_solution(task)
        values = {"lab": task.lab, "step": step, "exists": solution is not None}
        if solution is None or not may_read_solution(step):
            return self._render("solution_locked", **values)
        body, others = Markup(), []
        if prose := solution.prose:
            others = sorted(file for file in prose.parent.glob("*.*") if file != prose)
            links = addresses(self._standing.labs)
            links |= {file: f"#{file.name}" for file in [*others, solution.reference] if file}
            body = document(re.sub(r"\A# .*\n", "", _text_of(prose)), prose.parent, links)
        ours = _listings([solution.reference] if solution.reference else [])
        return self._render("solution", **values, body=body, ours=ours, others=_listings(others))

    @staticmethod
    def failure(message: str, version: str) -> str:
        return render("course/failure.html", served=True, message=message, version=version)

    @staticmethod
    def _editor(files: Sequence[EditedFile], view: RunView | None) -> dict[str, object]:
        return {
            "files": files,
            "notes": margin_notes(view.problems if view else []),
            "first_problem": sentence(view.problems[0].title) if view and view.problems else "",
            "bundles": SERVED_BUNDLES,
            "editor_scripts": ACE_SCRIPTS if files and ACE.installed() else [],
        }

    def _render(self, page: str, **values: object) -> str:
        saved = self._last_saved
        common = {
            "served": True,
            "standing": self._standing,
            "version": self._version,
            "saved": saved and self._standing.step(saved),
            "decks": [deck.stem for deck in all_decks()],
            "address_of": address_of,
            "shown": settings.shown,
            "lab": None,
            "step": None,
            "editor_scripts": [],
        }
        return render(f"course/{page}.html", **common | values)


def _text_of(file: Path) -> str:
    return file.read_text("utf-8-sig", errors="replace")


def _listings(files: Sequence[Path]) -> list[Listing]:
    return [listing for file in files for listing in listings({file.name: _text_of(file)}, [], [])]
