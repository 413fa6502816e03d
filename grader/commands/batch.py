"""`grader batch`: grades a class."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from grader import settings
from grader.batch import grading
from grader.batch.downloads import Download, open_download
from grader.batch.downloads.handin import Handin, Person
from grader.batch.gradebooks import Gradebook, fill, read_gradebook
from grader.batch.groups import check_partners, owners_of_shared_work
from grader.batch.hardware import find_hardware
from grader.batch.intake import take_in
from grader.batch.outputs import write_outputs
from grader.batch.overrides import Override, find_person, read_overrides
from grader.batch.plan import Plan, Task
from grader.batch.request import BatchRequest, updated_batch
from grader.batch.shared_numbers import shared_numbers
from grader.batch.standing import OUR_FAULTS, check_scores
from grader.batch.store import Batch, Conditions, Store, Student
from grader.course.catalogue import find_lab
from grader.course.lab import Lab
from grader.errors import ExitStatus, InputError, suggestion
from grader.locks import locked
from grader.report.wording import counted
from grader.saving import save
from grader.terminal.batch import show_class, show_gradebook
from grader.terminal.messages import note
from grader.terminal.page import Page

_OUTPUTS = {"grades.csv", "gradebook.csv", "feedback", "feedback.zip", "records", "students"}


def grade_class(request: BatchRequest) -> ExitStatus:
    store = Store(request.out.resolve())
    _check_request(request, store)
    if (earlier := store.batch()) and earlier.course and not settings.course_folder():
        settings.choose_course(Path(earlier.course))
    lab = find_lab(request.lab)
    if lab.is_public_copy:
        raise InputError("this is a student's copy, with no hidden tests. Use the original course.")
    with open_download(lab, request.download, store.folder) as download:
        batch = updated_batch(earlier, request, lab, download.platform)
        gradebook = _gradebook(lab, batch, request)
        everyone: list[Student | Handin] = [*store.students(), *download.handins]
        people, owners = _people(everyone), owners_of_shared_work(everyone)
        overrides = read_overrides(Path(batch.overrides), lab, people) if batch.overrides else []
        check_partners(overrides, owners)
        asked_for = [_find_student(typed, people) for typed in request.students]
        named = {owners.get(who, who) for who in asked_for}
        store.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with locked(store.folder / ".lock", f"another batch in {settings.shown(store.folder)}"):
            batch = updated_batch(store.batch(), request, lab, download.platform)
            if not (named and earlier):  # which may yet be refused
                store.save_batch(batch)
            _take_in(lab, store, download, overrides, named)
            plan = _grade(request, lab, store, batch, overrides, named)
            return _report(request, plan, batch, overrides, gradebook)


def _check_request(request: BatchRequest, store: Store) -> None:
    folder, shown = store.folder, settings.shown(request.out)
    if folder.exists() and not folder.is_dir():
        raise InputError(f"--out: {shown} is not a folder.")
    if folder == request.download.resolve():
        raise InputError("--out cannot be the folder of submissions itself.")
    ours = [name for name in sorted(_OUTPUTS) if (folder / name).exists()]
    if ours and not (folder / "batch.json").exists():
        raise InputError(f"--out: {shown} is no batch's, and its {ours[0]} would be overwritten.")
    if request.gradebook and request.gradebook.resolve() == folder / "gradebook.csv":
        raise InputError(f"--gradebook: give your own export. {request.gradebook} is the result.")
    extras = {"similarity": ("copydetect", request.similarity)}
    for option, (package, wanted) in (extras | {"slurm": ("submitit", request.cluster)}).items():
        if wanted and not find_spec(package):
            raise InputError(f"--{option} needs: {sys.executable} -m pip install {package}")


def _gradebook(lab: Lab, batch: Batch, request: BatchRequest) -> Gradebook | None:
    if batch.gradebook is None:
        return None
    if not request.gradebook and not Path(batch.gradebook).exists():
        note(f"{batch.gradebook} is gone, so gradebook.csv is not brought up to date")
        return None
    return read_gradebook(Path(batch.gradebook), lab, batch.column, batch.points)


def _people(everyone: Sequence[Student | Handin]) -> list[Person]:
    people = (person for each in everyone for person in (each.person, *each.partners))
    return list({person.id: person for person in people}.values())


def _find_student(typed: str, people: Sequence[Person]) -> str:
    if person := find_person(typed, people):
        return person.id
    advice = suggestion(typed, [name for each in people for name in (each.id, each.name)])
    raise InputError(f"--student: there is no submission of {typed}.{advice}")


def _take_in(
    lab: Lab, store: Store, download: Download, overrides: Sequence[Override], named: set[str]
) -> None:
    note(f"reading {counted(len(download.handins), 'submission')} ({download.platform})")
    if download.strays:
        note(f"passing over what is no student's: {', '.join(download.strays[:10])}")
    for handin in download.handins:
        who = handin.person.id
        if who in named or not named:
            picks = {each.exercise: each for each in overrides if each.file and each.student == who}
            take_in(lab, store, handin, picks)


def _grade(
    request: BatchRequest,
    lab: Lab,
    store: Store,
    batch: Batch,
    overrides: Sequence[Override],
    named: set[str],
) -> Plan:
    students = [each for each in store.students() if each.person.id in named or not named]
    kept = None if request.backend else batch.conditions
    plan_for = partial(Plan, lab, lab.select(batch.only), store, batch.seed)
    if kept and not named and not (plan := plan_for(kept)).pending(students):
        check_scores(plan, overrides)
        note("nothing has changed, so there is nothing to grade")
        return plan

    conditions, grade = _workers(request, lab, store, batch, kept)
    plan = plan_for(conditions)
    check_scores(plan, overrides)
    if named:
        _insist_that_the_rest_stand(plan, named)
    if batch.conditions and _differ(plan_for(batch.conditions), plan):
        note("this machine's CUDA or GPU is not the earlier one's, so all is graded on this one")
    store.save_batch(replace(batch, conditions=conditions))
    for task in plan.tasks(students) if named else []:
        store.set_aside(task.student, task.exercise.id, task.key)
    pending, files = plan.pending(students), sum(1 for _ in plan.tasks(students))
    note(f"{counted(len(pending), 'file')} to grade, {files - len(pending):,} unchanged")
    if pending:
        grade(plan, pending)
    return plan


def _workers(
    request: BatchRequest, lab: Lab, store: Store, batch: Batch, kept: Conditions | None
) -> tuple[Conditions, Callable[[Plan, list[Task]], None]]:
    """What the machines at hand mark on, and the way to set them to work."""
    if request.cluster:
        from grader.batch.slurm import Slurm

        slurm = Slurm(request.cluster, store, request.allow_no_isolation)
        return slurm.probe(request.backend or "auto", kept), slurm.grade
    hardware = find_hardware(
        lab.select(batch.only), request.backend or "auto", kept, request.allow_no_isolation
    )
    return hardware.conditions, lambda plan, tasks: grading.grade(plan, hardware, tasks)


def _insist_that_the_rest_stand(plan: Plan, named: set[str]) -> None:
    others = [each for each in plan.store.students() if each.person.id not in named]
    if any(not plan.has(task, "held") for task in plan.pending(others)):
        raise InputError(
            "--student: the rest of the class is not graded with these tests, this grader and this"
            " machine. Leave it out, so that all are marked alike."
        )


def _differ(one: Plan, other: Plan) -> bool:
    return any(one.machine_of(each) != other.machine_of(each) for each in one.exercises)


def _report(
    request: BatchRequest,
    plan: Plan,
    batch: Batch,
    overrides: Sequence[Override],
    gradebook: Gradebook | None,
) -> ExitStatus:
    students, folder, page = plan.store.students(), plan.store.folder, Page(sys.stdout)
    standings = write_outputs(plan, students, overrides, request.similarity)
    show_class(page, plan, standings)
    for sentence in shared_numbers(plan, students):
        page.gap()
        page.prose(sentence, ("Check: ", "cyan"))
    if gradebook:
        filled = fill(gradebook, batch.platform, standings)
        save(folder / "gradebook.csv", filled.text.encode())
        show_gradebook(page, folder / "gradebook.csv", gradebook, filled)
    if request.similarity:
        from grader.batch.similarity import write_similarity

        pairs = counted(write_similarity(plan, students, overrides), "alike pair")
        page.gap()
        page.line((f"{pairs}: ", "cyan"), settings.shown(folder / "similarity.html"))
    held = {each.total.status for each in standings if each.total.score is None}
    if held & set(OUR_FAULTS):
        return ExitStatus.OUR_FAULT
    return ExitStatus.FELL_SHORT if held else ExitStatus.SUCCESS
