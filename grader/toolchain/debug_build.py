"""Keeps the symbols of a build for the debugger in the cache."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path

from grader.digests import digest, tree_digest
from grader.toolchain import cache
from grader.toolchain.compiler import Object


def symbols_of(
    objects: Sequence[Object], library_dirs: Sequence[str], source_of: Callable[[str], str | None]
) -> dict[str, object]:
    def fill(draft: Path) -> None:
        from grader.toolchain.symbols import read_symbols  # slow to load

        listings = (each.ptx.read_text(errors="replace") for each in objects if each.ptx.exists())
        symbols = read_symbols(listings, library_dirs, source_of)
        (draft / "symbols.json").write_text(json.dumps(symbols))

    reader = tree_digest(Path(__file__).parent)
    folder = cache.entry(
        digest("symbols", [each.path for each in objects], library_dirs, reader), fill
    )
    return dict(json.loads((folder / "symbols.json").read_bytes()))
