"""The course's own Markdown as HTML, and the list of its files that a student may read."""

import mimetypes
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markdown_it.token import Token
from markupsafe import Markup

from grader import settings
from grader.course.lab import Lab
from grader.embedding import embedded
from grader.slides.deck import markdown
from grader.study.lesson import lesson_file
from grader.study.task import Task
from grader.submission.files import SOURCE_SUFFIXES

_OPEN_FOLDERS = ["examples", "experiments", "interface", "skeleton", "tests/public"]
_TEXT_SUFFIXES = {*SOURCE_SUFFIXES, ".md", ".txt", ".py"}


def address_of(task: Task) -> str:
    return f"/labs/{task.lab.id}/exercises/{task.exercise.id}"


def readable_files(labs: Sequence[Lab]) -> dict[str, Path]:
    """By their names in addresses. Hidden tests, references and lab.toml are never among them."""
    folders = {"docs": settings.ROOT / "docs", "include": settings.STUDENT_HEADERS}
    folders |= {f"{lab.id}/{name}": lab.folder / name for lab in labs for name in _OPEN_FOLDERS}
    return {
        f"{name}/{file.relative_to(folder)}": file
        for name, folder in folders.items()
        for file in folder.rglob("*")
        if file.suffix in _TEXT_SUFFIXES and file.is_file() and not file.is_symlink()
    }


def addresses(labs: Sequence[Lab]) -> dict[Path, str]:
    """Where a link to each file leads."""
    found = {file: f"/read/{name}" for name, file in readable_files(labs).items()}
    for lab in labs:
        found |= dict.fromkeys([lesson_file(lab), lab.folder], f"/labs/{lab.id}")
        found[settings.ROOT / "slides" / f"{lab.id}.md"] = f"/slides/{lab.id}"
    return found


def document(
    text: str, folder: Path, links: Mapping[Path, str], extras: Mapping[str, Markup] | None = None
) -> Markup:
    """`extras` go after each heading that has their key in backquotes."""
    tokens: list[Token] = []
    for token in markdown().parse(text):
        tokens.append(token)
        for child in token.children or []:
            _relink(child, folder, links)
        if token.type == "heading_close":
            title = tokens[-2].content
            tokens[-3].attrSet("id", re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-"))
            for name in re.findall(r"`(.+?)`", title):
                tokens.append(Token("html_block", "", 0, content=(extras or {}).get(name, "")))
    return Markup(markdown().renderer.render(tokens, markdown().options, {}))


def _relink(token: Token, folder: Path, links: Mapping[Path, str]) -> None:
    """Figures are embedded. A link to a file that may not be read becomes plain text."""
    attribute = {"image": "src", "link_open": "href"}.get(token.type)
    if attribute is None:
        return
    target = urlsplit(str(token.attrs[attribute]))
    file = (folder / unquote(target.path)).resolve()
    if token.type == "image":
        is_picture = (mimetypes.guess_type(file)[0] or "").startswith("image/") and file.is_file()
        token.attrSet("src", embedded(file) if is_picture else "data:,")
    elif target.path and not target.scheme:
        del token.attrs["href"]
        if file in links:
            token.attrSet("href", links[file] + f"#{target.fragment}" * bool(target.fragment))
