"""The first hint: what to look at, given how this attempt failed."""

import re

from grader.prose import sentence
from grader.report import wording
from grader.report.findings import Finding, Place
from grader.report.judged import Case, Mismatch
from grader.report.marks import ExerciseReport, LimitReport
from grader.report.plain_errors import plain_sentence
from grader.study.progress import Diagnosis

_UNFINISHED = {
    "timeout": "Look at each loop's condition: does every thread get nearer to it on every round?",
    "crashed": "The CPU's side of your code crashed. Check each pointer that it follows: the CPU"
    " cannot read through a device pointer.",
    "exited": "Your code ended the program. Does a failed CUDA call lead to `exit`?",
    "flooded": "Your code prints too much. Print from one thread only, or not at all.",
}

# The report says what happened. A hint adds the question that leads to the cause.
_QUESTIONS = {
    "out-of-bounds": "Work out that thread's index by hand. Is the index wrong, or is it a spare"
    " thread that a guard should have stopped?",
    "race": "Should these two threads touch the same element at all? If so, which must go first,"
    " and what makes the other wait?",
    "uninitialized-read": "Which line was meant to fill that element? Check how far it really"
    " reaches. The sizes of copies are in bytes.",
    "barrier-divergence": "Which `if`, loop bound or `return` keeps some of the block's threads"
    " from this barrier?",
    "host-pointer-on-device": "Go through the launch's pointers. Where was each one allocated?",
    "device-pointer-on-host": "Which processor runs this line, and whose memory does it touch?",
    "wrong-device": "Which device was current when each array, stream and event was made, and which"
    " is current here?",
    "missing-sync": "List what is still in the device's queue when the host reaches this line.",
    "invalid-launch": "Print the grid and the block for this case. Which limit do they break?",
    "leak": "Follow every way out of the function. Does each one pass a free?",
    "endless-loop": _UNFINISHED["timeout"],
}


def diagnose(report: ExerciseReport) -> Diagnosis | None:
    """None if there is nothing to say that the exercise's own hints do not."""
    if report.is_our_fault:
        return Diagnosis("ours", wording.OUR_FAULT)
    if report.questions:
        return _of_predictions(report)
    if report.ending == "build-error":
        return _of_compiler(report.compiler_output)
    if causes := [each for each in report.findings if each.kind == "repeated-work"]:
        return Diagnosis(causes[0].kind, _about_finding(causes[0], causes[0].advice))
    if case := report.failing_case:
        return _of_case(report, case)
    missed = [limit for limit in report.rules + report.budgets if not limit.met]
    if missed:
        return _of_limit(missed[0])
    slip = next((finding for finding in report.findings if finding.is_slip), None)
    return Diagnosis(slip.kind, _about_finding(slip, slip.advice)) if slip else None


def _of_predictions(report: ExerciseReport) -> Diagnosis | None:
    if report.compiler_output:
        first = report.compiler_output.splitlines()[0]
        return Diagnosis("unreadable", f"An answer cannot be read. {first}")
    for question in report.questions:
        if miss := question.last_miss:
            text = f"For `{miss.name}` you predicted {miss.answer}. {miss.explanation}"
            return Diagnosis(f"question {miss.name}", text)
    return None


def _of_compiler(log: str) -> Diagnosis:
    first = next((line for line in log.splitlines() if "error" in line), log[:200])
    advice = plain_sentence(log) or "Mend this one first: later errors are often its echoes."
    return Diagnosis(f"build: {advice}", f"It does not build yet. {advice}\n\n{first[:300]}")


def _of_case(report: ExerciseReport, case: Case) -> Diagnosis | None:
    if error := next((finding for finding in case.findings if finding.is_error), None):
        is_fence = "__threadfence" in (error.advice or "")  # no question leads there
        question = error.advice if is_fence else _QUESTIONS.get(error.kind, error.advice)
        return Diagnosis(error.kind, _about_finding(error, question) + _contrast(report, case))
    if case.schedule:
        question = "Which two steps of one thread must no other thread come between?"
        return Diagnosis("schedule", f"{wording.schedule_text(case)} {question}")
    if case.outcome in _UNFINISHED:
        return Diagnosis(case.outcome, _UNFINISHED[case.outcome] + _contrast(report, case))
    if report.untouched or case.failure is None:
        return None
    topic, question = _about_values(case.failure.message, case.failure.mismatches)
    return Diagnosis(topic, question + _contrast(report, case))


def _about_finding(finding: Finding, question: str | None) -> str:
    where = _start_at(Place(finding.file, finding.line))
    return f"{where}{sentence(finding.message)} {question or ''}".strip()


def _about_values(message: str, mismatches: list[Mismatch]) -> tuple[str, str]:
    """A topic, and a question that leads to the mistake."""
    fact = sentence(message)
    if not mismatches:
        return "wrong", fact
    first = mismatches[0]
    writer = wording.writer_of([first])
    if writer and not (first.thread and first.block):  # a call on the host
        return "call", f"{_start_at(writer)}{fact}"
    if writer:
        values = f"{first.where} should be {first.expected}, and is {first.actual}. "
        return "wrong", (
            f"{_start_at(writer)}{fact} {values if first.expected else ''}"
            f"Follow thread {wording.position(first.thread or [])} of block"
            f" {wording.position(first.block or [])} by hand: which index does it work out, and"
            " what does it store there?"
        )
    if first.actual != "never written":
        return "wrong", f"{fact} Work out {first.where} by hand. What should have put it there?"
    if re.match(r"(\d+) of \1 ", message):
        return "unwritten", (
            f"{fact} Nothing wrote even {first.where}. Is the kernel launched, and does any thread"
            " get as far as the store?"
        )
    return "missed", (
        f"{fact} Nothing wrote {first.where}. Which thread should have? Check that the launch"
        " starts that thread, and that no guard or loop bound turns it away."
    )


def _contrast(report: ExerciseReport, case: Case) -> str:
    """A case that passes narrows the search, unless it is a hidden oddity such as no input."""
    public = [other for other in report.cases if not other.hidden]
    passing = [other for other in public if other.outcome == "passed" and not other.fails]
    if not passing:
        return ""
    nearest = max(passing, key=lambda other: other.measures.get("size", 0))
    return (
        f"\n\nYour code passes {wording.case_title(nearest)} but not {wording.case_title(case)}."
        " What is different about that one?"
    )


def _of_limit(limit: LimitReport) -> Diagnosis:
    measured = sentence(wording.limit_text(limit))
    text = f"The values are right. {_start_at(limit.place)}{measured} {limit.advice}"
    return Diagnosis(f"limit {limit.id}", text)


def _start_at(place: Place | None) -> str:
    if not (place and place.file and place.line):
        return ""
    return f"Start at line {place.line} of {place.file.rpartition('/')[2]}. "
