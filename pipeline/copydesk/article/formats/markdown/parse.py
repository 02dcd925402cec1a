"""Parse Markdown, MDX or plain text into prose, links and a skeleton, all at exact offsets.

The last part of the file reads what MyST, MkDocs, MDX and wikis add to Markdown.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Any, NamedTuple

import pyromark

from copydesk.article.edits import Splice, apply_splices
from copydesk.article.formats import tags
from copydesk.article.formats.fields import read_field, read_front_fields, without_fields
from copydesk.article.formats.layout import Aside, Field, FrontMatter, ImageUse, Layout, Link
from copydesk.article.formats.tags import Mask, MaskKind, find_masks
from copydesk.article.prose import OBJECT, BlockKind, InlineKind, Prose, ProseBuilder
from copydesk.core.spans import Span, Spans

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


class Event(NamedTuple):
    """One step of the parser, at source offsets."""

    kind: str
    value: Any
    start: int
    end: int
    tag: str | None = None
    """The element that it opens, if it opens one."""


def parse(text: str, front: FrontMatter, *, indented_prose: bool = False) -> Layout:
    """Lay out the text. With `indented_prose`, an indent is never code."""
    # Every stand-in below is as long as what it replaces, so offsets never move.
    shadow = body_of(text, front.end)
    shadow = unindented(shadow) if indented_prose else with_containers_unindented(shadow)
    directives = find_directives(shadow)
    shadow = fill(shadow, (mask[:2] for mask in directives))
    events = list(read_events(shadow))
    code = [(e.start, e.end) for e in events if e.kind == "Code" or e.tag == "CodeBlock"]
    unread = fill(shadow, [*code, *(mask[:2] for mask in directives)], "^")
    masks = list(find_masks(unread.replace("\r", " "), front.end))
    if hidden := [(mask.start, mask.end) for mask in masks if mask.kind != "url"]:
        shadow = fill(shadow, hidden)
        events = list(read_events(shadow))
    if directives:
        taken = Spans(mask[:2] for mask in masks)
        masks = sorted([*masks, *(mask for mask in directives if not taken.overlaps(*mask[:2]))])
    return _Walker(text, shadow, masks).walk(front, events)


def body_of(text: str, body_start: int) -> str:
    """The text for the parser, at the same length: front matter and lone CRs become line feeds."""
    return "\n" * body_start + re.sub(r"\r(?!\n)", "\n", text[body_start:])


def fill(text: str, spans: Iterable[tuple[int, int]], filler: str = _FILLER) -> str:
    """The text with each span overwritten at the same length, but for its trailing white space."""
    ends = Spans((start, start + len(text[start:end].rstrip("\r\n "))) for start, end in spans)
    return apply_splices(text, (Splice(start, end, filler * (end - start)) for start, end in ends))


def read_events(text: str) -> Iterator[Event]:
    """Parse Markdown, with offsets in code points."""
    # The parser counts UTF-8 bytes; `extra` is how far each wide character has pushed them.
    others = () if text.isascii() else re.finditer(r"[^\0-\x7f]", text)
    wide = [(match.start(), len(match[0].encode()) - 1) for match in others]
    extra = [0, *accumulate(width for _, width in wide)]
    places = [at + before for (at, _), before in zip(wide, extra, strict=False)]
    for event, span in _PARSER.events_with_range(text):
        kind, value = (event, None) if isinstance(event, str) else next(iter(event.items()))
        start, end = span["start"], span["end"]
        if wide:
            start -= extra[bisect_left(places, start)]
            end -= extra[bisect_left(places, end)]
        tag: Any = value if kind == "Start" else None
        yield Event(kind, value, start, end, next(iter(tag)) if isinstance(tag, dict) else tag)


class _Walker:
    def __init__(self, text: str, shadow: str, masks: list[Mask]) -> None:
        self.text, self.shadow = text, shadow
        self.layout = Layout()
        self.masks = masks
        self.met: set[Mask] = set()
        self.out = ProseBuilder()
        self.open: list[tuple[str, Event]] = []
        self.unread = 0  # depth inside code blocks, images and autolinks
        self.open_tags: list[tuple[Mask, bool]] = []  # each with `unproofed` as it was outside it
        self.alt: list[str] = []
        self.alt_end = 0
        self.callouts: dict[int, re.Match[str]] = {}
        self.callout_mark, self.callout_end = Span(0, 0), 0

    def walk(self, front: FrontMatter, events: list[Event]) -> Layout:
        read_front_fields(self.out, self.layout, self.text, front)
        for event in _join_text(events, self.shadow):
            if self.unread > (event.kind == "End"):
                self.alt_end = event.end
            if tag := event.tag:
                self.enter(tag, event)
            elif event.kind == "End":
                self.leave(*self.open.pop())
            elif self.unread:
                self.alt.append(event.value if isinstance(event.value, str) else " ")
            else:
                self.leaf(event)
        self.out.end_block()
        self.layout.prose = self.out.finish()
        for mask in self.masks:
            tags.record_mask(self.layout, self.text, mask)
        self.layout.images = sorted([*self.layout.images, *tags.wiki_embeds(self.layout.prose)])
        self.layout.links += heading_links(self.text, self.layout.prose)
        self.layout.links.sort()
        self.layout.record_unread_alt()
        return self.layout

    def enter(self, tag: str, event: Event) -> None:
        self.open.append((tag, event))
        if tag == "BlockQuote" and (callout := _CALLOUT.match(self.shadow, event.start)):
            self.callouts[event.start] = callout
            self.callout_mark, self.callout_end = Span(*callout.span("mark")), callout.end()
            self.layout.skeleton.append(callout["mark"])
        if self.is_unread(tag, event):
            if not self.unread:
                self.alt = []
                if tag != "Image":
                    self.layout.skeleton.append(self.text[event.start : event.end].rstrip())
                if tag in ("Link", "Strikethrough"):
                    self.out.add(OBJECT, event.start, event.end)
                else:
                    self.layout.embeds.append(Span(event.start, event.end))
            self.unread += 1
        elif tag in _INLINE_KINDS:
            self.out.open_inline()
            self.layout.skeleton.append(repr(event.value))
        else:
            self.start_block()
            if tag != "Paragraph":  # a paragraph of pure filler may be cut whole
                self.layout.skeleton.append(repr(event.value))

    def leave(self, tag: str, event: Event) -> None:
        if self.is_unread(tag, event):
            self.unread -= 1
        elif tag in _INLINE_KINDS:
            self.layout.pairs.append(Span(event.start, event.end))
            self.out.close_inline(_INLINE_KINDS[tag])
        else:
            self.start_block()
        if tag == "Image":
            self.image(event)
        elif tag == "FootnoteDefinition":
            words = self.text[event.start : event.end].partition("]:")[2]
            self.layout.footnotes[event.value[tag].casefold()] = Aside(
                event.start, event.end, words
            )
        elif tag == "Link":
            self.layout.links.append(self.link(event))
        if tag != "Paragraph":
            self.layout.skeleton.append("/" + tag)

    def image(self, event: Event) -> None:
        alt, (start, end, path) = "".join(self.alt).strip(), self.link(event)
        self.layout.images.append(ImageUse(start, end, path.strip("<>"), not alt, alt=alt))
        if self.unread:
            return
        words = Span(start + len("!["), self.alt_end)
        if alt and self.out.can_break_for(alt):
            read_field(self.out, self.layout, self.text, Field(*words, "alt", "markdown", words))
        else:
            self.out.add(OBJECT, start, end)
            self.layout.captions.append(Aside(start, end, alt))
        self.layout.skeleton.append(without_fields(self.text, start, end, self.layout.fields))

    def is_unread(self, tag: str, event: Event) -> bool:
        if tag == "Link":
            return event.value[tag]["link_type"] in ("Autolink", "Email")
        if tag == "Strikethrough":  # to pandoc, H~2~O has a subscript
            return not re.fullmatch(r"~[^\s~]{1,3}~", self.text[event.start : event.end])
        return tag in ("CodeBlock", "HtmlBlock", "Image")

    def start_block(self) -> None:
        self.out.end_block()
        self.out.kind, self.out.level = "paragraph", 0
        self.out.in_block_quote, self.out.script = False, None
        while self.open_tags and self.open_tags[-1][0].name in _INLINE_TAGS:  # never closed
            self.out.unproofed = self.open_tags.pop()[1]
        for tag, event in self.open[:20]:
            self.out.kind = _BLOCK_KINDS.get(tag, self.out.kind)
            if tag == "Heading":
                self.out.level = int(event.value[tag]["level"][1])
            elif tag == "BlockQuote":  # a callout such as `[!tip]` is the author's own
                callout = self.callouts.get(event.start)
                self.out.in_block_quote |= not callout or callout["kind"].lower() in _QUOTING_TAGS

    def link(self, event: Event) -> Link:
        target: str = next(iter(event.value.values()))["dest_url"]
        if _FILLER * 2 in target:  # it holds a template tag, so take it from the real text
            at = self.shadow.find(target, event.start, event.end)
            at = at if at >= 0 else self.shadow.rfind(target)
            target = self.text[at : at + len(target)] if at >= 0 else target
        return Link(event.start, event.end, target)

    def leaf(self, event: Event) -> None:
        kind, value, start, end, _ = event
        if kind == "Text":
            if value == self.shadow[start:end]:
                self.words(start, end)
            else:
                self.out.add(value, start, end)  # an entity or an escape
        elif kind in ("SoftBreak", "HardBreak") and start <= self.callout_end <= end:
            self.out.end_block()
        elif kind in ("SoftBreak", "HardBreak"):
            self.out.add_space(start, end)
            # An indent that was moved to the end of a line only looks like a hard break.
            if kind == "HardBreak" and self.text[start:end] == self.shadow[start:end]:
                self.layout.skeleton.append(kind)
        else:
            self.layout.skeleton.append(self.text[start:end].strip())
            if kind == "Code":
                self.out.add(OBJECT, start, end)
            elif kind == "FootnoteReference":
                self.layout.references.append(Aside(start, end, value))

    def words(self, start: int, end: int) -> None:
        if start < self.callout_mark.end and self.callout_mark.start < end:
            start = min(end, self.callout_mark.end)
        for piece in tags.split_at_masks(self.masks, start, end):
            if isinstance(piece, Span):
                self.unmasked(*piece)
            elif piece not in self.met:  # it may run over several lines
                self.met.add(piece)
                self.mask(piece)

    def unmasked(self, start: int, end: int) -> None:
        for label in _UNDEFINED_LABEL.finditer(self.text, start, end):
            self.out.add_words(self.text, start, label.start())
            self.layout.skeleton.append(label[0])
            self.layout.references.append(Aside(*label.span(), label["note"] or ""))
            start = label.end()
        self.out.add_words(self.text, start, end)

    def mask(self, mask: Mask) -> None:
        source = self.text[mask.start : mask.end]
        name = mask.name.lstrip("/")
        if mask.kind == "url" and not any(tag == "Link" for tag, _ in self.open):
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
        if mask.kind in ("tag", "template") and self.out.can_break_for():
            tags.read_picture_fields(self.out, self.layout, self.text, mask)
        if name in _QUOTING_TAGS and not self.text.endswith("/>", 0, mask.end):
            self.out.quotation(opens=name == mask.name)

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


def _join_text(events: list[Event], shadow: str) -> Iterator[Event]:
    """Merge text that the parser split at brackets, and give an escape its backslash."""
    start = end = previous_end = 0
    for event in events:
        literal = event.kind == "Text" and event.value == shadow[event.start : event.end]
        if literal and event.start == end > start:
            end = previous_end = event.end
            continue
        if end > start:
            yield Event("Text", shadow[start:end], start, end)
        start = end = 0
        if not literal:
            yield event
        elif event.start > previous_end and shadow[event.start - 1] == "\\":
            yield Event("Text", event.value[0], event.start - 1, event.start + 1)
            start, end = event.start + 1, event.end
        else:
            start, end = event.start, event.end
        previous_end = event.start if event.kind == "Start" else event.end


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
    """A mask for each fence. Ordinary code, which the parser handles, has the kind `off`."""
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

    return _CONTAINER.sub(moved, text)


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
