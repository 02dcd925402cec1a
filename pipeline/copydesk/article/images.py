"""Find every place where an article shows an image."""

import re
from collections.abc import Iterator
from typing import Any

from copydesk.article import Draft
from copydesk.article.formats.layout import IMAGE_SUFFIX, ImageUse

_COVER_KEY = re.compile(
    r"(?:cover|hero|banner|thumbnail|feature|(?:\w*(?:image|img|photo))s?)", re.IGNORECASE
)
_INNER_KEYS = frozenset({"src", "path", "url"})
_LOOKS_LIKE_AN_IMAGE = re.compile(rf"\Ahttps?://|{IMAGE_SUFFIX}(?:[?#]|\Z)", re.IGNORECASE)


def find_images(draft: Draft) -> list[ImageUse]:
    """Every image that the article shows, in reading order."""
    return sorted([*_covers(draft), *draft.layout.images])


def _covers(draft: Draft) -> Iterator[ImageUse]:
    data, end = draft.front_matter.data, draft.front_matter.end
    for path in dict.fromkeys(_cover_paths(data)):
        whole = re.compile(rf"(?<![\w./-]){re.escape(path)}").search(draft.text, 0, end)
        # A path that YAML escaped or folded is not there verbatim, so quote the whole block.
        yield ImageUse(*(whole.span() if whole else (0, end)), path)


def _cover_paths(value: Any, is_cover: bool = False, depth: int = 0) -> Iterator[str]:
    if isinstance(value, str):
        if is_cover and _LOOKS_LIKE_AN_IMAGE.search(value.strip()):
            yield value.strip()
    elif isinstance(value, list) and is_cover and depth < 3:
        for item in value:
            yield from _cover_paths(item, True, depth + 1)
    elif isinstance(value, dict) and depth < 3:
        for key, inner in value.items():
            named = _COVER_KEY.fullmatch(key.replace("-", "_")) is not None
            yield from _cover_paths(inner, named or (is_cover and key in _INNER_KEYS), depth + 1)
