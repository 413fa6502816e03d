"""Times the simulator, with every check on, beside Oclgrind with race detection, on one core.

Usage: .venv/bin/python -m bench.simulator.speed
Needs Debian's oclgrind and ocl-icd-opencl-dev. The exit status is 1 under 600 times Oclgrind.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean

HERE = Path(__file__).parent.absolute()
GRADER = HERE.parents[1] / "bin/grader"
TARGET = 600


def seconds_by_kernel(*command: str | Path) -> dict[str, float]:
    output = subprocess.check_output(command, cwd=HERE, text=True, stderr=subprocess.DEVNULL)
    rows = [line.split() for line in output.splitlines()]
    if any(verdict != "ok" for _, _, verdict in rows):
        sys.exit(f"a result was wrong:\n{output}")
    return {name: float(seconds) for name, seconds, _ in rows}


def main() -> int:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    with tempfile.TemporaryDirectory() as scratch:
        report, host = Path(scratch, "report.json"), Path(scratch, "host")
        subprocess.check_call(["cc", "-O2", HERE / "opencl_host.c", "-lOpenCL", "-o", host])
        ours = seconds_by_kernel(GRADER, "sim", "kernels.cu", "--json", report)
        peer = seconds_by_kernel("oclgrind", "--num-threads", "1", "--data-races", host)
        launches = json.loads(report.read_text())["launches"]

    for launch in launches:
        name = launch["kernel"]
        rate = launch["counters"]["warp_instructions"] / ours[name] / 1e6
        print(
            f"{name}: {ours[name]:.3f} s, {rate:.0f} million warp instructions a second;"
            f" Oclgrind {peer[name]:.1f} s, {peer[name] / ours[name]:.0f} times as long"
        )
    ratio = geometric_mean(peer[name] / ours[name] for name in ours)
    print(f"{ratio:.0f} times Oclgrind (geometric mean; target {TARGET})")
    return int(ratio < TARGET)


if __name__ == "__main__":
    sys.exit(main())
