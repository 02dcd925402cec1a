"""Retrieved text: its sentences, and the exact place of any words quoted from it."""

import hashlib
import re
import unicodedata
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property

from copydesk.article import Span
from copydesk.core.result import Evidence
from copydesk.english.figures import DATE
from copydesk.english.numbers import find_figures
from copydesk.english.quotes import Folded
from copydesk.evidence.sentences import MARKUP, Sentence, cells_of, sentences_of, without_markup

_IGNORED = re.compile(rf"(?<=\n)[ \t]*>|{MARKUP.pattern}")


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
    rows: tuple[str, ...] = ()
    """For a spreadsheet or a Word file, where each line of `text` is in it."""
    withdrawn: tuple[str, ...] = ()
    """The places of passages that the source takes back, and that `text` leaves out."""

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
        return next(self._folded.find(words, start, any_case="first letter"), None)

    def evidence(self, span: Span) -> Evidence:
        """A stretch of the text as a quote, with its place."""
        quote = " ".join(self._labelled(span).split())
        place, reading = self.place(span), self._reading(span, quote)
        return Evidence(quote=quote, source=place, date=self.date, own=self.own, reading=reading)

    def place(self, span: Span) -> str:
        """The document's name, with the lines, page or row where a person finds this stretch."""
        if self.rows:
            return " ".join((self.name, self.rows[self.text.count("\n", 0, span.start)]))
        if not self.numbered:
            page = self.text.count("\f", 0, span.start) + 1
            return f"{self.name} p. {page}" if "\f" in self.text else self.name
        first, last = (self.text.count("\n", 0, at) + 1 for at in span)
        return f"{self.name} L{first}" + (f"–L{last}" if last > first else "")

    def _reading(self, span: Span, quote: str) -> str | None:
        """The sentence or the row at this place, if its amounts differ from the quote's."""
        at = bisect_right(self.sentences, span, key=lambda sentence: sentence.span) - 1
        if at < 0 or self.sentences[at].span != span:
            return None
        text = self.sentences[at].text
        return text if _amounts(text) - _amounts(without_markup(quote)) else None

    def _labelled(self, span: Span) -> str:
        """The stretch itself or, for a spreadsheet's row, each cell with its column's label."""
        words = self.text[span.start : span.end]
        if not (self.rows and words.startswith("|") and "\n" not in words):
            return words
        rule = self.text.rfind("\n| ---", 0, span.start)
        header = self.text[self.text.rfind("\n", 0, rule) + 1 : rule]
        if rule < 0 or header.count("|") != words.count("|"):
            return words
        pairs = zip(cells_of(header), cells_of(words), strict=True)
        return "; ".join(f"{label}: {cell}" if label else cell for label, cell in pairs if cell)

    @cached_property
    def _folded(self) -> Folded:
        return Folded(self.text, _IGNORED)


def _amounts(text: str) -> set[tuple[str, float]]:
    return {(figure.kind, figure.low) for figure in find_figures(text) if figure.kind != DATE}


def tidy(text: str) -> str:
    """Text as a `Document` holds it."""
    text = re.sub(r"\r\n?", "\n", text).encode(errors="replace").decode()
    text = re.sub(r"\x1b\[[\d;]*m", "", text)  # a terminal's red would read as 31 metres
    return unicodedata.normalize("NFC", text)
