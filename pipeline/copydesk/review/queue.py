"""The halted drafts that wait for a person. One whose source has changed waits no longer."""

import hashlib
from pathlib import Path

from copydesk.article.source import read_bytes
from copydesk.core.errors import BadInput
from copydesk.core.result import Result
from copydesk.policy.workspace import STDIN
from copydesk.runs.run_files import refresh_report
from copydesk.store import Store, decisions
from copydesk.store.history import find_run, kept_version, result_of, source_of
from copydesk.store.tables import RunRow


def waiting(store: Store) -> list[Result]:
    """The open reviews, oldest first."""
    with store.session() as session:
        halted = decisions.halted_runs(session)
    return [result_of(store, run) for run in halted if not close_if_stale(store, run)]


def current(store: Store, run_id: str) -> Result:
    """A run's result as it stands now."""
    run = find_run(store, run_id)
    return result_of(store, find_run(store, run.id) if close_if_stale(store, run) else run)


def kept_text(store: Store, run_id: str) -> str:
    """The text that approving the run would deliver."""
    return kept_version(store, find_run(store, run_id)).text


def close_if_stale(store: Store, run: RunRow) -> bool:
    """Close an open review as superseded if its source has changed, and say whether it had."""
    if run.outcome != "halted" or not (why := staleness(store, run)):
        return False
    with store.session() as session:
        decisions.close(store, session, run, "superseded", why=f"Superseded: {why}.")
    refresh_report(store, run.id)
    return True


def staleness(store: Store, run: RunRow) -> str | None:
    """How the source has changed since the run, if it has."""
    source = source_of(store, run)
    if source == STDIN:
        return None
    try:
        same = hashlib.sha256(read_bytes(source)).hexdigest() == run.source_hash
    except BadInput:
        # A folder that is not mounted, or a file that cannot be read just now, has not changed.
        top = Path(run.article).parents[-2:][0]
        gone = (store.workspace.root / top).is_dir() and not source.exists()
        return f"{run.article} was moved or deleted" if gone else None
    return None if same else f"{run.article} has changed"
