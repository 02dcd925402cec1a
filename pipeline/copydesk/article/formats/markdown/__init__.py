"""Markdown, MDX and plain text. Edits are spliced into the source, which is never re-rendered."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from copydesk.article.formats.front_matter import read_front_matter
from copydesk.article.formats.layout import FrontMatter, Layout, Part
from copydesk.article.formats.markdown import fitting
from copydesk.article.formats.markdown.parse import parse
from copydesk.article.formats.markdown.parts import parts_of
from copydesk.article.source import Encoding, decode
from copydesk.core.result import Edit, Finding

_NOT_WORDS = re.compile(
    r"\](?:\([^()]*\)|\[[^\[\]]*\])|</?[A-Za-z][^<>]*>|[*_`\[\]\\]|~~|(?m:^[ \t]*(?:>|#+ ))"
)
_MARKUP = re.compile(r"[|<>{}\[\]*`]|&#?\w+;")
_BLANK_LINE = re.compile(r"(?>\r\n?|\n)[ \t>]*(?>\r\n?|\n)")


@dataclass
class Markdown:
    """A `Format`. The file's suffix says whether an indent can mean code."""

    suffix: str = ".md"
    name: str = "Markdown"
    opening: str = r"[*_~\[]"
    closing: str = r"[*_~]"
    markup: str | None = None
    wrap: re.Pattern[str] = fitting.WRAP

    def read(self, data: bytes, name: str) -> tuple[str, Encoding]:
        return decode(data, name)

    def write(
        self, text: str, encoding: Encoding, edits: Sequence[Edit], findings: Sequence[Finding]
    ) -> bytes:
        return encoding.encode(text)

    def front_matter(self, text: str) -> FrontMatter:
        return read_front_matter(text)

    def layout(self, text: str, front: FrontMatter) -> Layout:
        return parse(text, front, indented_prose=self.suffix in (".txt", ".mdx"))

    def parts(self, text: str, body_start: int, layout: Layout) -> Iterator[Part]:
        return parts_of(text, body_start, layout, indented_prose=self.suffix == ".txt")

    def plain(self, source: str) -> str:
        return _NOT_WORDS.sub("", source)

    def fit(self, source: str, was: str, wording: str) -> str | None:
        return fitting.fit(source, was, wording)

    def added_markup(self, before: str, after: str) -> str | None:
        return next(iter(Counter(_MARKUP.findall(after)) - Counter(_MARKUP.findall(before))), None)

    def paragraph_breaks(self, source: str) -> int:
        return len(_BLANK_LINE.findall(source))
