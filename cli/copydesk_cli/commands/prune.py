"""`copydesk prune`."""

from copydesk_cli.options import DEFAULTS, Format, Shared
from copydesk_cli.output import show_printout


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
    return show_printout(shared.open().tools.prune(older_than, dry_run=dry_run), format)
