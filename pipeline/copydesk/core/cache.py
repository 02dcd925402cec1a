"""Answers that are kept, so that nothing unchanged is checked twice."""

from datetime import datetime, timedelta

from copydesk.core.clock import now


class Cache:
    """Keeps answers, such as a claim's verdict, until the process ends."""

    def __init__(self) -> None:
        self._values: dict[str, tuple[str, datetime]] = {}

    def get(self, key: str, max_age: timedelta | None = None) -> str | None:
        """The value, unless it is missing or older than `max_age`."""
        if key not in self._values:
            return None
        value, saved = self._values[key]
        return value if max_age is None or now() - saved <= max_age else None

    def put(self, key: str, value: str) -> None:
        """Save or replace a value."""
        self._values[key] = value, now()
