"""Lay the redline and the open findings over the kept text, as it is read from start to end."""

import re
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from html import escape
from itertools import groupby, takewhile
from typing import Literal, NamedTuple

from copydesk.article import WORD, Span, Spans
from copydesk.article.draft import LINE_END
from copydesk.core.text import printable
from copydesk.reports.redline import Piece

_BLANK_LINE = re.compile(r"\n[ \t]*\n\s*")
_NOT_SPACE = re.compile(r"\S")
_STYLES = {
    "raw": '<span class="raw">{}</span>',
    "dismissal": '<span class="stet">{}</span>',
    "inserted": "<ins>{}</ins>",
    "finding": "<mark>{}</mark>",
}
"""How each kind of span is drawn, innermost first."""


class Note(NamedTuple):
    """An edit, an open finding or a dismissal, by its number."""

    kind: Literal["edit", "finding", "dismissal"]
    number: int


class _Stop(NamedTuple):
    """An offset in the kept text where a style opens or closes, or a cut or a number is drawn."""

    at: int
    opens: str = ""
    closes: str = ""
    deleted: str = ""
    after_break: bool = False
    """Whether a paragraph break was cut just before `deleted`."""
    notes: tuple[Note, ...] = ()


def as_html(text: str) -> str:
    """Escape text for HTML, with control characters made visible."""
    return escape(printable(LINE_END.sub("\n", text)))


class Marks:
    """Turns stretches of the kept text into HTML with their marks. Ask for them in order.

    `spans` are highlighted, `raw` is shown as source code, and `pins` only get a note's number.
    """

    def __init__(
        self, pieces: Sequence[Piece], spans: dict[Note, Span], raw: Spans, pins: dict[Note, int]
    ) -> None:
        stops = []
        for note, (start, end) in spans.items():
            stops += [_Stop(start, opens=note.kind), _Stop(end, closes=note.kind, notes=(note,))]
        stops += _edit_stops(pieces)
        for start, end in raw:
            stops += [_Stop(start, opens="raw"), _Stop(end, closes="raw")]
        # A pin on deleted words points at the text that follows them, which may be in the next
        # block. Its number belongs with the deletion.
        kept, cuts = "".join(piece.text for piece in pieces if piece.kind != "deleted"), {}
        for index, stop in enumerate(stops):
            if stop.deleted:
                following = (pattern.search(kept, stop.at) for pattern in (_NOT_SPACE, WORD))
                for at in (stop.at, *(one.start() if one else len(kept) for one in following)):
                    cuts[at] = index
        for note, at in pins.items():
            if at in cuts:
                stops[cuts[at]] = stops[cuts[at]]._replace(notes=(*stops[cuts[at]].notes, note))
            else:
                stops.append(_Stop(at, notes=(note,)))
        self._stops = deque(sorted(stops, key=lambda stop: stop.at))
        self._open: Counter[str] = Counter()
        self._notes: list[Note] = []

    def text(self, words: Callable[[int, int], str], start: int, end: int) -> str:
        """Return a range of the source as marked HTML. `words(start, end)` gives its plain text."""
        html = []
        while self._due(end):
            at = max(start, self._stops[0].at)
            html += [self._marked(as_html(words(start, at))), self._take()]
            start = at
        return "".join([*html, self._marked(as_html(words(start, end)))])

    def whole(self, html: str, start: int, end: int) -> str:
        """Mark HTML that cannot be split, such as an entity or an image, as one unit."""
        return self.up_to(start) + self._marked(html) + self.up_to(end)

    def up_to(self, end: int) -> str:
        """The HTML of the deletions and numbers that are still pending before an offset."""
        html = []
        while self._due(end):
            html.append(self._take())
        return "".join(html)

    def before_block(self, start: int, first_word: int) -> str:
        """The HTML of the paragraphs that were cut before the block that begins at `start`."""
        ahead = list(takewhile(lambda stop: stop.at <= first_word, self._stops))
        total = sum(stop.at < start for stop in ahead)
        if breaks := [n for n, stop in enumerate(ahead) if stop.after_break and stop.at >= start]:
            total = breaks[-1]  # what follows the last break was cut from this block itself
            self._stops[total] = ahead[total]._replace(after_break=False)
        html = "".join(self._take() for _ in range(total))
        return html.replace("<br><br>", "", html.startswith("<br>"))

    def before_item(self, start: int) -> str:
        """The HTML of the whole lines that were cut before a list item."""
        ahead = takewhile(lambda stop: stop.at <= start, self._stops)
        ends = [n for n, stop in enumerate(ahead, 1) if stop.deleted.endswith("\n")]
        return "".join(self._take() for _ in range(max(ends, default=0)))

    def take_notes(self) -> list[Note]:
        """Return the notes for the text that was rendered since the last call, and clear them."""
        notes, self._notes = self._notes, []
        return notes

    def _due(self, end: int) -> bool:
        if not self._stops or (stop := self._stops[0]).at > end:
            return False
        # A cut that opens with a blank line is the next paragraph, not the end of this one.
        return stop.at < end or not stop.after_break

    def _take(self) -> str:
        stop = self._stops.popleft()
        self._open[stop.opens] += 1
        self._open[stop.closes] -= 1
        self._notes += stop.notes
        numbers = "".join(map(_number, stop.notes))
        if not stop.deleted:
            return numbers
        return f"{'<br><br>' * stop.after_break}<del>{as_html(stop.deleted)}</del>{numbers}"

    def _marked(self, html: str) -> str:
        for style, element in _STYLES.items():
            html = element.format(html) if html and self._open[style] else html
        return html


def _edit_stops(pieces: Sequence[Piece]) -> Iterator[_Stop]:
    at = 0
    for edits, one_change in groupby(pieces, key=lambda piece: piece.edits):
        stops: list[_Stop] = []
        for kind, text, _ in one_change:
            if kind == "deleted":
                stops += _cut_stops(at, text)
                continue
            if kind == "inserted":
                stops += [_Stop(at, opens="inserted"), _Stop(at + len(text), closes="inserted")]
            at += len(text)
        if edits:  # the numbers follow the last mark that shows
            stops = stops or [_Stop(at)]
            showing = (n for n, stop in enumerate(stops) if stop.deleted or stop.closes)
            last = max(showing, default=0)
            stops[last] = stops[last]._replace(notes=tuple(Note("edit", n) for n in edits))
        yield from stops


def _cut_stops(at: int, deleted: str) -> list[_Stop]:
    """A stop for each paragraph of a deletion, so that each can be drawn where it stood."""
    first, *others = _BLANK_LINE.split(LINE_END.sub("\n", deleted))
    # Markup with no words, such as the next heading's "## ", is not worth striking out.
    others = [text if WORD.search(text) else "" for text in others]
    return [_Stop(at, deleted=first), *(_Stop(at, deleted=t, after_break=True) for t in others)]


def _number(note: Note) -> str:
    kind, number = note
    shown = "stet" if kind == "dismissal" else number  # no command takes a dismissal's number
    # The style sheet draws the digits, so that they are not copied along with the text.
    return (
        f'<a class="number {kind}" id="at-{kind}-{number}" href="#{kind}-{number}"'
        f' data-number="{shown}" aria-label="{kind.title()} {number}"></a>'
    )
