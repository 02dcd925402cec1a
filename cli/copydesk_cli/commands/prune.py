"""`copydesk prune`."""

import re
from datetime import datetime, timedelta

from copydesk.core.clock import now
from copydesk.core.errors import BadInput
from copydesk.reports.as_json import SCHEMA
from copydesk.store import Store
from copydesk.tools.prune import Pruned, prune
from copydesk.tools.stats import start_of
from copydesk_cli.console import say, say_json
from copydesk_cli.options import DEFAULTS, Format, Shared


def command(
    *,
    older_than: str | None = None,
    dry_run: bool = False,
    format: Format = "text",
    shared: Shared = DEFAULTS,
) -> int:
    """Remove old runs, but never an open review, a person's words or an article's latest result.

    Args:
        older_than: Days (90), a length of time (8w, 6m, 1y) or a date. By default, the policy's
            nightly.keep_days.
        dry_run: Say what would go, and remove nothing.
    """
    workspace = shared.workspace()
    before = _moment(older_than, workspace.policy.nightly.keep_days)
    done = Pruned(before=before, dry_run=dry_run)
    if store := Store.existing(workspace):
        with store:
            done = prune(store, before, dry_run=dry_run)
    if format == "json":
        say_json({"schema": SCHEMA, **done.model_dump(mode="json")})
    else:
        say("\n".join(done.lines()))
    return 0


def _moment(older_than: str | None, keep_days: int | None) -> datetime:
    if older_than is None:
        if keep_days is None:
            raise BadInput("say how old, as in --older-than 90d, or set nightly.keep_days")
        return now() - timedelta(keep_days)
    if days := re.fullmatch(r"(\d{1,5}) ?(d|days?)?", older_than.strip()):
        return now() - timedelta(int(days[1]))
    moment = start_of(older_than, flag="--older-than")
    if moment > now():
        raise BadInput(f"--older-than {older_than} is in the future")
    return moment.astimezone(now().tzinfo)
