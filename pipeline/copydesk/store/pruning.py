"""The queries behind `prune`: which runs are still needed, and deleting the rest."""

from collections.abc import Collection
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import select
from sqlmodel import col, delete, func

from copydesk.core.errors import StoreError
from copydesk.core.result import Outcome
from copydesk.store.database import Store
from copydesk.store.leases import Lease
from copydesk.store.tables import (
    BatchRequestRow,
    CacheRow,
    CallRow,
    ChoiceRow,
    EditRow,
    OriginalRow,
    RunRow,
    TaskRow,
    VerdictRow,
    VersionRow,
    WaiverRow,
)

_LOGS = (CallRow, VerdictRow, EditRow)
"""The tables that record how a run came to its result. No page reads them."""


class Stored(NamedTuple):
    """One run, finished or not."""

    id: str
    parent: str | None
    outcome: Outcome | None
    is_old: bool
    is_personal: bool
    """Whether a person decided it, worked on it, waived something in it or sent its text in."""
    is_awaited: bool
    """Whether a message batch or a desk task that refers to it is unfinished."""
    has_calls: bool
    has_verdicts: bool


def articles_run_before(store: Store, moment: datetime) -> list[str]:
    """The articles that have a run which began before then."""
    query = select(col(RunRow.article)).where(col(RunRow.started_at) < moment).distinct()
    return sorted(store.column(query))


def stored_runs(store: Store, article: str, before: datetime) -> list[Stored]:
    """An article's runs, newest first. One is old if nothing in it has happened since `before`."""

    def has(table: Any, *conditions: Any) -> Any:
        return select(table.run_id).where(table.run_id == RunRow.id, *conditions).exists()

    last_active = func.coalesce(RunRow.finished_at, RunRow.started_at)
    is_decided = col(RunRow.result)[("decision", "action")].as_string().is_not(None)
    is_worked_on = has(WaiverRow) | has(ChoiceRow) | has(TaskRow)
    is_called_lately = has(CallRow, col(CallRow.made_at) >= before)
    query = select(col(RunRow.id), col(RunRow.parent), col(RunRow.outcome)).add_columns(
        ((last_active < before) & ~is_called_lately).label("is_old"),
        (col(RunRow.parent).is_not(None) | is_decided | is_worked_on).label("is_personal"),
        (has(BatchRequestRow) | has(TaskRow, TaskRow.state == "pending")).label("is_awaited"),
        has(CallRow).label("has_calls"),
        has(VerdictRow).label("has_verdicts"),
    )
    query = query.where(col(RunRow.article) == article).order_by(last_active.desc())
    return [Stored(**row._asdict()) for row in store.rows(query)]


def delete_run(lease: Lease, run_id: str) -> None:
    """Delete all of a run but its summary."""
    with lease.transaction() as db:
        for table in (*_LOGS, VersionRow, OriginalRow):
            db.execute(delete(table).filter_by(run_id=run_id))
        # Also delete the finished task that asked for this run, as it only links to it.
        db.execute(delete(TaskRow).filter_by(next_run=run_id, run_id=None, state="done"))
        db.execute(delete(RunRow).filter_by(id=run_id))


def delete_workings(lease: Lease, run_ids: Collection[str]) -> None:
    """Delete these runs' model calls and each round's verdicts. Results and versions stay."""
    with lease.transaction() as db:
        for table in _LOGS:
            db.execute(delete(table).where(col(table.run_id).in_(run_ids)))


def delete_cached(store: Store, before: datetime) -> int:
    """Delete the pages, searches and image readings saved before then, and return how many."""
    return store.write(delete(CacheRow).where(col(CacheRow.saved_at) < before))


def compact(store: Store) -> None:
    """Give SQLite's free pages back to the disk. If it is busy, they are used again instead."""
    if not store.on_server:
        with suppress(StoreError), store.explaining(), store.engine.connect() as connection:
            connection.exec_driver_sql("VACUUM")
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
