"""Read a row of a source's table as sentences."""

import re
from collections.abc import Iterator

from copydesk.english.dates import find_dates

_UNIT = re.compile(r",? ?\(?(?:(?P<sign>[$£€]) ?(?P<scale>m|bn|k|million|billion)?|%)\)?\Z")
_NUMBER = re.compile(r"[\d,.]+")
_SAYS_NOTHING = ("", "year", "date", "name", "value", "figure", "amount", "number", "total")


def row_sentences(columns: list[str] | None, cells: list[str]) -> Iterator[str]:
    """Each figure with its row's and its column's labels, and then the row as a whole."""
    if not columns:
        yield ", ".join(cells)
        return
    corner, row = columns[0], cells[0]
    if "(" in corner or (row.isdigit() and not is_date(row)):
        row = f"{_UNIT.sub('', corner)} {row}".strip()  # "Route 14", "Visits (thousands) Leeds"
    whole = [row]
    for column, cell in zip(columns[1:], cells[1:], strict=False):
        value = _with_unit(cell, (row, column, corner))
        whole.append(_cell("", column, value))
        if re.search(r"\d", value):
            yield _cell(row, column, value)
    yield ", ".join(whole)


def is_date(label: str) -> bool:
    """Whether a label is a date and nothing more."""
    return any(date.numeral == (0, len(label)) for date in find_dates(label))


def _cell(row: str, column: str, value: str) -> str:
    labels = [_UNIT.sub("", label) for label in (row, column)]
    when = "".join(f" in {label}" for label in labels if is_date(label))
    what = [label for label in labels if not is_date(label) and label.lower() not in _SAYS_NOTHING]
    return f"{' '.join(what)}: {value}{when}".removeprefix(": ")


def _with_unit(value: str, labels: tuple[str, ...]) -> str:
    """A bare number takes its unit from a label such as "Revenue (£m)"."""
    unit = next(filter(None, map(_UNIT.search, labels)), None)
    if not unit or not _NUMBER.fullmatch(value):
        return value
    return f"{unit['sign']}{value}{unit['scale'] or ''}" if unit["sign"] else f"{value}%"
