"""Dates that do not exist, or that fall on another day of the week."""

import re
from calendar import monthrange
from collections.abc import Iterator
from contextlib import suppress
from datetime import date

from copydesk.article import Draft
from copydesk.english.dates import MONTHS, find_dates, year_month_day
from copydesk.english.lists import word_list
from copydesk.rules.fitting import Place

_DAYS = [day.title() for day in word_list("dates.weekdays").words.split()]
_SHORT_DAYS = "Mon Tue Tues Wed Thu Thur Thurs Fri Sat Sun".split()
_WEEKDAY = re.compile(rf"({'|'.join(_DAYS + _SHORT_DAYS)})(\.?),? (?:the |\()?")
_EARLIER_WEEKDAY = re.compile(
    rf"\b(?:{'|'.join(_DAYS + _SHORT_DAYS)})\.?"
    r"(?:,? (?:and|or|to|through|thru|until|&) | ?[-–—/] ?)\Z"
)
_OTHER_YEARS = re.compile(
    r"\b(?:years?|ago|decades?|centur\w+|anniversary|previous|inaugural"
    r"|(?:last|next|first|that) (?:season|spring|summer|autumn|fall|winter|time))\b",
    re.IGNORECASE,
)
_LATE_DAY = re.compile(r"[23](?<!\d\d)(?:(?<=2)9|(?<=3)\d)(?!\d)")
_MONTH = "|".join(MONTHS)
_IN_NO_YEAR = re.compile(
    rf"(?<![\w.,/-])(?:3[2-9](?:st|nd|rd|th)? (?:{_MONTH}) |(?:{_MONTH}) 3[2-9](?:st|nd|rd|th)?, "
    r"|(?:3[01]/0?2|31/(?:0?[469]|11)|0?2/3[01]|(?:0?[469]|11)/31)/)(?:19|20)\d\d\b"
)
_A_MONTH = re.compile(r"[JFMASOND][a-z]{2}|\d-\d\d-")
_A_SHARE = re.compile(r" ?%| (?:per ?cent|of (?!(?:this|that|last|next)\b))")
_YEAR = re.compile(r"\b(?:1\d|20)\d\d\b")
_COUNTS = re.compile(r" (?!(?:and|at|in|as|is|was|has|to|for|of|or|by|on|with|when|after)\b)[a-z]")
_DATING = re.compile(
    r"\b(?:(?:on|the|due|is|was|\w+day,?) \S+ \d+ "
    r"|(?:by|until|from|before|after|for) \S+ \d+ (?!\w+s\b|people))",
    re.IGNORECASE,
)
_LEAP_YEAR = 2000
_FIRST_GREGORIAN_YEAR = 1753
_NEAR_DAYS = 120
"""A date with no year is read in the year that puts it this close to the article's own."""


def impossible_dates(draft: Draft) -> Iterator[Place]:
    """The 29th, 30th or 31st of a month that is too short, and any later day."""
    text = draft.prose.text
    for late in _LATE_DAY.finditer(text):
        near = max(0, late.start() - 12), late.end() + 22
        for start, end, year, month, day in _days_in(text, *near):
            last = monthrange(year or _LEAP_YEAR, month)[1]
            if day > last and start <= late.start() < end and not _counts(text, start, end, year):
                name = f"{MONTHS[month - 1]} {year or ''}".strip()
                most = "" if year or month != 2 else "at most "
                yield Place(start, end, why=f"There is no such date: {name} has {most}{last} days.")
        # "31/02/2024" is protected, like a path, so the quote is given.
        if (never := _IN_NO_YEAR.search(text, *near)) and not draft.speech.overlaps(*never.span()):
            yield Place(*never.span(), source=draft.prose.to_source(*never.span()))


def _counts(text: str, start: int, end: int, year: int) -> bool:
    """Whether the day is a quantity, as in "In June 31 people left" or "By February 30% had"."""
    if year or not text[end - 1].isdigit():
        return False
    is_dated = _DATING.search(text, max(0, start - 12), end + 20)
    return bool(_A_SHARE.match(text, end) or (_COUNTS.match(text, end) and not is_dated))


def wrong_weekdays(draft: Draft) -> Iterator[Place]:
    """A weekday before a date that falls on another."""
    text = draft.prose.text
    for named in _WEEKDAY.finditer(text):
        is_short = named[1] in _SHORT_DAYS
        if text.endswith("he ", 0, named.start()) if is_short else named[2]:
            continue  # "the Sun, 8 March", or the end of a sentence
        if _EARLIER_WEEKDAY.search(text, max(0, named.start() - 20), named.start()):
            continue  # in "Saturday and Sunday, May 4 and 5", the first date is the first day's
        for start, end, year, month, day in _days_in(text, named.end(), named.end() + 32):
            when = _dated(draft, end, year, month, day) if start == named.end() else None
            if when and (right := _DAYS[when.weekday()])[:3] != named[1][:3]:
                why = f"{day} {MONTHS[month - 1]} {when.year} falls on a {right}."
                wording = (right[:3] if is_short else right) + text[named.end(1) : end]
                yield Place(named.start(), end, wording, why=why, as_written=True)


def _days_in(text: str, start: int, end: int) -> Iterator[tuple[int, int, int, int, int]]:
    """The place, year, month and day of each single day. The year is 0 if none is given."""
    for found in find_dates(text[start:end]) if _A_MONTH.search(text, start, end) else ():
        if found.low == found.high:
            first, last = found.numeral
            yield start + first, start + last, *year_month_day(found.low)


def _dated(draft: Draft, end: int, year: int, month: int, day: int) -> date | None:
    """The date, or None if its year cannot be told, as where the text speaks of other years."""
    with suppress(ValueError):
        if year:
            return date(year, month, day) if year >= _FIRST_GREGORIAN_YEAR else None
        published = date.fromisoformat(str(draft.front_matter.data.get("date"))[:10])
        text, block = draft.prose.text, draft.prose.block_at(end)
        years_named = set(_YEAR.findall(text, 0, block.end)) - {str(published.year)}
        if not years_named and not _OTHER_YEARS.search(text, block.start, block.end):
            years = range(published.year - 1, published.year + 2)
            nearest = min((date(y, month, day) for y in years), key=lambda d: abs(d - published))
            return nearest if abs(nearest - published).days <= _NEAR_DAYS else None
    return None
