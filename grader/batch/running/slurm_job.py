"""What runs on a compute node. It writes its results to the results folder."""

import os
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from grader import settings
from grader.batch.running import grading
from grader.batch.running.hardware import UnfitError
from grader.batch.running.order import Order
from grader.batch.running.results import Task
from grader.errors import ExitStatus, GraderError, InputError
from grader.notices.messages import note
from grader.saving import write_whole
from grader.stored import write_record


def probe(order: Order, answer: Path) -> None:
    """Say what this node marks on, and build the judges, so that the array's jobs need not."""
    with _on_a_node(order.folder):
        write_record(answer, order.try_on(*order.set_up()))


def grade(order: Order, tasks: list[Task]) -> None:
    assert order.kept
    with _on_a_node(order.folder):
        plan, hardware = order.set_up()
        if (here := plan.conditions.toolkit) != order.kept.toolkit:
            raise UnfitError(f"the class has CUDA {order.kept.toolkit}, but here is {here}.")
        # A job may start after the tests have changed, and its results must then say so.
        exercises = {each.id: each for each in plan.exercises}
        current = [
            plan.task(each.sender, exercises[each.exercise.id], each.folder) for each in tasks
        ]
        grading.build_judges(plan, hardware)
        grading.grade(plan, hardware, plan.pending(current))


def unfit_nodes(folder: Path) -> Path:
    """Return the folder that has a file for each node that cannot mark this class, saying why."""
    return folder / "slurm/unfit"


@contextmanager
def _on_a_node(folder: Path) -> Iterator[None]:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # submitit would ignore it
    # A cluster that does not bind a job to its cores would let it see them all.
    settings.choose_jobs(int(os.environ.get("SLURM_CPUS_PER_TASK") or settings.jobs()))
    try:
        yield
    except (InputError, GraderError) as error:
        if isinstance(error, UnfitError):
            node = os.environ.get("SLURMD_NODENAME") or socket.gethostname()
            write_whole(unfit_nodes(folder) / node, str(error))
        note(str(error))
        sys.exit(ExitStatus.OUR_FAULT)
    except KeyboardInterrupt:
        note("the job was cancelled, or ran out of time")
        sys.exit(ExitStatus.OUR_FAULT)
