"""HTML pages, fragments and WordPress posts. Edits are spliced into the source."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from copydesk.article.edits import Splice
from copydesk.article.formats.front_matter import read_front_matter
from copydesk.article.formats.html import reading, splicing, tree
from copydesk.article.formats.layout import FrontMatter, Layout, Part
from copydesk.article.prose import Prose
from copydesk.article.source import Encoding, decode
from copydesk.core.result import Finding

HTML_SUFFIXES = (".html", ".htm")
_CHARSET = re.compile(rb"""<meta\s[^>]*charset\s*=\s*["']?([\w-]+)""", re.IGNORECASE)
_READ_AS_WINDOWS_1252 = (b"iso-8859-1", b"latin1", b"ascii", b"us-ascii")


@dataclass
class Html:
    """A `Format` that is `Tagged`. A site generator's front matter may open the file."""

    name: str = "HTML"
    opening: str = splicing.OPENING
    closing: str = splicing.CLOSING
    wrap: re.Pattern[str] = splicing.WRAP
    markup: str | None = rf"<!--(?s:.*?)-->|</?[A-Za-z][^<>]*>|{tree.ENTITY.pattern}"

    def read(self, data: bytes, name: str) -> tuple[str, Encoding]:
        charset = _CHARSET.search(data, 0, 4096)
        is_other = charset and charset[1].lower() not in _READ_AS_WINDOWS_1252
        return decode(data, name, charset[1].decode() if charset and is_other else None)

    def write(self, text: str, encoding: Encoding, findings: Sequence[Finding]) -> bytes:
        return encoding.encode(text)

    def front_matter(self, text: str) -> FrontMatter:
        return read_front_matter(text)

    def layout(self, text: str, front: FrontMatter) -> Layout:
        return reading.read(text, front)[0]

    def parts(self, text: str, body_start: int, layout: Layout) -> Iterator[Part]:
        return iter(reading.read(text, FrontMatter(body_start))[1])

    def plain(self, source: str) -> str:
        return tree.plain(source)

    def fit(self, source: str, was: str, wording: str) -> str | None:
        escaped = tree.escaped(wording, source, Encoding())
        return None if tree.MARKUP.search(source) else escaped.replace('"', "&quot;")

    def added_markup(self, before: str, after: str) -> str | None:
        old, new = (
            Counter(tag[0] for tag in tree.MARKUP.finditer(text)) for text in (before, after)
        )
        return next(iter(new - old), None)

    def paragraph_breaks(self, source: str) -> int:
        return len(reading.BLANK_LINE.findall(tree.plain(source)))

    def splice(
        self, text: str, encoding: Encoding, prose: Prose, change: Splice
    ) -> tuple[Splice, bool]:
        root = tree.parse_tree(
            text, self.front_matter(text).end if text[:50].lstrip()[:1] in "-+" else 0
        )
        escape = partial(tree.escaped, text=text, encoding=encoding)
        return splicing.splice(text, root, prose, change, escape)

    def without_echoes(self, wording: str, source: str) -> str:
        return tree.without_echoes(wording, source)
