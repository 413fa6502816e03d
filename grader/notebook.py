"""The `%%cuda` cell magic for Jupyter and Colab: `%load_ext grader.notebook`.

It only starts the grader, so the notebook's own Python needs none of the grader's packages.
"""

import html
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from grader import settings

COMMANDS = ("sim", "profile", "debug")
PAGE_HEIGHT = 720  # pixels

_CELL = Path(".warplab/cell.cu")


def load_ipython_extension(shell: Any) -> None:
    shell.register_magic_function(cuda, "cell")


def cuda(line: str, cell: str) -> "Report | None":
    """Run the cell as a CUDA program in the simulator, and show its report.

    %%cuda [sim | profile | debug] [OPTIONS] [-- PROGRAM ARGUMENTS]

    The options are those of `grader sim`, `grader profile` or `grader debug`, and nvcc's flags.
    """
    words = shlex.split(line)
    command = words.pop(0) if words and words[0] in COMMANDS else "sim"
    _CELL.parent.mkdir(exist_ok=True)
    _CELL.write_text(f"// %%cuda\n{cell}", encoding="utf-8")  # so that lines keep their numbers
    with tempfile.TemporaryDirectory(prefix="warplab-") as scratch:
        page = Path(scratch, "report.html")
        done = subprocess.run(
            [*_grader(), command, str(_CELL), "-I.", "--html", str(page), *words],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
        if not page.exists():
            print(done.stdout + done.stderr, end="", file=sys.stderr)
            return None
        if command == "sim":  # the other two print what their page shows
            print(done.stdout, end="")
        messages = done.stderr + done.stdout * (command != "sim")
        return Report(page.read_text("utf-8"), messages.replace(f"grader: wrote {page}\n", ""))


class Report:
    """A notebook shows the page, in a frame of its own. A terminal shows the text."""

    def __init__(self, page: str, text: str) -> None:
        self.page, self.text = page, text

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return (
            '<iframe sandbox="allow-scripts allow-forms" title="Warplab report"'
            f' style="width:100%;height:{PAGE_HEIGHT}px;border:0"'
            f' srcdoc="{html.escape(self.page)}"></iframe>'
            f"<details><summary>As text</summary><pre>{html.escape(self.text)}</pre></details>"
        )


def _grader() -> list[str]:
    return (
        [sys.executable, "-m", "grader"]
        if settings.IS_INSTALLED
        else [str(settings.ROOT / "bin/grader")]
    )
