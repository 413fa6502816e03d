"""Holds a machine to the conditions that a class is marked on."""

from dataclasses import dataclass, replace

from grader.batch.conditions import Conditions
from grader.course.lab import Exercise
from grader.errors import InputError
from grader.grading.attempt import Machine
from grader.grading.cores import Cores, processor_model
from grader.grading.engine import find_machine
from grader.grading.gpu import find_gpu
from grader.grading.trust import HOW_TO_ISOLATE
from grader.isolation.sandbox import find_sandbox
from grader.notices.messages import note
from grader.toolchain.driver import NoGpuError, count_cards


@dataclass(frozen=True)
class Hardware:
    machines: list[Machine]  # one for each GPU of the same model; just one if there is none
    conditions: Conditions

    def machine_for(self, exercise: Exercise, card: int = 0) -> Machine:
        machine = self.machines[card]
        if self.conditions.timed_on(exercise):
            return machine
        return replace(machine, gpu=None, why_no_gpu=self.conditions.why_no_gpu, cores=Cores())


class UnfitError(InputError):
    """This machine cannot mark students as their class was marked."""


def find_hardware(
    exercises: list[Exercise], backend: str, kept: Conditions | None, allow_no_isolation: bool
) -> Hardware:
    """With `kept`, the machine must be able to time what the earlier one timed."""
    _insist_on_isolation(allow_no_isolation)
    timed = [each for each in exercises if (kept.timed_on(each) if kept else each.points.fast)]
    machine = find_machine(backend if timed else "sim")
    conditions = Conditions(
        machine.toolkit.version_text,
        why_no_gpu=machine.why_no_gpu,
        cores_lacking=machine.cores.lacking,
    )
    if machine.gpu and any(each.hardware == "gpu" for each in timed):
        conditions = replace(conditions, gpu=machine.gpu.name)
    if machine.cores.count and any(each.hardware == "cpu" for each in timed):
        threads = min(machine.cores.count, kept.threads if kept else machine.cores.count)
        machine = replace(machine, cores=replace(machine.cores, count=threads))
        conditions = replace(conditions, processor=processor_model(), threads=threads)
    if kept:
        _insist_on_same(kept, conditions, timed)
        conditions = replace(kept, toolkit=conditions.toolkit)
    return Hardware([machine, *(_other_cards(machine) if conditions.gpu else [])], conditions)


def _insist_on_isolation(allow_none: bool) -> None:
    if not allow_none and not (sandbox := find_sandbox()).isolates:
        raise UnfitError(
            f"students' code cannot be isolated here: {sandbox.why_unavailable}."
            f"\n{HOW_TO_ISOLATE}"
            " In a machine that you will throw away, --no-isolation goes on without."
        )


def _insist_on_same(kept: Conditions, here: Conditions, timed: list[Exercise]) -> None:
    for exercise in timed:
        if (wanted := kept.timed_on(exercise)) != (found := here.timed_on(exercise)):
            raise UnfitError(
                f"this class is timed on the {wanted}, but here there is"
                f" {f'the {found}' if found else 'none to use'}. Grade on such a machine,"
                " or give --backend auto to mark the whole class on this one."
            )


def _other_cards(first: Machine) -> list[Machine]:
    assert first.gpu
    machines = []
    for ordinal in range(1, count_cards()):
        try:
            gpu = find_gpu(first.toolkit, first.sandbox, ordinal)
        except NoGpuError as error:
            note(f"leaving GPU {ordinal} out: {error}")
            continue
        if gpu.name == first.gpu.name:
            machines.append(replace(first, gpu=gpu))
        else:
            note(f"leaving the {gpu.name} out, since a class is timed on one model")
    return machines
