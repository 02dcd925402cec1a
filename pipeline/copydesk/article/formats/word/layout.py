"""A document's prose, links, images and notes, as the same article in Markdown would give them."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Literal

from copydesk.article.formats.layout import WEB_ADDRESS, Aside, ImageUse, Layout, Link
from copydesk.article.formats.word.document import Document, Look, Paragraph, Piece, Zone
from copydesk.article.formats.word.markup import value
from copydesk.article.prose import OBJECT, BlockKind
from copydesk.article.prose_builder import ProseBuilder
from copydesk.core.spans import Span

_ADDRESS = re.compile(WEB_ADDRESS)
_BLANK_LINE = re.compile(r"\n\s*\n")
_EMPHASES: tuple[Literal["strong", "emphasis"], ...] = ("strong", "emphasis")


def layout_of(document: Document) -> Layout:
    """See `Format.layout`."""
    return _Builder(document).build()


def joined(paragraph: Paragraph) -> Iterator[tuple[Piece, int]]:
    """Each piece that has text, and its end. Words that Word split for no visible reason join."""

    def likeness(piece: Piece) -> object:
        return (piece.look, piece.zones) if piece.kind in ("words", "break") else piece

    for _, alike in groupby((piece for piece in paragraph.pieces if piece.text), likeness):
        pieces = list(alike)
        yield pieces[0], pieces[-1].end


class _Builder:
    def __init__(self, document: Document) -> None:
        self.document, self.text = document, document.text
        self.layout = Layout(unread=[*document.unread])
        self.out = ProseBuilder()
        self.open: list[Zone | Literal["strong", "emphasis"]] = []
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
        layout.prose = self.out.finish()
        layout.note_unread_alt()
        return layout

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
            out.kind, out.in_block_quote = _kind_of(paragraph), role.kind == "quotation"
            out.level = role.level if out.kind == "heading" else 0
            for piece, piece_end in joined(paragraph):
                self.piece(piece, piece_end)
            self.end_block()

    def end_block(self) -> None:
        self.keep_open([])
        self.out.end_block()

    def keep_open(self, wanted: list[Zone | Literal["strong", "emphasis"]]) -> None:
        """Close and open emphasis and links, so that just these are open."""
        while any(mark not in wanted for mark in self.open):
            mark = self.open.pop()
            self.out.close_inline("link" if isinstance(mark, Zone) else mark)
        for mark in wanted:
            if mark not in self.open:
                self.open.append(mark)
                self.out.open_inline()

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
            self.keep_open([*filter(None, [link]), *emphases_of(piece.look)])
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
            self.out.add_words(self.text, start, address.start())
            self.out.add(OBJECT, *address.span())
            self.layout.skeleton.append(address[0])
            if link is None:
                self.layout.links.append(Link(*address.span(), address[0]))
            start = address.end()
        self.out.add_words(self.text, start, end)


def emphases_of(look: Look) -> list[Literal["strong", "emphasis"]]:
    """Which of the two a run has."""
    return [kind for kind in _EMPHASES if getattr(look, kind)]


def _kind_of(paragraph: Paragraph) -> BlockKind:
    kind = paragraph.role.kind
    if paragraph.note is not None:
        return "footnote"
    if kind == "heading" or kind == "item":
        return kind
    return "cell" if paragraph.cell else "paragraph"
