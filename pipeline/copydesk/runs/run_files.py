"""What a run leaves in its folder: the kept version and the report."""

from contextlib import suppress
from pathlib import Path

from copydesk.article import Draft
from copydesk.core.errors import StoreError
from copydesk.core.files import write_atomically
from copydesk.core.result import Result
from copydesk.policy.workspace import STDIN, Workspace
from copydesk.reports.html import write_report
from copydesk.store import Store
from copydesk.store.history import find_run, result_of, version_of


def save_kept(workspace: Workspace, run_id: str, kept: Draft) -> Path:
    """Write the best version under the article's own name."""
    file = workspace.run_folder(run_id) / ("stdin.md" if kept.path == STDIN else kept.path.name)
    write_atomically(file, kept.to_bytes())
    return file


def add_report(result: Result, original: Draft, workspace: Workspace) -> None:
    """Write the report and name it in the result. A verdict is never lost for want of one."""
    try:
        result.report = str(write_report(result, original, workspace))
    except StoreError as error:
        result.notes.append(f"There is no report: {error}")


def refresh_report(store: Store, run_id: str) -> None:
    """Write the report again, now that the run has been decided or superseded."""
    with suppress(StoreError):  # the decision is saved, whatever becomes of the page
        run = find_run(store, run_id)
        write_report(result_of(store, run), version_of(store, run), store.workspace)
