"""Answers that are kept, so that nothing unchanged is checked twice."""

from datetime import UTC, datetime, timedelta
from typing import Protocol


class Cache(Protocol):
    """Keeps answers, such as a claim's verdict, so that nothing unchanged is checked twice."""

    def get(self, key: str, max_age: timedelta | None = None) -> str | None:
        """The value, unless it is missing or older than `max_age`."""

    def put(self, key: str, value: str) -> None:
        """Save or replace a value."""


class MemoryCache:
    """A cache that ends with the process."""

    def __init__(self) -> None:
        self._values: dict[str, tuple[str, datetime]] = {}

    def get(self, key: str, max_age: timedelta | None = None) -> str | None:
        """The value, unless it is missing or older than `max_age`."""
        if key not in self._values:
            return None
        value, saved = self._values[key]
        return value if max_age is None or datetime.now(UTC) - saved <= max_age else None

    def put(self, key: str, value: str) -> None:
        """Save or replace a value."""
        self._values[key] = value, datetime.now(UTC)
