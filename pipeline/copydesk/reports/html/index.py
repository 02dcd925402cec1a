"""A batch's index: a line for each article, those that need somebody first."""

import os
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote

from copydesk.reports.html.pages import OUTCOMES, write_page
from copydesk.reports.plain import short_path
from copydesk.result import Result, Usage


def write_index(results: Iterable[Result], path: Path) -> Path:
    """Write the index. Its links are relative, so it can be moved along with the reports."""
    ordered = sorted(results, key=lambda r: (list(OUTCOMES).index(r.outcome), r.path))
    return write_page(
        path,
        "index",
        rows=[(result, short_path(result.path), _link(result, path)) for result in ordered],
        outcomes=Counter(result.outcome for result in ordered),
        engines=sorted({result.engine for result in ordered}),
        usage=sum((result.usage for result in ordered), Usage()),
    )


def _link(result: Result, index: Path) -> str | None:
    if result.report is None:
        return None
    return quote(os.fsencode(Path(os.path.relpath(result.report, index.parent)).as_posix()))
