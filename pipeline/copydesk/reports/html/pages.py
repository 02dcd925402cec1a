"""Fill a template. Every value is escaped, and the page may load nothing."""

import base64
import hashlib
import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from copydesk.core import text as plain
from copydesk.core.result import Evidence
from copydesk.core.spans import Span, Spans
from copydesk.core.version import __version__
from copydesk.reports import summary
from copydesk.reports.html.marks import as_html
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
    "skipped": "Skipped",
}
"""What a page calls each outcome, the most pressing first."""


def render_page(name: str, sheet: str | None = None, /, **values: Any) -> str:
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
    """The Jinja environment, which the desk extends."""
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        finalize=_printable,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        optimized=False,  # it costs each process more time than it saves
    )
    environment.filters.update(
        count=plain.count,
        one_line=plain.one_line,
        score=plain.score_text,
        price=summary.cost_text,
        tally=summary.tally,
        reasons=summary.stop_reasons,
        decided=summary.decided,
        no_model=summary.no_model_text,
        gate_status=summary.gate_status,
        gate_tone=summary.gate_tone,
        gate_detail=summary.gate_detail,
        usage=summary.usage_text,
        sentence=_sentence,
        marked=_marked,
        commonest=_commonest,
        outcome=OUTCOMES.get,
    )
    environment.tests["web_address"] = is_web_address
    environment.globals.update(version=__version__, word_diff=word_diff, table_cells=_table_cells)
    return environment


def is_web_address(target: str) -> bool:
    """Whether a link may be live. Any other target could run code or open a local file."""
    return target.lower().startswith(("https://", "http://", "mailto:"))


def _marked(text: str, differing: Iterable[Span], lines: Iterable[Evidence] = ()) -> Markup:
    """Return the text as HTML, with the `differing` spans highlighted.

    Words that also occur in the evidence `lines` get a fainter highlight.
    """
    shown = (f"{one.heading} {one.lead_in} {one.before} {one.quote} {one.after}" for one in lines)
    known = _words(" ".join(shown))
    html, at = "", 0
    for start, end in Spans(differing):
        html += as_html(text[at:start])
        words = re.findall(r"\s*\S+\s*", text[start:end])
        for is_known, run in groupby(words, lambda word: known >= _words(word)):
            html += f'<mark class="differs{" nearby" * is_known}">{as_html("".join(run))}</mark>'
        at = end
    return Markup(html + as_html(text[at:]))


def _words(text: str) -> set[str]:
    return set(re.findall(r"\d+(?:[.,:]\d+)+|\w+", text.casefold()))


def _table_cells(row: Evidence) -> list[tuple[str, Markup]]:
    """Each cell of a source's table row under its header, or nothing if they do not pair up."""
    cells, paired, at = row.quote.split(" | "), [], 0
    if len(cells) != len(row.headers):
        return []
    for header, cell in zip(row.headers, cells, strict=True):
        differing = (Span(max(start - at, 0), end - at) for start, end in row.differs)
        paired.append((header, _marked(cell, differing)))
        at += len(cell) + len(" | ")
    return paired


def _commonest(texts: Iterable[str]) -> str | None:
    """The text that occurs most often, if it occurs often enough to be worth saying only once."""
    return next((text for text, n in Counter(texts).most_common(1) if n > 2), None)


def _printable(value: object) -> object:
    return plain.printable(value) if type(value) is str else value


def _sentence(text: str) -> str:
    """Capitalise a terminal message, unless it starts with something like a path or an id."""
    first_word = text.partition(" ")[0]
    return text[:1].upper() + text[1:] if first_word.rstrip(":,").isalpha() else text
