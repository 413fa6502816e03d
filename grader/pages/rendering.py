"""Fills the templates. Every value is escaped unless it is Markup."""

import base64
import hashlib
import re
from collections.abc import Sequence
from functools import cache, partial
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

SERVED_BUNDLES = ("debugger", "editor")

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


def content_policy(served: bool, bundles: Sequence[str]) -> str:
    """Only our own scripts run, and a saved report can load nothing at all."""
    digests = [hashlib.sha256(_script(bundle).encode()).digest() for bundle in ["", *bundles]]
    scripts = " ".join(f"'sha256-{base64.b64encode(digest).decode()}'" for digest in digests)
    own = " 'self'" if served else ""
    rules = ["default-src 'none'", "style-src 'unsafe-inline'", f"script-src {scripts}{own}"]
    rules += [f"img-src data:{own}", "base-uri 'none'"]
    rules += ["connect-src 'self'", "form-action 'self'"] if served else ["form-action 'none'"]
    return "; ".join(rules)


@cache
def _joined(bundle: str, suffix: str) -> Markup:
    """A bundle is a folder of static/. Every page has static/ itself, whose name is empty."""
    files = sorted((_FOLDER / "static" / bundle).glob(f"*{suffix}"))
    return Markup("\n".join(file.read_text("utf-8") for file in files))


def _script(bundle: str) -> Markup:
    return _joined(bundle, ".js")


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
        style=partial(_joined, suffix=".css"),
        script=_script,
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
