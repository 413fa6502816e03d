"""Unpacks an exported autograder, runs its setup.sh, and grades the reference within its limits.

Usage: .venv/bin/python -m bench.gradescope [LAB [COMMAND...]]

It needs root, and installs what setup.sh installs. The grader shares one core with a busy loop,
which leaves it half, and may start no sandbox. Its memory is sampled, and held against 768 MB. To
enforce that too, give a command to run it under, such as `systemd-run --scope -p MemoryMax=732M`.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from bench.processes import cores, on_cores, watch

ROOT = Path(__file__).resolve().parent.parent
MAX_MIB, MAX_SECONDS = 768e6 / (1 << 20), 600


def main(lab: str = "lab3", *capped: str) -> int:
    (folder,) = ROOT.glob(f"labs/{lab}-*")
    environment = {name: value for name, value in os.environ.items() if "WARPLAB" not in name}
    with tempfile.TemporaryDirectory() as scratch:
        top, archive = Path(scratch, "autograder"), Path(scratch, "autograder.zip")
        Path(scratch).chmod(0o755)
        export = [sys.executable, "-m", "grader", "export", "gradescope", lab, str(archive)]
        subprocess.run(export, cwd=ROOT, check=True)
        shutil.unpack_archive(archive, top / "source")
        shutil.copy(top / "source/run_autograder", top)
        subprocess.run(["bash", top / "source/setup.sh"], env=environment, check=True)
        shutil.copytree(folder / "reference", top / "submission")

        core = on_cores(cores()[:1])
        with subprocess.Popen([*core, "sh", "-c", "while :; do :; done"]) as rival:
            try:
                environment["WARPLAB_SANDBOX"] = "none"
                used = watch([*capped, *core, "bash", top / "run_autograder"], environment)
            finally:
                rival.kill()
        results = json.loads((top / "results/results.json").read_text())
    statuses = [test["extra_data"]["status"] for test in results["tests"]]
    print(f"{lab}: {used.seconds:.0f} s, {used.all_mib:.0f} MiB, score {results['score']}")
    print(results["extra_data"], statuses)
    is_right = set(statuses) <= {"passed", "missing"}  # a prediction has no reference file
    return 0 if is_right and used.seconds < MAX_SECONDS and used.all_mib < MAX_MIB else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
