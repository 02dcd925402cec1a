"""`copydesk queue`."""

from copydesk.core.text import count
from copydesk.reports.as_json import results_json
from copydesk.reports.terminal import queue_lines
from copydesk.review import waiting
from copydesk.store import Store
from copydesk_cli.console import say_json, tell
from copydesk_cli.options import DEFAULTS, Format, Shared
from copydesk_cli.output import show_lines


def command(*, format: Format = "text", shared: Shared = DEFAULTS) -> int:
    """List the halted drafts that wait for a person, oldest first."""
    results = []
    if store := Store.existing(shared.workspace()):
        with store:
            results = waiting(store)
    if format == "json":
        say_json(results_json(results))
    elif results:
        show_lines(line for result in results for line in queue_lines(result))
        tell(f"{count(len(results), 'draft')} waiting. `copydesk review RUN_ID` opens one.")
    else:
        tell("Nothing is waiting for review.")
    return 0
