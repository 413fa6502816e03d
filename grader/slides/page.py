"""Writes a deck as one HTML file that holds reveal.js and needs nothing else."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from pygments.formatters import HtmlFormatter

from grader.embedding import embedded
from grader.slides.deck import Deck
from grader.toolchain.web_packages import REVEAL

_FOLDER = Path(__file__).parent


def deck_page(deck: Deck) -> str:
    reveal = REVEAL.folder()
    colours = HtmlFormatter(style="xcode").get_token_style_defs("pre")  # type: ignore[no-untyped-call]
    scripts = [reveal / "dist/reveal.js", reveal / "plugin/notes/notes.js", _FOLDER / "deck.js"]
    styles = [reveal / "dist/reset.css", reveal / "dist/reveal.css", _FOLDER / "theme.css"]
    template = _templates().get_template("deck.html")
    return template.render(
        deck=deck,
        licence=(reveal / "LICENSE").read_text("utf-8"),
        styles=[*(Markup(file.read_text("utf-8")) for file in styles), Markup("\n".join(colours))],
        # Not inline: the speaker view's script holds a whole page, whose tags would end it early.
        scripts=[embedded(file) for file in scripts],
    )


def index_page(decks: list[Deck]) -> str:
    return _templates().get_template("index.html").render(decks=decks)


@cache
def _templates() -> Environment:
    return Environment(loader=FileSystemLoader(_FOLDER), autoescape=True, undefined=StrictUndefined)
