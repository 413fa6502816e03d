"""Keeps the workspace's compile_commands.json, from which editors learn how a file is built."""

import json
from contextlib import suppress
from pathlib import Path

from grader import settings
from grader.course.lab import Lab
from grader.errors import GraderError
from grader.saving import save


def describe_to_editors(lab: Lab, folder: Path) -> None:
    """Adds the files that it lacks. Entries that are there stay as the student has them."""
    database = folder.parent / "compile_commands.json"
    try:
        entries = list(json.loads(database.read_bytes())) if database.exists() else []
        known = {Path(entry["directory"], entry["file"]) for entry in entries}
    except (ValueError, KeyError, TypeError):
        return  # not a form that we wrote, so not ours to change
    sources = [folder / each.file for each in lab.exercises if each.has_code]
    unknown = [source for source in sources if source not in known]
    if not unknown:
        return
    nvcc = _cuda_compiler()
    common = ["-std=c++20", f"-I{settings.STUDENT_HEADERS}", f"-I{lab.interface}"]
    for source in unknown:
        compiler = nvcc if source.suffix == ".cu" else ["g++", "-fopenmp"]
        arguments = [*compiler, *common, "-c", source.name]
        entries.append({"directory": str(folder), "file": str(source), "arguments": arguments})
    save(database, json.dumps(entries, indent=1).encode())


def _cuda_compiler() -> list[str]:
    from grader.toolchain.choice import find_toolkit

    with suppress(GraderError):  # an editor can still follow our own headers
        nvcc = find_toolkit().nvcc
        return [str(nvcc), f"-I{nvcc.parent.parent / 'include'}"]
    return ["nvcc"]
