"""Isolation by file permissions and seccomp, for root in a container that allows no other kind.

The compiler and the student's program each run as a user who owns nothing else. So they see what
anyone may see, and the caller must close what they may not.
"""

import os
import pwd
import random
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from grader import settings
from grader.isolation import confine, seccomp
from grader.isolation.limits import Limits
from grader.isolation.sandbox import Access, Sandbox

_SPARE_IDS = range(50_000, 60_000)


@dataclass(frozen=True)
class UserSandbox(Sandbox):
    compiler_user: int = 0
    program_user: int = 0

    @classmethod
    def with_spare_users(cls) -> "UserSandbox":
        taken = {user.pw_uid for user in pwd.getpwall()} | _users_with_processes()
        compiler, program = random.SystemRandom().sample(sorted(set(_SPARE_IDS) - taken), 2)
        return cls(None, leaves_root=True, compiler_user=compiler, program_user=program)

    @property
    def name(self) -> str:
        return "unprivileged user"

    def tool(
        self, command: Sequence[str | Path], limits: Limits, access: Access, folder: Path
    ) -> list[str]:
        cache = settings.cache_folder()
        for path in (path for path in [*access.read, *access.write] if path.is_relative_to(cache)):
            above = [parent for parent in path.parents if parent.is_relative_to(cache)]
            for each in [*above, path, *path.rglob("*")]:
                os.chown(each, self.compiler_user, self.compiler_user, follow_symlinks=False)
        return super().tool(command, limits, access, folder)

    def _counts_processes_apart(self) -> bool:
        return True

    def _walls(
        self, role: seccomp.Role, access: Access, folder: Path, seccomp_filter: Path | None = None
    ) -> list[str]:
        user = self.compiler_user if role == "tool" else self.program_user
        return confine.command(role, folder, user, paths=None)


def _users_with_processes() -> set[int]:
    users = set()
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):  # it has just ended
            users.add(process.stat().st_uid)
    return users
