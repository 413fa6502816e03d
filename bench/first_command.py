"""Times the README's first command in a fresh copy of this commit, and in one of the release.

Usage: .venv/bin/python -m bench.first_command
Each copy sets itself up and builds, with empty caches but for pip's downloads. The exit status is
1 if this commit takes more than 1.25 times as long.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from grader import settings

RELEASE = "f89354e"
COMMAND = ["bin/grader", "run", "lab3", "--reference"]
TARGET = 1.25


def seconds_at(commit: str) -> tuple[float, float]:
    """The time of the first run, and of a second."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, "warplab")
        subprocess.check_call(["git", "clone", "-q", "--no-checkout", settings.ROOT, copy])
        subprocess.check_call(["git", "checkout", "-q", commit], cwd=copy)
        pip_cache = subprocess.check_output(
            [sys.executable, "-m", "pip", "cache", "dir"], text=True
        )
        environment = {
            **os.environ,
            "XDG_CACHE_HOME": f"{scratch}/cache",
            "PIP_CACHE_DIR": pip_cache.strip(),
            "CCACHE_DISABLE": "1",
        }
        marks = [time.perf_counter()]
        for _ in range(2):
            subprocess.run(COMMAND, cwd=copy, env=environment, check=True, capture_output=True)
            marks.append(time.perf_counter())
    return marks[1] - marks[0], marks[2] - marks[1]


def main() -> int:
    release, now = seconds_at(RELEASE), seconds_at("HEAD")
    for name, before, after in zip(("first run", "second run"), release, now, strict=True):
        print(
            f"{name}: {before:.1f} s at the release, {after:.1f} s now, ratio {after / before:.2f}"
        )
    print(f"target for the first run: {TARGET}")
    return int(now[0] > TARGET * release[0])


if __name__ == "__main__":
    sys.exit(main())
