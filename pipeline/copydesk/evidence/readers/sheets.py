"""Read CSV files and Excel workbooks, and write their tables as a `Document` holds any table.

People put titles and notes round a table, leave rows and columns empty, stack two rows of
headers, and put a second table under the first.
"""

import csv
import io
import math
import re
import warnings
from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any, NamedTuple

from copydesk.article.prose import in_script
from copydesk.core.errors import BadInput
from copydesk.english.dates import MONTHS
from copydesk.evidence.documents import Document, refuse_above, tidy
from copydesk.evidence.sentences import marked

_MAX_CELLS = 100_000
_SNIFFED_CHARACTERS = 4096
_DECLARED_DELIMITER = re.compile(r'"?sep=(.)"?[^\r\n]*', re.IGNORECASE)
_FORCED_TEXT = re.compile(r'\A(?:="(.*)"|\'(?=[-+\d])(.*))\Z')
"""Excel's ways to keep a cell as it was typed."""
_AMOUNT = re.compile(r"[-−–+(~<>$£€¥₹ ]*(?!(?:19|20)\d\d\b|000)\.?\d[\d.,' ]*(?:[^\s\d]+ ?){0,2}")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_UNNAMED_SHEET = re.compile(r"(?:sheet|tabelle|feuil|hoja|foglio|blad|data) ?\d*", re.IGNORECASE)
_LOCALE_OR_COLOUR = re.compile(r"\[(?:\$([^\]-]*))?[^\]]*\]|[_*].")
_SIGNIFICANT_DIGITS = 3


class Row(NamedTuple):
    """A row's cells as text, and where a person finds it, such as "L5" or "Costs row 5"."""

    place: str
    cells: list[str]
    hidden: bool = False


class Line(NamedTuple):
    """A line of a document's text, and where it is in the file."""

    place: str
    text: str


def read_delimited(text: str, name: str) -> Document:
    """Return a CSV or TSV file's tables. Raises `BadInput` for a row wider than its header."""
    if declared := _DECLARED_DELIMITER.match(text):
        delimiter, text = declared[1], text[declared.end() :]
    else:
        try:
            delimiter = csv.Sniffer().sniff(text[:_SNIFFED_CHARACTERS], ",;\t|").delimiter
        except csv.Error:  # such as one column, or a title above the table
            delimiter = "," if "csv" in name.lower() else "\t"
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    rows, line, size, width = [], 1, 0, 0
    try:
        for cells in reader:
            cells = [_FORCED_TEXT.sub(r"\1\2", cell) for cell in cells]
            if not any(map(is_amount, cells)) and len(cells) > 1:
                width = max(width, len(cells))
            elif width and any(cell.strip() for cell in cells[width:]):
                raise csv.Error(f"it has {len(cells)} cells under {width} headers")
            rows.append(Row(f"L{line}", cells, hidden="".join(cells[:1]).startswith("# ")))
            line, size = reader.line_num + 1, size + sum(map(bool, cells))
            refuse_above(_MAX_CELLS, size, "cells", name)
    except csv.Error as error:
        advice = f"put a cell that holds {delimiter!r} or a quote mark in double quotes"
        raise BadInput(f"{name}: line {line} cannot be read: {error}; {advice}") from None
    return from_lines(name, table_lines(rows))


def read_workbook(data: bytes, name: str) -> Document:
    """Return the visible sheets' tables, with hidden rows and columns and struck cells marked."""
    lines: list[Line] = []
    try:
        with warnings.catch_warnings(action="ignore"):  # about features that only editing loses
            for title, rows in _sheets(data, name):
                heading = "" if _UNNAMED_SHEET.fullmatch(title) else f"# {title}"
                lines += [Line(title, ""), Line(title, heading), *table_lines(rows)]
    except BadInput:
        raise
    except Exception as error:  # a damaged file can fail anywhere in the parser
        raise BadInput(f"{name}: is a workbook that cannot be read: {error}") from None
    return from_lines(name, lines)


def _sheets(data: bytes, name: str) -> Iterator[tuple[str, list[Row]]]:
    import openpyxl

    # Streaming can stop at the size limit, but only a full load tells which rows are hidden.
    options = {"data_only": True, "rich_text": True, "keep_links": False}
    streamed = openpyxl.load_workbook(io.BytesIO(data), read_only=True, **options)
    values, size = {}, 0
    for sheet in streamed.worksheets:
        sheet.reset_dimensions()  # some programs misstate them
        values[sheet.title] = rows = list[list[str]]()
        for cells in sheet.iter_rows() if sheet.sheet_state == "visible" else ():
            rows.append([_shown(cell) for cell in cells])
            size += sum(map(bool, rows[-1]))
            refuse_above(_MAX_CELLS, size, "cells", name)
    for sheet in openpyxl.load_workbook(io.BytesIO(data), **options).worksheets:
        hidden_rows = {number for number, row in sheet.row_dimensions.items() if row.hidden}
        groups = (c for c in sheet.column_dimensions.values() if c.hidden)
        hidden_columns = {at - 1 for c in groups for at in range(c.min or 0, (c.max or 0) + 1)}
        table: list[Row] = []
        for number, row in enumerate(values[sheet.title], 1):
            row = [marked("hidden", c) if at in hidden_columns else c for at, c in enumerate(row)]
            if any(row) or (table and any(table[-1].cells)):
                table.append(Row(f"{sheet.title} row {number}", row, number in hidden_rows))
        if table:
            yield sheet.title, table


def _shown(cell: Any) -> str:
    """Return a workbook's cell as Excel shows it."""
    value = cell.value
    if value is None or cell.data_type == "e":
        return ""
    style = _LOCALE_OR_COLOUR.sub(r"\1", cell.number_format or "").partition(";")[0]
    if isinstance(value, date):
        day = f"{value.day} " if "d" in style.lower() else ""
        text = f"{day}{MONTHS[value.month - 1]} {value.year}"
    elif isinstance(value, int | float) and not isinstance(value, bool):
        text = _number(value, style)
    elif isinstance(value, list):  # rich text: strings, and runs that have a font
        text = "".join(r if isinstance(r, str) else _in_font(r.text, r.font) for r in value)
    else:
        text = str(value)
    return _in_font(text, cell.font) if cell.font else text


def _in_font(text: str, font: Any) -> str:
    text = in_script(text, "sup") if font.vertAlign == "superscript" else text
    return marked("struck", text) if font.strike else text


def _number(value: float, style: str) -> str:
    """Return a number as its format shows it, but with at least three significant digits."""
    digits = re.sub(r'"[^"]*"|\\.', "", style)
    value *= 100 if "%" in digits else 1
    grouped = "," if "," in digits else ""
    if shown := re.search(r"0(?:\.([0#]+))?(?![0#.,E])", digits):
        needed = _SIGNIFICANT_DIGITS - 1 - math.floor(math.log10(abs(value) or 1))
        value = round(value, max(len(shown[1] or ""), needed))
    number = f"{abs(value):{grouped}.10f}".rstrip("0").rstrip(".")
    currency = re.search(r"[$£€¥₹]|USD|GBP|EUR", style)
    # A comma after the digits shows thousands or millions, and its "k" or "m" is not the value's.
    unit = "" if re.search(r"0,(?![#0])", digits) else "".join(re.findall(r'0.*"([^"]+)"', style))
    if currency:
        number, unit = f"{currency[0]}{number}", unit.replace(currency[0], "")
    return f"{'-' * (value < 0)}{number}{'%' * ('%' in digits)}{unit}".strip()


def is_amount(cell: str) -> bool:
    """Whether a cell is a number, with at most a sign and a unit. A year is not."""
    return len(cell) < 50 and _AMOUNT.fullmatch(cell.strip()) is not None


def from_lines(name: str, lines: Sequence[Line], title: str = "") -> Document:
    """Return a document that knows the place of each of its lines."""
    text = tidy("\n".join(line.text for line in lines))
    return Document(name, text, title, rows=tuple(line.place for line in lines))


def table_lines(rows: list[Row]) -> list[Line]:
    """Return the titles, notes and tables among some rows, written as Markdown."""
    used = sorted({at for row in rows for at, cell in enumerate(row.cells) if cell.strip()})
    return list(_lines([row._replace(cells=[_cell(row, at) for at in used]) for row in rows]))


def _cell(row: Row, at: int) -> str:
    cell = row.cells[at].translate(_FULL_WIDTH) if at < len(row.cells) else ""
    return " ".join(re.split(r"[ \t\r\n\f]+", cell.replace("|", "/"))).strip()


def _lines(rows: list[Row]) -> Iterator[Line]:
    header: list[str] | None = None
    is_open = after_gap = has_amounts = False
    for number, (place, cells, hidden) in enumerate(rows):
        filled = [cell for cell in cells if cell]
        below = rows[number + 1].cells if number + 1 < len(rows) else []
        if hidden and filled:
            yield Line(place, marked("hidden", "; ".join(filled)))
        if hidden or not filled:
            after_gap = not filled
            continue
        if len(filled) == 1 and not (cells[0] == "" and (header or _labels_amounts(cells, below))):
            # A title, a note, or the name of a group of rows.
            yield from (Line(place, ""), Line(place, f"## {filled[0]}"))
            is_open, after_gap = False, True
            continue
        is_labels = not any(map(is_amount, cells))
        starts_a_table = after_gap and has_amounts and _labels_amounts(cells, below)
        if is_labels and (header is None or starts_a_table):
            header, is_open, has_amounts = cells, False, False
            if _is_a_note(cells, below):
                yield from (Line(place, ""), Line(place, " ".join(filled)))
                header = None
        elif is_labels and header and not is_open and _is_second_tier(header, cells):
            header = _stacked(header, cells)
        elif cells != header:
            header = header or [""] * len(cells)
            opening = [] if is_open else ["", _piped(header), _piped(["---"] * len(header))]
            yield from (Line(place, line) for line in (*opening, _piped(cells)))
            is_open, has_amounts = True, has_amounts or not is_labels
        after_gap = False


def _labels_amounts(cells: list[str], below: list[str]) -> bool:
    """Whether a row has a label over every amount in the next one."""
    labels = [label for label, cell in zip(cells, below, strict=False) if is_amount(cell)]
    return bool(labels) and all(labels)


def _is_a_note(cells: list[str], below: list[str]) -> bool:
    """Whether a row above the table, such as "Exported by, Finance", is not its header."""
    is_narrower = all(cells[:2]) and not any(cells[2:]) and sum(map(bool, below)) > 2
    return cells[0].endswith(":") or is_narrower or (not any(below) and not all(cells[1:]))


def _is_second_tier(header: list[str], cells: list[str]) -> bool:
    """Whether a row divides the header's columns further, or gives their units."""
    return "" in header[1:] or not cells[0] or len(set(header)) < len(header)


def _stacked(upper: list[str], lower: list[str]) -> list[str]:
    """Join two rows of headers. A merged cell has its text only in its first column."""
    labels, group = [], ""
    for at, (above, below) in enumerate(zip(upper, lower, strict=True)):
        below = "" if below in ("-", "–") or below in above else below
        group = above or (group if at > 1 and below else "")
        labels.append(f"{group} {below}".strip())
    return labels


def _piped(cells: list[str]) -> str:
    return f"| {' | '.join(cells)} |"
