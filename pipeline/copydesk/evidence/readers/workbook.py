"""Excel workbooks: each visible sheet's stored values, with the units that their formats show."""

import io
import math
import re
import warnings
from datetime import date
from typing import Any

import openpyxl

from copydesk.core.errors import BadInput
from copydesk.english.dates import MONTHS
from copydesk.evidence.documents import Document
from copydesk.evidence.readers.grid import Row, as_document
from copydesk.evidence.readers.limits import MAX_CELLS, refuse_above

_UNNAMED = re.compile(r"(?:sheet|tabelle|feuil|hoja|foglio|blad|data) ?\d*", re.IGNORECASE)
_LOCALE_OR_COLOUR = re.compile(r"\[(?:\$([^\]-]*))?[^\]]*\]|[_*].")
_SIGNIFICANT_DIGITS = 3


def read_workbook(data: bytes, name: str) -> Document:
    """The workbook's tables. Hidden sheets and struck cells are left out."""
    sheets, size = [], 0
    try:
        with warnings.catch_warnings(action="ignore"):  # about features that only editing loses
            book = openpyxl.load_workbook(
                io.BytesIO(data), read_only=True, data_only=True, rich_text=True, keep_links=False
            )
            for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
                sheet.reset_dimensions()  # some programs misstate them
                rows: list[Row] = []
                for number, cells in enumerate(sheet.iter_rows(), 1):
                    row = Row(f"{sheet.title} row {number}", [_shown(cell) for cell in cells])
                    size += sum(map(bool, row.cells))
                    refuse_above(MAX_CELLS, size, "cells", name)
                    if any(row.cells) or (rows and any(rows[-1].cells)):
                        rows.append(row)
                sheets.append(("" if _UNNAMED.fullmatch(sheet.title) else sheet.title, rows))
    except BadInput:
        raise
    except Exception as error:  # a damaged file can fail anywhere in the parser
        raise BadInput(f"{name}: is a workbook that cannot be read: {error}") from None
    return as_document(name, sheets)


def _shown(cell: Any) -> str:
    value = cell.value
    if value is None or cell.data_type == "e":
        return ""
    if cell.font and cell.font.strike:
        return "–"  # not empty, or it would be taken for part of a merged cell
    style = _LOCALE_OR_COLOUR.sub(r"\1", cell.number_format or "").partition(";")[0]
    if isinstance(value, date):
        day = f"{value.day} " if "d" in style.lower() else ""
        return f"{day}{MONTHS[value.month - 1]} {value.year}"
    if isinstance(value, int | float) and not isinstance(value, bool):
        return _number(value, style)
    return str(value)


def _number(value: float, style: str) -> str:
    """A number as its format shows it, but never rounded so far that it is another figure."""
    digits = re.sub(r'"[^"]*"|\\.', "", style)
    value *= 100 if "%" in digits else 1
    grouped = "," if "#," in digits else ""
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
