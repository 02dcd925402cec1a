"""`copydesk stats`."""

from typing import Literal

from copydesk.core.text import short_path
from copydesk.reports import SCHEMA
from copydesk.tools import stats
from copydesk_cli.console import say, say_json, tell
from copydesk_cli.options import DEFAULTS, Shared


def command(
    *,
    since: str | None = None,
    turn_off: str | None = None,
    format: Literal["text", "json", "csv"] = "text",
    shared: Shared = DEFAULTS,
) -> int:
    """Add up the stored runs: outcomes, scores, spend, time in the queue and overruled rules.

    Args:
        since: A date (2026-03-01), a month (2026-03) or a length of time (30d, 8w, 6m, 1y).
        turn_off: Instead, add this rule to tells.disable in the policy file.
        format: How to print the figures.
    """
    workspace = shared.workspace()
    if turn_off is not None:
        file = short_path(stats.turn_off(workspace, turn_off))
        tell(f"{turn_off} is off, under tells.disable in {file}. {stats.CONSEQUENCE}")
        return 0
    figures = stats.gather(workspace, stats.Scope(None if since is None else stats.start_of(since)))
    if format == "json":
        say_json({"schema": SCHEMA, **figures.model_dump(mode="json")})
    elif format == "csv":
        say(stats.output.as_csv(figures).rstrip("\n"))
    else:
        say("\n".join(stats.output.as_text(figures)))
    return 0
