"""Find the tags, templates, formulas and addresses in text, and read a tag's attributes.

None of these is prose, though a Markdown parser would take it for prose or trip over it.
"""

import html
import re
from collections.abc import Container, Iterator
from typing import Literal, NamedTuple

from copydesk.article.formats.layout import WEB_ADDRESS, Field, FieldStyle, ImageUse
from copydesk.article.prose import Script, is_foreign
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
_SIGN = re.compile(r"<|\{|\$|\\|%%|:[/:]|\.(?<=www\.)|x(?<=^ex)port|m(?<=^im)port", re.MULTILINE)
"""Every opener holds one of these near its start, and they are far quicker to search for."""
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
        at = sign.start()
        if sign[0][0] in "<{$%\\":  # these start their own opener
            match = _OPENER.match(text, at)
        else:
            earliest = text.rfind("\n", start, at) if sign[0] == "::" else at - len("https")
            if not (match := _OPENER.search(text, max(start, earliest))):
                return
        mask = scanner.mask_at(match) if match else None
        if mask:
            yield mask
        start = mask.end if mask else (match or sign).end()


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
_PICTURES = frozenset({"img", "image", "figure", "picture", "source", "amp-img"})
ATTRIBUTE = re.compile(
    r"""(?<![\w:-])(?P<name>[\w:-]++(?=\s*=)|(?<=\s)(?i:hidden|alt)(?=[\s/>]))
    (?:\s*=\s*
      (?: "(?P<double>(?:\{\{[^{}]*\}\}|\\"(?![\s/>])|\\"(?=[^"=<>]*"[\s>%])|[^"])*+)"
        | '(?P<single>[^']*)' | (?P<bare>\{\{[^{}]*\}\}[^\s>]*|\{[^{}]*\}|[^\s>]+) ) )?""",
    re.VERBOSE,
)
"""An attribute of a tag or a shortcode. Of those that have no value, only two matter."""
_FIRST_ARGUMENT = re.compile(r"""\{[{%][<%-]?\s*[\w-]+\s+["']?([^\s"'=]+\.\w+)""")
_INCLUDE = re.compile(r"\{%-?\s*include\s+(?:figure|image|img)\b")


def parse_attributes(tag: str) -> dict[str, str]:
    """A tag's or a shortcode's attributes, by their names in lower case."""
    return {
        name.lower(): html.unescape(double or single or bare.removesuffix("/"))
        for name, double, single, bare in ATTRIBUTE.findall(tag)
    }


def attribute_fields(
    text: str, start: int, end: int, names: Container[str], style: FieldStyle = "attribute"
) -> Iterator[Field]:
    """The values of a tag's attributes with these names, as alt text. Variables are left out."""
    for found in ATTRIBUTE.finditer(text, start, end):
        if found["name"].lower() not in names:
            continue
        if found["double"] or found["single"]:
            value = Span(*found.span("double" if found["double"] else "single"))
            outer = Span(value.start - 1, value.end + 1)
            yield Field(*value, "alt", style if found["double"] else "attribute", outer)
        elif style == "attribute" and found["bare"] and not re.search(r"[{/]", found["bare"]):
            yield Field(*found.span("bare"), "alt", style, Span(*found.span("bare")))


def is_unproofed(attributes: dict[str, str], inherited: bool) -> bool:
    """Whether an element marks its words as not English, or as not to be proofed or translated."""
    get = attributes.get
    if get("translate", "").lower() == "no" or get("spellcheck", "").lower() == "false":
        return True
    return is_foreign(language) if (language := get("lang") or get("xml:lang")) else inherited


def is_picture(text: str, mask: Mask) -> bool:
    """Whether a tag or shortcode is one of those that show an image."""
    return mask.name in _PICTURES or bool(_INCLUDE.match(text, mask.start))


def image_in(text: str, mask: Mask) -> ImageUse | None:
    """The image that a picture's tag or shortcode names, if it names one."""
    source = text[mask.start : mask.end]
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
