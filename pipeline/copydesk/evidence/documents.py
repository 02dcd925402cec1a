"""Retrieved text: its sentences, and the exact place of any words quoted from it."""

import hashlib
import re
import unicodedata
from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property

from copydesk.article import Span
from copydesk.core.result import Evidence
from copydesk.evidence.sentences import MARKUP, Sentence, sentences_of

_IGNORED = re.compile(rf"(?P<space>(?:\n[ \t]*>|\s)+)|{MARKUP.pattern}|[\u00ad\u200b]")
_PLAIN_MARKS = str.maketrans('‘’“”"–—‑', "'''''---")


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
        return list(sentences_of(self.text))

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
