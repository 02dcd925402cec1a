"""Read the house's term list: a CSV with the columns avoid, use and optionally why."""

import csv
import io
import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from copydesk.article.source import decode, read_bytes
from copydesk.core.errors import BadInput, PolicyError

_DELIMITERS = ",;\t|"
_FORCED_TEXT = re.compile(r'\A="(.*)"\Z')
"""Excel's way to keep a cell as it was typed."""


class Term(NamedTuple):
    """One row. With nothing under `use`, the term is only flagged."""

    avoid: str
    use: str
    why: str
    where: str | None = None
    """For a term that was learned, the rule that must charge the words."""


def read_terms(path: Path) -> tuple[Term, ...]:
    """The rows, or a `PolicyError` that names the line and the cause."""
    try:
        return _terms(read_bytes(path), str(path))
    except BadInput as error:
        raise PolicyError(f"tells.terms: {error}") from None


@lru_cache(maxsize=8)
def _terms(data: bytes, name: str) -> tuple[Term, ...]:
    if data.startswith(b"PK\x03\x04"):
        raise BadInput(f"{name}: is a workbook; save it as CSV")
    lines = io.StringIO(decode(data, name)[0], newline="").readlines()
    skipped, delimiter, header = _header(lines, name)
    reader = csv.reader(lines[skipped:], delimiter=delimiter, skipinitialspace=True, strict=True)
    terms: dict[str, Term] = {}
    try:
        for cells in (list(map(_tidy, row)) for row in reader):
            if any(cells[len(header) :]):
                raise csv.Error(f"it has too many cells; quote a cell that holds {delimiter!r}")
            row = dict(zip(header, cells, strict=False))
            term = Term(*(row.get(column, "") for column in ("avoid", "use", "why")))
            if term.use and not term.avoid:
                raise csv.Error(f"nothing is under `avoid` for “{term.use}”")
            if not term.avoid or term.avoid.startswith("# ") or term[:2] == ("avoid", "use"):
                continue
            if (earlier := terms.setdefault(term.avoid, term)).use != term.use:
                raise csv.Error(f"“{term.avoid}” is listed above, with “{earlier.use}” to use")
    except csv.Error as error:
        raise BadInput(f"{name}:{skipped + reader.line_num}: {error}") from None
    return tuple(terms.values())


def _header(lines: list[str], name: str) -> tuple[int, str, list[str]]:
    """The header's line, its delimiter and its cells. A title may stand above it."""
    for number, line in enumerate(lines, 1):
        for delimiter in _DELIMITERS:
            cells = [_tidy(cell).strip('"').casefold() for cell in line.split(delimiter)]
            if {"avoid", "use"} <= set(cells):
                return number, delimiter, cells
    raise BadInput(f"{name}: needs a header row with the columns avoid, use and optionally why")


def _tidy(cell: str) -> str:
    return _FORCED_TEXT.sub(r"\1", " ".join(cell.replace("\u200b", "").split()))
