"""`copydesk show`."""

import webbrowser
from pathlib import Path

from copydesk.reports.as_json import results_json
from copydesk.reports.terminal import result_lines
from copydesk.review import current
from copydesk.runs.run_files import draw_report
from copydesk.store.history import opened_run, version_of
from copydesk_cli.commands.run import diff_of
from copydesk_cli.console import complain, say_json
from copydesk_cli.options import DEFAULTS, Format, Shared
from copydesk_cli.output import show_lines


def command(
    run_id: str,
    /,
    *,
    open: bool = False,
    diff: bool = False,
    format: Format = "text",
    shared: Shared = DEFAULTS,
) -> int:
    """Show one run: its findings, and every round's edits and refusals.

    Args:
        run_id: The run's id, or enough of its start or end.
        open: Also open its report in the browser.
        diff: Also show the changes as a diff.
    """
    with opened_run(shared.workspace(), run_id) as (store, run):
        result = current(store, run.id)
        if open:
            if result.report is None or not Path(result.report).is_file():  # to say why not
                result.report = str(draw_report(store, result, version_of(store, run)))
            if not webbrowser.open(Path(result.report).as_uri()):
                complain(f"no browser could be opened; the report is {result.report}")
        changes = diff_of(result, version_of(store, run)) if diff else []
    if format == "json":
        say_json(results_json([result]))
    else:
        show_lines([*changes, *result_lines(result, rounds=True)])
    return 0
