"""Find the tags, templates, formulas and addresses in text, and the images and captions in them.

None of these is prose, though a Markdown parser would take it for prose or trip over it.
"""

import html
import re
from bisect import bisect_right
from collections.abc import Container, Iterator, Sequence
from operator import itemgetter
from typing import Literal, NamedTuple

from copydesk.article.formats.fields import read_field, without_fields
from copydesk.article.formats.layout import (
    IMAGE_SUFFIX,
    SHOWN_KEY,
    WEB_ADDRESS,
    Aside,
    Field,
    FieldStyle,
    ImageUse,
    Layout,
)
from copydesk.article.prose import Prose, ProseBuilder, Script, is_foreign
from copydesk.core.spans import Span

MaskKind = Literal["url", "math", "tag", "comment", "template", "code", "directive", "off"]


class Mask(NamedTuple):
    """A stretch of source that is never edited. `name` is a tag's name, with `/` if it closes."""

    start: int
    end: int
    kind: MaskKind
    name: str = ""


_OPENER = re.compile(
    r"""
    (?=[<{$%\\:hwief]|^[ \t])
    (?: (?P<off>(?:<!--|\{/\*|%%)\s*copydesk\s+off\s*(?:-->|\*/\}|%%))
      | (?P<comment><!--|\{/\*|\{\#(?=\s)|\{::comment\}|(?<![\d%])%%(?!%))
      | (?P<template>\{\{[<%]?|\{%)-?\s*(?P<template_name>/?[\w-]*)
      | (?P<expression>\{)
      | (?<=\]\()<(?=[^<>\n]*>)
      | (?P<autolink><(?:[a-z][\w+.-]+:|[\w.+-]+@)[^\s<>]+>)
      | <(?P<tag>/?[A-Za-z][\w.:-]*(?=[\s/>])|/?(?=>))
      | (?P<url>WEB_ADDRESS)
      | (?P<display_math>\$\$|\\\[(?=\s|\\)|\\\(|\\begin\{\w+\*?\})
      | (?P<math>(?<![\w$])\$(?![\s$])[^$\n]{1,300}(?<![\s\\(])\$(?!\w))
      | (?P<directive>^[ \t]*:::.*)
      | (?P<module>^(?:import\s+(?:["']|[\w*{][\w\s,{}*$]{0,500}?\sfrom\s+["'])
                    |export\s+(?:(?:const|let|var)\s+\S+\s*=|default\b|function\b|async\b|[{*])))
      | \\[\\{<$]
    )""".replace("WEB_ADDRESS", WEB_ADDRESS),
    re.VERBOSE | re.MULTILINE,
)
_SIGN = re.compile(r"[<{$\\]|%(?=%)|:[/:]|\.(?<=www\.)|port\s")
"""Every opener's line holds one of these, and they are far quicker to search for."""
_ON = r"(?:<!--|\{/\*|%%)\s*copydesk\s+on\s*(?:-->|\*/\}|%%)"
_CLOSERS = {
    "<!--": "-->",
    "{/*": "*/}",
    "{#": "#}",
    "{::comment}": "{:/comment}",
    "%%": "%%",
    "{{<": ">}}",
    "{{%": "%}}",
    "{{": "}}",
    "{%": "%}",
    "$$": "$$",
    "\\[": "\\]",
    "\\(": "\\)",
}
_CODE_LIKE = frozenset(
    "code codeblock comment highlight kbd katex math mermaid pre raw rawhtml samp script"
    " style svg textarea tt var verbatim del s strike".split()
)
"""Tags that hold no prose: code, and words that are struck out."""
_TAG_TOKEN = re.compile(r"""=\s*(?:"[^"]*"|'[^']*')|[{}<>]|\n[ \t]*\n""")
_BRACE_TOKEN = re.compile(r"""[{}\[\]()]|"[^"\n]*"|\n[ \t]*\n""")
_ALONE_ON_ITS_LINE = re.compile(r"(?<![^\r\n])\$\$[ \t]*[\r\n]")
_LONGEST_TAG = 20_000


def find_masks(text: str, start: int) -> Iterator[Mask]:
    """The masks from `start` on, in order. Code must already be blanked out of the text."""
    scanner = _Scanner(text)
    while sign := _SIGN.search(text, start):
        if sign[0][0] in "<{$%\\":  # these start their own opener
            match = _OPENER.match(text, sign.start())
        else:
            match = _OPENER.search(text, max(start, text.rfind("\n", start, sign.start())))
            if not match:
                return
        mask = scanner.mask_at(match) if match else None
        if mask:
            yield mask
        start = mask.end if mask else (match or sign).end()


def split_at_masks(masks: Sequence[Mask], start: int, end: int) -> Iterator[Span | Mask]:
    """A stretch of source in order: each mask that it overlaps, and the spans between them."""
    at = bisect_right(masks, start, key=itemgetter(1))
    while at < len(masks) and (mask := masks[at]).start < end:
        yield from (Span(start, mask.start), mask)
        start, at = mask.end, at + 1
    yield Span(start, end)


class _Scanner:
    def __init__(self, text: str) -> None:
        self.text = text
        # Closers known to be absent; looking for them again would take quadratic time.
        self.absent: set[str] = set()
        self.unbalanced_until = 0

    def mask_at(self, match: re.Match[str]) -> Mask | None:
        start, end = match.span()
        if match["off"]:
            return Mask(start, self.past(_ON, end) or len(self.text), "off")
        if match["url"] or match["autolink"]:
            return Mask(start, end, "url")
        if match["math"] or match["directive"]:
            return Mask(start, end, "math" if match["math"] else "directive")
        if match["module"]:
            return Mask(start, self.end_of_module(start), "code")
        if match["expression"]:
            close = self.end_of_braces(start)
            return Mask(start, close, "template") if close else None
        if match["tag"] is not None:
            return self.tag(start, end, match["tag"].lower())
        if match["template"]:
            return self.template(start, match["template"], match["template_name"].lower())
        if opener := match["comment"] or match["display_math"]:
            closer = _CLOSERS.get(opener) or opener.replace("begin", "end")
            close = self.past(re.escape(closer), end)
            inline = opener == "$$" and not _ALONE_ON_ITS_LINE.match(self.text, start)
            inline |= opener == "%%" and bool(self.text[max(0, start - 1) : start].strip("\n"))
            if inline and close and re.search(r"\n\s*\n", self.text[start:close]):
                return None  # two price ratings, say, and not a formula or a comment
            return Mask(start, close, "comment" if match["comment"] else "math") if close else None
        return None

    def past(self, closer: str, start: int) -> int | None:
        if closer not in self.absent:
            if match := re.compile(closer, re.IGNORECASE).search(self.text, start):
                return match.end()
            self.absent.add(closer)
        return None

    def template(self, start: int, opener: str, name: str) -> Mask | None:
        end = self.past(re.escape(_CLOSERS[opener]), start + len(opener))
        if end is None:
            return None
        closer = rf"\{{[{{%][<%-]?\s*(?:/\s*|end){name}\b[^}}]*\}}\}}?"
        if name in _CODE_LIKE and (close := self.past(closer, end)):
            return Mask(start, close, "code", name)
        return Mask(start, end, "template", re.sub(r"^end(?=.)", "/", name))

    def tag(self, start: int, after_name: int, name: str) -> Mask | None:
        depth = 0
        for token in _TAG_TOKEN.finditer(self.text, after_name, self.reach(start)):
            depth += {"{": 1, "}": -1}.get(token[0], 0)
            if depth > 0 or token[0][0] in "=}":
                continue
            if token[0] != ">":
                return None
            end = token.end()
            opens_code = name in _CODE_LIKE and self.text[end - 2] != "/"
            if opens_code and (close := self.past(rf"</{name}\s*>", end)):
                return Mask(start, close, "code", name)
            return Mask(start, end, "tag", name)
        self.unbalanced_until = max(self.unbalanced_until, start + _LONGEST_TAG)
        return None

    def end_of_braces(self, start: int) -> int | None:
        depth = 0
        for token in _BRACE_TOKEN.finditer(self.text, start, self.reach(start)):
            depth += {"{": 1, "}": -1}.get(token[0], 0)
            if depth == 0:
                return token.end()
            if token[0][0] == "\n":
                break
        self.unbalanced_until = max(self.unbalanced_until, start + _LONGEST_TAG)
        return None

    def reach(self, start: int) -> int:
        # Just after a bracket that never closed, look less far, so a run of them stays cheap.
        return start + (300 if start < self.unbalanced_until else _LONGEST_TAG)

    def end_of_module(self, start: int) -> int:
        depth = 0
        for token in _BRACE_TOKEN.finditer(self.text, start):
            depth += (token[0] in "{[(") - (token[0] in "}])")
            if token[0][0] == "\n" and depth <= 0:
                return token.start()
        return len(self.text)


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
