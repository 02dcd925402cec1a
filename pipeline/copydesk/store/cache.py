"""The gates' cache, kept in the store."""

import hashlib
from contextlib import suppress
from datetime import timedelta

from sqlalchemy.exc import IntegrityError
from sqlmodel import select

from copydesk.core.cache import Cache
from copydesk.core.clock import now
from copydesk.store.database import Store
from copydesk.store.tables import CacheRow


class StoredCache(Cache):
    """A `Cache` that outlives the run."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def get(self, key: str, max_age: timedelta | None = None) -> str | None:
        """The value, unless it is missing or older than `max_age`."""
        query = select(CacheRow.value).where(CacheRow.key == _hashed(key))
        if max_age is not None:
            query = query.where(CacheRow.saved_at >= now() - max_age)
        return next(iter(self._store.column(query)), None)

    def put(self, key: str, value: str) -> None:
        """Save or replace a value."""
        # If another run saves the same key first, its answer is as good.
        with suppress(IntegrityError), self._store.session() as session:
            session.merge(CacheRow(key=_hashed(key), value=value))


def _hashed(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()
