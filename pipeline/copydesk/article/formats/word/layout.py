"""A document's prose, links, images and notes, its parts for a page, and its paragraphs' names."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from typing import Any, Literal

from copydesk.article.formats.layout import (
    WEB_ADDRESS,
    Aside,
    Element,
    FrontMatter,
    ImageUse,
    Layout,
    Link,
    Part,
)
from copydesk.article.formats.reader import Reader
from copydesk.article.formats.word.document import Document, Paragraph, Piece, RunStyle, Zone
from copydesk.article.formats.word.package import value
from copydesk.article.prose import OBJECT, BlockKind
from copydesk.core.spans import Span
from copydesk.core.text import one_line

_ADDRESS = re.compile(WEB_ADDRESS)
_BLANK_LINE = re.compile(r"\n\s*\n")
_Emphasis = Literal["strong", "emphasis"]
_EMPHASES: tuple[_Emphasis, ...] = ("strong", "emphasis")


def build_layout(document: Document) -> Layout:
    """The document's prose, links, images and notes, as the same article in Markdown has them."""
    return _Builder(document).build()


def merged_runs(paragraph: Paragraph) -> Iterator[tuple[Piece, int]]:
    """The first piece and the end offset of each run of adjacent pieces that look the same."""

    def likeness(piece: Piece) -> object:
        return (piece.look, piece.zones) if piece.kind in ("words", "break") else piece

    for _, alike in groupby((piece for piece in paragraph.pieces if piece.text), likeness):
        pieces = list(alike)
        yield pieces[0], pieces[-1].end


class _Builder(Reader):
    def __init__(self, document: Document) -> None:
        super().__init__(document.text, FrontMatter())
        self.document = document
        self.layout.unread += document.unread
        self.open: dict[Zone | _Emphasis, int] = {}
        self.zones: dict[Zone, Span] = {}

    def build(self) -> Layout:
        layout = self.layout
        for paragraph in self.document.paragraphs:
            self.paragraph(paragraph)
        for zone, span in self.zones.items():
            if zone.target is not None:
                layout.links.append(Link(*span, zone.target))
            elif zone.cites:
                layout.references.append(Aside(*span, ""))
        for label, held in groupby(self.document.paragraphs, lambda paragraph: paragraph.note):
            if label is not None:
                paragraphs = list(held)
                opening, end = paragraphs[0].pieces[0], paragraphs[-1].end
                layout.footnotes[label] = Aside(opening.start, end, self.text[opening.end : end])
        for tree in self.document.trees.values() if layout.links else ():
            layout.anchors |= {value(mark, "name") for mark in tree.iter("{*}bookmarkStart")}
        layout.links.sort()
        layout.references.sort()
        layout.skeleton += (link.target for link in layout.links)
        return self.finish()

    def paragraph(self, paragraph: Paragraph) -> None:
        out, role, (start, end) = self.out, paragraph.role, (paragraph.start, paragraph.end)
        words, captions = self.text[start:end], self.layout.captions
        if role.kind == "code":
            self.layout.embeds.append(Span(start, end))
            self.layout.skeleton.append(words)
        elif role.kind == "byline":  # what front matter would hold
            captions.append(Aside(start, end, words))
        else:
            repeats_alt = role.kind == "caption" and captions and captions[-1].text == words.strip()
            out.field = "alt" if repeats_alt else ""
            out.kind, out.in_block_quote = _block_kind(paragraph), role.kind == "quotation"
            out.level = role.level if out.kind == "heading" else 0
            for piece, piece_end in merged_runs(paragraph):
                self.piece(piece, piece_end)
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

    def piece(self, piece: Piece, end: int) -> None:
        layout, start, text = self.layout, piece.start, self.text[piece.start : end]
        for zone in piece.zones:
            self.zones[zone] = Span(self.zones[zone].start if zone in self.zones else start, end)
        if piece.kind in ("words", "break") and not (piece.look.code or piece.look.struck):
            self.words(piece, end)
            return
        layout.skeleton.append(text)
        if piece.kind == "note":
            layout.references.append(Aside(start, end, piece.detail))
        elif piece.kind == "object" and piece.detail:
            self.out.add(piece.detail, start, end)
            return
        elif piece.kind != "label":
            self.out.add(OBJECT, start, end)
        if piece.kind in ("image", "object"):
            layout.embeds.append(Span(start, end))
        if piece.kind == "image":
            data = self.document.package.parts.get(piece.detail)
            layout.images.append(
                ImageUse(start, end, piece.detail, piece.alt == "", data=data, alt=piece.alt or "")
            )
            layout.captions.append(Aside(start, end, piece.alt or ""))

    def words(self, piece: Piece, end: int) -> None:
        start, link = piece.start, piece.link
        self.out.script = piece.look.script
        self.out.unproofed = piece.look.foreign or piece.look.no_proof
        if not self.text[start:end].isspace():  # nobody can see whether a space is bold
            self.keep_open([*filter(None, [link]), *emphasis_kinds(piece.look)])
        if piece.look.raised and self.text[start:end][0].isdigit():
            self.layout.references.append(Aside(start, end, ""))
        if piece.look.symbol_font:
            for at, character in enumerate(piece.in_font(self.text[start:end]), start):
                self.out.add(character, at, at + 1)
            return
        for gap in _BLANK_LINE.finditer(self.text, start, end):  # two line breaks make a paragraph
            self.line(start, gap.start(), link)
            self.end_block()
            start = gap.end()
        self.line(start, end, link)

    def line(self, start: int, end: int, link: Zone | None) -> None:
        words = self.text[start:end]
        may_hold_one = "://" in words or "www." in words  # far quicker than the pattern
        for address in _ADDRESS.finditer(self.text, start, end) if may_hold_one else ():
            self.out.add_words(start, address.start())
            self.out.add(OBJECT, *address.span())
            self.layout.skeleton.append(address[0])
            if link is None:
                self.layout.links.append(Link(*address.span(), address[0]))
            start = address.end()
        self.out.add_words(start, end)


def emphasis_kinds(look: RunStyle) -> list[_Emphasis]:
    """Whether a run is bold, italic or both, by the names that the prose uses."""
    return [kind for kind in _EMPHASES if getattr(look, kind)]


def _block_kind(paragraph: Paragraph) -> BlockKind:
    kind = paragraph.role.kind
    if paragraph.note is not None:
        return "footnote"
    if kind == "heading" or kind == "item":
        return kind
    return "cell" if paragraph.cell else "paragraph"


def page_parts(document: Document) -> Iterator[Part]:
    """The body's elements and text in reading order, for a page that shows it."""
    for (note, table), held in groupby(
        document.paragraphs, lambda p: (p.note, p.cell and p.cell.table)
    ):
        paragraphs = list(held)
        if note is not None:
            yield from _element("footnote", paragraphs, _blocks(paragraphs), note)
        else:
            yield from _blocks(paragraphs) if table is None else _table(paragraphs)


def _element(
    kind: Element, paragraphs: Sequence[Paragraph], inside: Iterator[Part], value: Any = None
) -> Iterator[Part]:
    start, end = paragraphs[0].start, paragraphs[-1].end
    yield Part(kind, start, end, value)
    yield from inside
    yield Part("close", start, end)


def _table(paragraphs: list[Paragraph]) -> Iterator[Part]:
    rows: dict[int, dict[int, list[Paragraph]]] = {}
    for paragraph in paragraphs:
        assert paragraph.cell
        _, row, column = paragraph.cell
        rows.setdefault(row, {}).setdefault(column, []).append(paragraph)
    columns = sorted({column for cells in rows.values() for column in cells})
    yield Part("table", paragraphs[0].start, paragraphs[-1].end, ())
    at = paragraphs[0].start
    for number, cells in enumerate(rows.values()):
        yield Part("row" if number else "table_head", at, at)
        for held in (cells.get(column, []) for column in columns):
            if held:
                yield from _element("cell", held, _blocks(held) if held[1:] else _inlines(held[0]))
                at = held[-1].end
            else:
                yield from (Part("cell", at, at), Part("close", at, at))
        yield Part("close", at, at)
    yield Part("close", at, at)


def _blocks(paragraphs: list[Paragraph]) -> Iterator[Part]:
    for kind, held in groupby(paragraphs, lambda paragraph: paragraph.role.kind):
        alike = list(held)
        if kind == "item":
            yield from _lists(alike)
        elif kind == "code":
            source = Part("source", alike[0].start, alike[-1].end)
            yield from _element("code_block", alike, iter([source]))
        elif kind == "quotation":
            yield from _element("quotation", alike, _paragraphs(alike))
        else:
            yield from _paragraphs(alike)


def _paragraphs(paragraphs: list[Paragraph]) -> Iterator[Part]:
    for paragraph in paragraphs:
        kind: Element = "heading" if paragraph.role.kind == "heading" else "paragraph"
        yield from _element(kind, [paragraph], _inlines(paragraph), paragraph.role.level)


def _lists(items: list[Paragraph]) -> Iterator[Part]:
    families: list[list[Paragraph]] = []  # an item, and the deeper ones that follow it
    for item in items:
        if families and item.role.level > families[-1][0].role.level:
            families[-1].append(item)
        else:
            families.append([item])
    for numbered, held in groupby(families, lambda family: family[0].role.numbered):
        alike = list(held)
        entries = (_element("item", f, chain(_inlines(f[0]), _lists(f[1:]))) for f in alike)
        yield from _element("list", [*chain(*alike)], chain(*entries), 1 if numbered else None)


def _inlines(paragraph: Paragraph) -> Iterator[Part]:
    for link, held in groupby(merged_runs(paragraph), lambda pair: pair[0].link):
        pieces = list(held)
        start, end = pieces[0][0].start, pieces[-1][1]
        if link:
            yield Part("link", start, end, link.target)
        for piece, piece_end in pieces:
            marks: list[Element] = [*emphasis_kinds(piece.look)]
            marks += ["struck"] if piece.look.struck else []
            yield from (Part(mark, piece.start, piece_end) for mark in marks)
            yield from _leaves(piece, piece_end, paragraph)
            yield from (Part("close", piece.start, piece_end) for _ in marks)
        if link:
            yield Part("close", start, end)


def _leaves(piece: Piece, end: int, paragraph: Paragraph) -> Iterator[Part]:
    at = piece.start
    if piece.kind == "note":
        yield Part("note", at, end, piece.detail)
    elif piece.kind == "image":
        yield Part("image", at, end, (piece.detail, piece.alt or ""))
    elif piece.kind == "object":
        yield Part("text", at, end, piece.detail) if piece.detail else Part("raw", at, end)
    elif piece.shown != piece.text:
        pieces = (p for p in paragraph.pieces if at <= p.start < end)
        yield Part("text", at, end, "".join(p.shown for p in pieces))
    elif piece.kind != "label":
        for line_break in (
            p for p in paragraph.pieces if p.kind == "break" and at <= p.start < end
        ):
            yield from [Part("source", at, line_break.start)] if at < line_break.start else ()
            yield Part("break", line_break.start, line_break.end)
            at = line_break.end
        yield from [Part("source", at, end)] if at < end else ()


_LONGEST_HEADING = 50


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
