"""Puts itself under seccomp and Landlock, and then becomes another program.

This is the sandbox of machines that forbid user namespaces. It runs in an interpreter of its own,
before every compiler and runner, so it imports little.
"""

import ctypes
import json
import os
import resource
import signal
import sys
from contextlib import suppress
from pathlib import Path

from grader.isolation import landlock, seccomp

_ALSO_READ = ["/sys/devices/system/cpu", "/dev/zero", "/dev/random", "/dev/urandom"]
_ALSO_READ += [f"/proc/{name}" for name in ("cpuinfo", "meminfo", "stat", "sys")]
_ALSO_READ += [f"/proc/{name}" for name in ("devices", "driver", "modules")]  # for CUDA
_ALSO_WRITE = ["/dev/null", "/proc/self"]
_SET_PARENT_DEATH_SIGNAL, _SET_NO_NEW_PRIVILEGES = 1, 38

# Linux counts all of a user's threads together, so this leaves room for the other graders' too.
_SPARE_THREADS = 1024


def command(
    role: seccomp.Role, folder: Path, user: int | None, paths: dict[str, list[Path]] | None
) -> list[str]:
    """The words to put before the command to confine.

    Root may name a `user` to run it as. `paths` has Landlock's `read`, `write` and `hidden`.
    """
    start = f"import sys; sys.path.append({str(Path(__file__).parents[2])!r})"
    start += f"; from {__name__} import main; main()"
    request = json.dumps([role, folder, user, paths], default=str)
    return [sys.executable, "-I", "-S", "-c", start, request]


def main() -> None:
    request, *words = sys.argv[1:]
    role, folder, user, paths = json.loads(request)
    prctl = ctypes.CDLL(None).prctl
    try:
        os.chdir(folder)
        if role != "tool":
            most = _threads_of(user or os.getuid())
            with suppress(ValueError):  # the limit is lower already
                resource.setrlimit(resource.RLIMIT_NPROC, (most + _SPARE_THREADS,) * 2)
        prctl(_SET_NO_NEW_PRIVILEGES, *map(ctypes.c_long, (1, 0, 0, 0)))
        if paths:
            read, write = [*paths["read"], *_ALSO_READ], [*paths["write"], *_ALSO_WRITE]
            landlock.restrict(read, write, paths["hidden"])
        if user:
            os.setgroups([])
            os.setgid(user)
            os.setuid(user)
        prctl(_SET_PARENT_DEATH_SIGNAL, ctypes.c_long(signal.SIGKILL))
        for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
            signal.signal(ignored_by_python, signal.SIG_DFL)
        seccomp.restrict(role)
        os.execv(words[0], words)
    except OSError as error:
        sys.exit(str(error))


def _threads_of(user: int) -> int:
    total = 0
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):  # it has just ended
            status = (process / "task").stat()
            total += status.st_nlink - 2 if status.st_uid == user else 0
    return total
