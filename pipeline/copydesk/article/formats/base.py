"""What a file format must do. Nothing outside this package knows a format's syntax.

A draft's `text` is its source, and every finding and edit counts offsets in it. A format turns
bytes into that text, lays it out as prose, and knows which wordings fit in it.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Protocol, runtime_checkable

from copydesk.article.edits import Splice
from copydesk.article.formats.layout import FrontMatter, Layout, Part
from copydesk.article.prose import Prose
from copydesk.article.source import Encoding
from copydesk.core.result import Edit, Finding
from copydesk.core.spans import Span


class Format(Protocol):
    """One article's format."""

    name: str
    opening: str
    """A pattern for one mark that opens emphasis or a link."""
    closing: str
    """A pattern for one mark that closes emphasis."""
    markup: str | None
    """A pattern for a piece of source that makes no sense in part, such as a tag."""
    wrap: re.Pattern[str]
    """A line break inside a paragraph, with whatever indents the next line."""

    def read(self, data: bytes, name: str) -> tuple[str, Encoding]:
        """The file's text, or a `BadInput` that names the cause."""

    def write(self, text: str, encoding: Encoding, findings: Sequence[Finding]) -> bytes:
        """The file for a version. A format may show the edits and open findings in it."""

    def front_matter(self, text: str) -> FrontMatter:
        """The article's title, sources and settings."""

    def layout(self, text: str, front: FrontMatter) -> Layout:
        """The prose of the front matter's fields and of the body, and all that stands around it."""

    def parts(self, text: str, body_start: int, layout: Layout) -> Iterator[Part]:
        """The body in reading order, for a page that shows it."""

    def plain(self, source: str) -> str:
        """The words in a stretch of source, without its markup or addresses."""

    def fit(self, source: str, was: str, wording: str) -> str | None:
        """Plain wording as source, in place of `source`, which reads as `was`.

        It keeps the emphasis and the line wraps. None if it would have to cut through markup.
        """

    def added_markup(self, before: str, after: str) -> str | None:
        """A piece of markup that only the new source has, if there is one."""

    def paragraph_breaks(self, source: str) -> int:
        """How many times a stretch of source ends a paragraph."""


@runtime_checkable
class Tagged(Protocol):
    """A format whose source is too thick with markup to read or to type, as HTML's is.

    People and models are shown its words and answer in words; see `article.reading`.
    """

    def splice(
        self, text: str, encoding: Encoding, prose: Prose, change: Splice
    ) -> tuple[Splice, bool]:
        """A change to the prose as a change to the source, leaving no element empty or unclosed.

        The flag says whether a link, emphasis, code or a line break goes with the old words.
        """

    def without_echoes(self, wording: str, source: str) -> str:
        """A wording as plain words, though it may repeat markup from the source it replaces."""


class Container(ABC):
    """A `Format` that is made for one version, from the original file and the edits since.

    Its `layout` and `write` raise `DoesNotFit` if those edits cannot be made in the file.
    """

    @abstractmethod
    def obstacle(self, edit: Edit) -> str | None:
        """Why the edit cannot be placed safely, if so. It completes "It ..."."""

    @abstractmethod
    def place_of(self, offset: int) -> str:
        """Where a person would look for an offset, as the file has no lines."""

    @abstractmethod
    def was_rejected(self, span: Span) -> bool:
        """Whether the file went out with an edit to these words, and came back without it."""

    @abstractmethod
    def retyped(self, text: str) -> bytes:
        """The file, changed so that it reads as a text that a person typed."""

    @abstractmethod
    def clean_copy(self) -> bytes:
        """The file with the edits made, and no sign of them or of any finding."""
