"""The halted drafts that wait for a person. One whose source has changed waits no longer."""

from pathlib import Path

from copydesk.article.source import read_bytes
from copydesk.core.errors import BadInput
from copydesk.core.result import Result
from copydesk.policy.workspace import STDIN
from copydesk.runs.fingerprint import source_hash
from copydesk.runs.run_files import refresh_report, restore_files
from copydesk.store import Run, Store
from copydesk.store.decisions import amend
from copydesk.store.history import find_run, halted_runs, kept_version


def waiting(store: Store) -> list[Result]:
    """The open reviews, oldest first."""
    runs = (run for run in halted_runs(store) if not close_if_stale(store, run))
    return [restore_files(store, run) for run in runs]


def current(store: Store, run_id: str) -> Result:
    """A run's result as it stands now."""
    run = find_run(store, run_id)
    return restore_files(store, find_run(store, run.id) if close_if_stale(store, run) else run)


def kept_text(store: Store, run_id: str) -> str:
    """The text that approving the run would deliver."""
    return kept_version(store, find_run(store, run_id)).text


def close_if_stale(store: Store, run: Run) -> bool:
    """Close an open review as superseded if its source has changed, and say whether it had."""
    if run.result.outcome != "halted" or not (why := staleness(store, run)):
        return False
    amend(store, run, f"Superseded: {why}.", outcome="superseded")
    refresh_report(store, run.id)
    return True


def staleness(store: Store, run: Run) -> str | None:
    """How the source has changed since the run, if it has."""
    return how_changed(store, run.article, run.source_hash)


def how_changed(store: Store, article: str, known_hash: str) -> str | None:
    """The same, for an article by its name and the hash that its file had."""
    if article == str(STDIN):
        return None
    source = store.workspace.root / article
    try:
        same = source_hash(read_bytes(source)) == known_hash
    except BadInput:
        return f"{article} was moved or deleted" if is_gone(store, article) else None
    return None if same else f"{article} has changed"


def is_gone(store: Store, article: str) -> bool:
    """Whether the file was moved or deleted. One in a folder that is not mounted was not."""
    root, top = store.workspace.root, Path(article).parents[-2:][0]
    return (root / top).is_dir() and not (root / article).exists()
