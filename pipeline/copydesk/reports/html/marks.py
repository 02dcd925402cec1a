"""Lay the redline and the open findings over the kept text, as it is read from start to end."""

import re
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from itertools import groupby
from typing import Literal, NamedTuple

from copydesk.article import Span
from copydesk.article.draft import LINE_END
from copydesk.core.text import printable
from copydesk.reports.redline import Piece

_BLANK_LINE = re.compile(r"\n[ \t]*\n\s*")


class Note(NamedTuple):
    """An edit, an open finding or a dismissal, by its number."""

    kind: Literal["edit", "finding", "dismissal"]
    number: int


class _Stop(NamedTuple):
    """What happens at one offset of the kept text."""

    at: int
    deleted: str = ""
    inserted: int = 0
    """1 where an insertion opens, and -1 where it closes."""
    flagged: int = 0
    """The same, for a finding's quote."""
    raw: int = 0
    """The same, for a tag, a formula or other source that is not prose."""
    dismissed: int = 0
    """The same, for words that a person let stand."""
    notes: tuple[Note, ...] = ()


def as_html(text: str) -> str:
    """Text that stays text."""
    return escape(printable(LINE_END.sub("\n", text)))


class Marks:
    """Turns stretches of the kept text into HTML. They must be asked for in order."""

    def __init__(
        self,
        pieces: Sequence[Piece],
        findings: dict[int, Span],
        raw: Sequence[Span],
        pins: Mapping[Note, int] | None = None,
        dismissed: Mapping[int, Span] | None = None,
    ) -> None:
        stops = [
            *_finding_stops(findings),
            *_dismissal_stops(dismissed or {}),
            *_edit_stops(pieces),
        ]
        stops += [stop for start, end in raw for stop in (_Stop(start, raw=1), _Stop(end, raw=-1))]
        cuts = {stop.at: index for index, stop in enumerate(stops) if stop.deleted}
        for note, at in (pins or {}).items():
            if at in cuts:  # or it would go to the next paragraph, if a whole one was cut
                stops[cuts[at]] = stops[cuts[at]]._replace(notes=(*stops[cuts[at]].notes, note))
            else:
                stops.append(_Stop(at, notes=(note,)))
        self._stops = deque(sorted(stops, key=lambda stop: stop.at))
        self._inserted = self._flagged = self._raw = self._dismissed = 0
        self._notes: list[Note] = []
        self._held: list[str] | None = None

    def text(self, source: str, start: int, end: int) -> str:
        """A stretch of source that reads as it is written."""
        html = []
        while self._due(end):
            at = max(start, self._stops[0].at)
            html += [self._marked(as_html(source[start:at])), self._take()]
            start = at
        return "".join([*html, self._marked(as_html(source[start:end]))])

    def whole(self, html: str, start: int, end: int) -> str:
        """Something that cannot be split, such as an entity or an image."""
        return self.up_to(start) + self._marked(html) + self.up_to(end)

    def up_to(self, end: int) -> str:
        """The deletions and numbers that are left before a place."""
        html = []
        while self._due(end):
            html.append(self._take())
        return "".join(html)

    def before_block(self, start: int) -> str:
        """The whole paragraphs that were cut ahead of a block."""
        html = []
        while self._stops and (stop := self._stops[0]).at <= start:
            if stop.at == start and not _is_break(stop.deleted[len(stop.deleted.rstrip()) :]):
                break
            html.append(self._take())
        return "".join(html)

    def hold_numbers(self) -> None:
        """Keep the numbers back: they are links, and a link cannot hold another."""
        self._held = []

    def release_numbers(self) -> str:
        """The numbers that were kept back."""
        held, self._held = self._held or [], None
        return "".join(held)

    def take_notes(self) -> list[Note]:
        """The notes that were passed since the last call."""
        notes, self._notes = self._notes, []
        return notes

    def numbers(self, notes: Sequence[Note]) -> str:
        """The marks that lead from the text to these notes."""
        return "".join(map(_number, notes))

    def _due(self, end: int) -> bool:
        if not self._stops or (stop := self._stops[0]).at > end:
            return False
        # A cut that opens with a blank line is the next paragraph, not the end of this one.
        return stop.at < end or not _is_break(stop.deleted.removesuffix(stop.deleted.lstrip()))

    def _take(self) -> str:
        stop = self._stops.popleft()
        self._inserted += stop.inserted
        self._flagged += stop.flagged
        self._raw += stop.raw
        self._dismissed += stop.dismissed
        self._notes += stop.notes
        numbers = self.numbers(stop.notes)
        if self._held is not None:
            self._held.append(numbers)
            numbers = ""
        if not stop.deleted:
            return numbers
        paragraphs = filter(None, _BLANK_LINE.split(as_html(stop.deleted)))
        return f"<del>{'<br><br>'.join(paragraphs)}</del>{numbers}"

    def _marked(self, html: str) -> str:
        if html and self._raw:
            html = f'<span class="raw">{html}</span>'
        if html and self._dismissed:
            html = f'<span class="stet">{html}</span>'
        if html and self._inserted:
            html = f"<ins>{html}</ins>"
        return f"<mark>{html}</mark>" if html and self._flagged else html


def _edit_stops(pieces: Sequence[Piece]) -> Iterator[_Stop]:
    at = 0
    for edits, of_one_change in groupby(pieces, key=lambda piece: piece.edits):
        stops = []
        for kind, text, _ in of_one_change:
            if kind == "deleted":
                stops.append(_Stop(at, deleted=text))
                continue
            if kind == "inserted":
                stops += [_Stop(at, inserted=1), _Stop(at + len(text), inserted=-1)]
            at += len(text)
        if edits:
            last = stops.pop() if stops else _Stop(at)
            stops.append(last._replace(notes=tuple(Note("edit", number) for number in edits)))
        yield from stops


def _finding_stops(findings: dict[int, Span]) -> Iterator[_Stop]:
    for number, (start, end) in findings.items():
        yield _Stop(start, flagged=1)
        yield _Stop(end, flagged=-1, notes=(Note("finding", number),))


def _dismissal_stops(dismissed: Mapping[int, Span]) -> Iterator[_Stop]:
    for number, (start, end) in dismissed.items():
        yield _Stop(start, dismissed=1)
        yield _Stop(end, dismissed=-1, notes=(Note("dismissal", number),))


def _is_break(space: str) -> bool:
    return len(LINE_END.findall(space)) > 1


def _number(note: Note) -> str:
    kind, number = note
    shown = "stet" if kind == "dismissal" else number  # no command takes a dismissal's number
    # The style sheet draws the digits, so that they are not copied along with the text.
    return (
        f'<a class="number {kind}" id="at-{kind}-{number}" href="#{kind}-{number}"'
        f' data-number="{shown}" aria-label="{kind.title()} {number}"></a>'
    )
