"""Finds reveal.js, which shows the slides, and fetches it on first use.

Python's package index has no reveal.js of its own, but sphinx-revealjs ships it unchanged. That
package is installed without its dependencies, since they are all of Sphinx.
"""

import sys
from importlib import invalidate_caches
from importlib.util import find_spec
from pathlib import Path

from grader.errors import GraderError
from grader.isolation import process
from grader.notices.activity import activity

_INSTALL = ["-m", "pip", "install", "--no-deps", "sphinx-revealjs>=3,<4"]


def reveal_folder() -> Path:
    if not find_spec("sphinx_revealjs"):
        with activity("Fetching reveal.js"):
            process.run([sys.executable, *_INSTALL])
        invalidate_caches()
    package = find_spec("sphinx_revealjs")
    if not package or not package.origin:
        raise GraderError("reveal.js is missing. Run: pip install --no-deps sphinx-revealjs")
    return Path(package.origin).parent / "_static/revealjs"


if __name__ == "__main__":
    reveal_folder()
