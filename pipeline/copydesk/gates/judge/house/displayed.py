"""Words that readers see though they are not prose: titles, descriptions, captions and alt text."""

import re
from collections.abc import Iterator
from typing import Any

from copydesk.article import Draft
from copydesk.article.formats.layout import SHOWN_KEY, Aside

_DEPTH = 3


def displayed(draft: Draft) -> Iterator[Aside]:
    """Those in the front matter and in the body. Each one's span opens with its place."""
    at, end = 0, draft.front_matter.end
    for key, value in _entries(draft.front_matter.data):
        label = re.compile(rf"""(?<![\w-]){re.escape(key)}["']?\s*[:=]""")
        found = label.search(draft.text, at + 1, end)
        at = found.start() if found else at
        yield Aside(at, end, value)
    yield from draft.layout.captions


def _entries(data: dict[str, Any], depth: int = 1) -> Iterator[tuple[str, str]]:
    for key, value in data.items():
        if isinstance(value, str) and re.fullmatch(
            SHOWN_KEY, re.sub(r"\W", "_", key), re.IGNORECASE
        ):
            yield key, value
        elif isinstance(value, dict) and depth < _DEPTH:
            yield from _entries(value, depth + 1)
