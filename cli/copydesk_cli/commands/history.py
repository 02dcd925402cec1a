"""`copydesk history`."""

from datetime import UTC
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from copydesk.core.text import one_line, score_text
from copydesk.reports.as_json import results_json
from copydesk.reports.summary import tally
from copydesk.review import waiting
from copydesk.store import Store
from copydesk.store.history import finished_runs
from copydesk_cli.console import say, say_json, tell
from copydesk_cli.options import DEFAULTS, Format, Shared


def command(
    *paths: Path,
    limit: Annotated[int | None, Parameter(validator=validators.Number(gte=1))] = None,
    format: Format = "text",
    shared: Shared = DEFAULTS,
) -> int:
    """List finished runs, newest first.

    Args:
        paths: List only the runs of these articles or folders.
        limit: List at most this many.
    """
    workspace = shared.workspace()
    runs = []
    if store := Store.existing(workspace):
        with store:
            waiting(store)  # closes the reviews whose source has changed
            runs = finished_runs(store, [workspace.name_of(path) for path in paths], limit)
    if format == "json":
        say_json(results_json(run.result for run in runs))
        return 0
    if not runs:
        tell(f"No runs {f'of {paths[0]}' if paths else 'yet'}. `copydesk run PATH` makes one.")
    for run in runs:
        result = run.result
        when = run.started_at.replace(tzinfo=run.started_at.tzinfo or UTC).astimezone()
        facts = f"{result.outcome:<10} {score_text(result.score):<8} {result.engine:<6}"
        say(one_line(f"{run.id}  {when:%Y-%m-%d %H:%M}  {facts}  {run.article}  ({tally(result)})"))
    return 0
