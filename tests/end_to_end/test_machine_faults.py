"""What the grading machine does wrong is tried again and then held. It is never a zero."""

import json
import os
import signal
import subprocess
import threading
from contextlib import suppress
from pathlib import Path

import pytest
from support import GRADER, ROOT, Outcome, environment, grader, lab3_answer, run_lab3, write
from tiled_transpose import GUARD, changed

from grader.isolation.process import Finished
from grader.toolchain.diagnostics import machine_fault

TRANSPOSE = ["run", "lab3", "--only", "transpose", "--backend", "sim"]


def under_limit(ulimit, *words, report):
    command = ["bash", "-c", f'ulimit {ulimit} && exec "$@"', "-", *GRADER, *map(str, words)]
    command += ["--json", str(report)] if report else []
    done = subprocess.run(command, cwd=ROOT, env=environment(), capture_output=True, text=True)
    written = json.loads(report.read_text()) if report and report.exists() else None
    return Outcome(done.returncode, done.stdout, done.stderr, written)


@pytest.mark.slow
@pytest.mark.parametrize("ulimit", ["-S -s 65536", "-S -s 256", "-S -v 1500000", "-H -n 512"])
def test_the_shells_limits_change_no_mark(tmp_path, ulimit):
    ulimit = ulimit.replace("-H ", "")  # a hard limit needs the soft one lowered too
    words = ["run", "lab6", "--reference", "--backend", "sim"]
    outcome = under_limit(ulimit, *words, report=tmp_path / "report.json")
    assert outcome.status == 0, outcome.stdout + outcome.stderr


@pytest.mark.slow
def test_a_low_hard_limit_grades_what_fits_and_holds_the_rest(tmp_path):
    low, report = "-v 3000000", tmp_path / "report.json"
    assert under_limit(low, *TRANSPOSE, "--reference", report=report).status == 0
    roomy = changed(GUARD, GUARD + "delete[] (char* volatile) new char[3200u << 20];")
    source = write(tmp_path / "transpose.cu", roomy)
    assert run_lab3(source).status == 0
    held = under_limit(low, *TRANSPOSE, source, report=report)
    assert (held.status, held.exercise["score"]) == (3, None)
    assert "ulimit -H -v" in held.stdout
    assert "ulimit -H -v" in " ".join(under_limit(low, "doctor", report=None).stdout.split())


def descendants(process):
    with suppress(OSError):
        for children in Path(f"/proc/{process}/task").glob("*/children"):
            for child in map(int, children.read_text().split()):
                yield child
                yield from descendants(child)


def is_at_work(process, name):
    """On the student's file, and not on a trial of the tools."""
    facts = Path(f"/proc/{process}")
    if (facts / "comm").read_text().strip() != name:
        return False
    if name == "runner":
        return "nanosleep" in (facts / "wchan").read_text()
    return b"transpose" in (facts / "cmdline").read_bytes()


def kill_by_name(parent, name, times, stop):
    """As the kernel does when memory runs out, but only below a process that this test started."""
    killed = set()
    while len(killed) < times and not stop.wait(0.002):
        for process in descendants(parent):
            with suppress(OSError):
                if len(killed) < times and is_at_work(process, name):
                    os.kill(process, signal.SIGKILL)
                    killed.add(process)


@pytest.mark.slow
@pytest.mark.parametrize(("times", "status"), [(1, "passed"), (99, "grader-error")])
@pytest.mark.parametrize("victim", ["nvcc", "cicc", "cc1plus", "runner"])
def test_a_process_killed_from_outside(lab3_is_built, tmp_path, victim, times, status):
    slow = changed(GUARD, GUARD + "static int once = usleep(300000);")
    source = write(tmp_path / "transpose.cu", f"// {os.urandom(8).hex()}\n{slow}")
    words = [*TRANSPOSE, source, "--json", tmp_path / "report.json"]
    stop = threading.Event()
    with subprocess.Popen([*GRADER, *words], env=environment(), stderr=subprocess.PIPE) as run:
        killer = threading.Thread(target=kill_by_name, args=(run.pid, victim, times, stop))
        killer.start()
        _, said = run.communicate()
        stop.set()
        killer.join()
    (exercise,) = json.loads((tmp_path / "report.json").read_text())["exercises"]
    assert b"once more" in said
    assert exercise["status"] == status, exercise
    assert (exercise["score"] is None) == (status == "grader-error")


@pytest.mark.parametrize(
    ("log", "is_fault"),
    [
        ("nvcc error   : 'cicc' died due to signal 9 (Kill signal)", True),
        ("g++: fatal error: Killed signal terminated program cc1plus", True),
        ("collect2: fatal error: ld terminated with signal 9 [Killed]", True),
        (
            "gcc: fatal error: cannot execute 'cc1plus': vfork: Resource temporarily unavailable",
            True,
        ),
        ("a.cu:1:1: fatal error: error writing to a.s: Disk quota exceeded", True),
        ("nvcc error   : 'cicc' died due to signal 24 (CPU time limit exceeded)", False),
        ('a.cu(3): error: expected a ";"\n  x // ld terminated with signal 9', False),
    ],
)
def test_the_machines_faults_are_told_from_the_codes(log, is_fault):
    assert bool(machine_fault(Finished(1, log))) == is_fault


@pytest.mark.slow
def test_a_damaged_cache_is_rebuilt(tmp_path):
    def run():
        return grader(*TRANSPOSE, "--reference", WARPLAB_CACHE=str(tmp_path / "cache"))

    assert run().status == 0
    for name, damage in (("unit.o", Path.unlink), ("program", lambda file: file.write_text(""))):
        for file in [*tmp_path.rglob(name), *tmp_path.rglob("transpose.cu")]:
            damage(file)
        assert run().status == 0


@pytest.mark.slow
def test_a_hold_keeps_the_students_progress_and_is_graded_again(lab3_folder):
    broken = {"NVCC_APPEND_FLAGS": "-include lost.h"}
    write(lab3_folder / "transpose.cu", lab3_answer("transpose"))
    assert grader(*TRANSPOSE, **broken).status == 3
    assert "0 / " not in grader("status", "lab3").stdout.partition("transpose")[2].split("\n")[0]
    assert "1 of" in grader("status", "--grade").stdout.split("\n")[0]
    assert grader(*TRANSPOSE, **broken).status == 3
    assert "1 of" in grader("status").stdout.split("\n")[0]
