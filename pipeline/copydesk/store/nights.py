"""A night's entries: what it made of each article, shared by all of its workers."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from sqlalchemy.exc import IntegrityError
from sqlmodel import col, delete, select

from copydesk.core.clock import now
from copydesk.core.errors import StoreError
from copydesk.store.database import Store
from copydesk.store.tables import EntryRow, NightRow

_ENTRIES_KEPT_FOR = timedelta(days=30)
"""Entries only repeat what the runs hold, and there is one for every article on every night."""


def begin_night(store: Store, night_id: str) -> None:
    """Record the night and drop old entries, unless another worker has."""
    with suppress(IntegrityError), store.session() as session:
        session.add(NightRow(id=night_id))
        old = select(NightRow.id).where(NightRow.started_at < now() - _ENTRIES_KEPT_FOR)
        session.exec(delete(EntryRow).where(col(EntryRow.night_id).in_(old)))


def entries(store: Store, night_id: str, article: str | None = None) -> list[dict[str, Any]]:
    """The night's entries, or that of one article."""
    query = select(EntryRow.entry).where(EntryRow.night_id == night_id)
    with store.session() as session:
        return list(map(dict, session.exec(query.filter_by(article=article) if article else query)))


def save_entry(store: Store, night_id: str, entry: dict[str, Any]) -> bool:
    """Save an entry, and say whether the store took it."""
    with suppress(StoreError, IntegrityError):
        with store.session() as session:
            session.add(EntryRow(night_id=night_id, article=entry["article"], entry=entry))
        return True
    return False
