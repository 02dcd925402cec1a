"""Find every place where an article shows an image."""

import html
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from copydesk.article import Draft
from copydesk.article.formats.markdown.masks import Mask

_TAGS = frozenset({"img", "image", "figure", "picture", "source", "amp-img"})
_COVER_KEY = re.compile(
    r"(?:cover|hero|banner|thumbnail|feature|(?:\w*(?:image|img|photo))s?)", re.IGNORECASE
)
_INNER_KEYS = frozenset({"src", "path", "url"})
_SUFFIX = r"\.(?:png|jpe?g|gif|webp|avif|svg|bmp|tiff?|heic)"
_LOOKS_LIKE_AN_IMAGE = re.compile(rf"\Ahttps?://|{_SUFFIX}(?:[?#]|\Z)", re.IGNORECASE)
_WIKI_EMBED = re.compile(rf"!\[\[([^\[\]|\n]+{_SUFFIX})(?:\|[^\[\]\n]*)?\]\]", re.IGNORECASE)
_ATTRIBUTE = re.compile(
    r"""(?<![\w:-])([\w:-]++)\s*=\s*
    (?: "((?:\{\{[^{}]*\}\}|[^"])*+)" | '([^']*)' | (\{\{[^{}]*\}\}[^\s>]*|\{[^{}]*\}|[^\s>]+) )""",
    re.VERBOSE,
)
_FIRST_ARGUMENT = re.compile(r"""\{[{%][<%-]?\s*[\w-]+\s+["']?([^\s"'=]+\.\w+)""")
_INCLUDE = re.compile(r"\{%-?\s*include\s+(?:figure|image|img)\b")


class ImageUse(NamedTuple):
    """One mention of an image, at source offsets."""

    start: int
    end: int
    path: str
    """As the article writes it."""
    lacks_alt: bool = False
    literal: bool = True
    """False where a template decides what the path means."""


def find_images(draft: Draft) -> list[ImageUse]:
    """Every image that the article shows, in reading order."""
    layout = draft.layout
    markdown = [
        ImageUse(image.start, image.end, image.target.strip("<>"), lacks_alt=not image.text.strip())
        for image in layout.images
    ]
    tags = [use for mask in layout.masks if (use := _in_tag(draft.text, mask))]
    return sorted([*_covers(draft), *markdown, *tags, *_wiki_embeds(draft)])


def _wiki_embeds(draft: Draft) -> Iterator[ImageUse]:
    if "![[" in draft.text:  # seldom, and finding the prose is work
        for embed in _WIKI_EMBED.finditer(draft.prose.text):
            yield ImageUse(*draft.prose.to_source(*embed.span()), embed[1], literal=False)


def _in_tag(text: str, mask: Mask) -> ImageUse | None:
    source = text[mask.start : mask.end]
    if mask.kind not in ("tag", "template") or not (mask.name in _TAGS or _INCLUDE.match(source)):
        return None
    attributes = {
        name.lower(): html.unescape(double or single or bare.removesuffix("/"))
        for name, double, single, bare in _ATTRIBUTE.findall(source)
    }
    first_size = next(iter(attributes.get("srcset", "").split()), "").rstrip(",") or None
    if mask.name == "source":  # its `src` would be a video's, and the `<img>` holds its alt text
        return ImageUse(mask.start, mask.end, first_size) if first_size else None
    path = next(
        (attributes[key] for key in ("src", "image_path", "url") if key in attributes), first_size
    )
    if path is None:
        argument = _FIRST_ARGUMENT.match(source)
        return ImageUse(mask.start, mask.end, argument[1], literal=False) if argument else None
    # An empty `alt` marks decoration, and figure shortcodes fall back on their caption.
    described = "alt" in attributes or (mask.name != "img" and "caption" in attributes)
    return ImageUse(mask.start, mask.end, path.strip(), not described, mask.name != "include")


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
