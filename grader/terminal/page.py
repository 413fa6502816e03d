"""Writes styled, wrapped text. Nothing passed in is ever read as markup or as a control code."""

import textwrap
from typing import TextIO

from rich.console import Console
from rich.text import Text

from grader.notices.messages import neutralise

Piece = str | tuple[str, str]  # text, or text and its style

MAX_WIDTH = 100
PIPE_WIDTH = 80


class Page:
    def __init__(self, stream: TextIO) -> None:
        self._console = Console(file=stream, soft_wrap=True)
        self.width = min(self._console.width, MAX_WIDTH) if stream.isatty() else PIPE_WIDTH
        self._spaced = True

    def line(self, *pieces: Piece) -> None:
        """One line that is never broken, as commands and `file:line` messages must be."""
        text = Text()
        for piece in pieces:
            words, style = (piece, "") if isinstance(piece, str) else piece
            text.append(neutralise(words), style)
        self._console.print(text)
        self._spaced = False

    def verdict(self, held: bool, text: str) -> None:
        self.line(("PASS  ", "bold green") if held else ("FAIL  ", "bold red"), text)

    def gap(self) -> None:
        """A blank line, unless there is one already."""
        if not self._spaced:
            self._console.print()
        self._spaced = True

    def prose(self, text: str, lead: Piece = "", style: str = "", hang: str | None = None) -> None:
        """Wrapped text after `lead`. Later lines start with `hang`, or else line up under it."""
        indent = len(lead if isinstance(lead, str) else lead[0])
        hang = " " * indent if hang is None else hang
        width = max(20, self.width - len(hang))
        for paragraph in neutralise(text).strip().split("\n\n"):
            taken = " " * min(width - 20, indent - len(hang))  # by the lead, beyond the hang
            for row in textwrap.wrap(
                paragraph,
                width,
                initial_indent=taken,
                break_on_hyphens=False,
                break_long_words=False,
            ):
                self.line(lead, (row.removeprefix(taken), style))
                lead, indent, taken = hang, len(hang), ""

    def clear(self) -> None:
        """Starts a terminal's screen afresh. A pipe gets a rule instead."""
        if self._console.is_terminal and not self._console.is_dumb_terminal:
            self._console.clear()
            self._spaced = True
        elif not self._spaced:
            self.line("-" * self.width)

    def excerpt(self, text: str, max_lines: int, lead: str = "", lines_cut: int = 0) -> int:
        """Show the start of a program's output, and return how many lines that leaves out."""
        lines = text.rstrip("\n").split("\n")
        if lines_cut and not text.endswith("\n"):
            lines.pop()  # the rest of this line is among those cut
        for row in lines[:max_lines]:
            self.line((lead, "dim"), shorten(row, 4 * self.width))
        if left_out := len(lines[max_lines:]) + lines_cut:
            self.line((f"{lead}... and {left_out:,} more lines", "dim"))
        return left_out


def shorten(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 3] + "..."
