"""The queries behind `prune`: which runs are still needed, and deleting the rest."""

from collections.abc import Collection
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import select
from sqlmodel import col, delete, or_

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
    """Whether a message batch or a desk's task has yet to come back to it."""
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

    finished, started = col(RunRow.finished_at), col(RunRow.started_at)
    query = select(
        *(col(RunRow.id), col(RunRow.parent), col(RunRow.outcome)),
        *(started, finished, col(RunRow.result)["decision"].label("decision")),
        has(CallRow, col(CallRow.made_at) >= before).label("called_lately"),
        or_(has(WaiverRow), has(ChoiceRow), has(TaskRow)).label("worked_on"),
        or_(has(BatchRequestRow), has(TaskRow, TaskRow.state == "pending")).label("awaited"),
        has(CallRow).label("has_calls"),
        has(VerdictRow).label("has_verdicts"),
    ).where(col(RunRow.article) == article)
    rows = store.rows(query)
    return [
        Stored(
            id=row.id,
            parent=row.parent,
            outcome=row.outcome,
            is_old=(row.finished_at or row.started_at) < before and not row.called_lately,
            is_personal=bool(row.parent or row.decision or row.worked_on),
            is_awaited=bool(row.awaited),
            has_calls=bool(row.has_calls),
            has_verdicts=bool(row.has_verdicts),
        )
        for row in sorted(rows, key=lambda row: row.finished_at or row.started_at, reverse=True)
    ]


def delete_run(lease: Lease, run_id: str) -> None:
    """Delete all of a run but its summary."""
    with lease.transaction() as session:
        for table in (*_LOGS, VersionRow, OriginalRow):
            session.exec(delete(table).filter_by(run_id=run_id))
        # A finished request to run the article only leads to the run.
        session.exec(delete(TaskRow).filter_by(next_run=run_id, run_id=None, state="done"))
        session.exec(delete(RunRow).filter_by(id=run_id))


def delete_workings(lease: Lease, run_ids: Collection[str]) -> None:
    """Delete these runs' model calls and each round's verdicts. Results and versions stay."""
    with lease.transaction() as session:
        for table in _LOGS:
            session.exec(delete(table).where(col(table.run_id).in_(run_ids)))


def delete_cached(store: Store, before: datetime) -> int:
    """Delete the pages, searches and image readings saved before then, and return how many."""
    return store.write(delete(CacheRow).where(col(CacheRow.saved_at) < before))


def compact(store: Store) -> None:
    """Give SQLite's free pages back to the disk. If it is busy, they are used again instead."""
    if not store.on_server:
        with suppress(StoreError), store.explaining(), store.engine.connect() as connection:
            connection.exec_driver_sql("VACUUM")
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
