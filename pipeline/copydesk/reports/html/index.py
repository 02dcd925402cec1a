"""A batch's index: a line for each article, those that need somebody first."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from copydesk.core.files import write_atomically
from copydesk.core.result import GateName, Result, Status, Usage
from copydesk.core.text import short_path
from copydesk.reports.html.pages import OUTCOMES, render_page
from copydesk.reports.summary import gate_status, gate_tone, no_model_text, stop_reasons, tally


class _Row(NamedTuple):
    """All that is kept of a result, so that a large batch is never in memory at once."""

    name: str
    link: str | None
    scores: list[float | None]
    tally: str
    gates: dict[GateName, tuple[Status, str]]
    """Each gate's colour and status."""
    reasons: list[str]


def write_index(results: Iterable[Result], path: Path) -> Path:
    """Write the index. Its links are relative, so it can be moved along with the reports."""
    groups: dict[str, list[_Row]] = {outcome: [] for outcome in OUTCOMES}
    engines, usage, unread = set(), Usage(), 0
    for result in results:
        groups[result.outcome].append(_row(result, path))
        engines.add(result.engine)
        usage += result.usage
        unread += not result.model_read
    page = render_page(
        "index",
        name=path.stem,
        groups={outcome: rows for outcome, rows in groups.items() if rows},
        total=sum(map(len, groups.values())),
        engines=sorted(engines),
        usage=usage,
        unread=unread,
    )
    write_atomically(path, page.encode())
    return path


def _row(result: Result, index: Path) -> _Row:
    link = None
    if result.report:
        link = quote(os.fsencode(Path(os.path.relpath(result.report, index.parent)).as_posix()))
    gates = {name: (gate_tone(result, name), gate_status(result, name)) for name in result.gates}
    reasons = [reason.removeprefix(f"{result.path}: ") for reason in stop_reasons(result)]
    summary = "; ".join(filter(None, [no_model_text(result), tally(result)]))
    return _Row(short_path(result.path), link, result.scores, summary, gates, reasons)
