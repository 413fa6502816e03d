"""Fetches a CUDA toolkit into the Python environment, if none on this machine will do.

Set-up runs this module, and so does `grader doctor --fix`.
"""

import shutil
import sys
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from grader import settings
from grader.errors import ExitStatus, GraderError
from grader.isolation import process
from grader.notices.activity import activity
from grader.notices.messages import note
from grader.toolchain.choice import card_if_any, conda_prefix, find_toolkit, how_to_mend
from grader.toolchain.diagnostics import gist
from grader.toolchain.driver import Card

WHEELS = "cuda-toolkit[cccl,crt,cudart,nvcc,nvvm]==13.5.*"  # the `nvcc` extra of pyproject.toml

_OLDEST_ARCH_OF_13 = 75
# Conda's g++ brings its own C library's headers, so this works whatever the system has.
_CONDA_PACKAGES = ["cuda-nvcc", "cuda-cudart-static", "cuda-cccl", "gxx=12"]
_CONDA_INSTALL = """
import asyncio, os, sys, rattler
prefix, only, *packages = sys.argv[1:]
async def install():
    system = rattler.VirtualPackage.detect()
    records = await rattler.solve(["conda-forge"], packages, virtual_packages=system)
    records = [each for each in records if only in ("", each.name.normalized)]
    await rattler.install(records, prefix, show_progress=False)
asyncio.run(install())
os._exit(0)  # rattler's threads often crash an orderly exit
"""


def fetch_if_needed() -> None:
    """Raises GraderError if no toolkit compiles, even afterwards."""
    card = card_if_any()
    if not settings.chosen_nvcc():
        for fetch in _sources(card):
            if not (problem := _problem(card)):
                return
            note(problem)
            try:
                fetch()
            except GraderError as error:
                note(str(error))
    if problem := _problem(None):
        advice = how_to_mend() if settings.chosen_nvcc() else "Check the network, and try again."
        raise GraderError(f"{problem}\n{advice}")


def _sources(card: Card | None) -> list[Callable[[], None]]:
    """CUDA 13, as on every other route, unless only 12 can use the card."""
    thirteen: list[Callable[[], None]] = [_fetch_wheels, partial(_fetch_from_conda, 13)]
    if card and (card.driver_major == 12 or card.arch < _OLDEST_ARCH_OF_13):
        return [partial(_fetch_from_conda, 12), *thirteen]
    return thirteen


def _problem(card: Card | None) -> str:
    try:
        toolkit = find_toolkit()
    except GraderError:
        return "found no CUDA 12 or 13 that starts"
    if log := toolkit.problem():
        return f"CUDA {toolkit.version_text} compiles nothing on this system: {gist(log)}"
    return toolkit.misfit(card) if card and card.driver_major >= 12 else ""


def _fetch_wheels() -> None:
    _run_python("NVIDIA's CUDA 13 compiler, with pip", *_pip_install(WHEELS))


def _fetch_from_conda(major: int) -> None:
    prefix, packages = conda_prefix(major), [*_CONDA_PACKAGES, f"cuda-version={major}"]
    shutil.rmtree(prefix, ignore_errors=True)
    _conda_install(f"CUDA {major}", prefix, "", packages)


def one_from_conda(name: str, constraint: str, folder: Path) -> None:
    """Installs the package without those that it depends on, which may be huge."""
    _conda_install(name, folder, name, [*filter(None, [name, constraint])])


def one_wheel(name: str, folder: Path) -> None:
    _run_python(f"{name}, with pip", *_pip_install(name), "--no-deps", f"--target={folder}")


def _conda_install(what: str, prefix: Path, only: str, packages: list[str]) -> None:
    if not find_spec("rattler"):
        _run_python("a client for conda-forge, with pip", *_pip_install("py-rattler>=0.16"))
    _run_python(f"{what} from conda-forge", "-c", _CONDA_INSTALL, str(prefix), only, *packages)


def _pip_install(requirement: str) -> list[str]:
    return ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", requirement]


def _run_python(what: str, *arguments: str) -> None:
    note(f"fetching {what}")
    with activity("Fetching"):
        done = process.run([sys.executable, *arguments])
    if done.status != 0:
        raise GraderError(f"that failed:\n{done.log[-1000:].strip()}")


if __name__ == "__main__":
    try:
        fetch_if_needed()
    except GraderError as error:
        note(str(error))
        sys.exit(ExitStatus.OUR_FAULT)
