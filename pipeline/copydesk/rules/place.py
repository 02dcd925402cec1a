"""Where a tell is."""

from typing import NamedTuple

from copydesk.article import Span


class Place(NamedTuple):
    """A stretch of prose."""

    start: int
    end: int
    wording: str | None = None
    """What can be said instead."""
    source: Span | None = None
    """What to quote, where that is not prose, as with part of a link's address."""
    certain: bool = True
    """Whether the wording is applied, or only offered to a person."""
    reach: Span | None = None
    """All the prose that makes it a tell, where that is more than is quoted."""

    why: str | None = None
    """A reason that is more exact than the rule's."""
    as_written: bool = False
    """Whether the wording already has its capitals, and may repeat a word close by."""

    @property
    def extent(self) -> Span:
        """The prose in which an edit could undo the tell."""
        return self.reach or Span(self.start, self.end)
