"""Half-open ranges of text."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple, TypeVar

T = TypeVar("T")
_START, _END = attrgetter("start"), attrgetter("end")


class Span(NamedTuple):
    """The characters from `start` up to, but not including, `end`."""

    start: int
    end: int

    def overlaps(self, other: tuple[int, int]) -> bool:
        """Whether the two share a character."""
        return self.start < other[1] and other[0] < self.end


class Spans:
    """A set of ranges, merged where they overlap, that answers questions in logarithmic time."""

    def __init__(self, spans: Iterable[tuple[int, int]] = ()) -> None:
        self._starts: list[int] = []
        self._ends: list[int] = []
        for start, end in sorted(spans):
            if self._ends and start < self._ends[-1]:
                self._ends[-1] = max(self._ends[-1], end)
            elif start < end:
                self._starts.append(start)
                self._ends.append(end)

    def __iter__(self) -> Iterator[Span]:
        return map(Span, self._starts, self._ends)

    def overlapping(self, start: int, end: int) -> list[Span]:
        """The ranges that share a character with this one."""
        first, last = bisect_right(self._ends, start), bisect_left(self._starts, end)
        return list(map(Span, self._starts[first:last], self._ends[first:last]))

    def overlaps(self, start: int, end: int) -> bool:
        """Whether any range shares a character with this one."""
        return bisect_right(self._ends, start) < bisect_left(self._starts, end)

    def covers(self, start: int, end: int) -> bool:
        """Whether one range holds all of this one."""
        at = bisect_right(self._starts, start)
        return at > 0 and self._ends[at - 1] >= end


def touching(ordered: Sequence[T], start: int, end: int) -> Sequence[T]:
    """The items that overlap a range. Each has a `start` and an `end`, and none holds another."""
    return ordered[bisect_right(ordered, start, key=_END) : bisect_left(ordered, end, key=_START)]


def starting_in(ordered: Sequence[T], start: int, end: int) -> Sequence[T]:
    """The items whose `start` lies in a range."""
    return ordered[bisect_left(ordered, start, key=_START) : bisect_left(ordered, end, key=_START)]
