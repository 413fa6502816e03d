"""What runs on a compute node. It reads the batch from the results folder, and writes there."""

import os
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from grader import settings
from grader.batch import grading
from grader.batch.hardware import UnfitError, find_hardware
from grader.batch.plan import Plan
from grader.batch.store import Conditions, Store, write_record
from grader.course.catalogue import find_lab
from grader.errors import ExitStatus, GraderError, InputError
from grader.saving import write_whole
from grader.terminal.messages import note


def probe(
    folder: Path, backend: str, kept: Conditions | None, allow_no_isolation: bool, answer: Path
) -> None:
    """Says what this node marks on, and builds the judges, so that the array's jobs need not."""
    store = Store(folder)
    with _on_a_node(store):
        batch = store.batch()
        assert batch
        lab = find_lab(batch.lab)
        exercises = lab.select(batch.only)
        hardware = find_hardware(exercises, backend, kept, allow_no_isolation)
        grading.build_judges(Plan(lab, exercises, store, batch.seed, hardware.conditions), hardware)
        write_record(answer, hardware.conditions)


def grade(folder: Path, students: list[str], allow_no_isolation: bool) -> None:
    store = Store(folder)
    with _on_a_node(store):
        batch = store.batch()
        assert batch and batch.conditions
        lab = find_lab(batch.lab)
        plan = Plan(lab, lab.select(batch.only), store, batch.seed, batch.conditions)
        hardware = find_hardware(plan.exercises, "auto", batch.conditions, allow_no_isolation)
        if (here := hardware.conditions.toolkit) != batch.conditions.toolkit:
            raise UnfitError(f"the class has CUDA {batch.conditions.toolkit}, but here is {here}.")
        theirs = [each for each in store.students() if each.person.id in students]
        grading.grade(plan, hardware, plan.pending(theirs))


def unfit_nodes(store: Store) -> Path:
    """A file for each node that cannot mark this class, which says why."""
    return store.folder / "slurm/unfit"


@contextmanager
def _on_a_node(store: Store) -> Iterator[None]:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # submitit would ignore it
    # A cluster that does not bind a job to its cores would let it see them all.
    settings.choose_jobs(int(os.environ.get("SLURM_CPUS_PER_TASK") or settings.jobs()))
    try:
        yield
    except (InputError, GraderError) as error:
        if isinstance(error, UnfitError):
            node = os.environ.get("SLURMD_NODENAME") or socket.gethostname()
            write_whole(unfit_nodes(store) / node, str(error))
        note(str(error))
        sys.exit(ExitStatus.OUR_FAULT)
    except KeyboardInterrupt:
        note("the job was cancelled, or ran out of time")
        sys.exit(ExitStatus.OUR_FAULT)
