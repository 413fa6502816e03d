"""Chooses among the CUDA toolkits on this machine, by trying them."""

import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from grader import settings
from grader.errors import GraderError
from grader.toolchain.driver import Card, NoGpuError, find_card
from grader.toolchain.toolkit import Toolkit, toolkit_of


def find_toolkit() -> Toolkit:
    """The first that works and suits the card; failing that, the first that works or starts."""
    toolkits, errors = [], []
    for nvcc in nvcc_candidates():
        try:
            toolkits.append(toolkit_of(nvcc))
        except GraderError as error:
            errors.append(str(error))
    if not toolkits:
        raise GraderError("\n".join([*(errors or [_none_found()]), how_to_mend()]))
    if len({toolkit.nvcc for toolkit in toolkits}) == 1:
        return toolkits[0]
    card = card_if_any()
    suited_first = sorted(toolkits, key=lambda toolkit: bool(card and toolkit.misfit(card)))
    return next((toolkit for toolkit in suited_first if not toolkit.problem()), toolkits[0])


def how_to_mend() -> str:
    if settings.chosen_nvcc():
        return "Set WARPLAB_NVCC to another nvcc, or unset it to let the grader choose."
    command = settings.command_line("doctor", "--fix")
    return f"`{command}` fetches a CUDA compiler that works here. It needs no GPU."


def _none_found() -> str:
    return f"cannot find {settings.chosen_nvcc() or 'nvcc'}."


def card_if_any() -> Card | None:
    try:
        return find_card()
    except NoGpuError:
        return None


def nvcc_candidates() -> list[Path]:
    """Each nvcc once, in the order of preference."""
    chosen = settings.chosen_nvcc()
    names = [chosen] if chosen else [f"{folder}/nvcc" for folder in _tool_folders()]
    found: dict[Path, Path] = {}
    for nvcc in (Path(each).absolute() for each in map(shutil.which, names) if each):
        found.setdefault(nvcc.resolve(), nvcc)
    return [nvcc for real, nvcc in found.items() if real.name != "ccache"]


def conda_prefix(major: int) -> Path:
    """Where a toolkit that was fetched from conda-forge lies."""
    return Path(sys.prefix, f"cuda-{major}")


def _tool_folders() -> Iterator[str]:
    # One that was fetched comes first: it is here because the others would not do.
    yield from (f"{conda_prefix(major)}/bin" for major in (13, 12))
    yield from (f"{folder}/nvidia/cu13/bin" for folder in sys.path if folder)
    yield from filter(None, os.get_exec_path())
    homes = [os.environ.get("CUDA_HOME"), os.environ.get("CUDA_PATH"), "/usr/local/cuda"]
    homes += ["/opt/cuda", *sorted(map(str, Path("/usr/local").glob("cuda-*")), reverse=True)]
    yield from (f"{home}/bin" for home in homes if home)
