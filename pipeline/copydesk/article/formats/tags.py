"""What tags, shortcodes and wiki embeds bring in: images, captions, comments and citations."""

import html
import re
from collections.abc import Container, Iterator

from copydesk.article.formats.fields import read_field, without_fields
from copydesk.article.formats.layout import (
    IMAGE_SUFFIX,
    SHOWN_KEY,
    Aside,
    Field,
    FieldStyle,
    ImageUse,
    Layout,
)
from copydesk.article.formats.masks import Mask
from copydesk.article.prose import Prose, ProseBuilder, Script, is_foreign
from copydesk.core.spans import Span

VOID = frozenset("area base br col embed hr img input link meta param source track wbr".split())
"""The elements that have no end tag."""
SCRIPTS: dict[str, Script] = {"sup": "sup", "sub": "sub"}
_TAGS = frozenset({"img", "image", "figure", "picture", "source", "amp-img"})
_WIKI_EMBED = re.compile(rf"!\[\[([^\[\]|\n]+{IMAGE_SUFFIX})(?:\|[^\[\]\n]*)?\]\]", re.IGNORECASE)
_ATTRIBUTE = re.compile(
    r"""(?<![\w:-])([\w:-]++)\s*=\s*
    (?: "((?:\{\{[^{}]*\}\}|\\"(?![\s/>])|\\"(?=[^"=<>]*"[\s>%])|[^"])*+)"
      | '([^']*)' | (\{\{[^{}]*\}\}[^\s>]*|\{[^{}]*\}|[^\s>]+) )""",
    re.VERBOSE,
)
_FLAG = re.compile(r"\s(hidden|alt)(?=[\s/>])", re.IGNORECASE)
_FIRST_ARGUMENT = re.compile(r"""\{[{%][<%-]?\s*[\w-]+\s+["']?([^\s"'=]+\.\w+)""")
_INCLUDE = re.compile(r"\{%-?\s*include\s+(?:figure|image|img)\b")
_CAPTION = re.compile(rf"""(?<![\w-]){SHOWN_KEY}\s*=\s*(["'])(.*?)\1""", re.IGNORECASE | re.DOTALL)
_COMMENT = re.compile(
    r"(?:<!--|\{/\*|%%|\{::comment\})(.*)(?:-->|\*/\}|%%|\{:/comment\})", re.DOTALL
)


def record_mask(layout: Layout, text: str, mask: Mask) -> None:
    """Add to the layout whatever one masked stretch holds."""
    start, end, kind, name = mask
    source = text[start:end]
    layout.skeleton.append(without_fields(text, start, end, layout.fields))
    if kind not in ("url", "off"):
        layout.raw.append(Span(start, start + len(source.rstrip())))
    if kind == "comment" and (comment := _COMMENT.match(source)):
        layout.comments.append(Aside(start, end, comment[1].strip()))
    elif name == "sup" or (kind == "template" and name.startswith(("cite", "ref"))):
        layout.references.append(Aside(start, end, ""))
    elif kind not in ("url", "off", "comment", "directive") and not re.match(r"/|h[1-6]", name):
        layout.embeds.append(Span(start, end))
    if kind in ("tag", "template"):
        record_picture(layout, text, mask)


def record_picture(layout: Layout, text: str, mask: Mask) -> None:
    """Add the image that a tag or shortcode shows, and its alt text, title or caption."""
    layout.images += filter(None, [_in_tag(text, mask)])
    captions = _CAPTION.finditer(text, mask.start, mask.end)
    layout.captions += (
        Aside(*found.span(2), html.unescape(found[2]))
        for found in captions
        if not layout.field_at(found.start(2))
    )


def read_picture_fields(out: ProseBuilder, layout: Layout, text: str, mask: Mask) -> bool:
    """Add the alt text and caption of a tag or shortcode to the prose. Say if it had either."""
    if not (mask.name in _TAGS or _INCLUDE.match(text, mask.start)):
        return False
    style: FieldStyle = "attribute" if mask.kind == "tag" else "shortcode"
    fields = list(attribute_fields(text, mask.start, mask.end, ("alt", "caption"), style))
    for field in fields:
        read_field(out, layout, text, field)
    return any(text[field.start : field.end].strip() for field in fields)


def attribute_fields(
    text: str, start: int, end: int, names: Container[str], style: FieldStyle = "attribute"
) -> Iterator[Field]:
    """The values of a tag's attributes with these names, as alt text. Variables are left out."""
    for found in _ATTRIBUTE.finditer(text, start, end):
        if found[1].lower() not in names or found.lastindex is None:
            continue
        value = Span(*found.span(found.lastindex))
        if found[4] is None and value.start < value.end:
            outer = Span(value.start - 1, value.end + 1)
            is_hugos = style == "shortcode" and found[2] is not None
            yield Field(*value, "alt", style if is_hugos else "attribute", outer)
        elif style == "attribute" and found[4] and not re.search(r"[{/]", found[4]):
            yield Field(*value, "alt", style, value)


def parse_attributes(tag: str) -> dict[str, str]:
    """A tag's or a shortcode's attributes. Of those that have no value, only two matter."""
    flags = _FLAG.findall(_ATTRIBUTE.sub("", tag).lower()) if _FLAG.search(tag) else ()
    return dict.fromkeys(flags, "") | {
        name.lower(): html.unescape(double or single or bare.removesuffix("/"))
        for name, double, single, bare in _ATTRIBUTE.findall(tag)
    }


def is_unproofed(attributes: dict[str, str], inherited: bool) -> bool:
    """Whether an element marks its words as not English, or as not to be proofed or translated."""
    get = attributes.get
    if get("translate", "").lower() == "no" or get("spellcheck", "").lower() == "false":
        return True
    return is_foreign(language) if (language := get("lang") or get("xml:lang")) else inherited


def wiki_embeds(prose: Prose) -> Iterator[ImageUse]:
    """Images written as `![[map.png]]`."""
    for embed in _WIKI_EMBED.finditer(prose.text):
        yield ImageUse(*prose.to_source(*embed.span()), embed[1], literal=False)


def _in_tag(text: str, mask: Mask) -> ImageUse | None:
    source = text[mask.start : mask.end]
    if not (mask.name in _TAGS or _INCLUDE.match(source)):
        return None
    attributes = parse_attributes(source)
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
    alt = attributes.get("alt", "").strip()
    return ImageUse(*mask[:2], path.strip(), not described, mask.name != "include", alt=alt)
