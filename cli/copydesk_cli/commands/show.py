"""`copydesk show`."""

from copydesk.reports.as_json import results_json
from copydesk.reports.terminal import result_lines
from copydesk.store import Store
from copydesk.store.history import find_run, result_of, version_of
from copydesk_cli.commands.run import diff_of
from copydesk_cli.console import say_json
from copydesk_cli.options import DEFAULTS, Format, Shared
from copydesk_cli.output import show_lines


def command(
    run_id: str, /, *, diff: bool = False, format: Format = "text", shared: Shared = DEFAULTS
) -> int:
    """Show one run: its findings, and every round's edits and refusals.

    Args:
        run_id: The run's id, or enough of its start or end.
        diff: Also show the changes as a diff.
    """
    store = Store.existing(shared.workspace())
    run = find_run(store, run_id)
    assert store is not None
    with store:
        result = result_of(run)
        changes = diff_of(result, version_of(store, run)) if diff else []
    if format == "json":
        say_json(results_json([result]))
    else:
        show_lines([*changes, *result_lines(result, rounds=True)])
    return 0
