"""`grader batch --slurm`, against a real Slurm."""

import pytest
from classroom import RIGHT, STRIDED, WRONG, Classroom, distinct
from cluster import running_cluster, wait_until, why_not

pytestmark = [pytest.mark.slow, pytest.mark.skipif(bool(why_not()), reason=f"Slurm: {why_not()}")]

SLURM = ["--slurm", "--jobs", "1"]


@pytest.fixture(scope="module")
def cluster():
    with running_cluster() as running:
        yield running


def test_the_same_grades_as_on_one_machine(cluster, classroom, course, tmp_path):
    texts = [RIGHT, WRONG, STRIDED, "no code", RIGHT]
    files = {f"s_{n}_1_scale.cu": text for n, text in enumerate(texts)}
    local = Classroom(course, tmp_path / "local")
    for room in (classroom, local):
        room.hand_in(files)
    log = tmp_path / "set up.log"
    options = ["--sbatch", "partition=course", "--sbatch", "-t 7 --mem=3G"]
    options += ["--setup", f'echo "$SLURM_MEM_PER_NODE ${{SLURM_ARRAY_TASK_ID:-probe}}" >> "{log}"']
    done = classroom.batch(*SLURM, *options, **cluster.variables)
    assert (done.status, local.batch().status) == (0, 0), done.stderr
    assert (classroom.out / "grades.csv").read_bytes() == (local.out / "grades.csv").read_bytes()
    assert sorted(log.read_text().splitlines()) == ["3072 0", "3072 1", "3072 probe"]


def test_a_cancelled_job_is_retried_and_a_logout_loses_nothing(cluster, classroom):
    classroom.hand_in(distinct(RIGHT, 8))
    first = classroom.start(*SLURM, "--array-size", "1", **cluster.variables)
    wait_until(classroom.results)
    cancelled = cluster.jobs()
    cluster.cancel_jobs()
    wait_until(lambda: set(cluster.jobs()) - set(cancelled))
    first.kill()
    first.wait()
    done = classroom.batch(*SLURM, **cluster.variables)
    assert "picking up 1 job" in done.stderr
    assert [*classroom.marks().values()] == [("passed", "8")] * 8


def test_jobs_that_are_always_lost_never_become_zeros(cluster, classroom):
    classroom.hand_in(distinct(RIGHT, 5))
    setup = '[ -z "$SLURM_ARRAY_TASK_ID" ] || kill -KILL $$'
    assert classroom.batch(*SLURM, "--setup", setup, **cluster.variables).status == 3
    assert [*classroom.marks().values()] == [("pending", "")] * 5


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        (["--sbatch", "partition=nowhere"], 2, "invalid partition"),
        (["--setup", "no-module load cuda"], 3, "no-module: command not found"),
        (["--setup", "export WARPLAB_SANDBOX=none"], 3, "cannot be isolated"),
    ],
)
def test_the_probe_names_what_is_wrong(cluster, classroom, options, status, message):
    classroom.hand_in({"s_1_1_scale.cu": RIGHT})
    done = classroom.batch(*SLURM, *options, **cluster.variables)
    assert (done.status, classroom.results()) == (status, {})
    assert message in done.stderr
