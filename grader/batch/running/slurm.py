"""Grades a class in Slurm's array jobs.

The results folder alone says what is done, and the queue says whether anything is still running.
So a lost job needs no accounting to be noticed, and a later grader finds the jobs by their name.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from submitit import SlurmExecutor
from submitit.core.utils import FailedJobError
from submitit.helpers import clean_env

from grader import settings
from grader.batch.request import Cluster
from grader.batch.running import slurm_job
from grader.batch.running.order import Order, Trial
from grader.batch.running.plan import Plan
from grader.batch.running.results import Task
from grader.digests import digest
from grader.errors import GraderError, InputError
from grader.notices.messages import note
from grader.notices.progress_bar import progress_bar
from grader.prose import counted
from grader.saving import write_whole
from grader.stored import load_record

CORES, MINUTES = 4, 60
MEMORY_PER_CORE = "4G"  # the limit on one compiler or runner, so that none can starve another
TRIES = 3  # in a row that get nothing done

_SITE_VARIABLE = re.compile(r"SLURM_CONF|SLURM_CLUSTERS|SBATCH_(?!JOB_NAME)")
_STUDENTS_PER_JOB = 4  # fewer would not repay a job's start
_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.5, 30
_PATIENCE_SECONDS = 600  # with a controller that does not answer


class Slurm:
    def __init__(self, cluster: Cluster, order: Order) -> None:
        if missing := [tool for tool in ("sbatch", "squeue", "srun") if not shutil.which(tool)]:
            raise InputError(f"--slurm: there is no {missing[0]} here. Use a login node.")
        self._cluster, self._order = cluster, order
        self._folder = order.folder / "slurm"
        self._name = f"warplab-{digest(order.folder)[:8]}"
        self._directives = [_directive(option) for option in cluster.sbatch]
        self._clusters_file = self._folder / "clusters"

    def trial(self) -> Trial:
        if earlier := self._queued():
            note(f"picking up {counted(earlier, 'job')} of an earlier run")
            self._wait()
        shutil.rmtree(self._folder, ignore_errors=True)
        write_whole(self._clusters_file, _chosen_clusters(self._directives))
        answer = self._folder / "probe.json"
        job = partial(slurm_job.probe, self._order, answer)
        for _ in range(TRIES):
            note("trying one compute node first")
            unfit = self._unfit()
            try:
                self._submit([job])
            except InputError:
                if not unfit:
                    raise
                break  # no node is left
            self._wait()
            if answer.exists():
                trial = load_record(answer, Trial)
                found = trial.conditions
                note(f"it has CUDA {found.toolkit} and {found.gpu or 'no GPU in use'}")
                return trial
        raise GraderError(f"the trial job failed.\n{self._last_words()}")

    def grade(self, plan: Plan, tasks: list[Task]) -> None:
        """Whatever is left when it gives up stays `pending`, and never becomes a zero."""
        waiting, idle_rounds = list(tasks), 0
        with progress_bar("grading", len(tasks)) as advance:

            def look() -> None:
                left = plan.pending(waiting)
                for _ in range(len(waiting) - len(left)):
                    advance(None)
                waiting[:] = left

            while waiting and idle_rounds < TRIES:
                before = len(waiting)
                try:
                    self._submit(self._jobs_for(plan, waiting))
                except InputError as error:
                    note(str(error))
                    break
                self._wait(look)
                idle_rounds = idle_rounds + 1 if len(waiting) == before else 0
                if waiting:
                    note(f"the jobs ended with {counted(len(waiting), 'file')} not graded")
        if waiting:
            note(f"giving up on them for now.\n{self._last_words()}")

    def _jobs_for(self, plan: Plan, tasks: Sequence[Task]) -> list[Callable[[], None]]:
        senders = sorted({task.sender for task in tasks})
        count = min(self._cluster.array_size, -(-len(senders) // _STUDENTS_PER_JOB))
        order = replace(self._order, backend="auto", kept=plan.conditions)
        shares = [set(senders[at::count]) for at in range(count)]
        return [
            partial(slurm_job.grade, order, [task for task in tasks if task.sender in share])
            for share in shares
        ]

    def _submit(self, jobs: Sequence[Callable[[], None]]) -> None:
        given = " ".join(self._directives)
        excluded = [*re.findall(r"(?:--exclude[= ]|\B-x ?)(\S+)", given), *self._unfit()]
        # sbatch obeys the last directive of a kind, so the user's override ours, but not these.
        last = [f"--job-name={self._name}"] + [f"--exclude={','.join(excluded)}"] * bool(excluded)
        executor = SlurmExecutor(self._folder)
        executor.update_parameters(
            time=MINUTES,
            cpus_per_task=self._cluster.cores or CORES,
            mem_per_cpu=None if re.search(r"--mem\b", given) else MEMORY_PER_CORE,
            wckey=None,
            use_srun=False,
            stderr_to_stdout=True,
            setup=[
                *(f"#SBATCH {directive}" for directive in [*self._directives, *last]),
                *(f"{{ {line}\n}} || exit" for line in self._cluster.setup),
                *(f"export {name}={shlex.quote(value)}" for name, value in settings.passed_on()),
                f'export PATH="$PATH":{shlex.quote(str(Path(sys.executable).parent))}',
            ],
        )
        site = {name: value for name, value in os.environ.items() if _SITE_VARIABLE.match(name)}
        try:
            with clean_env():  # of the job that this grader may itself be running in
                os.environ.update(site)
                submitted = executor.submit_array(jobs)
        except FailedJobError as error:
            said = re.findall(r"^sbatch: .*", str(error), re.MULTILINE) or [str(error)]
            raise InputError("\n".join(["Slurm refused the job:", *said])) from None
        number = submitted[0].job_id.partition("_")[0]
        note(f"submitted job {number}" + f", an array of {len(jobs)}" * (len(jobs) > 1))

    def _wait(self, look: Callable[[], None] = lambda: None) -> None:
        started = time.monotonic()
        try:
            while self._queued():
                look()
                time.sleep(
                    min(max((time.monotonic() - started) / 20, _SHORTEST_PAUSE), _LONGEST_PAUSE)
                )
        except KeyboardInterrupt:
            cancel = shlex.join(["scancel", *self._on_clusters(), "--name", self._name])
            note(f"the jobs go on. Run this again to pick them up, or: {cancel}")
            raise
        look()

    def _queued(self) -> int:
        command = ["squeue", "--noheader", "--array", "--all", "--format=job=%i"]
        command += [f"--name={self._name}", f"--user={os.getuid()}", *self._on_clusters()]
        # The user's own defaults for squeue, such as one partition or state, would hide our jobs.
        variables = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("SQUEUE_", "SLURM_CLUSTERS"))
        }
        ask = partial(subprocess.run, command, env=variables, capture_output=True, text=True)
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while (done := ask()).returncode:
            if time.monotonic() > deadline or not self._folder.exists():
                raise GraderError(f"Slurm does not answer:\n{done.stderr.strip()}")
            note("Slurm does not answer; asking again shortly")
            time.sleep(_LONGEST_PAUSE)
        return done.stdout.count("job=")  # among headings, with several clusters

    def _on_clusters(self) -> list[str]:
        """Where the latest jobs went, even if an earlier run sent them."""
        sent_to = self._clusters_file.read_text() if self._clusters_file.exists() else None
        clusters = _chosen_clusters(self._directives) if sent_to is None else sent_to
        return ["-M", clusters] if clusters else []

    def _unfit(self) -> list[str]:
        return sorted(node.name for node in slurm_job.unfit_nodes(self._order.folder).glob("[!.]*"))

    def _last_words(self) -> str:
        logs = sorted(self._folder.glob("*.out"), key=lambda log: log.stat().st_mtime)
        if not logs:
            return f"It wrote no log. Can the compute nodes see {self._order.folder}?"
        lines = logs[-1].read_text(errors="replace").strip().split("\n")
        ending = [line for line in lines if not line.startswith("submitit INFO")][-15:]
        return "\n".join([f"{settings.shown(logs[-1])} ends:", *ending])


def _chosen_clusters(directives: Sequence[str]) -> str:
    """Empty for the local one. As in sbatch, a variable overrides a directive."""
    named = re.findall(r"(?:--clusters?[= ]|(?<!\S)-M ?)(\S+)", " ".join(directives))
    variables = [os.environ.get(name) for name in ("SLURM_CLUSTERS", "SBATCH_CLUSTERS")]
    return next(filter(None, [*variables, *reversed(named)]), "").strip("\"'")


def _directive(option: str) -> str:
    """`partition=gpu` may leave its dashes out."""
    words = " ".join(option.split())
    if re.search(r"(^|\s)(--array|--wrap|-a)\b|^(array|wrap)\b", words):
        raise InputError(f"--sbatch {option}: the grader makes the array. See --array-size.")
    return words if words.startswith("-") else f"--{words}"
