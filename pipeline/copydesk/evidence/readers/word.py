"""Word notes, as they read with every tracked change accepted."""

from itertools import groupby

from copydesk.article.formats.word.document import Paragraph
from copydesk.article.formats.word.package import Package, Unreadable
from copydesk.article.formats.word.reading import read
from copydesk.core.errors import BadInput
from copydesk.evidence.documents import Document
from copydesk.evidence.readers.sheets import Line, Row, from_lines, table_lines
from copydesk.evidence.sentences import Label, marked


def read_word(data: bytes, name: str) -> Document:
    """Return the body, its tables and its footnotes, with struck and hidden words marked."""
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
    return from_lines(name, lines, opening)


def _rows(paragraphs: list[Paragraph], table: str) -> list[Row]:
    rows: dict[int, list[str]] = {}
    for paragraph in paragraphs:
        assert paragraph.cell
        cells = rows.setdefault(paragraph.cell.row, [])
        cells += [""] * (paragraph.cell.column + 1 - len(cells))
        cells[paragraph.cell.column] += f" {_words(paragraph)}"
    return [Row(f"{table} row {number + 1}", cells) for number, cells in rows.items()]


def _words(paragraph: Paragraph) -> str:
    runs: list[tuple[Label | None, str]] = []
    for piece in paragraph.pieces:
        if piece.kind in ("words", "break", "object"):
            label: Label | None = "struck" if piece.look.struck else None
            runs.append(("hidden" if piece.look.hidden else label, piece.shown))
    joined = ((label, "".join(t for _, t in run)) for label, run in groupby(runs, lambda r: r[0]))
    return "".join(marked(label, text) if label else text for label, text in joined)
