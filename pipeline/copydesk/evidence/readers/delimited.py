"""CSV and TSV files, as spreadsheets and databases save them."""

import csv
import io
import re
from collections import Counter
from itertools import islice

from copydesk.core.errors import BadInput
from copydesk.evidence.documents import Document
from copydesk.evidence.readers.grid import Row, as_document
from copydesk.evidence.readers.limits import MAX_CELLS, MAX_CHARACTERS, refuse_above
from copydesk.evidence.tables import is_amount

_DELIMITERS = "\t;|,"
"""In order of preference: a comma may be a decimal mark, and the others are seldom in a cell."""
_DECLARED = re.compile(r'"?sep=(.)"?[^\r\n]*', re.IGNORECASE)
_FORCED_TEXT = re.compile(r'\A(?:="(.*)"|\'(?=[-+\d])(.*))\Z')
"""Excel's ways to keep a cell as it was typed."""
_SAMPLE_ROWS = 200


def read_delimited(text: str, name: str) -> Document:
    """The file's tables. A row that does not fit its header is refused, since it would mislead."""
    refuse_above(MAX_CHARACTERS, len(text), "characters of text", name)
    if declared := _DECLARED.match(text):
        delimiter, text = declared[1], text[declared.end() :]
    else:
        delimiter = max(_DELIMITERS, key=lambda mark: _rows_that_agree(text, mark))
    lines = io.StringIO(re.sub(r"(?m)^#(?: .*|[^\t;|,\n]*)$", "", text), newline="")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    rows, line, size, width = [], 1, 0, 0
    try:
        for cells in reader:
            cells = [_FORCED_TEXT.sub(r"\1\2", cell) for cell in cells]
            if not any(map(is_amount, cells)) and len(cells) > 1:
                width = max(width, len(cells))
            elif width and any(cell.strip() for cell in cells[width:]):
                raise csv.Error(f"it has {len(cells)} cells under {width} headers")
            rows.append(Row(f"L{line}", cells))
            line, size = reader.line_num + 1, size + sum(map(bool, cells))
            refuse_above(MAX_CELLS, size, "cells", name)
    except csv.Error as error:
        advice = f"put a cell that holds {delimiter!r} or a quote mark in double quotes"
        raise BadInput(f"{name}: line {line} cannot be read: {error}; {advice}") from None
    return as_document(name, [("", rows)])


def _rows_that_agree(text: str, delimiter: str) -> int:
    """How many of the first rows this delimiter cuts into the same number of cells.

    `csv.Sniffer` is misled by title rows and by decimal commas.
    """
    sample = io.StringIO(text[: csv.field_size_limit()], newline="")
    rows = islice(csv.reader(sample, delimiter=delimiter, skipinitialspace=True), _SAMPLE_ROWS)
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)
