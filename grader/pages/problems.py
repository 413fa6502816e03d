"""Each thing that is wrong, with its lines, its reason and the picture that shows it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace

from grader.pages.pictures.choice import LinePicture, array_pictures, pictures_of_limit
from grader.pages.pictures.picture import Picture
from grader.pages.pictures.race import timeline
from grader.pages.source import Note
from grader.report import wording
from grader.report.findings import Finding, Place
from grader.report.judged import Case, Mismatch, Table
from grader.report.marks import ExerciseReport, LimitReport
from grader.report.moments import Moment, of_finding, of_mismatch
from grader.report.plain_errors import plain_sentence

MAX_FINDINGS = 10
MAX_LOG_CHARACTERS = 6000

_COMPILER_PLACE = re.compile(
    r"^(\S.*?):(\d+):(?:\d+:)? (?:fatal )?(error|warning)[^:]*: (.*)", re.M
)


@dataclass(frozen=True)
class Problem:
    severity: str  # error, warning or ours
    tag: str
    title: str
    context: str = ""  # the case that showed it
    notes: list[Note] = field(default_factory=list)
    explanation: str = ""
    advice: str | None = None
    log: str = ""
    mismatches: list[Mismatch] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    moment: Moment | None = None  # at which the debugger opens

    @property
    def moment_json(self) -> dict[str, object] | None:
        return asdict(self.moment) if self.moment else None

    @property
    def notes_in_source(self) -> list[Note]:
        """Far from this heading, a note must say what it is about."""
        return [
            Note(note.place, note.severity, f"{self.tag}: {note.text or self.title}")
            for note in self.notes
        ]


def of_compiler(log: str, failed: bool) -> Problem:
    notes = [
        Note(Place(file, int(line)), severity, message)
        for file, line, severity, message in _COMPILER_PLACE.findall(log)[:MAX_FINDINGS]
    ]
    return Problem(
        severity="error" if failed else "warning",
        tag="build",
        title="It does not build" if failed else "The compiler warns",
        notes=notes,
        advice=plain_sentence(log),
        log=log[:MAX_LOG_CHARACTERS],
    )


def of_findings(
    findings: Sequence[Finding], sources: Mapping[str, str], context: str = ""
) -> Iterator[Problem]:
    for finding in findings[:MAX_FINDINGS]:
        first, *related = finding.places
        repeats = f" It happened {finding.count:,} times." if finding.count > 1 else ""
        yield Problem(
            severity="ours" if finding.is_ours else finding.severity,
            tag=finding.kind,
            title=finding.message,
            context=context,
            notes=[
                Note(first, finding.severity, first.label or ""),
                *(Note(place, "related", place.label or "") for place in related),
            ],
            explanation=(finding.explanation or "") + repeats,
            advice=finding.advice,
            pictures=[timeline(finding, finding.race, sources)] if finding.race else [],
            moment=None if finding.is_ours else of_finding(finding),
        )


def of_exercise(report: ExerciseReport, drawn: Sequence[LinePicture]) -> Iterator[Problem]:
    if report.ending == "missing":
        yield Problem("error", "missing", "There is no file for this exercise")
    if report.questions and report.compiler_output:
        yield Problem("warning", "answers", "A line cannot be read", log=report.compiler_output)
    elif report.ending == "build-error":
        yield of_compiler(report.compiler_output, failed=True)
    if report.message:
        severity = "ours" if report.is_our_fault else "error"
        yield Problem(severity, report.status, wording.remark(report), log=report.message)
    if case := report.failing_case:
        yield from of_case(report.sources, case, wording.case_title(case))
    else:
        recorded = case.findings if (case := report.case_to_debug) else []
        for finding, problem in zip(
            report.findings, of_findings(report.findings, report.sources), strict=False
        ):
            yield problem if finding in recorded else replace(problem, moment=None)
    yield from (_of_limit(rule, "error", "rule", drawn) for rule in report.rules if not rule.met)
    for budget in report.budgets:
        if not budget.met:
            yield _of_limit(budget, "warning", "budget", drawn)
    if case := report.gpu_failure:
        on_gpu = of_case(report.sources, case, f"on the GPU, {wording.case_title(case)}")
        yield from (replace(problem, moment=None) for problem in on_gpu)
    if report.compiler_output and report.ending != "build-error" and not report.questions:
        yield of_compiler(report.compiler_output, failed=False)


def of_case(sources: Mapping[str, str], case: Case, context: str) -> Iterator[Problem]:
    yield from of_findings(case.findings, sources, context)
    if not case.went_wrong:
        return
    mismatches = case.failure.mismatches if case.failure else []
    shown = [bad for bad in mismatches if bad.expected is not None]
    if not mismatches and any(finding.is_error for finding in case.findings):
        return  # the finding has said it all
    writer = wording.writer_of(mismatches)
    faulty = [array for array in case.maps if array.states.strip("r")]
    explanation = ""
    if mismatches and not shown:
        explanation = f"The first is {mismatches[0].where}. A hidden case's values are not shown."
    yield Problem(
        severity="error",
        tag="wrong result" if case.outcome == "failed" else case.outcome,
        title=case.failure.message if case.failure else wording.OUTCOMES[case.outcome],
        context=context,
        notes=[Note(writer, "error", writer.label or "")] if writer else [],
        explanation=explanation,
        mismatches=shown[: 1 if case.tables else None],
        tables=case.tables,
        moment=of_mismatch(shown[0], case.launches) if shown else None,
        pictures=array_pictures(faulty, wording.case_title(case))[:2],
    )


def _of_limit(
    limit: LimitReport, severity: str, sort: str, drawn: Sequence[LinePicture]
) -> Problem:
    place = limit.place
    return Problem(
        severity=severity,
        tag=f"{sort} {limit.id}",
        title=wording.limit_text(limit),
        context=f"case {limit.case}",
        notes=[Note(place, severity, place.label or "")] if place else [],
        explanation=limit.why,
        advice=limit.advice,
        pictures=pictures_of_limit(limit, drawn),
    )
