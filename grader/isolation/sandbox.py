"""Walls around the compiler and the student's program.

A sandbox sees the system's programs and libraries, and only the other paths that it is given. It
has no network, and a program in it can neither start nor reach another process. Its environment is
whatever it is started with. docs/security.md says what each kind promises.
"""

import os
import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from grader import settings
from grader.errors import InputError
from grader.isolation import bubblewrap, confine, process, seccomp
from grader.isolation.limits import MIB, Limits, reset_soft_limits

_NOBODY = 65534
_SYSTEM = ["/usr", "/bin", "/sbin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache"]
_AS_NOBODY = ["setpriv", f"--reuid={_NOBODY}", f"--regid={_NOBODY}", "--clear-groups"]


@dataclass(frozen=True)
class Access:
    """What a sandbox may reach. Paths keep their names inside."""

    read: Sequence[Path] = ()
    write: Sequence[Path] = ()
    devices: Sequence[Path] = ()


@dataclass(frozen=True)
class Sandbox:
    """Bubblewrap or Landlock, each with seccomp, or else only the limits."""

    bwrap: str | None
    why_unavailable: str = ""
    leaves_root: bool = False  # a program runs as `nobody`, since root has no process limit
    landlock: bool = False

    @property
    def name(self) -> str:
        return "bubblewrap" if self.bwrap else "landlock" if self.landlock else "none"

    @property
    def isolates(self) -> bool:
        return self.name != "none"

    def tool(
        self, command: Sequence[str | Path], limits: Limits, access: Access, folder: Path
    ) -> list[str]:
        """Wraps a trusted program, such as the compiler, that works on untrusted input."""
        return [*self._walls("tool", access, folder), *limits.command(), *map(str, command)]

    @contextmanager
    def program(self, executable: Path, limits: Limits, access: Access) -> Iterator[list[str]]:
        """The command that runs an untrusted program, good until the context ends."""
        if not self._counts_processes_apart():
            limits = replace(limits, processes=None)
        with tempfile.TemporaryDirectory(prefix="warplab-") as outer:
            # A copy that `nobody` can reach, in a folder that others cannot list.
            Path(outer).chmod(0o711 if self.leaves_root else 0o700)
            copy = Path(outer, os.urandom(8).hex(), "runner")
            copy.parent.mkdir()
            copy.parent.chmod(0o711)
            shutil.copyfile(executable, copy)
            copy.chmod(0o555)
            role: seccomp.Role = "gpu-program" if access.devices else "program"
            access = replace(access, read=[*access.read, copy])
            seccomp_filter = _write_filter(role, copy.with_name("filter")) if self.bwrap else None
            walls = self._walls(role, access, Path("/"), seccomp_filter)
            yield [*walls, *limits.command(), str(copy)]

    def _counts_processes_apart(self) -> bool:
        """Before Linux 5.14, and outside a namespace, all of the user's processes would count."""
        kernel = tuple(map(int, re.findall(r"\d+", os.uname().release)[:2]))
        return self.bwrap is not None and (self.leaves_root or kernel >= (5, 14))

    def _walls(
        self, role: seccomp.Role, access: Access, folder: Path, seccomp_filter: Path | None = None
    ) -> list[str]:
        system = [*map(Path, _SYSTEM)]
        hidden = _secrets_under([*system, *access.read])
        as_nobody = self.leaves_root and role != "tool"
        if self.bwrap:
            walls = bubblewrap.command(
                self.bwrap,
                system=system,
                hidden=hidden,
                folder=folder,
                seccomp_filter=seccomp_filter,
                **vars(access),
            )
            return [*(_AS_NOBODY if as_nobody else []), *walls]
        if self.landlock:
            read, write = [*system, *access.read], [*access.write, *access.devices]
            paths = {"read": read, "write": write, "hidden": hidden}
            return confine.command(role, folder, _NOBODY if as_nobody else None, paths)
        return []


def _write_filter(role: seccomp.Role, path: Path) -> Path:
    with path.open("wb") as file:
        seccomp.export(role, bubblewrap.PROGRAM_ID, file.fileno())
    path.chmod(0o444)
    return path


def _secrets_under(visible: Sequence[Path]) -> list[Path]:
    """The tests and answers of a course that is installed under a visible folder."""
    secrets = [settings.ROOT / name for name in ("labs", "solutions", "workspace", ".git")]
    secrets += [settings.build_folder() / "merged", *filter(None, [settings.course_folder()])]
    return [each for each in secrets if each.is_dir() and any(map(each.is_relative_to, visible))]


def find_sandbox() -> Sandbox:
    """The strongest sandbox that starts on this machine. Also resets the soft limits."""
    reset_soft_limits()
    kinds = {"bubblewrap": Sandbox(shutil.which("bwrap")), "landlock": Sandbox(None, landlock=True)}
    chosen = settings.chosen_sandbox()
    if chosen == "none":
        return Sandbox(None, "WARPLAB_SANDBOX is none")
    if chosen and chosen not in kinds:
        raise InputError(f"WARPLAB_SANDBOX is {chosen}: use bubblewrap, landlock or none.")
    problems = {}
    for name in [chosen] if chosen else kinds:
        for leaves_root in [True, False] if os.geteuid() == 0 else [False]:
            sandbox = replace(kinds[name], leaves_root=leaves_root)
            problems[name] = problem_with(sandbox)
            if not problems[name]:
                return sandbox
    return Sandbox(None, "; ".join(f"{name}: {problem}" for name, problem in problems.items()))


def problem_with(sandbox: Sandbox) -> str:
    """Why a program does not start in this sandbox. Empty if one does."""
    if not sandbox.isolates:
        return "it is not installed (sudo apt-get install bubblewrap)"
    try:
        with sandbox.program(Path("/bin/sh"), Limits(10, MIB), Access()) as shell:
            # Through `env`, since a runner gets next to none of the user's variables either.
            tried = process.run(["env", "-i", *shell, "-c", "exit 0"], seconds=60)
    except OSError as error:
        return str(error)
    return "" if tried.status == 0 else tried.log.strip() or "it did not start"
