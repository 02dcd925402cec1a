"""Parse Markdown, MDX or plain text into prose, links and a skeleton, all at exact offsets.

The last part of the file reads what MyST, MkDocs, MDX and wikis add to Markdown.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import pyromark

from copydesk.article.edits import Splice, apply_splices
from copydesk.article.formats import tags
from copydesk.article.formats.layout import (
    IMAGE_SUFFIX,
    Aside,
    Field,
    FrontMatter,
    ImageUse,
    Layout,
    Link,
)
from copydesk.article.formats.reader import Reader
from copydesk.article.formats.tags import Mask, MaskKind, find_masks
from copydesk.article.prose import OBJECT, BlockKind, InlineKind, Prose
from copydesk.core.spans import Span, Spans, touching

_PARSER = pyromark.Markdown(
    options=pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_GFM
)
_FILLER = "%"  # punctuation with no meaning in Markdown, so emphasis beside a mask still parses
_INLINE_TAGS = frozenset(
    "a abbr b big cite del dfn em font i ins mark q s small span strong sub sup time u wbr".split()
)
_QUOTING_TAGS = frozenset({"blockquote", "quote", "pullquote", "q", "cite"})
_BLOCK_KINDS: dict[str, BlockKind] = {
    "Heading": "heading",
    "Item": "item",
    "TableCell": "cell",
    "FootnoteDefinition": "footnote",
}
_INLINE_KINDS: dict[str, InlineKind] = {
    "Emphasis": "emphasis", "Strong": "strong", "Link": "link", "Strikethrough": "emphasis",
}  # fmt: skip
_CALLOUT = re.compile(r"[ \t]*>[ \t]*(?P<mark>\[!(?P<kind>[\w-]+)[^\]\n]*\][+-]?)[^\r\n]*")
_UNDEFINED_LABEL = re.compile(r"\[(?:(?<=\]\[)[^\[\]\n]{1,80}|\^(?P<note>[^\[\]\s]+))\]")
_WIKI_EMBED = re.compile(rf"!\[\[([^\[\]|\n]+{IMAGE_SUFFIX})(?:\|[^\[\]\n]*)?\]\]", re.IGNORECASE)


class Event(NamedTuple):
    """One step of the parser, at source offsets. `kind` is an element's name if it `opens` one."""

    kind: str
    value: Any
    start: int
    end: int
    opens: bool


def parse(text: str, front: FrontMatter, *, indented_prose: bool = False) -> Layout:
    """Lay out the text. With `indented_prose`, an indent is never code."""
    # The parser is given a `shadow` of the text, in which all that would mislead it is overwritten
    # at the same length, so that offsets never move.
    shadow = body_of(text, front.end)
    shadow = unindented(shadow) if indented_prose else with_containers_unindented(shadow)
    directives = find_directives(shadow)
    shadow = fill(shadow, (mask[:2] for mask in directives))
    events = list(read_events(shadow))
    code = [(e.start, e.end) for e in events if e.kind in ("Code", "CodeBlock")]
    unread = fill(shadow, [*code, *(mask[:2] for mask in directives)], "^")
    masks = list(find_masks(unread.replace("\r", " "), front.end))
    if hidden := [(mask.start, mask.end) for mask in masks if mask.kind != "url"]:
        shadow = fill(shadow, hidden)
        events = list(read_events(shadow))
    if directives:
        taken = Spans(mask[:2] for mask in masks)
        masks = sorted([*masks, *(mask for mask in directives if not taken.overlaps(*mask[:2]))])
    return _MarkdownReader(text, front, shadow, masks).read(events)


def body_of(text: str, body_start: int) -> str:
    """The text for the parser, at the same length: front matter and lone CRs become line feeds."""
    return "\n" * body_start + re.sub(r"\r(?!\n)", "\n", text[body_start:])


def fill(text: str, spans: Iterable[tuple[int, int]], filler: str = _FILLER) -> str:
    """Overwrite each span with `filler`, keeping the text's length and any trailing white space."""
    ends = Spans((start, start + len(text[start:end].rstrip("\r\n "))) for start, end in spans)
    return apply_splices(text, (Splice(start, end, filler * (end - start)) for start, end in ends))


def read_events(text: str) -> Iterator[Event]:
    """Parse Markdown, with offsets in code points."""
    # The parser counts UTF-8 bytes, so take off those that only continue a character.
    extra = [byte.start() for byte in re.finditer(rb"[\x80-\xbf]", text.encode())]
    for event, span in _PARSER.events_with_range(text):
        start, end = span["start"], span["end"]
        kind, value = _name_and_value(event)
        if opens := kind == "Start":
            kind, value = _name_and_value(value)
        if extra:
            start, end = start - bisect_left(extra, start), end - bisect_left(extra, end)
        yield Event(kind, value, start, end, opens)


def _name_and_value(variant: Any) -> tuple[str, Any]:
    return (variant, None) if isinstance(variant, str) else variant.popitem()


class _MarkdownReader(Reader):
    def __init__(self, text: str, front: FrontMatter, shadow: str, masks: list[Mask]) -> None:
        super().__init__(text, front)
        self.shadow, self.masks = shadow, masks
        self.met: set[Mask] = set()
        self.open: list[tuple[Event, int]] = []  # each with the prose offset at which it opened
        self.open_tags: list[tuple[Mask, bool]] = []  # each with `unproofed` as it was outside it
        self.quotations: list[int] = []  # the prose offsets of the open quoting tags
        self.unread = 0  # depth inside code blocks, images and autolinks
        self.alt, self.alt_end = "", 0
        self.blocks: list[tuple[BlockKind, int, bool]] = [("paragraph", 0, False)]
        """The kind and level of the words in each open block, and whether they are quoted."""
        self.callout_mark_end, self.callout_end = 0, -1

    def read(self, events: list[Event]) -> Layout:
        start = end = 0  # plain text that is not yet read: the parser cuts it at brackets and wraps
        for event in events:
            is_plain = not self.unread and self.is_plain(event)
            if is_plain and event.start == end:
                end = event.end
                continue
            if start < end:
                self.words(start, end)
            start, end = (event.start, event.end) if is_plain else (-1, -1)
            if not is_plain:
                self.markup(event)
            elif self.shadow[start - 1 : start] == "\\":  # the parser leaves an escape's mark out
                self.out.add(self.shadow[start], start - 1, start + 1)
                start += 1
        for mask in self.masks:
            self.record_mask(mask)
        layout = self.finish()
        for embed in _WIKI_EMBED.finditer(layout.prose.text):
            place = layout.prose.to_source(*embed.span())
            layout.images.append(ImageUse(*place, embed[1], literal=False))
        layout.images.sort()
        layout.links = sorted([*layout.links, *heading_links(self.text, layout.prose)])
        return layout

    def is_plain(self, event: Event) -> bool:
        """Whether it is text that reads as it is written, or a line wrap."""
        kind, value, start, end, _ = event
        if kind == "SoftBreak":
            return not start <= self.callout_end <= end
        return kind == "Text" and value == self.shadow[start:end]

    def markup(self, event: Event) -> None:
        if self.unread > (event.kind == "End"):
            self.alt_end = event.end
        if event.opens:
            self.enter(event)
        elif event.kind == "End":
            self.leave(*self.open.pop())
        elif self.unread:
            self.alt += event.value if isinstance(event.value, str) else " "
        else:
            self.leaf(event)

    def enter(self, event: Event) -> None:
        tag, value, start, end, _ = event
        self.open.append((event, self.out.offset))
        if not self.is_unread(event):
            if tag not in _INLINE_KINDS:
                self.enter_block(event)
            if tag != "Paragraph":  # a paragraph of pure filler may be cut whole
                self.layout.skeleton.append(f"{tag} {value}")
            return
        if not self.unread:
            self.alt = ""
            if tag != "Image":
                self.layout.skeleton.append(self.text[start:end].rstrip())
            if tag in _INLINE_KINDS:
                self.out.add(OBJECT, start, end)
            else:
                self.layout.embeds.append(Span(start, end))
        self.unread += 1

    def leave(self, event: Event, prose_start: int) -> None:
        tag, value, start, end, _ = event
        if self.is_unread(event):
            self.unread -= 1
        elif tag in _INLINE_KINDS:
            self.layout.pairs.append(Span(start, end))
            self.out.mark(prose_start, _INLINE_KINDS[tag])
        else:
            self.blocks.pop()
            self.start_block()
        if tag == "Image":
            self.image(start, end, self.target(event).strip("<>"))
        elif tag == "FootnoteDefinition":
            words = self.text[start:end].partition("]:")[2]
            self.layout.footnotes[value.casefold()] = Aside(start, end, words)
        elif tag == "Link":
            self.layout.links.append(Link(start, end, self.target(event)))
        if tag != "Paragraph":
            self.layout.skeleton.append("/" + tag)

    def image(self, start: int, end: int, path: str) -> None:
        alt = self.alt.strip()
        self.layout.images.append(ImageUse(start, end, path, not alt, alt=alt))
        if self.unread:
            return
        if alt and self.out.can_break_for(alt):
            words = Span(start + len("!["), self.alt_end)
            self.read_field(Field(*words, "alt", "markdown", words))
        else:
            self.out.add(OBJECT, start, end)
            self.layout.captions.append(Aside(start, end, alt))
        self.keep(start, end)

    def is_unread(self, event: Event) -> bool:
        if event.kind == "Link":
            return event.value["link_type"] in ("Autolink", "Email")
        if event.kind == "Strikethrough":  # to pandoc, H~2~O has a subscript
            return not re.fullmatch(r"~[^\s~]{1,3}~", self.text[event.start : event.end])
        return event.kind in ("CodeBlock", "HtmlBlock", "Image")

    def enter_block(self, event: Event) -> None:
        kind, level, quoted = self.blocks[-1]
        if event.kind == "Heading":
            level = int(event.value["level"][1])
        elif event.kind == "BlockQuote":  # a callout such as `[!tip]` is the author's own
            if callout := _CALLOUT.match(self.shadow, event.start):
                self.callout_mark_end, self.callout_end = callout.end("mark"), callout.end()
                self.layout.skeleton.append(callout["mark"])
            quoted |= not callout or callout["kind"].lower() in _QUOTING_TAGS
        self.blocks.append((_BLOCK_KINDS.get(event.kind, kind), level, quoted))
        self.start_block()

    def start_block(self) -> None:
        self.out.end_block()
        self.out.kind, self.out.level, self.out.in_block_quote = self.blocks[-1]
        self.out.script = None
        while self.open_tags and self.open_tags[-1][0].name in _INLINE_TAGS:  # never closed
            self.out.unproofed = self.open_tags.pop()[1]

    def target(self, link: Event) -> str:
        target: str = link.value["dest_url"]
        if _FILLER * 2 not in target:
            return target
        at = self.shadow.find(target, link.start, link.end)  # it holds a template tag
        at = at if at >= 0 else self.shadow.rfind(target)
        return self.text[at : at + len(target)] if at >= 0 else target

    def leaf(self, event: Event) -> None:
        kind, value, start, end, _ = event
        if kind == "Text":  # an entity
            self.out.add(value, start, end)
        elif kind in ("SoftBreak", "HardBreak") and start <= self.callout_end <= end:
            self.out.end_block()
        elif kind == "HardBreak":
            self.out.add(" ", start, end)
            # An indent that was moved to the end of a line only looks like a hard break.
            if self.text[start:end] == self.shadow[start:end]:
                self.layout.skeleton.append(kind)
        else:
            self.layout.skeleton.append(self.text[start:end].strip())
            if kind == "Code":
                self.out.add(OBJECT, start, end)
            elif kind == "FootnoteReference":
                self.layout.references.append(Aside(start, end, value))

    def words(self, start: int, end: int) -> None:
        start = max(start, min(end, self.callout_mark_end))
        for mask in touching(self.masks, start, end):
            self.unmasked(start, mask.start)
            if mask not in self.met:  # it may run over several blocks
                self.met.add(mask)
                self.mask(mask)
            start = mask.end
        self.unmasked(start, end)

    def unmasked(self, start: int, end: int) -> None:
        for label in _UNDEFINED_LABEL.finditer(self.text, start, end):
            self.out.add_words(start, label.start())
            self.layout.skeleton.append(label[0])
            self.layout.references.append(Aside(*label.span(), label["note"] or ""))
            start = label.end()
        self.out.add_words(start, end)

    def mask(self, mask: Mask) -> None:
        source = self.text[mask.start : mask.end]
        name = mask.name.lstrip("/")
        if mask.kind == "url" and not any(event.kind == "Link" for event, _ in self.open):
            self.layout.links.append(Link(mask.start, mask.end, source.strip("<>")))
        elif mask.name == "a" and (target := tags.parse_attributes(source).get("href")) is not None:
            self.layout.links.append(Link(mask.start, mask.end, target))
        if mask.kind == "tag":
            self.follow_tag(mask)
            if name not in _INLINE_TAGS:
                self.out.end_block()
            if heading := re.fullmatch(r"(/?)h([1-6])", mask.name):
                self.out.level = 0 if heading[1] else int(heading[2])
        elif mask.kind == "directive" or (
            mask.kind != "url" and _alone_on_its_line(self.shadow, mask)
        ):
            self.out.end_block()
        elif mask.kind != "comment":
            self.out.add(OBJECT, mask.start, mask.end)
        if tags.is_picture(self.text, mask) and self.out.can_break_for():
            self.read_picture_fields(mask)
        if name in _QUOTING_TAGS and not self.text.endswith("/>", 0, mask.end):
            if name == mask.name:
                self.quotations.append(self.out.offset)
            elif self.quotations:
                self.out.mark(self.quotations.pop(), "quotation")

    def follow_tag(self, mask: Mask) -> None:
        """Keep track of the language and the script that inline HTML gives the next words."""
        name, tag = mask.name, self.text[mask.start : mask.end]
        self.out.script = tags.SCRIPTS.get(name)
        names = [f"/{opened.name}" for opened, _ in self.open_tags]
        if name in names:
            depth = len(names) - 1 - names[::-1].index(name)
            self.out.unproofed = self.open_tags[depth][1]
            if name[1:] in _INLINE_TAGS:
                self.layout.pairs.append(Span(self.open_tags[depth][0].start, mask.end))
            del self.open_tags[depth:]
        elif not (name.startswith("/") or name in tags.VOID or tag.endswith("/>")):
            self.open_tags.append((mask, self.out.unproofed))
            self.out.unproofed = tags.is_unproofed(tags.parse_attributes(tag), self.out.unproofed)


def _alone_on_its_line(text: str, mask: Mask) -> bool:
    before = text[max(0, mask.start - 40) : mask.start].rstrip(" \t")
    after = text[mask.end : mask.end + 40].lstrip(" \t")
    return before[-1:] in ("", "\n") and after[:1] in ("", "\r", "\n")


_FENCE = re.compile(r"^[ \t>]*(?P<marks>`{3,}|~{3,}|:{3,})[ \t]*(?P<info>[^`\n]*)$", re.MULTILINE)
# What follows the name of one of these on its line is already its text, and not a title or path.
_NOTES = "attention|caution|danger|error|hint|important|note|seealso|tip|warning"
_OTHERS = (
    "admonition|card|container|deprecated|div|dropdown|exercise|figure|grid(?:-item(?:-card)?)?"
    r"|margin|prf:\w+|sidebar|solution|tab(?:-set|-item)?|toggle|topic|version(?:added|changed)"
)
_HOLDS_PROSE = re.compile(rf"\{{(?:{_NOTES})\}}|(?:\{{(?:{_OTHERS})\}}|ad-\w+|admonish\b).*", re.I)
_HOLDS_CODE = re.compile(r"\{(?:code[\w-]*|sourcecode|eval-rst|math|mermaid|raw|toctree)\}")
_MYST = re.compile(r"\{[a-z][\w:-]+\}")
_OPTIONS = re.compile(
    r"(?:\n[ \t>]*(?::[\w-]+|title|collapse|icon|color):.*)+"
    r"|\n[ \t]*---\s*\n(?:[ \t]*[\w-]+:.*\n)+[ \t]*---"
)
_LABEL_OR_COMMENT = re.compile(r"^(?:\([\w:.-]+\)=\s*?|%(?:[ \t].*)?)$", re.MULTILINE)


def find_directives(text: str) -> list[Mask]:
    """The fences around prose, with their options, and the colon fences that hold code."""
    if not re.search(r"(?:```|~~~|:::)[ \t]*(?:\{|ad-|admonish)", text):
        return []
    text = text.replace("\r", " ")
    found = list(_fences(text))
    fenced = [mask for mask in found if mask.kind != "off"]
    if any(_MYST.search(text, mask.start, mask.end) for mask in fenced):
        taken = Spans(mask[:2] for mask in found)
        lines = (line.span() for line in _LABEL_OR_COMMENT.finditer(text))
        fenced += [Mask(*line, "directive") for line in lines if not taken.overlaps(*line)]
    return sorted(fenced)


def _fences(text: str) -> Iterator[Mask]:
    """Yield a mask for each fence. An ordinary code block, left to the parser, has kind `off`."""
    around_prose: list[str] = []
    code: re.Match[str] | None = None
    for fence in _FENCE.finditer(text):
        marks, info, start = fence["marks"], fence["info"].strip(), fence.start("marks")
        if code:
            if marks.startswith(code["marks"]) and not info:
                kind: MaskKind = "code" if marks[0] == ":" else "off"
                yield Mask(code.start("marks"), fence.end("marks"), kind)
                code = None
        elif around_prose and marks.startswith(around_prose[-1]) and not info:
            around_prose.pop()
            yield Mask(start, fence.end("marks"), "directive")
        elif name := _HOLDS_PROSE.match(fence["info"]):
            around_prose.append(marks)
            end = fence.start("info") + len(name[0].rstrip())
            options = _OPTIONS.match(text, fence.end())
            yield Mask(start, options.end() if options else end, "directive")
        elif marks[0] != ":" or _HOLDS_CODE.match(info):
            code = fence


_INDENT = re.compile(r"(\r?\n|\A)([ \t]+)")
_CONTAINER = re.compile(
    r"^(?P<margin>[ \t]*)(?=<(?P<component>[A-Z][\w.]*)[\s>]|(?:!!! *|\?\?\?\+? +|=== +)[\w\"])"
    r".*(?:\n(?:(?P=margin)[ \t].*|[ \t]*\r?$))*",
    re.MULTILINE,
)
"""An MDX component or a MkDocs admonition, with the lines that are indented under it."""


def unindented(text: str) -> str:
    """Move each indent to the end of the line before, so that no word's offset changes."""
    return _INDENT.sub(
        lambda indent: indent[2] + indent[1] if indent[1] else "\n" * len(indent[2]), text
    )


def with_containers_unindented(text: str) -> str:
    """Hide the indents inside MDX components and MkDocs admonitions, which do not mean code."""

    def moved(body: re.Match[str]) -> str:
        closed = not body["component"] or text.startswith(f"\n{body['margin']}</", body.end())
        return re.sub(rf"(\r?\n{body['margin']})([ \t]+)", r"\2\1", body[0]) if closed else body[0]

    return _CONTAINER.sub(moved, text) if re.search(r"<[A-Z]|!!!|\?\?\?|===", text) else text


_WIKI_LINK = re.compile(r"\[\[([^\[\]|\n]{1,300})[^\[\]\n]{0,300}\]\]")
_BRACKETS = re.compile(r"\[(?<!\[\[)([^\[\]\n]{1,300})\](?![(:])")


def heading_links(text: str, prose: Prose) -> Iterator[Link]:
    """Each `[[#Heading]]` or `[Heading]` as a link, since rewording the heading would break it."""
    headings = {prose.text[b.start : b.end].casefold() for b in prose.blocks if b.kind == "heading"}
    for link in _WIKI_LINK.finditer(prose.text):
        page, *names = link[1].split("#")
        for name in names or [page] * (page.casefold() in headings):
            yield Link(*prose.to_source(*link.span()), f"#{name}")
    for label in _BRACKETS.finditer(text):
        start, _ = prose.from_source(*label.span())
        is_bare = prose.text[start : start + 1] == "[" or text[label.start() - 1] == "]"
        if is_bare and label[1].replace("’", "'").casefold() in headings:
            yield Link(*label.span(), f"#{label[1]}")
