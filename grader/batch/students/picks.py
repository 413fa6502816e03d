"""Finds the file that the instructor chose for an exercise."""

from dataclasses import replace
from pathlib import PurePosixPath

from grader.batch.ledger.ledger import Ledger
from grader.batch.overrides import Decision
from grader.batch.students.portfolios import Portfolio
from grader.batch.students.versions import Version
from grader.course.lab import Exercise, Lab
from grader.prose import some
from grader.submission.headers import gather_files


def pick_files(lab: Lab, ledger: Ledger, portfolio: Portfolio) -> None:
    for exercise in lab.exercises:
        for pick in portfolio.decided("file", exercise.id):
            if not portfolio.is_outdated(pick):
                portfolio.picks[exercise.id] = _picked(ledger, portfolio, exercise, pick)


def _picked(ledger: Ledger, portfolio: Portfolio, exercise: Exercise, pick: Decision) -> Version:
    """A pick is a version's id, or the end of a path in the submission."""
    work = portfolio.work[exercise.id]
    known = {each.id: each for each in [*work.history.values(), *work.contenders]}
    if version := known.get(pick.value.lower()):
        return version
    wanted = PurePosixPath(pick.value.replace("\\", "/")).parts
    opened = [(upload, ledger.unpacked(upload).sources) for upload in portfolio.uploads]
    everything = [sources for _, sources in reversed(opened)]
    fitting = [
        (upload, sources, each)
        for upload, sources in opened
        for each in sources
        if each.path.parts[-len(wanted) :] == wanted
    ]
    exact = [one for one in fitting if one[2].path.parts == wanted]
    found: dict[str, Version] = {}
    for upload, sources, source in exact or fitting:
        version = Version.of(
            exercise, gather_files(source, exercise.file, [sources, *everything]), upload
        )
        found.setdefault(version.id, known.get(version.id, version))
    choices = [each for each in work.contenders if each.id in found] or [*found.values()]
    if len(choices) != 1:
        names = [f"{each} ({each.id})" for each in choices or known.values()]
        paths = {str(each.path): 0 for sources in everything for each in sources}
        origins = {each.origin for each in known.values()}
        names += [] if choices else [path for path in paths if path not in origins]
        raise pick.error(
            f"`{pick.value}` does not name one file of {portfolio.student.id}'s,"
            f" among {some(names, 10) or 'no source files'}."
        )
    return replace(choices[0], remark="")
