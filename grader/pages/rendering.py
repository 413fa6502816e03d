"""Fills the templates. Every value is escaped unless it is Markup."""

import base64
import hashlib
import re
from functools import cache
from itertools import count
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from grader import settings
from grader.notices.messages import neutralise
from grader.pages.source import excerpts, highlighted_lines
from grader.prose import counted, duration, number, sentence
from grader.report import costs, wording
from grader.report.payoff import payoff_bars, payoff_title

_FOLDER = Path(__file__).parent

# A sign and a word for each state, so that its colour is never all there is.
_STATES = {
    "passed": ("✓", "Passed"),
    "partial": ("◐", "Partly right"),
    "failed": ("✕", "Not yet"),
    "build-error": ("✕", "Does not build"),
    "timeout": ("✕", "Did not finish"),
    "missing": ("–", "Missing"),
    "unsupported": ("?", "On hold"),
    "grader-error": ("?", "On hold"),
    "skipped": ("–", "Skipped"),
    "new": ("", "Not started"),
    "edited": ("•", "Edited"),
}


def render(template: str, **values: object) -> str:
    ids = count(1)
    page = _environment().get_template(template)
    return page.render(values, new_id=lambda: f"id{next(ids)}")


def content_policy(served: bool) -> str:
    """Only our own script runs, and a saved report can load nothing at all."""
    digest = base64.b64encode(hashlib.sha256(_script().encode()).digest()).decode()
    own = " 'self'" if served else ""
    rules = ["default-src 'none'", "style-src 'unsafe-inline'", f"script-src 'sha256-{digest}'"]
    rules += [f"img-src data:{own}", "base-uri 'none'"]
    rules += ["connect-src 'self'", "form-action 'self'"] if served else ["form-action 'none'"]
    return "; ".join(rules)


def _joined(pattern: str) -> Markup:
    return Markup("\n".join(file.read_text("utf-8") for file in sorted(_FOLDER.glob(pattern))))


@cache
def _script() -> Markup:
    return _joined("static/*.js")


def _visible(value: object) -> object:
    return neutralise(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _prose(text: str) -> Markup:
    """Text in which `backquotes` mark code, and nothing else has a meaning."""
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(neutralise(text)))))


def _heading(text: str) -> Markup:
    return _prose(sentence(text).removesuffix("."))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_FOLDER / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_visible,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters.update(prose=_prose, heading=_heading, number=number)
    environment.globals.update(
        style=_joined("static/*.css"),
        script=_script(),
        content_policy=content_policy,
        states=_STATES,
        wording=wording,
        counted=counted,
        sentence=sentence,
        duration=duration,
        payoff_bars=payoff_bars,
        payoff_title=payoff_title,
        costs=costs,
        excerpts=excerpts,
        highlighted_lines=highlighted_lines,
        command=settings.command_line,
    )
    return environment
