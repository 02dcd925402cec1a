"""Where a tell is."""

from typing import NamedTuple

from copydesk.article import Span


class Place(NamedTuple):
    """A stretch of prose."""

    start: int
    end: int
    wording: str | None = None
    """What can safely be said instead."""
    source: Span | None = None
    """What to quote, where that is not prose, as with part of a link's address."""
