"""Builds the judge and entry libraries of a lab that lies outside the checkout.

Meson knows only the checkout's labs. Its commands for one of them are repeated here on the other
lab's files, so that the simulator is not built a second time.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from grader import settings
from grader.course.overlay import with_origins
from grader.digests import digest, fingerprint, tree_digest
from grader.errors import GraderError
from grader.isolation import process


@dataclass(frozen=True)
class Recipe:
    compile: list[str]
    link: list[str]
    link_arguments: list[str]

    @property
    def libraries(self) -> list[str]:
        """Ninja's targets, which must be built first."""
        return [word for word in self.link_arguments if word.endswith(".a") and word[0] != "/"]


def recipe_for(lab: Path, target: str) -> Recipe:
    """From the stock lab of the same name, or else from the first."""
    stock = settings.ROOT / "labs"
    targets = json.loads((settings.build_folder() / "meson-info/intro-targets.json").read_bytes())
    alike = [
        each
        for each in targets
        if Path(each["defined_in"]).is_relative_to(stock)
        and (each["name"] == "judge" if target == "judge" else each["name"].startswith("entry_"))
    ]
    model = min(alike, key=lambda each: (lab.name not in each["defined_in"], each["defined_in"]))
    compiling, linking = model["target_sources"][0], model["target_sources"][-1]
    if "linker" not in linking:
        raise GraderError("--course needs Meson 1.2 or newer.")
    of_that_lab = (f"-I{stock}", f"-I{settings.build_folder()}", "-DWARPLAB_INTERFACE", "-fdiag")
    flags = [flag for flag in compiling["parameters"] if not flag.startswith(of_that_lab)]
    return Recipe([*compiling["compiler"], *flags], linking["linker"], linking["parameters"])


def build(lab: Path, output: Path, recipe: Recipe) -> None:
    """Does nothing if `output` was built from the lab and the libraries as they now are."""
    is_judge = output.name == "judge"
    folders = [lab / "interface", settings.STUDENT_HEADERS, *([lab / "tests"] if is_judge else [])]
    key = digest(
        recipe,
        [tree_digest(folder) for folder in [*folders, settings.ROOT / "common"]],
        [fingerprint(settings.build_folder() / name) for name in recipe.libraries],
    )
    stamp, draft, unit = (output.with_suffix(suffix) for suffix in (".stamp", ".new", ".o"))
    if output.exists() and stamp.exists() and stamp.read_text() == key:
        return
    output.parent.mkdir(parents=True, exist_ok=True)
    draft.unlink(missing_ok=True)
    if is_judge:
        source = output.with_suffix(".cpp")
        source.write_text("".join(f'#include "{file}"\n' for file in sorted(_cases(lab))))
        includes = [f"-I{lab / 'interface'}", f"-I{lab / 'tests/public'}"]
        _run(lab, [*recipe.compile, *includes, "-c", source, "-o", unit])
        _run(lab, [*recipe.link, "-o", draft, unit, *recipe.link_arguments])
    else:
        header = lab / "interface" / f"{output.stem.removeprefix('libentry_')}.h"
        source, naming = (
            settings.ROOT / "common/runner/entry.cpp",
            f'-DWARPLAB_INTERFACE="{header}"',
        )
        _run(lab, [*recipe.compile, naming, "-c", source, "-o", unit])
        _run(lab, [*recipe.link, "rcs", draft, unit])
    draft.rename(output)
    stamp.write_text(key)


def _cases(lab: Path) -> list[Path]:
    return [file for file in (lab / "tests").rglob("*.cpp") if not file.name.startswith(".")]


def _run(lab: Path, command: Sequence[str | Path]) -> None:
    done = process.run(command, folder=settings.build_folder())
    if done.status != 0:
        raise GraderError(
            f"the tests of {lab.name} did not build:\n{with_origins(done.log)[:4000]}"
        )
