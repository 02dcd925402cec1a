"""HTML pages, fragments and WordPress posts. Edits are spliced into the source."""

import re

from copydesk.article.edits import WRAP
from copydesk.article.formats.base import Format
from copydesk.article.formats.front_matter import read_front_matter
from copydesk.article.formats.html import reading, splicing, tree
from copydesk.article.formats.layout import FrontMatter, Layout
from copydesk.article.source import ENTITY, Encoding, decode, html_escaped

HTML_SUFFIXES = (".html", ".htm")
_CHARSET = re.compile(rb"""<meta\s[^>]*charset\s*=\s*["']?([\w-]+)""", re.IGNORECASE)
_READ_AS_WINDOWS_1252 = (b"iso-8859-1", b"latin1", b"ascii", b"us-ascii")


class Html(Format):
    """HTML. People and models are shown its words and answer in words; see `article.reading`."""

    name = "HTML"
    opening = splicing.OPENING
    closing = splicing.CLOSING
    wrap = WRAP
    markup = rf"<!--(?s:.*?)-->|</?[A-Za-z][^<>]*>|{ENTITY.pattern}"
    reserved = tree.MARKUP

    def read(self, data: bytes, name: str) -> tuple[str, Encoding]:
        charset = _CHARSET.search(data, 0, 4096)
        is_other = charset and charset[1].lower() not in _READ_AS_WINDOWS_1252
        return decode(data, name, charset[1].decode() if charset and is_other else None)

    def front_matter(self, text: str) -> FrontMatter:
        return read_front_matter(text)

    def layout(self, text: str, front: FrontMatter) -> Layout:
        return reading.HtmlReader(text, front).read()

    def plain(self, source: str) -> str:
        return tree.plain(source)

    def fit(self, source: str, was: str, wording: str) -> str | None:
        escaped = html_escaped(wording, source, Encoding())
        return None if tree.MARKUP.search(source) else escaped.replace('"', "&quot;")

    def paragraph_breaks(self, source: str) -> int:
        return len(reading.BLANK_LINE.findall(tree.plain(source)))
