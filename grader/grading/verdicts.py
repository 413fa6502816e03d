"""The verdict that a file in solutions/ states for itself, and whether a report bears it out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path

from grader import settings
from grader.errors import InputError
from grader.report.marks import ExerciseReport

_VALUES = {
    "verdict": "passed|partial|failed|build-error|timeout|unsupported",
    "cause": r"(finding|rule|budget|question) [\w-]+"
    r"|outcome (failed|crashed|exited|timeout|flooded)|slip",
    "speed": "earns|loses",
}
_STATEMENT = re.compile(r"(?://|#)\s*(verdict|cause|speed):\s*(.*)")


@dataclass(frozen=True)
class Verdict:
    status: str
    causes: list[str] = field(default_factory=list)
    speed: str | None = None
    marked_lines: list[int] = field(default_factory=list)


def read_verdict(path: Path) -> Verdict:
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    lines = [line.strip() for line in text.split("\n")]
    header = takewhile(lambda line: not line or line.startswith(("//", "#")), lines)
    stated: dict[str, list[str]] = {key: [] for key in _VALUES}
    for number, line in enumerate(header, 1):
        if statement := _STATEMENT.fullmatch(line):
            key, value = statement[1], " ".join(statement[2].split())
            if not re.fullmatch(_VALUES[key], value):
                raise InputError(
                    f"{settings.shown(path)}:{number}: `{value}` is no {key}."
                    " See docs/lab-format.md."
                )
            stated[key].append(value)
    if len(stated["verdict"]) != 1:
        raise InputError(f"{settings.shown(path)}: its first comment needs one `verdict:` line.")
    if stated["verdict"][0] in ("partial", "failed", "timeout") and not stated["cause"]:
        raise InputError(f"{settings.shown(path)}: its verdict needs a `cause:` line.")
    marked = [number for number, line in enumerate(lines, 1) if line.endswith("// <- here")]
    return Verdict(stated["verdict"][0], stated["cause"], next(iter(stated["speed"]), None), marked)


def contradictions(verdict: Verdict, report: ExerciseReport) -> Iterator[str]:
    causes = causes_in(report)
    found = ", ".join(causes) or "none"
    if report.status_without_gpu != verdict.status:
        yield f"should be {verdict.status}, is {report.status_without_gpu} (causes: {found})"
        return
    for cause in verdict.causes:
        if cause not in causes:
            yield f"the cause should be {cause} (causes: {found})"
    named = sorted({place.line or 0 for place in report.places if place.file == report.file})
    if verdict.marked_lines and not set(named) & set(verdict.marked_lines):
        yield f"should point at one of the lines {verdict.marked_lines}, points at {named}"
    if report.gpu_failure and verdict.speed != "loses":
        yield "fails on the GPU"
    fast = report.part("fast")
    if verdict.speed and fast and fast.measured and fast.is_full != (verdict.speed == "earns"):
        ratio = f" at {report.timing.ratio:.2f} times the reference" if report.timing else ""
        yield f"states `speed: {verdict.speed}`, but has {fast.score} of {fast.max_score}{ratio}"


def causes_in(report: ExerciseReport) -> list[str]:
    causes = [f"finding {finding.kind}" for finding in report.findings if finding.is_error]
    causes += [f"outcome {case.outcome}" for case in report.cases if case.went_wrong]
    causes += [f"rule {rule.id}" for rule in report.rules if not rule.met]
    causes += [f"budget {budget.id}" for budget in report.budgets if not budget.met]
    causes += ["slip" for _ in report.slips]
    causes += [f"question {question.id}" for question in report.questions if not question.right]
    return list(dict.fromkeys(causes))
