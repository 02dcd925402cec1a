"""Word documents. A draft's text is the document's plain text, and edits are tracked changes."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import groupby
from pathlib import Path

from copydesk.article.edits import as_splice
from copydesk.article.formats.base import Container
from copydesk.article.formats.layout import FrontMatter, Layout, Part
from copydesk.article.formats.word import versions
from copydesk.article.formats.word.changes import STAND_IN, hazard, marked
from copydesk.article.formats.word.comments import Comment
from copydesk.article.formats.word.document import Document
from copydesk.article.formats.word.layout import build_layout, page_parts, paragraph_names
from copydesk.article.formats.word.offers import SentEdits
from copydesk.article.formats.word.package import Unreadable
from copydesk.article.source import Encoding
from copydesk.core.errors import BadInput, DoesNotFit
from copydesk.core.result import Edit, Finding
from copydesk.core.spans import Span

_NOTHING = "(?!)"
_STAND_IN = re.compile(STAND_IN)
_MARKUP = re.compile(rf"{STAND_IN}|[*`\t]|\]\(|</?[A-Za-z][^<>]*>|&#?\w+;")
"""What a model might write for formatting, and Word would show as it is."""


class Word(Container):
    """One version of one document: the file that came in, and the edits since."""

    name = "Word"
    opening = closing = _NOTHING
    markup: str | None = STAND_IN
    wrap = re.compile(_NOTHING)

    def __init__(self, path: Path, original: bytes, edits: Sequence[Edit] = ()) -> None:
        self._path, self._original = path, original
        rounds = groupby(sorted(edits, key=lambda e: (e.round, e.start)), lambda e: e.round)
        self._rounds = tuple(tuple(map(as_splice, held)) for _, held in rounds)

    @cached_property
    def _document(self) -> Document:
        with self._named():
            return versions.version(self._original, self._rounds)

    @contextmanager
    def _named(self) -> Iterator[None]:
        try:
            yield
        except Unreadable as cause:
            raise BadInput(f"{self._path}: {cause}") from None
        except DoesNotFit as cause:
            raise DoesNotFit(f"{self._path}: {cause}") from None

    def read(self, data: bytes, name: str) -> tuple[str, Encoding]:
        return Word(Path(name), data)._document.text, Encoding()

    def write(self, text: str, encoding: Encoding, findings: Sequence[Finding]) -> bytes:
        comments = tuple(map(Comment.of, findings))
        with self._named():
            return versions.write_file(self._original, self._rounds, comments, False)

    def clean_copy(self) -> bytes:
        with self._named():
            return versions.write_file(self._original, self._rounds, (), True)

    def retyped(self, text: str) -> bytes:
        with self._named():
            return versions.retyped(self._original, self._rounds, text)

    def obstacle(self, edit: Edit) -> str | None:
        document = self._document
        changes = marked(document, as_splice(edit))
        if any(self.was_rejected(Span(change.start, change.end)) for change in changes):
            return "changes words whose edit the writer rejected"
        return next(filter(None, (hazard(document, change) for change in changes)), None)

    def place_of(self, offset: int) -> str:
        following = bisect_right(self._document.paragraphs, offset, key=lambda p: p.start)
        return self._places[following - 1]

    @cached_property
    def _places(self) -> list[str]:
        return list(paragraph_names(self._document))

    def was_rejected(self, span: Span) -> bool:
        return self._offers.still_stand_in(self._document.text, span)

    @cached_property
    def _offers(self) -> SentEdits:
        with self._named():
            return SentEdits(self._document.package)

    def front_matter(self, text: str) -> FrontMatter:
        return FrontMatter()

    def layout(self, text: str, front: FrontMatter) -> Layout:
        return build_layout(self._document)

    def parts(self, text: str, body_start: int, layout: Layout) -> Iterator[Part]:
        return page_parts(self._document)

    def plain(self, source: str) -> str:
        return _STAND_IN.sub("", source)

    def fit(self, source: str, was: str, wording: str) -> str | None:
        return None if _STAND_IN.search(source) else wording

    def added_markup(self, before: str, after: str) -> str | None:
        return next(iter(Counter(_MARKUP.findall(after)) - Counter(_MARKUP.findall(before))), None)

    def paragraph_breaks(self, source: str) -> int:
        return source.count("\n")
