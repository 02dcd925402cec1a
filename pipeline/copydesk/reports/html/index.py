"""A batch's index: a line for each article, those that need somebody first."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from copydesk.core.result import GateName, GateReport, Result, Usage
from copydesk.core.text import short_path
from copydesk.reports.html.pages import OUTCOMES, write_page
from copydesk.reports.summary import reasons_of, tally


class _Row(NamedTuple):
    """All that is kept of a result, so that a large batch is never in memory at once."""

    name: str
    link: str | None
    scores: list[float | None]
    tally: str
    gates: dict[GateName, GateReport]
    reasons: list[str]


def write_index(results: Iterable[Result], path: Path) -> Path:
    """Write the index. Its links are relative, so it can be moved along with the reports."""
    groups: dict[str, list[_Row]] = {outcome: [] for outcome in OUTCOMES}
    engines, usage = set(), Usage()
    for result in results:
        groups[result.outcome].append(_row(result, path))
        engines.add(result.engine)
        usage += result.usage
    return write_page(
        path,
        "index",
        name=path.stem,
        groups={outcome: rows for outcome, rows in groups.items() if rows},
        total=sum(map(len, groups.values())),
        engines=sorted(engines),
        usage=usage,
    )


def _row(result: Result, index: Path) -> _Row:
    link = None
    if result.report:
        link = quote(os.fsencode(Path(os.path.relpath(result.report, index.parent)).as_posix()))
    gates = {
        name: GateReport(status=gate.status, unchecked=gate.unchecked[:1])
        for name, gate in result.gates.items()
    }
    reasons = [reason.removeprefix(f"{result.path}: ") for reason in reasons_of(result)]
    return _Row(short_path(result.path), link, result.scores, tally(result), gates, reasons)
