"""Where each student stands: their results, with the instructor's decisions laid over them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from grader.batch.downloads.handin import Person
from grader.batch.overrides import Override
from grader.batch.plan import Plan
from grader.batch.store import Result, Student
from grader.course.lab import Exercise
from grader.report.marks import ExerciseReport, Part, PartName, rounded

OUR_FAULTS = ("grader-error", "unsupported", "pending")
FOR_A_DECISION = ("ambiguous", "unreadable")


@dataclass(frozen=True)
class Mark:
    status: str
    score: float | None
    max_score: float


@dataclass(frozen=True)
class Standing:
    """A row of grades.csv. It is small, since the whole class's are held at once."""

    person: Person
    total: Mark
    marks: dict[str, Mark] = field(default_factory=dict)  # by exercise
    late: bool = False
    submitted: str = ""
    group: str = ""
    notes: list[str] = field(default_factory=list)
    mistakes: list[tuple[str, str]] = field(default_factory=list)  # the exercise, and what
    work_of: str = ""  # the student whose submission was graded for them


def blank_report(plan: Plan, exercise: Exercise) -> ExerciseReport:
    points, timed = exercise.points, bool(plan.conditions.timed_on(exercise))
    maxima: dict[PartName, float] = {"correct": points.correct, "efficient": points.efficient}
    parts = [Part(name, True, 0, rounded(most)) for name, most in maxima.items() if most]
    needs = "more cores than the class was marked on" if exercise.kind == "openmp" else None
    parts += [Part("fast", timed, 0, rounded(points.fast), needs)] if points.fast else []
    return ExerciseReport(exercise.id, exercise.title, exercise.stretch, None, parts)


def max_score(plan: Plan) -> float:
    counted = [each for each in plan.exercises if not each.stretch]
    return rounded(sum(blank_report(plan, each).max_score for each in counted))


def check_scores(plan: Plan, overrides: Sequence[Override]) -> None:
    maxima = {each.id: blank_report(plan, each).max_score for each in plan.exercises}
    maxima[""] = max_score(plan)
    for each in overrides:
        if each.exercise not in maxima:
            raise each.error(f"{each.exercise} is not being graded in this batch.")
        if each.score is not None and each.score > maxima[each.exercise]:
            raise each.error(f"{each.score:g} is more than the maximum, {maxima[each.exercise]}.")


def results_of(plan: Plan, student: Student) -> dict[str, Result]:
    found = {}
    for task in plan.tasks([student]):
        place = (task.student, task.exercise.id, task.key)
        if result := plan.store.result(*place, "done") or plan.store.result(*place, "held"):
            found[task.exercise.id] = result
    return found


def stand(
    plan: Plan, student: Student, results: dict[str, Result], overrides: Sequence[Override]
) -> Standing:
    theirs = [each for each in overrides if each.student == student.person.id]
    marks = {each.id: _mark(plan, student, each, results.get(each.id)) for each in plan.exercises}
    for each in theirs:
        if each.exercise and each.score is not None:
            marks[each.exercise] = _decided(each.score, marks[each.exercise].max_score)
    faults = [
        f"{name}: {_first_line(result.report)}"
        for name, result in results.items()
        if marks[name].status in OUR_FAULTS
    ]
    return Standing(
        person=student.person,
        total=_total([marks[each.id] for each in plan.exercises if not each.stretch]),
        marks=marks,
        late=student.late,
        submitted=student.submitted,
        notes=[*faults, *student.notes, *(decision(each) for each in theirs if each.exercise)],
        work_of=student.person.id,
    )


def with_lab_score(standing: Standing, overrides: Sequence[Override]) -> Standing:
    """It is one person's alone, so it comes after a group has shared its marks."""
    for each in overrides:
        if (each.student, each.exercise) == (standing.person.id, "") and each.score is not None:
            total = _decided(each.score, standing.total.max_score)
            return replace(standing, total=total, notes=[*standing.notes, decision(each)])
    return standing


def decision(override: Override) -> str:
    done = [f"the instructor chose {override.file}"] if override.file else []
    done += [f"the instructor gave {override.score:g}"] if override.score is not None else []
    what = " and ".join(done) or f"group {override.group}"
    return f"{what} for {override.exercise or 'the lab'}: {override.reason}"


def _mark(plan: Plan, student: Student, exercise: Exercise, result: Result | None) -> Mark:
    most = blank_report(plan, exercise).max_score
    if result:
        return Mark(result.report.status, result.report.score, most)
    if exercise.id in student.undecided:
        return Mark(student.undecided[exercise.id].status, None, most)
    return Mark("pending", None, most) if exercise.id in student.files else Mark("missing", 0, most)


def _decided(score: float, most: float) -> Mark:
    return Mark(
        "passed" if score == most else "partial" if score else "failed", rounded(score), most
    )


def _total(marks: Sequence[Mark]) -> Mark:
    most, statuses = rounded(sum(mark.max_score for mark in marks)), {m.status for m in marks}
    if held := [status for status in (*OUR_FAULTS, *FOR_A_DECISION) if status in statuses]:
        return Mark(held[0], None, most)
    if score := sum(mark.score or 0 for mark in marks):
        return _decided(rounded(score), most)
    handed_in = statuses - {"missing"} or {"missing"}
    return Mark(handed_in.pop() if len(handed_in) == 1 else "failed", 0, most)


def _first_line(report: ExerciseReport) -> str:
    reasons = [report.message, *(finding.message for finding in report.findings), report.status]
    return next(filter(None, reasons)).strip().partition("\n")[0]
