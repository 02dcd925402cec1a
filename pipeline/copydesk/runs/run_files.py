"""The files that a run writes: the kept version, its delivered copy and the report."""

from contextlib import suppress
from pathlib import Path

from copydesk.article import Draft
from copydesk.core.errors import BadInput, StoreError
from copydesk.core.files import LEFTOVER, write_atomically
from copydesk.core.result import NOT_REPLACED, Reason, Result
from copydesk.files.delivery import Destination, is_as_written
from copydesk.reports.html import Neighbours, write_report
from copydesk.runs.displaced import set_aside
from copydesk.store import Run, Store
from copydesk.store.history import find_run, kept_version, neighbours, version_of
from copydesk.store.run_log import RunLog


def write_files(log: RunLog, result: Result, draft: Draft, kept: Draft, to: Destination) -> None:
    """Write the run's files and name them in the result. Only a text that cleared is delivered."""
    workspace = log.store.workspace
    file = workspace.kept_file(log.run_id, kept.path)
    write_atomically(file, kept.to_bytes(result.findings))
    result.output = str(file)
    target = to.target(workspace, kept.path, log.run_id)
    if result.outcome in ("passed", "approved"):
        with log.while_held():
            _deliver(log, result, kept, to, target)
    elif target.is_file():
        result.notes.append(f"{NOT_REPLACED} {workspace.name_of(target)}.")
    try:
        result.report = str(draw_report(log.store, result, draft))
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


def restore_files(store: Store, run: Run) -> Result:
    """The run's result, with its kept version and its report written again if they were deleted."""
    result, file = run.result, store.workspace.kept_file(run.id, run.source)
    with suppress(StoreError, BadInput, OSError):  # the result can be shown without them
        if not file.exists():
            write_atomically(file, kept_version(store, run).to_bytes(result.findings))
        if result.report is None or not Path(result.report).exists():
            result.report = str(draw_report(store, result, version_of(store, run)))
    return result


def holds_a_persons_files(store: Store, run_id: str) -> bool:
    """Whether the run's folder has anything in it that `restore_files` could not write again."""
    try:
        files = [f for f in store.workspace.run_folder(run_id).iterdir() if not f.match(LEFTOVER)]
        if not files:
            return False
        run = find_run(store, run_id)
        kept_file = store.workspace.kept_file(run.id, run.source)
        if {file.name for file in files} - {kept_file.name, Path(run.result.report or "").name}:
            return True
        return kept_file in files and not is_as_written(
            kept_file.read_bytes(), kept_version(store, run), run.result.findings
        )
    except FileNotFoundError:
        return False
    except (OSError, BadInput):  # what cannot be compared may be somebody's
        return True


def refresh_report(store: Store, run_id: str) -> None:
    """Write the report again, now that the run has been decided or superseded."""
    with suppress(StoreError):  # the decision is saved, whatever becomes of the page
        run = find_run(store, run_id)
        draw_report(store, run.result, version_of(store, run))


def refresh_earlier_report(store: Store, article: str, run_id: str) -> None:
    """Link a superseded review to the run that has followed it."""
    earlier, _ = neighbours(store, article, run_id)
    if earlier and find_run(store, earlier).result.outcome == "superseded":
        refresh_report(store, earlier)


def draw_report(store: Store, result: Result, original: Draft) -> Path:
    """Write a run's report, with its place among the article's other runs."""
    return write_report(result, original, store.workspace, neighbours_of(store, result, original))


def neighbours_of(store: Store, result: Result, original: Draft) -> Neighbours:
    """The runs that a run's report leads to."""
    before, after = neighbours(store, store.workspace.name_of(original.path), result.run_id or "")
    parent = find_run(store, result.parent) if result.parent else None
    reviewed = None
    if parent and version_of(store, parent).text != original.text:
        reviewed = kept_version(store, parent)
    return Neighbours(before, after, reviewed)
