"""Words that readers see though they are not prose: titles, descriptions, captions and alt text."""

import html
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from copydesk.article import Draft, Span

_SHOWN = (
    r"(?:\w*(?:title|description|caption|headline|summary|excerpt)|(?:\w+_)?alt(?:_?text)?"
    r"|standfirst|dek|lede|tagline|teaser)"
)
_ATTRIBUTE = re.compile(rf"""(?<![\w-]){_SHOWN}\s*=\s*(["'])(.*?)\1""", re.IGNORECASE | re.DOTALL)
_DEPTH = 3


class Displayed(NamedTuple):
    """Words as a reader gets them, and a stretch of source that opens with their place."""

    text: str
    span: Span


def displayed(draft: Draft) -> Iterator[Displayed]:
    """Those in the front matter, in Markdown images, and in the attributes of tags."""
    at, end = 0, draft.front_matter.end
    for key, value in _entries(draft.front_matter.data):
        label = re.compile(rf"""(?<![\w-]){re.escape(key)}["']?\s*[:=]""")
        found = label.search(draft.text, at + 1, end)
        at = found.start() if found else at
        yield Displayed(value, Span(at, end))
    for image in draft.layout.images:
        yield Displayed(image.text, Span(image.start, image.end))
    for mask in draft.layout.masks:
        if mask.kind in ("tag", "template"):
            for attribute in _ATTRIBUTE.finditer(draft.text, mask.start, mask.end):
                yield Displayed(html.unescape(attribute[2]), Span(*attribute.span(2)))


def _entries(data: dict[str, Any], depth: int = 1) -> Iterator[tuple[str, str]]:
    for key, value in data.items():
        if isinstance(value, str) and re.fullmatch(_SHOWN, re.sub(r"\W", "_", key), re.IGNORECASE):
            yield key, value
        elif isinstance(value, dict) and depth < _DEPTH:
            yield from _entries(value, depth + 1)
