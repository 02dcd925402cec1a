"""Find the dates in a sentence: days, months, years and decades."""

import re

from copydesk.core.spans import Span
from copydesk.english.figures import DATE, MONTH, YEAR, Bound, Figure
from copydesk.english.lists import load, word_list

MONTHS = word_list("dates.month-names").words.split()
_SHORT = [name[:3] for name in MONTHS]
_MONTH = rf"(?:{'|'.join(MONTHS)}|(?:Sept|{'|'.join(_SHORT)})\b(?:\.(?= \d))?)"
_DAY = r"(?:3[01]|[12]\d|0?[1-9])"
_YEAR = r"(?:1\d|20)\d\d"
_FORMS = [
    re.compile(rf"(?<![\w$£€¥₹])(?<!\d[.,]){form}(?!\w|[.,]\d{{1,3}}\b)")
    for form in (
        rf"(?P<year>{_YEAR})-(?P<month>0[1-9]|1[0-2])-(?P<day>{_DAY})(?:T[\d:.Z]+)?",
        rf"(?P<day>{_DAY})(?:st|nd|rd|th)? (?:of )?(?P<month>{_MONTH})(?: ?,? (?P<year>{_YEAR}))?",
        rf"(?P<month>{_MONTH}) (?P<day>{_DAY})(?:st|nd|rd|th)?(?:(?: ?, ?| )(?P<year>{_YEAR}))?",
        rf"(?P<month>{_MONTH})(?: ?,| of)? (?P<year>{_YEAR})",
        rf"(?P<decade>{_YEAR})'?s",
        rf"(?P<year>{_YEAR})(?:[–/-]\d\d(?![\d/-]))?",
        rf"(?<=[a-z,] )(?P<month>{'|'.join(MONTHS)})(?! [A-Z])",
    )
]
_BOUNDS: dict[str, Bound] = load("units")["date-bounds"]
_LEAD = re.compile(rf"\b({'|'.join(_BOUNDS)}) (?:the (?:year )?)?\Z", re.I)
# "1500 people" and "2000 km" are quantities, but "in 2019 sales rose" has a year.
_COUNTED = re.compile(r" ?%|[ -](?:people|staff|feet|k?m|kg|(?!(?:was|has|its|as|is)\b)[a-z]+s)\b")
_DATING = re.compile(r"\b(?:in|since|until|by|the|before|after|during|its|early|late) \Z", re.I)


def find_dates(text: str) -> list[Figure]:
    """Return every date, each read in its longest form."""
    dates: list[Figure] = []
    for match in (match for form in _FORMS for match in form.finditer(text)):
        counts = match[0].isdigit() and _COUNTED.match(text, match.end())
        is_a_date = not counts or _DATING.search(text, max(0, match.start() - 8), match.start())
        if is_a_date and not any(date.span.overlaps(match.span()) for date in dates):
            dates.append(_date(match))
    return dates


def year_month_day(number: float) -> tuple[int, int, int]:
    """Return the parts of a date's `low` or `high`. The year is 0 if the date gives none."""
    return int(number // YEAR), int(number % YEAR // MONTH), int(number % MONTH)


def _date(match: re.Match[str]) -> Figure:
    parts = {name: value for name, value in match.groupdict().items() if value}
    year = int(parts.get("year") or parts.get("decade") or 0)
    last_year = year + (0 if "decade" not in parts else 99 if year % 100 == 0 < year % 1000 else 9)
    name = parts.get("month", "0")
    month = int(name) if name.isdigit() else _SHORT.index(name[:3]) + 1
    day = int(parts.get("day", 0))
    lead = _LEAD.search(match.string, max(0, match.start() - 24), match.start())
    word = lead[1].lower() if lead else ""
    return Figure(
        span=Span(lead.start() if lead else match.start(), match.end()),
        numeral=Span(*match.span()),
        amount=Span(*match.span()),
        kind=DATE,
        low=year * YEAR + (month or 1) * MONTH + (day or 1),
        high=last_year * YEAR + (month or 12) * MONTH + (day or 31),
        bound=_BOUNDS.get(word, "exact"),
    )


def restate(claimed: str, given: str) -> str | None:
    """Return the source's date in the claim's own format, if the source gives every part of it."""
    old, new = _whole(claimed), _whole(given)
    if old is None or new is None or re.search(r"[–/-]", claimed + given):
        return None
    names = [name for name, value in old.groupdict().items() if value]
    if not all(new.groupdict().get(name) for name in names):
        return None
    for name in sorted(names, key=old.start, reverse=True):
        start, end = old.span(name)
        value = new[name]
        if name == "day" and claimed[end : end + 2] in ("st", "nd", "rd", "th"):
            value, end = value + _suffix(int(value)), end + 2
        claimed = claimed[:start] + value + claimed[end:]
    return claimed


def _whole(text: str) -> re.Match[str] | None:
    return next(filter(None, (form.fullmatch(text) for form in _FORMS)), None)


def _suffix(day: int) -> str:
    return "th" if 10 < day < 14 else {1: "st", 2: "nd", 3: "rd"}.get(day % 10, "th")
