"""Fill a template. Every value is escaped, and the page may load nothing."""

import base64
import hashlib
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from copydesk.core import text as plain
from copydesk.core.files import write_atomically
from copydesk.core.version import __version__
from copydesk.reports import summary
from copydesk.reports.redline import word_diff

TEMPLATES = Path(__file__).with_name("templates")

OUTCOMES = {
    "error": "Could not finish",
    "halted": "Needs a person",
    "failed": "Failed",
    "rejected": "Rejected",
    "passed": "Passed",
    "approved": "Approved",
    "superseded": "Superseded",
}
"""What a page calls each outcome, the most pressing first."""


def write_page(path: Path, name: str, /, **values: Any) -> Path:
    """Write the page of this name, with its style sheet inside it."""
    write_atomically(path, page_of(name, **values).encode())
    return path


def page_of(name: str, sheet: str | None = None, /, **values: Any) -> str:
    """The page of this name. Its style sheet has the same name, unless `sheet` gives another."""
    style, digest = _style(sheet or name)
    return environment().get_template(f"{name}.html").render(values, style=style, digest=digest)


@cache
def _style(name: str) -> tuple[Markup, str]:
    """A page's styles, and the hash by which its security policy admits them and no others."""
    css = "".join((TEMPLATES / f"{sheet}.css").read_text("utf-8") for sheet in ("page", name))
    return Markup(css), base64.b64encode(hashlib.sha256(css.encode()).digest()).decode()


@cache
def environment() -> Environment:
    """What fills the templates, here and at the desk."""
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        finalize=_printable,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(
        count=plain.count,
        one_line=plain.one_line,
        score=plain.score_text,
        price=summary.price_of,
        tally=summary.tally,
        reasons=summary.reasons_of,
        decided=summary.decided,
        usage=summary.usage_text,
        sentence=_sentence,
        outcome=OUTCOMES.get,
    )
    environment.tests["web_address"] = is_web_address
    environment.globals.update(version=__version__, word_diff=word_diff)
    return environment


def is_web_address(target: str) -> bool:
    """Whether a link may be live. Any other target could run code or open a local file."""
    return target.lower().startswith(("https://", "http://", "mailto:"))


def _printable(value: object) -> object:
    return plain.printable(value) if type(value) is str else value


def _sentence(text: str) -> str:
    """A message that was worded for the terminal, with a capital unless it opens on a name."""
    first_word = text.partition(" ")[0]
    return text[:1].upper() + text[1:] if first_word.rstrip(":,").isalpha() else text
