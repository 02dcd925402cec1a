"""`copydesk stats`."""

from typing import Literal

from copydesk.core.text import short_path
from copydesk.reports import SCHEMA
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
    tools = shared.open().tools
    if turn_off is not None:
        tools.house.turn_off(turn_off)
        file = short_path(tools.house.file)
        tell(f"{turn_off} is off, under tells.disable in {file}.")
        tell("The next batch runs every article again, except those that a person has decided.")
        return 0
    figures = tools.stats(since)
    if format == "json":
        say_json({"schema": SCHEMA, **figures.model_dump(mode="json")})
    elif format == "csv":
        say(figures.csv().rstrip("\n"))
    else:
        say("\n".join(figures.lines()))
    return 0
