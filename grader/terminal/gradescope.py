"""Gradescope's results.json."""

import io
import json
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from grader.batch.conditions import Conditions
from grader.course.lab import Exercise, Lab
from grader.notices.messages import neutralise
from grader.prose import sentence
from grader.report.marks import ExerciseReport, rounded
from grader.saving import write_whole
from grader.submission.choosing import Choice
from grader.terminal.exercise import show_exercise
from grader.terminal.page import Page

_NOT_REACHED = "The grader ran out of time before it could finish this exercise."


def write_results(
    path: Path,
    lab: Lab,
    choices: Mapping[str, Choice],
    graded: Mapping[str, ExerciseReport],
    seconds: float,
    facts: Mapping[str, str],
) -> None:
    reports = [graded.get(each.id) or _ungraded(each, choices[each.id]) for each in lab.exercises]
    counted = [report for report in reports if not report.stretch]
    held = [report.id for report in counted if report.is_our_fault]
    remarks = dict.fromkeys(choice.remark for choice in choices.values() if choice.remark)
    lines = [f"{lab.id}: {lab.title}", *map(sentence, remarks)]
    if held:
        lines.insert(
            1,
            f"ON HOLD: {', '.join(held)} could not be marked, through no fault of yours. The score"
            " counts only the other exercises, and is not final. Please tell your instructor.",
        )
    results = {
        "score": rounded(sum(report.score or 0 for report in counted)),
        "execution_time": round(seconds),
        "output": neutralise("\n\n".join(lines)),
        "output_format": "text",
        "stdout_visibility": "hidden",
        "extra_data": {**facts, "on_hold": bool(held)},
        "tests": [_test(number, report) for number, report in enumerate(reports, 1)],
    }
    write_whole(path, json.dumps(results, indent=1, allow_nan=False))


def _ungraded(exercise: Exercise, choice: Choice) -> ExerciseReport:
    """An unclear or unreadable submission is not held here, since it can be handed in again."""
    blank = Conditions(toolkit="").blank_report(exercise)
    if choice.source:
        return replace(blank, ending="grader-error", message=_NOT_REACHED)
    message = f"{sentence(choice.remark)} Hand it in again." if choice.remark else ""
    return replace(blank, ending="missing", message=message)


def _test(number: int, report: ExerciseReport) -> dict[str, object]:
    text = io.StringIO()
    show_exercise(Page(text), report)
    marks = {"score": report.score, "max_score": report.max_score}
    return {
        "name": report.title + " (★, outside the score)" * report.stretch,
        "name_format": "text",
        "number": str(number),
        **({} if report.stretch or report.is_our_fault else marks),
        "status": "passed" if report.status == "passed" else "failed",
        "output": text.getvalue().strip(),
        "output_format": "text",
        "visibility": "visible",
        "extra_data": {"exercise": report.id, "status": report.status},
    }
