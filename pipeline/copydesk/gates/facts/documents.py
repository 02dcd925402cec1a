"""Retrieved text: its sentences, and the exact place of any words quoted from it."""

import hashlib
import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import sentencex

from copydesk.article import Span
from copydesk.gates.facts.reading.lexicon import FILLER
from copydesk.result import Evidence

_MARKER = re.compile(
    r"[ \t>]*(?:(?P<heading>#{1,6} )|(?P<item>[-*+•] |\d{1,2}[.)] )|(?=(?P<row>\|)))?"
)
_LABELLED = re.compile(r"[A-Z][\w ]{0,30}: ")
_LINK_TARGET = r"(?<=\])(?:\([^()\s]*\)|\[[\w -]*\])"
_MARKUP = re.compile(rf"\[\^?\d+\]|{_LINK_TARGET}|[*`\[\]]|(?<!\w)_+|_+(?!\w)")
_IGNORED = re.compile(rf"(?P<space>(?:\n[ \t]*>|\s)+)|{_MARKUP.pattern}|[\u00ad\u200b]")
_PLAIN_MARKS = str.maketrans('‘’“”"–—‑', "'''''---")
_WRAPPED_WIDTH = 55
_PIECE = re.compile(r"\S.{0,1200}(?!\S)|\S+")
"""Text without full stops is cut into pieces no longer than a long sentence."""


class Sentence(NamedTuple):
    """A sentence, list item or table row of a document."""

    span: Span
    text: str
    """Without markup. Each cell of a table row comes after its column's name."""
    heading: str


@dataclass(frozen=True)
class Document:
    """A source's text. Lines end in a bare newline."""

    name: str
    """A URL, or a file's path as the article gives it."""
    text: str
    title: str = ""
    date: str | None = None
    own: bool = False
    """Whether the article lists it under `sources`."""
    numbered: bool = False
    """Whether the lines of `text` are those of a file. In a PDF, form feeds part the pages."""

    @cached_property
    def digest(self) -> str:
        """Changes whenever anything about the document does."""
        return hashlib.sha256(ascii(self).encode()).hexdigest()

    @cached_property
    def sentences(self) -> list[Sentence]:
        """Every sentence in order, and none across a list item or a short line."""
        return list(_sentences(self.text))

    def find(self, words: str, start: int = 0) -> Span | None:
        """Where these whole words stand, whatever the wraps, markup or first capital."""
        wanted = _fold(unicodedata.normalize("NFC", words))[0].strip()
        if not wanted:
            return None
        text, places = self._folded
        exact = rf"(?i:{re.escape(wanted[0])}){re.escape(wanted[1:])}"
        whole = re.compile(rf"(?<!\w)(?<!\d[.,]){exact}(?!\w|(?<=\d)[.,]\d|(?<=n)'t)")
        match = whole.search(text, bisect_left(places, start))
        return Span(places[match.start()], places[match.end() - 1] + 1) if match else None

    def evidence(self, span: Span) -> Evidence:
        """A stretch of the text as a quote, with its place."""
        quote = " ".join(self.text[span.start : span.end].split())
        return Evidence(quote=quote, source=self._place(span), date=self.date, own=self.own)

    def _place(self, span: Span) -> str:
        if not self.numbered:
            page = self.text.count("\f", 0, span.start) + 1
            return f"{self.name} p. {page}" if "\f" in self.text else self.name
        first, last = (self.text.count("\n", 0, at) + 1 for at in span)
        return f"{self.name} L{first}" + (f"–L{last}" if last > first else "")

    @cached_property
    def _folded(self) -> tuple[str, list[int]]:
        return _fold(self.text)


def tidy(text: str) -> str:
    """Text as a `Document` holds it."""
    text = re.sub(r"\r\n?", "\n", text).encode(errors="replace").decode()
    return unicodedata.normalize("NFC", text)


def _fold(text: str) -> tuple[str, list[int]]:
    """The text without what a quote may differ in, and where each of its characters came from."""
    places: list[int] = []
    at = 0
    for match in _IGNORED.finditer(text):
        places += range(at, match.start())
        if match["space"] and places and not text[places[-1]].isspace():
            places.append(match.start())
        at = match.end()
    places += range(at, len(text))
    folded = "".join([text[place] for place in places])
    return re.sub(r"\s", " ", folded).translate(_PLAIN_MARKS), places


def _sentences(text: str) -> Iterator[Sentence]:
    heading, columns = "", None
    for (start, end), kind in _blocks(text):
        block = text[start:end]
        cells = [_plain(cell) for cell in block.strip("| ").split("|")]
        if kind != "row":
            columns = None
            heading = _plain(block) if kind == "heading" else heading
            for span in _split(block, start):
                yield Sentence(span, _plain(text[span.start : span.end]), heading)
        elif re.fullmatch(r"[|: -]*", block):
            continue
        elif columns is None and re.match(r"\s*\|[|: -]*-", text[end : end + 20]):
            columns = cells
        else:
            named = map(_cell, columns, cells) if columns else cells
            yield Sentence(Span(start, end), ", ".join(named), heading)


def _cell(column: str, value: str) -> str:
    return value if column.lower() in ("", "year", "date", "name") else f"{column}: {value}"


def _blocks(text: str) -> list[tuple[Span, str | None]]:
    blocks: list[tuple[Span, str | None]] = []
    previous = ""
    for line in re.finditer(r"[^\n\f]*[\n\f]?", text):
        marker = _MARKER.match(line[0])
        assert marker  # every part of the pattern is optional
        words = line[0][marker.end() :].rstrip()
        start = line.start() + marker.end()
        if words and not marker.lastgroup and _runs_on(previous, words):
            (start_of_block, _), kind = blocks.pop()
            blocks.append((Span(start_of_block, start + len(words)), kind))
        elif words:
            blocks.append((Span(start, start + len(words)), marker.lastgroup))
        previous = "" if marker.lastgroup in ("heading", "row") else words
    return blocks


def _runs_on(previous: str, line: str) -> bool:
    """Tell a hard wrap from notes that put one fact on each line."""
    if not previous or _LABELLED.match(line):
        return False
    first, last = line.partition(" ")[0], previous.rpartition(" ")[2]
    if first.istitle() and first.lower() in FILLER and not last.endswith((":", ",")):
        return False
    if line[0].islower() or last in FILLER or last.endswith(","):
        return True
    return len(previous) >= _WRAPPED_WIDTH or (last[-1].islower() and not line[0].isupper())


def _split(block: str, offset: int) -> Iterator[Span]:
    line, at = re.sub(r"\s", " ", block), 0
    for sentence in sentencex.segment("en", line):
        if (words := sentence.strip()) and (found := line.find(words, at)) >= 0:
            at = found + len(words)
            for piece in _PIECE.finditer(words):
                yield Span(offset + found + piece.start(), offset + found + piece.end())


def _plain(text: str) -> str:
    return " ".join(_MARKUP.sub("", re.sub(r"\n[ \t]*>", " ", text)).split())
