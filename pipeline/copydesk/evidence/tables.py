"""Read a source's table as sentences: each figure with its row's and its column's labels."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from copydesk.english.dates import MONTHS, find_dates
from copydesk.english.lists import word_list
from copydesk.english.numerals import DIGITS, in_english
from copydesk.english.units import CURRENCY, UNIT

_SCALE = r"(?:m|mn|bn|k|(?:thousand|million|billion)s?|['’]?000s?)\b"
_MONEY = rf"(?P<sign>(?<![a-z])(?:{CURRENCY})) ?(?P<scale>{_SCALE})?"
_UNIT = re.compile(
    rf",? ?[(\[]?(?:in )?(?:{_MONEY}|(?P<percent>%|\bpct|\bper ?cent)"
    rf"|(?:(?<=[(\[])|(?<=, )|(?<=\bin ))(?:(?P<many>(?!m\b){_SCALE})(?: of)? ?)?(?P<unit>{UNIT})?"
    r"(?<=[\w°])|\b(?P<short>km|kg|mph|kwh|mwh|mm|cm))[)\]]?\.?\Z",
    re.IGNORECASE,
)
_AMOUNT = re.compile(
    rf"[-−–+(~<> ]*(?:{CURRENCY})?[-−( ]*(?:{DIGITS}|[.,]\d+)(?:e[-+]?\d+)?\)?"
    r" ?(?:[^\s\d]+ ?){0,2}",
    re.IGNORECASE,
)
_BARE = re.compile(rf"(?P<minus>[-−–]?)\+?(?P<digits>{DIGITS})")
_LOSS = re.compile(r"([$£€¥₹]?) ?\(([$£€¥₹]? ?\d[^()]*)\)(%?)|()(\d[\d,. ]*)-()")
_NUMERIC_DATE = re.compile(r"(\d\d?)([./-])(\d\d?)\2(\d{4})(?: \d\d?:\d\d.*)?")
_SAYS_NOTHING, _TIME_COLUMN, _KEY_COLUMN, _UNIT_COLUMN = (
    word_list(f"sources.{name}").pattern
    for name in ("empty-labels", "time-columns", "key-columns", "unit-columns")
)
_SAYS_WHEN = word_list("sources.year-labels").pattern


class Table:
    """A table's columns, and which of them say what a row is about."""

    def __init__(
        self, columns: list[str], rows: Sequence[list[str]], caption: str, decimal_commas: bool
    ) -> None:
        self._columns = [_as_words(column) for column in columns]
        self._caption = caption
        width = len(columns)
        rows = [[*row, *[""] * width][:width] for row in rows]
        self._decimal_commas = decimal_commas or _has_decimal_commas(rows)
        self._day_first = _is_day_first(rows)
        self._labels = self._label_columns(rows)
        self._units = [at for at, name in enumerate(self._columns) if _UNIT_COLUMN.fullmatch(name)]
        self._above = [""] * width
        self._counts = [
            bool(re.search(r"[^\W\ds]s\Z", name)) or any(is_amount(row[at]) for row in rows)
            for at, name in enumerate(self._columns)
        ]

    def sentences(self, cells: list[str]) -> Iterator[str]:
        """Each figure of the next row with its labels, and then the row as a whole."""
        cells = [self._spelled(cell) for cell in [*cells, *[""] * len(self._columns)]]
        for at in self._labels[:-1]:  # a merged cell has its text only in its first row
            cells[at] = self._above[at] = cells[at] or self._above[at]
        row = [self._label(at, cells[at]) for at in self._labels]
        units = [f"({cells[at]})" for at in self._units]
        corner, whole = self._columns[self._labels[0]], [*filter(None, row)]
        for at, (column, cell) in enumerate(zip(self._columns, cells, strict=False)):
            if cell and at not in self._labels and at not in self._units:
                may_be_a_year = any(map(_SAYS_WHEN.search, [column, *row]))
                if self._counts[at] and re.fullmatch(r"[12]\d{3}", cell) and not may_be_a_year:
                    cell = f"{int(cell):,}"  # or 1200 homes would be read as a year
                value = _with_unit(cell, [*units, column, *row, corner], self._caption)
                whole.append(_cell([column], value))
                if re.search(r"\d", value):
                    yield _cell([*row, column], value)
        yield ", ".join(whole)

    def _label_columns(self, rows: list[list[str]]) -> list[int]:
        """The column of names, those that give a time, and as many more as tell the rows apart."""
        names = self._columns
        times = [at for at, name in enumerate(names) if _TIME_COLUMN.fullmatch(name)]
        has_amounts = [any(is_amount(row[at]) for row in rows) for at in range(len(names))]
        first = self._naming_column(rows)
        labels = [first, *(at for at in times if at != first and any(has_amounts[1:]))]
        for at in range(first + 1, len(names) - 1):
            keys = {tuple(row[label] for label in labels) for row in rows}
            is_named = not _TIME_COLUMN.fullmatch(names[first]) or len(labels) > 1
            if len(keys) == len(rows) and is_named and all(row[first] for row in rows):
                break
            if not has_amounts[at] and at not in labels and not _UNIT_COLUMN.fullmatch(names[at]):
                labels.append(at)
        return sorted(labels)

    def _naming_column(self, rows: list[list[str]]) -> int:
        """The first column, unless it holds mere keys or figures and another holds names."""
        in_words = [
            at
            for at, name in enumerate(self._columns)
            if not (_KEY_COLUMN.fullmatch(name) or _UNIT_COLUMN.fullmatch(name))
            and 2 * sum(_is_a_name(row[at]) for row in rows) > sum(bool(row[at]) for row in rows)
        ]
        is_key = len(self._columns) > 2 and _KEY_COLUMN.fullmatch(self._columns[0])
        is_label = all(re.fullmatch(r"\d{0,3}", row[0]) for row in rows)  # "Route 14"
        is_label = is_label or _TIME_COLUMN.fullmatch(self._columns[0]) is not None
        return in_words[0] if in_words and (is_key or not is_label) else 0

    def _label(self, at: int, cell: str) -> str:
        column = self._columns[at]
        if "(" in column or (cell.isdigit() and not is_date(cell)):
            return f"{_UNIT.sub('', column)} {cell}".strip()  # "Route 14"
        return cell

    def _spelled(self, cell: str) -> str:
        """A cell's number or date as prose would have it."""
        cell = re.sub(r"\A(\d{4})[/.](\d\d)[/.](\d\d)\Z", r"\1-\2-\3", cell)
        if day := _NUMERIC_DATE.fullmatch(cell):
            is_day_first = True if day[2] == "." else self._day_first
            number, month = map(int, day.group(1, 3) if is_day_first else day.group(3, 1))
            is_known = (is_day_first is not None or number == month) and 1 <= month <= 12
            return f"{number} {MONTHS[month - 1]} {day[4]}" if is_known else day[4]
        if not is_amount(cell):
            return re.sub(r"(?<=\d{4}-\d\d-\d\d)[ T]00:00.*", "", cell)
        if loss := _LOSS.fullmatch(cell):
            cell = "-" + "".join(filter(None, loss.groups()))
        if re.fullmatch(r"-?[\d.]+e[-+]?\d\d?", cell, re.IGNORECASE):
            return f"{float(cell):,.12g}"
        cell = re.sub(r"\A(-?)(?=[.,]\d)", r"\g<1>0", cell)
        cell = re.sub(rf"\A(-?)(.*\d)\s?({CURRENCY})\Z", r"\1\3\2", cell, flags=re.IGNORECASE)
        return re.sub(DIGITS, lambda digits: self._number(digits[0]), cell)

    def _number(self, digits: str) -> str:
        if self._decimal_commas and re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", digits):
            return digits.translate(str.maketrans(".,", ",."))
        whole, point, decimals = in_english(digits).partition(".")
        if len(whole) > 4 and whole.isdigit() and whole[0] != "0":
            whole = f"{int(whole):,}"
        return whole + point + decimals


def is_date(label: str) -> bool:
    """Whether a label is a date and nothing more."""
    return _split_date(label) == ("", label) != ("", "")


def names_a_unit(caption: str) -> bool:
    """Whether a line over a table, such as "All figures in £m", says what its numbers are in."""
    return _unit_in(caption) is not None


@lru_cache(maxsize=4096)
def is_amount(cell: str) -> bool:
    """Whether a cell is a number, with at most a sign and a unit. A year is not."""
    is_one = len(cell) < 50 and _AMOUNT.fullmatch(cell.strip()) is not None
    return is_one and not _split_date(cell.strip())[1] and not re.match(r"\W*000", cell)


@lru_cache(maxsize=4096)
def _split_date(label: str) -> tuple[str, str]:
    """A label such as "Cost 2024" as its words and the date at either end."""
    for start, end in (date.numeral for date in find_dates(label)):
        if start == 0 or end == len(label):
            return (label[:start] + label[end:]).strip(" ,"), label[start:end]
    return label, ""


def _is_a_name(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not is_amount(cell) and not is_date(cell)


def _as_words(column: str) -> str:
    """A database's "empty_homes" or "EmptyHomes" as words."""
    if re.fullmatch(r"[A-Z]?[a-z]{3,}(?:[A-Z][a-z]{2,})+", column):
        return re.sub(r"(?<=[a-z])[A-Z]", lambda capital: f" {capital[0].lower()}", column)
    return column.replace("_", " ")


def _has_decimal_commas(rows: list[list[str]]) -> bool:
    marks = {mark for row in rows for cell in filter(is_amount, row) for mark in _decimal(cell)}
    return marks == {","}


def _decimal(cell: str) -> list[str]:
    """The decimal mark that a number shows beyond doubt, if it does."""
    if re.search(r"\.\d{3}\.\d{3}", cell):
        return [","]
    return re.findall(r"\d([.,])(?:\d\d?|\d{4,})(?![\d.,])", cell)


def _is_day_first(rows: list[list[str]]) -> bool | None:
    """Whether 01/02/2024 is in February, if some other date in the table shows it."""
    days = list(filter(None, (_NUMERIC_DATE.fullmatch(cell) for row in rows for cell in row)))
    first, second = (any(int(day[part]) > 12 for day in days) for part in (1, 3))
    return first if first != second else None


def _cell(labels: list[str], value: str) -> str:
    parts = [_split_date(_without_unit(label)) for label in labels]
    what = [words for words, _ in parts if words and not _SAYS_NOTHING.fullmatch(words)]
    when = "".join(f" in {date}" for _, date in parts if date)
    return f"{' '.join(what)}: {value}{when}".removeprefix(": ")


@lru_cache(maxsize=4096)
def _without_unit(label: str) -> str:
    return _UNIT.sub("", label)


@lru_cache(maxsize=4096)
def _unit_in(label: str) -> re.Match[str] | None:
    return _UNIT.search(_split_date(label)[0]) or _UNIT.search(label)


def _with_unit(value: str, labels: list[str], caption: str) -> str:
    """A number takes what it lacks from a label such as "Revenue (£m)", or from the caption."""
    unit = next(filter(None, map(_unit_in, labels)), None)
    if not unit and not is_date(value):
        unit = _unit_in(caption)
    sign = re.search("[$£€¥₹]", value)
    bare = _BARE.fullmatch(value.replace(sign[0], "") if sign else value)
    if not (unit and bare):
        return value
    minus, digits = bare["minus"], bare["digits"]
    scale = (unit["scale"] or unit["many"] or "").lower().removesuffix("s")
    if scale in ("k", "thousand") or scale.endswith("000"):
        digits, scale = f"{float(digits.replace(',', '')) * 1000:,.12g}", ""
    digits += f" {scale}" if len(scale) > 2 else scale
    if currency := sign[0] if sign else unit["sign"]:
        return f"{minus}{currency.upper()}{digits}"
    measure = "%" if unit["percent"] else f" {unit['unit'] or unit['short'] or ''}"
    return f"{minus}{digits}{measure}".strip()
