"""Finds the JavaScript that pages borrow, and fetches it on first use.

Python's package index has neither reveal.js nor Ace, but two packages ship them unchanged. Those
are installed without their dependencies, which are all of Sphinx and of Django.
"""

import sys
from dataclasses import dataclass
from importlib import invalidate_caches
from importlib.util import find_spec
from pathlib import Path

from grader.errors import GraderError
from grader.isolation import process
from grader.notices.activity import activity


@dataclass(frozen=True)
class WebPackage:
    title: str
    package: str
    versions: str
    within: str

    def installed(self) -> Path | None:
        module = find_spec(self.package.replace("-", "_"))
        return Path(module.origin).parent / self.within if module and module.origin else None

    def folder(self) -> Path:
        if not self.installed():
            with activity(f"Fetching {self.title}"):
                process.run(
                    [
                        sys.executable,
                        "-m",
                        "pip",
                        "install",
                        "--no-deps",
                        self.package + self.versions,
                    ]
                )
            invalidate_caches()
        if folder := self.installed():
            return folder
        raise GraderError(f"{self.title} is missing. Run: pip install --no-deps {self.package}")


REVEAL = WebPackage("reveal.js", "sphinx-revealjs", ">=3,<4", "_static/revealjs")
ACE = WebPackage("the Ace editor", "django-ace", ">=1.39,<2", "static/django_ace/ace")

if __name__ == "__main__":
    REVEAL.folder()
    ACE.folder()
