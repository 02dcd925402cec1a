"""Results as JSON."""

from collections.abc import Iterable
from typing import Any

from copydesk.core.result import Result

SCHEMA = 1


def results_json(results: Iterable[Result]) -> dict[str, Any]:
    """What every command that lists articles prints under `--format json`."""
    return {"schema": SCHEMA, "articles": [result.model_dump(mode="json") for result in results]}
