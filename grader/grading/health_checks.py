"""The checks of `grader doctor`. Each tries the real thing, and knows how to mend it."""

import os
import shlex
import shutil
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader import settings
from grader.errors import GraderError, InputError
from grader.grading.gpu import find_gpu
from grader.grading.judge import RUNNER_LIMITS
from grader.grading.kinds import openmp
from grader.isolation import process
from grader.isolation.limits import MIB, low_hard_limits
from grader.isolation.sandbox import find_sandbox
from grader.toolchain.choice import find_toolkit, how_to_mend
from grader.toolchain.compiler import COMPILER_LIMITS
from grader.toolchain.diagnostics import gist
from grader.toolchain.driver import NoGpuError
from grader.toolchain.toolkit import find_disassembler

_LEAST_FREE_BYTES = 512 * MIB
_CPP20 = "#include <span>\nint main() { return int(std::span<int>().size()); }\n"
_OPENMP = "#include <omp.h>\nint main() { return omp_get_max_threads() < 1; }\n"
_LIBRARIES = "#include <doctest/doctest.h>\n#include <nlohmann/json_fwd.hpp>\n"


@dataclass(frozen=True)
class Found:
    text: str
    fix: str = ""
    command: str = ""

    @property
    def is_well(self) -> bool:
        return not self.fix


@dataclass(frozen=True)
class Check:
    name: str
    examine: Callable[[], Found]
    is_needed: bool  # without it nothing can be graded


def _host_compiler() -> Found:
    if problem := _problem_with([*_cxx(), "-std=c++20", "-fsyntax-only"], "probe.cpp", _CPP20):
        return Found(problem, "Install g++ 12 or newer:", "sudo apt-get install g++")
    return Found(process.run([*_cxx(), "--version"]).log.partition("\n")[0])


def _toolkit() -> Found:
    try:
        toolkit = find_toolkit()
    except GraderError as error:
        return Found(gist(str(error)), how_to_mend())
    if log := toolkit.problem():
        return Found(f"{toolkit.nvcc} compiles nothing on this system: {gist(log)}", how_to_mend())
    return Found(f"CUDA {toolkit.version_text}, at {toolkit.nvcc}")


def _disassembler() -> Found:
    try:
        return Found(str(find_disassembler()))
    except GraderError as error:
        command = f"{shlex.quote(sys.executable)} -m pip install nvidia-cuda-nvdisasm"
        return Found(gist(str(error)), "Times are estimated from what it prints:", command)


def _limits() -> Found:
    if low := low_hard_limits([COMPILER_LIMITS, RUNNER_LIMITS, openmp.LIMITS]):
        fix = "Ask for higher limits. Until then, code that may have met one is held, not marked."
        return Found("; ".join(low), fix)
    return Found("no hard limit is below the grader's own")


def _build_tools() -> Found:
    tools = {"addr2line": "binutils", "objdump": "binutils", "prlimit": "util-linux"}
    is_built = (settings.build_folder() / "build.ninja").exists()
    tools |= {} if is_built else {"meson": "meson", "ninja": "ninja-build"}
    if missing := {tool: package for tool, package in tools.items() if not shutil.which(tool)}:
        command = f"sudo apt-get install {' '.join(missing.values())}"
        return Found(f"cannot find {', '.join(missing)}", "Install what is missing:", command)
    return Found("all found")


def _libraries() -> Found:
    if _problem_with([*_cxx(), "-E"], "probe.cpp", _LIBRARIES):
        return Found(
            "doctest or nlohmann/json is not installed, so the first build downloads them",
            "To build with no network:",
            "sudo apt-get install doctest-dev nlohmann-json3-dev",
        )
    return Found("doctest and nlohmann/json")


def _folders() -> Found:
    folders = {
        "WARPLAB_WORKSPACE": settings.workspace_folder(),
        "WARPLAB_CACHE": settings.cache_folder(),
    }
    for variable, folder in folders.items():
        there = next(each for each in [folder, *folder.parents] if each.exists())
        if not there.is_dir() or not os.access(there, os.W_OK):
            return Found(f"cannot write to {folder}", f"Set {variable} to a folder of yours.")
        if shutil.disk_usage(there).free < _LEAST_FREE_BYTES:
            fix = f"Free 512 MiB there, or set {variable} to a folder on another disk."
            return Found(f"the disk that holds {folder} is nearly full", fix)
    return Found(f"your work goes in {settings.shown(settings.workspace_folder())}")


def _openmp() -> Found:
    if problem := _problem_with(["g++", "-fopenmp"], "probe.cpp", _OPENMP):
        return Found(problem, "The OpenMP lab needs GCC's own:", "sudo apt-get install g++")
    if not shutil.which("objcopy"):
        fix = "The OpenMP lab's race checker needs it:"
        return Found("cannot find objcopy", fix, "sudo apt-get install binutils")
    return Found(f"g++ -fopenmp works; {len(os.sched_getaffinity(0))} cores are yours to use")


def _sandbox() -> Found:
    try:
        sandbox = find_sandbox()
    except InputError as error:
        return Found(str(error), "Remove the setting:", "unset WARPLAB_SANDBOX")
    if sandbox.isolates:
        return Found(f"{sandbox.name} starts")
    return Found(
        sandbox.why_unavailable,
        "Your workspace is graded without one. For other people's code, use Linux 5.13 or"
        " newer, or allow user namespaces and install bubblewrap:",
        "sudo apt-get install bubblewrap",
    )


def _driver() -> Found:
    fix = "Only the marks for speed need a GPU. If you have an NVIDIA card, install its driver"
    fix += " (under WSL, in Windows). On a cluster, ask for a GPU node."
    smi = shutil.which("nvidia-smi") or shutil.which("/usr/lib/wsl/lib/nvidia-smi")
    if not smi:
        return Found("no NVIDIA driver was found", fix)
    asked = process.run([smi, "--query-gpu=driver_version", "--format=csv,noheader"], seconds=60)
    if asked.status != 0:
        return Found(gist(asked.log), f"Restart if the driver was just updated. {fix}")
    return Found(f"NVIDIA {gist(asked.log)}")


def _gpu() -> Found:
    try:
        gpu = find_gpu(find_toolkit(), find_sandbox())
    except (GraderError, InputError):
        return Found("not tried, since the tools above do not work", "Mend those first.")
    except NoGpuError as error:
        if "no NVIDIA device" in str(error):
            return Found(str(error), "None needed: the simulator gives every mark but speed.")
        fix = "Check the driver and CUDA_VISIBLE_DEVICES."
        return Found(gist(str(error)), f"{fix} Until then the simulator grades alone.")
    return Found(f"a test kernel ran on the {gpu.name}")


def _cxx() -> list[str]:
    """As Meson calls it."""
    flags = [os.environ.get(name, "") for name in ("CPPFLAGS", "CXXFLAGS")]
    return shlex.split(" ".join([os.environ.get("CXX") or "g++", *flags]))


def _problem_with(compiler: Sequence[str], name: str, source: str) -> str:
    """Empty if it compiles."""
    if not shutil.which(compiler[0]):
        return f"cannot find {compiler[0]}"
    with tempfile.TemporaryDirectory(prefix="warplab-") as scratch:
        Path(scratch, name).write_text(source)
        done = process.run([*compiler, name], seconds=180, folder=Path(scratch))
    return "" if done.status == 0 else gist(done.log) or f"{compiler[0]} failed"


CHECKS = [
    Check("host compiler", _host_compiler, is_needed=True),
    Check("CUDA toolkit", _toolkit, is_needed=True),
    Check("disassembler", _disassembler, is_needed=True),
    Check("build tools", _build_tools, is_needed=True),
    Check("folders", _folders, is_needed=True),
    Check("C++ libraries", _libraries, is_needed=False),
    Check("OpenMP", _openmp, is_needed=False),
    Check("sandbox", _sandbox, is_needed=False),
    Check("limits", _limits, is_needed=False),
    Check("driver", _driver, is_needed=False),
    Check("GPU", _gpu, is_needed=False),
]
