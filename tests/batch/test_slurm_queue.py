"""How the queue is asked. Several clusters need a database, so squeue is a stand-in here."""

from types import SimpleNamespace

import pytest
from support import write

from grader.batch.request import Cluster
from grader.batch.running.slurm import Slurm

# Two jobs wait on the cluster `gpu`.
SQUEUE = """#!/bin/sh
[ -z "$SQUEUE_PARTITION$SQUEUE_STATES" ] || exit 0
case " $* " in *" -M gpu "*) printf 'CLUSTER: gpu\\njob=7_0\\njob=7_1\\n' ;; esac
"""


@pytest.fixture
def slurm(tmp_path, monkeypatch):
    for tool in ("squeue", "sbatch", "srun"):
        write(tmp_path / "bin" / tool, SQUEUE).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=":")

    def with_options(*sbatch):
        cluster = Cluster(sbatch=[*sbatch], setup=[], array_size=1, cores=1)
        return Slurm(cluster, SimpleNamespace(folder=tmp_path / "out"))

    return with_options


@pytest.mark.parametrize("option", ["-M gpu", "-Mgpu", "clusters=gpu", "-t 5 --clusters gpu"])
def test_jobs_are_looked_for_where_they_were_sent(slurm, monkeypatch, option):
    monkeypatch.setenv("SQUEUE_PARTITION", "debug")
    assert slurm(option)._queued() == 2
    assert slurm("--mem=4G")._queued() == 0


@pytest.mark.parametrize("variable", ["SBATCH_CLUSTERS", "SLURM_CLUSTERS"])
def test_a_variable_names_the_cluster_too(slurm, monkeypatch, variable):
    monkeypatch.setenv(variable, "gpu")
    assert slurm("-M other")._queued() == 2


def test_an_earlier_runs_jobs_are_found_on_their_cluster(slurm, tmp_path):
    write(tmp_path / "out/slurm/clusters", "gpu")
    assert slurm()._queued() == 2
