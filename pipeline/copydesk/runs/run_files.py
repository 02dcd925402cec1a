"""The files that a run writes: the kept version, its delivered copy and the report."""

from contextlib import suppress
from pathlib import Path

from copydesk.article import Draft
from copydesk.core.errors import BadInput, StoreError
from copydesk.core.files import write_atomically
from copydesk.core.result import Reason, Result
from copydesk.core.text import short_path
from copydesk.files.delivery import Destination
from copydesk.policy.workspace import STDIN
from copydesk.reports.html import write_report
from copydesk.runs.displaced import set_aside
from copydesk.store import Store
from copydesk.store.history import find_run, version_of
from copydesk.store.run_log import RunLog


def write_files(log: RunLog, result: Result, draft: Draft, kept: Draft, to: Destination) -> None:
    """Write the run's files and name them in the result. Only a text that cleared is delivered."""
    workspace = log.store.workspace
    name = "stdin.md" if kept.path == STDIN else kept.path.name
    file = workspace.run_folder(log.run_id) / name
    write_atomically(file, kept.to_bytes(result.findings))
    result.output = str(file)
    target = to.target(workspace, kept.path, log.run_id)
    if result.outcome in ("passed", "approved"):
        with log.while_held():
            _deliver(log, result, kept, to, target)
    elif target.is_file():
        result.notes.append(
            f"This run did not replace the earlier version in {short_path(target)}."
        )
    try:
        result.report = str(write_report(result, draft, workspace))
    except StoreError as error:  # the result is still worth saving
        result.notes.append(f"There is no report: {error}")


def _deliver(log: RunLog, result: Result, kept: Draft, to: Destination, target: Path) -> None:
    try:
        copied = to.out or not to.write
        notes = set_aside(log.store, target, kept, result) if copied else []
        result.output = str(to.deliver(log.store.workspace, kept, log.run_id, result.findings))
        result.notes += notes
    except (BadInput, StoreError) as error:
        result.outcome = "error"
        message = f"{error}; the passed text is in {result.output}"
        result.reasons = [Reason(code="bad_input", message=message)]


def refresh_report(store: Store, run_id: str) -> None:
    """Write the report again, now that the run has been decided or superseded."""
    with suppress(StoreError):  # the decision is saved, whatever becomes of the page
        run = find_run(store, run_id)
        write_report(run.result, version_of(store, run), store.workspace)
