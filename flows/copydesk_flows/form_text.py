"""The findings and edits as the Resume form lists them, by the numbers that its boxes take."""

from collections.abc import Mapping

from copydesk.core.result import Edit, Finding, Result
from copydesk.core.text import one_line
from copydesk.reports.markdown import escape
from copydesk.reports.summary import price_of, reasons_of

_IN_VIEW = 4
"""Any more findings would push the decision out of the dialog's view."""
# Beside a box, Prefect's new UI shows text as it is and its old UI reads Markdown.
_NO_MARKUP = str.maketrans({"<": "‹", ">": "›", "[": "⟦", "]": "⟧"})


def why_it_stopped(result: Result) -> str:
    """The reasons and the numbered findings, as HTML, in which Markdown makes no links."""
    lines = [f"<b>{n}.</b> {escape(_finding(f))}" for n, f in enumerate(result.findings, 1)]
    html = f"<p><b>Why it stopped:</b> {escape('; '.join(reasons_of(result)))}</p>"
    html += f"<p>{'<br>'.join(lines[:_IN_VIEW])}</p>"
    if more := lines[_IN_VIEW:]:
        html += f"<details><summary>And {len(more)} more</summary>{'<br>'.join(more)}</details>"
    return html


def reminder(items: Mapping[int, str]) -> str:
    """What each number stands for, in one line to go beside a box."""
    listed = " ".join(f"({number}) {one_line(item, 120)}" for number, item in items.items())
    return listed.translate(_NO_MARKUP)


def edit_text(edit: Edit) -> str:
    """An edit in a few words."""
    before = quoted(edit.before)
    return f"{before} → {quoted(edit.after)}" if edit.after.strip() else f"cut {before}"


def quoted(words: str, limit: int = 48) -> str:
    """Enough of a quote to know it by."""
    return f"“{one_line(words.strip(), limit)}”"


def _finding(finding: Finding) -> str:
    quote = f"{quoted(finding.quote, 120)}: " if finding.quote else ""
    details = ", ".join(filter(None, [finding.where, price_of(finding)]))
    return f"{quote}{one_line(finding.why, 240)} ({details})"
