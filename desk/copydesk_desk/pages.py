"""Fill the desk's templates, which may use the report's, and build its style sheet."""

import hashlib
import math
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader

from copydesk.core.clock import now
from copydesk.core.text import count
from copydesk.reports.html import pages as report

_HERE = Path(__file__).parent
_AGES = (("day", 86400), ("hour", 3600), ("minute", 60))


def render(template: str, /, **values: Any) -> str:
    """A page, or part of one. Every value is escaped."""
    return _environment().get_template(f"{template}.html").render(values)


@cache
def assets() -> dict[str, tuple[str, bytes]]:
    """The media type and content of each file that pages load. The look is the report's."""
    static = _HERE / "static"
    sheets = [report.TEMPLATES / "page.css", report.TEMPLATES / "report.css"]
    sheets += sorted(static.glob("*.css"))
    return {
        "desk.css": ("text/css", b"".join(sheet.read_bytes() for sheet in sheets)),
        "desk.js": ("text/javascript", (static / "desk.js").read_bytes()),
        "icon.svg": ("image/svg+xml", (static / "icon.svg").read_bytes()),
    }


@cache
def _asset_url(name: str) -> str:
    """An address that changes with the content, so that a browser may keep it for good."""
    return f"/static/{name}?v={hashlib.sha256(assets()[name][1]).hexdigest()[:10]}"


@cache
def _environment() -> Environment:
    loader = FileSystemLoader([_HERE / "templates", report.TEMPLATES])
    environment = report.environment().overlay(loader=loader)
    environment.filters = {**environment.filters, "age": _age, "moment": _moment, "rough": _rough}
    environment.globals = {**environment.globals, "asset": _asset_url}
    return environment


def _rough(score: float | None) -> str:
    """A score for a column. It is rounded down, so that one under the bar never looks like it."""
    return "–" if score is None else f"{math.floor(round(score * 100, 6)) / 100:.2f}"


def _age(then: datetime) -> str:
    seconds = (now() - _aware(then)).total_seconds()
    ages = (count(int(seconds // length), unit) for unit, length in _AGES if seconds >= length)
    return next((f"{age} ago" for age in ages), "just now")


def _moment(then: datetime) -> str:
    return f"{_aware(then).astimezone():%Y-%m-%d %H:%M %Z}"


def _aware(then: datetime) -> datetime:
    return then if then.tzinfo else then.replace(tzinfo=UTC)
