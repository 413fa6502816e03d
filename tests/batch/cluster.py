"""A real Slurm of one node, on loopback, with its own munge, ports and files."""

import getpass
import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

SEARCH_PATH = f"{os.environ['PATH']}:/usr/sbin"
PROGRAMS = {
    name: shutil.which(name, path=SEARCH_PATH)
    for name in ("munged", "slurmctld", "slurmd", "sbatch")
}

CONFIGURATION = """\
ClusterName=warplab
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={top}/munge.socket
StateSaveLocation={top}/state
SlurmdSpoolDir={top}/spool
SlurmctldPidFile={top}/slurmctld.pid
SlurmdPidFile={top}/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_Core
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
ReturnToService=2
KillWait=5
NodeName=node1 NodeHostname=localhost NodeAddr=127.0.0.1 CPUs=2 RealMemory=16000
PartitionName=course Nodes=node1 Default=YES State=UP
"""


def wait_until(condition, seconds=300):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited too long"
        time.sleep(0.05)
    return found


def why_not():
    if missing := [name for name, path in PROGRAMS.items() if not path]:
        return f"{missing[0]} is not installed"
    # Told not to listen on every address, the daemons listen on that of the host's name.
    if os.geteuid() != 0 and not socket.gethostbyname(socket.gethostname()).startswith("127."):
        return "the daemons could not be kept to loopback"
    return None


class Cluster:
    def __init__(self, top):
        self.variables = {"SLURM_CONF": str(top / "slurm.conf")}

    def run(self, *command):
        environment = os.environ | self.variables
        return subprocess.run(command, env=environment, capture_output=True, text=True).stdout

    def jobs(self):
        return self.run("squeue", "--noheader", "--array", "--format=%i").split()

    def cancel_jobs(self):
        if jobs := self.jobs():
            self.run("scancel", *jobs)


def free_ports(count):
    with ExitStack() as stack:
        servers = [
            stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)
        ]
        return [server.getsockname()[1] for server in servers]


@contextmanager
def running_cluster():
    with tempfile.TemporaryDirectory(prefix="slurm-") as name, ExitStack() as stack:
        top, user = Path(name), getpass.getuser()
        cluster = Cluster(top)
        (top / "slurm.conf").write_text(
            CONFIGURATION.format(top=top, user=user, ports=free_ports(2))
        )
        (top / "munge.key").touch(mode=0o600)
        (top / "munge.key").write_bytes(os.urandom(128))
        for folder in ("state", "spool"):
            (top / folder).mkdir()

        def start(program, *arguments):
            as_localhost = ["unshare", "--uts", "sh", "-c", 'hostname localhost && exec "$@"', "-"]
            command = [*(as_localhost if os.geteuid() == 0 else []), PROGRAMS[program], *arguments]
            log = stack.enter_context((top / f"{program}.log").open("w"))
            daemon = subprocess.Popen(
                command, env=os.environ | cluster.variables, stdout=log, stderr=log
            )
            stack.callback(daemon.wait)
            stack.callback(daemon.terminate)

        files = {"socket": "socket", "key-file": "key", "pid-file": "pid", "seed-file": "seed"}
        start(
            "munged",
            "--foreground",
            "--force",
            *(f"--{option}={top}/munge.{end}" for option, end in files.items()),
        )
        wait_until((top / "munge.socket").exists, 30)
        start("slurmctld", "-D")
        start("slurmd", "-D", "-N", "node1")
        wait_until(lambda: cluster.run("sinfo", "--noheader", "--format=%t").strip() == "idle", 120)
        try:
            yield cluster
        finally:
            cluster.cancel_jobs()
            wait_until(lambda: not cluster.jobs(), 60)
