"""Results as JSON."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from copydesk.core.result import Result
from copydesk.core.text import printable

SCHEMA = 1


def results_json(
    results: Iterable[Result], passed_over: Mapping[Path, str] | None = None
) -> dict[str, Any]:
    """What every command that lists articles prints under `--format json`."""
    articles = [result.model_dump(mode="json") for result in results]
    return {"schema": SCHEMA, "articles": articles, **passed_over_json(passed_over or {})}


def passed_over_json(passed_over: Mapping[Path, str]) -> dict[str, Any]:
    """The field that names the files that were passed over, if any were."""
    files = [{"path": printable(str(path)), "why": why} for path, why in passed_over.items()]
    return {"passed_over": files} if files else {}
