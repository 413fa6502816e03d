"""The record of how one student was marked, with all that is needed to do it again."""

from dataclasses import asdict

from grader import settings
from grader.batch.plan import Plan
from grader.batch.standing import Standing
from grader.batch.store import Result, Student


def appeal_record(
    plan: Plan, student: Student, results: dict[str, Result], standing: Standing
) -> dict[str, object]:
    exercises: dict[str, dict[str, object]] = {
        name: asdict(mark) for name, mark in standing.marks.items()
    }
    for task in plan.tasks([student]):
        name, chosen = task.exercise.id, student.files[task.exercise.id]
        options = ["--only", name, "--seed", str(plan.seed)]
        earlier = plan.store.earlier_results(task.student, name, task.key)
        exercises[name] |= {
            "submitted_as": chosen.origin,
            "sha256": chosen.sha256,
            "device": plan.conditions.timed_on(task.exercise) or "simulator",
            "rerun": settings.command_line("run", plan.lab.id, str(task.file.path), *options),
            "earlier": [_circumstances(each) | {"score": each.report.score} for each in earlier],
        }
        if result := results.get(name):
            exercises[name] |= _circumstances(result) | {"report": result.report.as_json()}
    return {
        "student": student.person.id,
        "name": student.person.name,
        "lab": plan.lab.id,
        **asdict(standing.total),
        "seed": plan.seed,
        "late": student.late,
        "submitted": student.submitted,
        "archives": student.archives,
        "notes": standing.notes,
        "exercises": exercises,
    }


def _circumstances(result: Result) -> dict[str, object]:
    return {name: value for name, value in vars(result).items() if name != "report"}
