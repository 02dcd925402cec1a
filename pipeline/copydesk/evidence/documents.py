"""Retrieved text: its sentences, and the exact place of any words quoted from it."""

import hashlib
import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property

from copydesk.article import Span
from copydesk.core.result import Evidence
from copydesk.english.quotes import Folded
from copydesk.evidence.sentences import MARKUP, Sentence, sentences_of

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
        quote = " ".join(self.text[span.start : span.end].split())
        return Evidence(quote=quote, source=self._place(span), date=self.date, own=self.own)

    def _place(self, span: Span) -> str:
        if not self.numbered:
            page = self.text.count("\f", 0, span.start) + 1
            return f"{self.name} p. {page}" if "\f" in self.text else self.name
        first, last = (self.text.count("\n", 0, at) + 1 for at in span)
        return f"{self.name} L{first}" + (f"–L{last}" if last > first else "")

    @cached_property
    def _folded(self) -> Folded:
        return Folded(self.text, _IGNORED)


def tidy(text: str) -> str:
    """Text as a `Document` holds it."""
    text = re.sub(r"\r\n?", "\n", text).encode(errors="replace").decode()
    return unicodedata.normalize("NFC", text)
