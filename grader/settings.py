"""Where things are. Every environment variable of ours is read here."""

import os
import shlex
import shutil
import sys
import sysconfig
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
IS_INSTALLED = ROOT.with_name("warplab.pth").exists()  # from a wheel, and so no place to write
STUDENT_HEADERS = ROOT / "common/include"
DEFAULT_SEED = 1
COMPLETE_VARIABLE = "_GRADER_COMPLETE"  # set by a shell that wants completions

_allows_no_isolation = False


def _folder(variable: str, default: Path) -> Path:
    return Path(os.environ.get(variable) or default).resolve()


def build_folder() -> Path:
    in_cache = cache_folder() / "installs" / f"{zlib.crc32(bytes(ROOT)):08x}"
    return _folder("WARPLAB_BUILD", in_cache if IS_INSTALLED else ROOT / "build")


def is_prebuilt() -> bool:
    """Whether the build folder is used as it is, as when it was copied from another machine."""
    return bool(os.environ.get("WARPLAB_PREBUILT"))


def cache_folder() -> Path:
    return _folder("WARPLAB_CACHE", _folder("XDG_CACHE_HOME", Path.home() / ".cache") / "warplab")


def choose_cache(folder: Path) -> None:
    os.environ["WARPLAB_CACHE"] = str(folder)


def workspace_folder() -> Path:
    is_ours = os.access(ROOT, os.W_OK) and not IS_INSTALLED
    default = ROOT / "workspace" if is_ours else Path.home() / "warplab-workspace"
    return _folder("WARPLAB_WORKSPACE", default)


def course_folder() -> Path | None:
    """The instructor's own labs and changes, if any were named."""
    return _folder("WARPLAB_COURSE", ROOT) if os.environ.get("WARPLAB_COURSE") else None


def choose_course(folder: Path) -> None:
    """Through the environment, so that the graders which this one starts have it too."""
    os.environ["WARPLAB_COURSE"] = str(folder.resolve())


def experiments_folder(lab_id: str) -> Path:
    return workspace_folder() / "experiments" / lab_id


def find_installed_tools() -> None:
    """Meson and Ninja come with the package, whose environment may not have been activated."""
    os.environ["PATH"] = f"{os.environ.get('PATH', os.defpath)}:{sysconfig.get_path('scripts')}"


def chosen_nvcc() -> str | None:
    return os.environ.get("WARPLAB_NVCC") or None


def chosen_sandbox() -> str:
    return os.environ.get("WARPLAB_SANDBOX", "").strip().lower()


def allows_no_isolation() -> bool:
    """Whether anyone's code may run where no sandbox starts."""
    return _allows_no_isolation


def allow_no_isolation() -> None:
    """Not through the environment, where a forgotten line of a profile could turn it on."""
    global _allows_no_isolation
    _allows_no_isolation = True


def jobs() -> int:
    """How many compilers or judges run at once."""
    chosen = os.environ.get("WARPLAB_JOBS", "")
    return max(1, int(chosen)) if chosen.isdecimal() else len(os.sched_getaffinity(0))


def choose_jobs(count: int) -> None:
    os.environ["WARPLAB_JOBS"] = str(count)


def passed_on() -> list[tuple[str, str]]:
    """The variables that make a grader on another machine use this course."""
    ours = [(name, value) for name, value in os.environ.items() if name.startswith("WARPLAB_")]
    search_path = [str(Path(__file__).resolve().parent.parent), os.environ.get("PYTHONPATH")]
    return [*ours, ("PYTHONPATH", os.pathsep.join(filter(None, search_path)))]


def own_command() -> list[str]:
    """The words that start the grader the way it was started this time."""
    started = os.environ.get("WARPLAB_COMMAND") or sys.argv[0]
    if Path(started).name == "__main__.py":
        return [_shortest(sys.orig_argv[0]), "-m", "grader"]
    return [_shortest(started)]


def _shortest(program: str) -> str:
    name = Path(program).name
    return name if shutil.which(name) == program else program


def command_line(*arguments: str) -> str:
    """A grader command that works as printed."""
    course = course_folder()
    options = ["--course", shown(course)] if course else []
    options += ["--no-isolation"] * _allows_no_isolation
    return shlex.join([*own_command(), *options, *arguments])


def shown(path: Path) -> str:
    """A path as short as it can be while still working from the current folder."""
    whole = Path(os.path.normpath(path.absolute()))
    return str(whole.relative_to(Path.cwd()) if whole.is_relative_to(Path.cwd()) else whole)
