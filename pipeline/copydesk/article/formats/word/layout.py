"""A document's prose, links, images and notes, its parts for a page, and its paragraphs' names."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, groupby
from typing import Any, Literal

from copydesk.article.formats.layout import (
    WEB_ADDRESS,
    Aside,
    Element,
    FrontMatter,
    ImageUse,
    Layout,
    Leaf,
    Link,
    Part,
)
from copydesk.article.formats.reader import Reader
from copydesk.article.formats.word.document import Document, Paragraph, Piece, RunStyle, Zone
from copydesk.article.prose import OBJECT, BlockKind
from copydesk.core.spans import Span
from copydesk.core.text import one_line

_GAP_OR_ADDRESS = re.compile(rf"\n\s*\n|{WEB_ADDRESS}")
_LONGEST_HEADING = 50
_Emphasis = Literal["strong", "emphasis"]
_EMPHASES: tuple[_Emphasis, ...] = ("strong", "emphasis")


def _runs(paragraph: Paragraph) -> Iterator[Piece]:
    """The paragraph's pieces that have text, with neighbours that look the same made one."""

    def likeness(piece: Piece) -> object:
        return (piece.look, piece.zones) if piece.kind in ("words", "break") else piece

    for _, alike in groupby((piece for piece in paragraph.pieces if piece.text), likeness):
        first, *rest = alike
        text = first.text + "".join(piece.text for piece in rest)
        yield replace(first, text=text, end=rest[-1].end) if rest else first


def _emphases(look: RunStyle) -> list[_Emphasis]:
    return [kind for kind in _EMPHASES if getattr(look, kind)]


class WordReader(Reader):
    """Finds the prose, links, images and notes, as the same article in Markdown has them."""

    def __init__(self, document: Document) -> None:
        super().__init__(document.text, FrontMatter())
        self.document = document
        self.open: dict[Zone | _Emphasis, int] = {}  # each with the prose offset at which it opened
        self.zones: dict[Zone, Span] = {}

    def read(self) -> Layout:
        """Read the whole document."""
        layout = self.layout
        for label, held in groupby(self.document.paragraphs, lambda paragraph: paragraph.note):
            paragraphs = list(held)
            for paragraph in paragraphs:
                self.paragraph(paragraph)
            if label:
                opening, end = paragraphs[0].pieces[0], paragraphs[-1].end
                layout.footnotes[label] = Aside(opening.start, end, self.text[opening.end : end])
        for zone, span in self.zones.items():
            if zone.target is not None:
                layout.links.append(Link(*span, zone.target))
            elif zone.cites:
                layout.references.append(Aside(*span, ""))
        for tree in self.document.trees.values() if layout.links else ():
            layout.anchors |= {mark.value("name") for mark in tree.iter("{*}bookmarkStart")}
        layout.references.sort()
        layout.skeleton += (link.target for link in sorted(layout.links))
        layout.unread += self.document.unread
        return self.finish()

    def paragraph(self, paragraph: Paragraph) -> None:
        out, kind, (start, end) = self.out, paragraph.role.kind, (paragraph.start, paragraph.end)
        words, captions = self.text[start:end], self.layout.captions
        if kind == "code":
            self.layout.embeds.append(Span(start, end))
            self.keep(start, end)
        elif kind == "byline":  # what front matter would hold
            captions.append(Aside(start, end, words))
        else:
            repeats_alt = kind == "caption" and captions and captions[-1].text == words.strip()
            out.field = "alt" if repeats_alt else ""
            out.kind, out.in_block_quote = _block_kind(paragraph), kind == "quotation"
            out.level = paragraph.role.level if out.kind == "heading" else 0
            for run in _runs(paragraph):
                self.run(run)
            self.end_block()

    def end_block(self) -> None:
        self.keep_open([])
        self.out.end_block()

    def keep_open(self, wanted: list[Zone | _Emphasis]) -> None:
        """Close any emphasis or link that is not in `wanted`, and open those that are."""
        while any(mark not in wanted for mark in self.open):
            mark, start = self.open.popitem()
            self.out.mark(start, "link" if isinstance(mark, Zone) else mark)
        for mark in wanted:
            self.open.setdefault(mark, self.out.offset)

    def run(self, run: Piece) -> None:
        layout, span = self.layout, Span(run.start, run.end)
        for zone in run.zones:
            self.zones[zone] = Span(self.zones.get(zone, span).start, run.end)
        if run.kind in ("words", "break") and not (run.look.code or run.look.struck):
            self.words(run)
            return
        layout.skeleton.append(run.text)
        character = run.detail if run.kind == "object" else ""
        if run.kind == "note":
            layout.references.append(Aside(*span, run.detail))
        elif run.kind != "label":
            self.out.add(character or OBJECT, *span)
        if run.kind in ("image", "object") and not character:
            layout.embeds.append(span)
        if run.kind == "image":
            alt, data = run.alt or "", self.document.package.parts.get(run.detail)
            layout.images.append(ImageUse(*span, run.detail, run.alt == "", data=data, alt=alt))
            layout.captions.append(Aside(*span, alt))

    def words(self, run: Piece) -> None:
        start, look, link = run.start, run.look, run.link
        self.out.script, self.out.unproofed = look.script, look.foreign or look.no_proof
        if not run.text.isspace():  # nobody can see whether a space is bold
            self.keep_open([*filter(None, [link]), *_emphases(look)])
        if look.script and run.text[0].isdigit():
            self.layout.references.append(Aside(start, run.end, ""))
        if look.symbol_font:
            for at, character in enumerate(run.in_font, start):
                self.out.add(character, at, at + 1)
            return
        may_hold_one = "://" in run.text or "www." in run.text or "\n" in run.text  # a quick test
        for found in _GAP_OR_ADDRESS.finditer(self.text, start, run.end) if may_hold_one else ():
            self.out.add_words(start, found.start())
            start = found.end()
            if found[0].isspace():  # two line breaks make a paragraph
                self.end_block()
                continue
            self.out.add(OBJECT, *found.span())
            self.keep(*found.span())
            if not link:
                self.layout.links.append(Link(*found.span(), found[0]))
        self.out.add_words(start, run.end)


def _block_kind(paragraph: Paragraph) -> BlockKind:
    kind = paragraph.role.kind
    if paragraph.note:
        return "footnote"
    if kind == "heading" or kind == "item":
        return kind
    return "cell" if paragraph.cell else "paragraph"


def page_parts(document: Document) -> Iterator[Part]:
    """The body's elements and text in reading order, for a page that shows it."""
    for (note, table), held in groupby(
        document.paragraphs, lambda p: (p.note, p.cell and p.cell.table)
    ):
        parts = (_blocks if table is None else _table)(held)
        yield from _within("footnote", parts, note) if note else parts


def _within(kind: Element, inside: Iterable[Part], value: Any = None) -> list[Part]:
    """Some parts, with an element around them."""
    parts = list(inside)
    start, end = parts[0].start, parts[-1].end
    return [Part(kind, start, end, value), *parts, Part("close", start, end)]


def _table(paragraphs: Iterable[Paragraph]) -> list[Part]:
    rows: dict[int, dict[int, list[Paragraph]]] = {}
    for paragraph in paragraphs:
        assert paragraph.cell
        _, row, column = paragraph.cell
        rows.setdefault(row, {}).setdefault(column, []).append(paragraph)
    columns = sorted({column for cells in rows.values() for column in cells})
    parts: list[Part] = []
    for cells in rows.values():
        at = min(held[0].start for held in cells.values())
        inside: list[Part] = []
        for held in (cells.get(column) for column in columns):
            if held:
                inside += _within("cell", _blocks(held) if held[1:] else _inlines(held[0]))
                at = held[-1].end
            else:
                inside += Part("cell", at, at), Part("close", at, at)
        parts += _within("row" if parts else "table_head", inside)
    return _within("table", parts, ())


def _blocks(paragraphs: Iterable[Paragraph]) -> Iterator[Part]:
    for kind, held in groupby(paragraphs, lambda paragraph: paragraph.role.kind):
        alike = list(held)
        if kind == "item":
            yield from _lists(alike)
        elif kind == "code":
            yield from _within("code_block", [Part("source", alike[0].start, alike[-1].end)])
        else:
            each: Element = "heading" if kind == "heading" else "paragraph"
            parts = [part for p in alike for part in _within(each, _inlines(p), p.role.level)]
            yield from _within("quotation", parts) if kind == "quotation" else parts


def _lists(items: list[Paragraph]) -> Iterator[Part]:
    families: list[list[Paragraph]] = []  # an item, and the deeper ones that follow it
    for item in items:
        if families and item.role.level > families[-1][0].role.level:
            families[-1].append(item)
        else:
            families.append([item])
    for numbered, alike in groupby(families, lambda family: family[0].role.numbered):
        entries = (_within("item", [*_inlines(item), *_lists(deeper)]) for item, *deeper in alike)
        yield from _within("list", chain.from_iterable(entries), 1 if numbered else None)


def _inlines(paragraph: Paragraph) -> Iterator[Part]:
    for link, runs in groupby(_runs(paragraph), lambda run: run.link):
        parts = [part for run in runs for part in _marked(run)]
        yield from _within("link", parts, link.target) if link else parts


def _marked(run: Piece) -> list[Part]:
    parts = list(_leaves(run))
    if run.look.struck:
        parts = _within("struck", parts)
    for kind in reversed(_emphases(run.look)):
        parts = _within(kind, parts)
    return parts


def _leaves(run: Piece) -> Iterator[Part]:
    span = run.start, run.end
    if run.kind == "note":
        yield Part("note", *span, run.detail)
    elif run.kind == "image":
        yield Part("image", *span, (run.detail, run.alt or ""))
    elif run.kind == "label":
        yield Part("text", *span, "")
    elif run.shown != run.text:
        yield Part("text", *span, run.shown)
    elif run.kind == "object":
        yield Part("raw", *span)
    else:
        for line in re.finditer(r"\n|.+", run.text):
            kind: Leaf = "break" if line[0] == "\n" else "source"
            yield Part(kind, run.start + line.start(), run.start + line.end())


def paragraph_names(document: Document) -> Iterator[str]:
    """Name each paragraph as a person would find it, such as: paragraph 2 under “Costs”."""
    under, seen, tables = "", Counter[str](), dict[int, int]()
    for paragraph in document.paragraphs:
        if paragraph.note is not None:
            yield f"note {paragraph.note}"
        elif cell := paragraph.cell:
            table = tables.setdefault(cell.table, len(tables) + 1)
            yield f"table {table}, row {cell.row + 1}, column {cell.column + 1}"
        elif paragraph.role.kind == "heading":
            words = document.text[paragraph.start : paragraph.end].strip()
            heading = f"“{one_line(words, _LONGEST_HEADING)}”"
            under, seen = f" under {heading}", Counter()
            yield f"the heading {heading}"
        else:
            noun = "list item" if paragraph.role.kind == "item" else "paragraph"
            seen[noun] += 1
            yield f"{noun} {seen[noun]}{under}"
