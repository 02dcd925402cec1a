"""A source's text: its sentences, and the exact place of any words quoted from it."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property

from copydesk.core.errors import BadInput
from copydesk.core.result import Evidence
from copydesk.core.spans import Span
from copydesk.english.quotes import Folded
from copydesk.evidence.sentences import MARKUP, Sentence, split_source

MAX_BYTES = 20_000_000
MAX_CHARACTERS = 2_000_000

_IGNORED = re.compile(rf"(?<=\n)[ \t]*>|{MARKUP.pattern}")


@dataclass(frozen=True)
class Document:
    """A source's text. Struck and hidden words are kept in it, as `[struck: ...]`."""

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
    """For a spreadsheet or a Word file, where each line of `text` is in the file."""

    def __hash__(self) -> int:
        return hash((self.name, self.text))  # strings keep their hashes, and `rows` can be long

    @cached_property
    def sentences(self) -> list[Sentence]:
        """Every sentence and table row, in order."""
        return split_source(self.text)

    def find(self, words: str, start: int = 0) -> Span | None:
        """Return the span of these whole words, ignoring line wraps, markup and a first capital."""
        return next(self._folded.find(words, start, any_case="first letter"), None)

    def evidence(self, span: Span) -> Evidence:
        """Return a stretch of the text as a quote, with its place and its context."""
        quote = " ".join(re.sub(r"\n[ \t]*>", " ", self.text[span.start : span.end]).split())
        found = Evidence(quote=quote, source=self.place(span), date=self.date, own=self.own)
        sentences = self.sentences
        after = bisect_left(sentences, span.end, key=lambda sentence: sentence.span.start)
        first = max(0, bisect_right(sentences, span.start, key=lambda s: s.span.start) - 1)
        touched = [s for s in sentences[first:after] if s.span.overlaps(span)]
        if not touched:
            return found
        sentence = touched[0]
        found.heading = "" if sentence.heading == sentence.text else sentence.heading
        found.lead_in = sentence.lead_in
        found.label = sentence.label if all(s.label for s in touched) else None
        if sentence.in_table:
            found.headers, found.reading = list(sentence.headers), sentence.text
            if sentence.span == span and quote.startswith("|"):
                found.quote = quote[1:].removesuffix("|").strip()
            elif sentence.span == span:
                found.quote = " | ".join(sentence.cells)
            return found
        before = sentences[first - 1].text if first else ""
        found.before = "" if before in (found.heading, found.lead_in) else before
        found.after = sentences[after].text if after < len(sentences) else ""
        return found

    def place(self, span: Span) -> str:
        """Return the document's name, with the lines, page or row that hold this stretch."""
        first, last = (bisect_left(self._line_ends, at) for at in span)
        if self.rows:
            return f"{self.name} {self.rows[first]}"
        if self.numbered:
            return f"{self.name} L{first + 1}" + (f"–L{last + 1}" if last > first else "")
        page = bisect_left(self._page_ends, span.start) + 1
        return f"{self.name} p. {page}" if self._page_ends else self.name

    @cached_property
    def _line_ends(self) -> list[int]:
        return [match.start() for match in re.finditer("\n", self.text)]

    @cached_property
    def _page_ends(self) -> list[int]:
        return [match.start() for match in re.finditer("\f", self.text)]

    @cached_property
    def _folded(self) -> Folded:
        return Folded(self.text, _IGNORED)


def tidy(text: str) -> str:
    """Return text as a `Document` holds it: composed, with bare newlines and no colour codes."""
    text = re.sub(r"\r\n?", "\n", text).encode(errors="replace").decode()
    text = re.sub(r"\x1b\[[\d;]*m", "", text)  # a terminal's red would read as 31 metres
    return unicodedata.normalize("NFC", text)


def refuse_above(limit: int, size: int, unit: str, name: str) -> None:
    """Raise `BadInput` if the source called `name` is over a limit."""
    if size > limit:
        advice = "list only the part that the article draws on"
        raise BadInput(f"{name}: has more than {limit:,} {unit}; {advice}")
