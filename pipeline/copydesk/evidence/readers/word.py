"""Word notes, as they read with every tracked change accepted."""

import re
from itertools import groupby

from copydesk.article.formats.word.document import Paragraph
from copydesk.article.formats.word.package import Package, Unreadable
from copydesk.article.formats.word.reading import read
from copydesk.core.errors import BadInput
from copydesk.evidence.documents import Document
from copydesk.evidence.notation import raised
from copydesk.evidence.readers.grid import Line, Row, from_lines, table_lines


def read_word(data: bytes, name: str) -> Document:
    """The body, its tables and its footnotes, without struck or hidden words or any comments."""
    try:
        paragraphs = read(Package.unzip(data)).paragraphs
    except Unreadable as cause:
        raise BadInput(f"{name}: {cause}") from None
    lines: list[Line] = []
    tables = numbered = 0
    for _, group in groupby(paragraphs, lambda p: p.cell.table if p.cell else p):
        first, *others = group
        if first.cell:
            tables += 1
            lines += table_lines(_rows([first, *others], f"table {tables}"))
        else:
            numbered += 1
            place = f"note {first.note}" if first.note else f"paragraph {numbered}"
            marker = {"heading": "#" * max(1, first.role.level) + " ", "item": "- "}
            text = marker.get(first.role.kind, "") + _words(first)
            lines += [Line(place, line) for line in ("", *text.split("\n"))]
    opening = next((_words(p) for p in paragraphs[:1] if p.role.kind == "heading"), "")
    document = from_lines(name, lines, opening)
    is_all_struck = paragraphs and not re.search(r"\w", document.text)
    return Document(name, "", withdrawn=("all of it",)) if is_all_struck else document


def _rows(paragraphs: list[Paragraph], table: str) -> list[Row]:
    rows: dict[int, list[str]] = {}
    for paragraph in paragraphs:
        assert paragraph.cell
        cells = rows.setdefault(paragraph.cell.row, [])
        cells += [""] * (paragraph.cell.column + 1 - len(cells))
        # A struck cell is not left empty, or it would be taken for part of a merged one.
        cells[paragraph.cell.column] += f" {_words(paragraph).strip() or '–'}"
    return [Row(f"{table} row {number + 1}", cells) for number, cells in rows.items()]


def _words(paragraph: Paragraph) -> str:
    pieces = (p for p in paragraph.pieces if not (p.look.struck or p.look.hidden))
    return "".join(
        raised(piece.text) if piece.look.raised else piece.text
        for piece in pieces
        if piece.kind in ("words", "break")
    )
