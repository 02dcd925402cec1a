"""`copydesk stats`."""

from contextlib import nullcontext
from typing import Literal

from copydesk.core.text import short_path
from copydesk.store import Store
from copydesk.tools.stats import Scope, gather, start_of
from copydesk.tools.stats import turn_off as turning
from copydesk.tools.stats.output import as_csv, as_json, as_text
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
        file = turning.turn_off(workspace, turn_off)
        tell(f"{turn_off} is off, under tells.disable in {short_path(file)}. {turning.CONSEQUENCE}")
        return 0
    scope = Scope(since=None if since is None else start_of(since))
    with Store.existing(workspace) or nullcontext() as store:
        stats = gather(workspace, store, scope)
    if format == "json":
        say_json(as_json(stats))
    else:
        say(as_csv(stats).rstrip("\n") if format == "csv" else "\n".join(as_text(stats)))
    return 0
