"""Find the tables in a sheet of cells, and write them as a `Document` holds any table.

People put titles and notes round a table, leave rows and columns empty, stack two rows of
headers, and put a second table under the first.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from copydesk.evidence.documents import Document, tidy
from copydesk.evidence.tables import is_amount, names_a_unit

_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}


class Row(NamedTuple):
    """A row's cells as text, and where a person finds it, such as "L5" or "Costs row 5"."""

    place: str
    cells: list[str]


class Line(NamedTuple):
    """A line of a document's text, and where it is in the file."""

    place: str
    text: str


def as_document(name: str, sheets: Sequence[tuple[str, list[Row]]]) -> Document:
    """One document from sheets, each with its name if that says anything."""
    lines: list[Line] = []
    for sheet, rows in sheets:
        lines += [Line(sheet, ""), Line(sheet, f"# {sheet}" if sheet else "")]
        lines += table_lines(rows)
    title = next((line.text[3:] for line in lines[:4] if line.text.startswith("## ")), "")
    return from_lines(name, lines, title)


def from_lines(name: str, lines: Sequence[Line], title: str) -> Document:
    """A document that knows the place of each of its lines."""
    text = tidy("\n".join(line.text for line in lines))
    return Document(name, text, title, rows=tuple(line.place for line in lines))


def table_lines(rows: list[Row]) -> list[Line]:
    """The titles, notes and tables among some rows."""
    return list(_lines(_filled_columns(rows)))


def _filled_columns(rows: list[Row]) -> list[Row]:
    used = sorted({at for row in rows for at, cell in enumerate(row.cells) if cell.strip()})
    return [Row(row.place, [_cell(row, at) for at in used]) for row in rows]


def _cell(row: Row, at: int) -> str:
    cell = row.cells[at].translate(_FULL_WIDTH) if at < len(row.cells) else ""
    return " ".join(re.split(r"[ \t\r\n\f]+", cell.replace("|", "/"))).strip()


def _lines(rows: list[Row]) -> Iterator[Line]:
    header: list[str] | None = None
    is_open = after_gap = has_amounts = False
    for number, (place, cells) in enumerate(rows):
        filled = [cell for cell in cells if cell]
        if not filled:
            after_gap = True
            continue
        if len(filled) == 1 and not (cells[0] == "" and (header or _heads(rows, number))):
            # A title, a note, or the name of a group of rows.
            yield from (Line(place, ""), Line(place, f"## {filled[0]}"))
            is_open, after_gap = False, True
            continue
        is_labels = not any(map(is_amount, cells))
        if is_labels and (header is None or (after_gap and has_amounts and _heads(rows, number))):
            header, is_open, has_amounts = cells, False, False
        elif is_labels and header and not is_open and _is_second_tier(header, cells):
            header = _stacked(header, cells)
        elif cells != header:
            header = header or [""] * len(cells)
            if not is_open:
                yield Line(place, "")
                yield from (Line(place, _piped(row)) for row in (header, ["---"] * len(header)))
            yield Line(place, _piped(cells))
            is_open, has_amounts = True, has_amounts or not is_labels
        if is_labels and _is_a_note(rows, number) and header == cells:
            yield from (Line(place, ""), Line(place, " ".join(filled)))
            header = None
        after_gap = False


def _heads(rows: list[Row], number: int) -> bool:
    """Whether a row has a label over every amount in the next one."""
    below = rows[number + 1].cells if number + 1 < len(rows) else []
    over = [
        label for label, cell in zip(rows[number].cells, below, strict=False) if is_amount(cell)
    ]
    return bool(over) and all(over)


def _is_a_note(rows: list[Row], number: int) -> bool:
    """Whether a row above the table, such as "Exported by, Finance", is not its header."""
    cells = rows[number].cells
    below = rows[number + 1].cells if number + 1 < len(rows) else []
    width = max((at for at, cell in enumerate(cells) if cell), default=0)
    is_narrower = all(cells[: width + 1]) and width == 1 and sum(map(bool, below)) > 2
    return cells[0].endswith(":") or is_narrower or (not any(below) and not all(cells[1:]))


def _is_second_tier(header: list[str], cells: list[str]) -> bool:
    """Whether a row divides the header's columns further, or gives their units."""
    return "" in header[1:] or not cells[0] or len(set(header)) < len(header)


def _stacked(upper: list[str], lower: list[str]) -> list[str]:
    labels, group = [], ""
    for at, (above, below) in enumerate(zip(upper, lower, strict=True)):
        below = "" if below in ("-", "–") else below
        below = f"({below})" if above and names_a_unit(f"({below})") else below
        below = "" if below in above else below
        group = above or (group if at > 1 and below else "")  # a merged cell fills only its first
        labels.append(" ".join(dict.fromkeys(filter(None, (group, below)))))
    return labels


def _piped(cells: list[str]) -> str:
    return f"| {' | '.join(cells)} |"
