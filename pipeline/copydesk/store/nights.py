"""A night's entries: what it made of each article, shared by all of its workers."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy.exc import IntegrityError
from sqlmodel import bindparam, col, delete, insert, select

from copydesk.core.clock import now
from copydesk.core.errors import StoreError
from copydesk.store.database import Store
from copydesk.store.tables import EntryRow, NightRow

_ENTRIES_KEPT_FOR = timedelta(days=30)
"""Entries only repeat what the runs hold, and there is one for every article on every night."""
_ENTRIES = select(EntryRow.entry).where(EntryRow.night_id == bindparam("night"))
_ADD_ENTRIES = insert(EntryRow)
_ONE_ENTRY = _ENTRIES.where(EntryRow.article == bindparam("article"))


def begin_night(store: Store, night_id: str) -> datetime:
    """Record the night and drop old entries, unless another process has. Return when it began."""
    old = select(NightRow.id).where(NightRow.started_at < now() - _ENTRIES_KEPT_FOR)
    with suppress(IntegrityError), store.transaction() as db:
        db.execute(insert(NightRow).values(id=night_id))
        db.execute(delete(EntryRow).where(col(EntryRow.night_id).in_(old)))
    began: datetime = store.column(select(NightRow.started_at).filter_by(id=night_id))[0]
    return began


def entries(store: Store, night_id: str, article: str | None = None) -> list[dict[str, Any]]:
    """The night's entries, or that of one article."""
    query = _ONE_ENTRY if article else _ENTRIES
    return [row.entry for row in store.rows(query, night=night_id, article=article)]


def save_entries(store: Store, night_id: str, entries: list[dict[str, Any]]) -> None:
    """Save all of the entries, or none if the store is full or already has one of them."""
    if rows := [{"night_id": night_id, "article": e["article"], "entry": e} for e in entries]:
        with suppress(StoreError, IntegrityError), store.transaction() as db:
            db.execute(_ADD_ENTRIES, rows)
