"""The record of how one student was marked, with all that is needed to do it again."""

from collections.abc import Mapping
from dataclasses import asdict
from datetime import UTC, datetime

from grader import settings
from grader.batch.marks.standing import Standing
from grader.batch.running.plan import Plan
from grader.batch.running.results import Result
from grader.batch.students.portfolios import Portfolio
from grader.batch.students.versions import Version
from grader.course.lab import Exercise


def appeal_record(
    plan: Plan, portfolio: Portfolio, results: Mapping[str, Result], standing: Standing
) -> dict[str, object]:
    exercises = {
        each.id: asdict(standing.marks[each.id])
        | _evidence(plan, portfolio, each, results.get(each.id))
        for each in plan.exercises
    }
    return {
        "student": standing.person.id,
        "name": standing.person.name,
        "lab": plan.lab.id,
        **asdict(standing.total),
        "seed": plan.seed,
        "late": standing.late,
        "submitted": standing.submitted,
        "late_policy": str(portfolio.deadline.policy),
        "archives": {
            name: sha for each in portfolio.uploads for name, sha in each.archives.items()
        },
        "notes": standing.remarks,
        "sum": [{"text": "the exercises", "points": standing.graded}, *map(asdict, standing.lines)],
        "decisions": [
            asdict(each) | {"recorded": _time(each.recorded)} for each in portfolio.decisions
        ],
        "exercises": exercises,
    }


def _evidence(
    plan: Plan, portfolio: Portfolio, exercise: Exercise, result: Result | None
) -> dict[str, object]:
    work, version = portfolio.work[exercise.id], portfolio.version(exercise.id)
    history = {each.id: each for each in [*work.history.values(), *work.contenders]}
    facts: dict[str, object] = {"history": [*map(_provenance, history.values())]}
    if not version or not (task := plan.task_of(portfolio, exercise)):
        return facts
    options = ["--only", exercise.id, "--seed", str(plan.seed)]
    earlier = plan.results.earlier(task, {each.person.id for each in portfolio.uploads})
    facts |= _provenance(version) | {
        "device": plan.conditions.timed_on(exercise) or "simulator",
        "rerun": settings.command_line(
            "run", plan.lab.id, str(plan.results.file_of(task)), *options
        ),
        "earlier": [_circumstances(each) | {"score": each.report.score} for each in earlier],
    }
    return facts | (_circumstances(result) | {"report": result.report.as_json()} if result else {})


def _provenance(version: Version) -> dict[str, object]:
    upload = version.uploads[0]
    return {
        "version": version.id,
        "submitted_as": version.origin,
        "sha256": version.sha256,
        "platform": upload.platform,
        "download": upload.download,
        "submitted": upload.submitted,
        "file_date": _time(upload.modified),
    }


def _time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds") if seconds else ""


def _circumstances(result: Result) -> dict[str, object]:
    return {name: value for name, value in vars(result).items() if name != "report"}
