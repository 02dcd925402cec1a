"""What a file format does. Nothing outside this package knows a format's syntax.

A draft's `text` is its source, and every finding and edit counts offsets in it. A format turns
bytes into that text, lays it out as prose, and knows which wordings fit in it.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from copydesk.article.formats.layout import FrontMatter, Layout, Part
from copydesk.article.source import Encoding, decode
from copydesk.core.result import Finding

_NEVER = "(?!)"


class Format:
    """Text in which nothing is markup. Markdown, HTML and Word each override what differs."""

    name = "text"
    opening = _NEVER
    """A pattern for one mark that opens emphasis or a link."""
    closing = _NEVER
    """A pattern for one mark that closes emphasis."""
    markup: str | None = None
    """A pattern for a piece of source that a diff must not split, such as a tag."""
    wrap = re.compile(_NEVER)
    """A line break inside a paragraph, with whatever indents the next line."""
    reserved = re.compile(_NEVER)
    """The markup that an edit may not add."""

    def read(self, data: bytes, name: str) -> tuple[str, Encoding]:
        """The file's text, or a `BadInput` that names the cause."""
        return decode(data, name)

    def write(self, text: str, encoding: Encoding, findings: Sequence[Finding]) -> bytes:
        """The file for a version. Word also shows the edits and open findings in it."""
        return encoding.encode(text)

    def front_matter(self, text: str) -> FrontMatter:
        """The article's title, sources and settings."""
        return FrontMatter()

    def layout(self, text: str, front: FrontMatter) -> Layout:
        """Parse the text into its prose, fields, links, images and footnotes."""
        raise NotImplementedError

    def parts(self, text: str, body_start: int, layout: Layout) -> Iterable[Part]:
        """The body's elements and text in reading order, for a page that shows it."""
        return layout.parts

    def may_name_files(self, body: str) -> bool:
        """Whether the body could show or link to a local file. It is far quicker than a parse."""
        return True

    def plain(self, source: str) -> str:
        """The words in a stretch of source, without its markup or addresses."""
        return source

    def fit(self, source: str, was: str, wording: str) -> str | None:
        """Write plain `wording` as source that can replace `source`, whose words are `was`.

        It keeps the emphasis and the line wraps. None if it would have to cut through markup.
        """
        return wording

    def added_markup(self, before: str, after: str) -> str | None:
        """A piece of markup that only the new source has, if there is one."""
        old, new = (Counter(m[0] for m in self.reserved.finditer(text)) for text in (before, after))
        return next(iter(new - old), None)

    def paragraph_breaks(self, source: str) -> int:
        """How many times a stretch of source ends a paragraph."""
        return source.count("\n")
