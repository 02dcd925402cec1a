"""A document as the parts that a page shows."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from copydesk.article.formats.layout import Element, Part
from copydesk.article.formats.word.document import Document, Paragraph, Piece
from copydesk.article.formats.word.layout import emphases_of, joined


def parts_of(document: Document) -> Iterator[Part]:
    """See `Format.parts`."""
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
    yield Part("table", paragraphs[0].start, paragraphs[-1].end, ("None",) * len(columns))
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
        inside = (part for family in alike for part in _item(family))
        yield from _element("list", [alike[0][0], alike[-1][-1]], inside, 1 if numbered else None)


def _item(family: list[Paragraph]) -> Iterator[Part]:
    return _element("item", family, iter([*_inlines(family[0]), *_lists(family[1:])]))


def _inlines(paragraph: Paragraph) -> Iterator[Part]:
    for link, held in groupby(joined(paragraph), lambda pair: pair[0].link):
        pieces = list(held)
        start, end = pieces[0][0].start, pieces[-1][1]
        if link:
            yield Part("link", start, end, link.target)
        for piece, piece_end in pieces:
            marks: list[Element] = [*emphases_of(piece.look)]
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
