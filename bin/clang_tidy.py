"""Runs clang-tidy on every core, skipping files that have not changed since they last passed.

Arguments narrow it to the files under those paths. The project must be built first, since Ninja
knows which headers each file includes.
"""

import json
import subprocess
import sys
from functools import cache
from pathlib import Path

from grader import settings
from grader.digests import digest
from grader.isolation.process import in_parallel, run

BUILD = settings.build_folder()
PASSED = BUILD / "clang-tidy-passed"
COMMAND = ["clang-tidy", "--quiet", f"-p={PASSED}", "--extra-arg=-Wno-unknown-warning-option"]


def inputs_by_output() -> dict[str, list[str]]:
    listing = subprocess.check_output(["ninja", "-C", BUILD, "-t", "deps"], text=True)
    records = [record.splitlines() for record in listing.split("\n\n") if record.strip()]
    return {lines[0].partition(": ")[0]: [line.strip() for line in lines[1:]] for lines in records}


@cache
def content(name: str) -> str:
    path = BUILD / name
    return digest(path.read_bytes()) if path.is_file() else ""


def is_ours(source: Path, under: list[Path]) -> bool:
    """Meson's unity files count, by their target's folder: they include our sources."""
    if source.is_relative_to(BUILD):
        source = settings.ROOT / source.relative_to(BUILD)
    is_cpp = source.suffix == ".cpp" and "subprojects" not in source.parts
    return is_cpp and any(map(source.is_relative_to, under))


def compilations() -> dict[Path, dict[str, str]]:
    """One for each source, though the runner's entry point is compiled for every exercise."""
    units = json.loads((BUILD / "compile_commands.json").read_bytes())
    return {(BUILD / unit["file"]).resolve(): unit for unit in units}


def stamps(under: list[Path]) -> dict[Path, Path]:
    """For each source, the file whose presence says that it passed as it now is."""
    tool = digest(run(["clang-tidy", "--version"]).log, content(f"{settings.ROOT}/.clang-tidy"))
    inputs = inputs_by_output()
    found = {}
    for source, unit in compilations().items():
        if is_ours(source, under):
            files = [unit["file"], *inputs.get(unit["output"], [])]
            found[source] = PASSED / digest(tool, unit["command"], [*map(content, files)])
    return found


def check(source: Path, stamp: Path) -> bool:
    done = run([*COMMAND, source])
    if done.status == 0:
        stamp.touch()
    else:
        print(done.log, flush=True)
    return done.status == 0


def main() -> int:
    PASSED.mkdir(exist_ok=True)
    (PASSED / "compile_commands.json").write_text(json.dumps([*compilations().values()]))
    everything = stamps([Path(name).resolve() for name in sys.argv[1:]] or [settings.ROOT])
    changed = [(source, stamp) for source, stamp in everything.items() if not stamp.exists()]
    print(f"clang-tidy: checking {len(changed)} of {len(everything)} files", flush=True)
    return 0 if all(in_parallel(lambda pair: check(*pair), changed)) else 1


if __name__ == "__main__":
    sys.exit(main())
