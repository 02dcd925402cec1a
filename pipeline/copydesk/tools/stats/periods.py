"""The stretch of time that statistics cover, and its days, weeks or months, in local time."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta

from copydesk.core.clock import now
from copydesk.core.errors import BadInput
from copydesk.tools.stats.figures import Period

_DAYS_IN = {"d": 1, "w": 7, "m": 30, "y": 365}
_MOST_PERIODS = 62


def start_of(since: str, flag: str = "--since") -> datetime:
    """The moment that `--since` names. A length of time counts whole days, up to today's end."""
    text = since.strip()
    with suppress(ValueError, OverflowError, OSError):
        if length := re.fullmatch(r"(?i)([1-9]\d*) ?(d|w|m|y|(?:day|week|month|year)s?)", text):
            days = int(length[1]) * _DAYS_IN[length[2][0].lower()]
            return datetime.combine(today() - timedelta(days - 1), time()).astimezone()
        month = re.fullmatch(r"\d{4}-\d\d", text)
        return datetime.fromisoformat(f"{text}-01" if month else text).astimezone()
    raise BadInput(
        f"{flag} takes a date such as 2026-03-01, a month such as 2026-03,"
        f" or a length of time such as 30d, 8w, 6m or 1y; not {since!r}"
    )


def today() -> date:
    """Today's date on this machine."""
    return now().astimezone().date()


def period_for(first: date, last: date) -> Period:
    """The shortest period of which the stretch has few enough to draw."""
    days = (last - first).days
    return "day" if days < _MOST_PERIODS else "week" if days < 7 * _MOST_PERIODS else "month"


def first_day(day: date, period: Period) -> date:
    """The first day of the period that a day falls in. Weeks begin on Monday."""
    if period == "month":
        return day.replace(day=1)
    return day - timedelta(day.weekday()) if period == "week" else day


def periods(first: date, last: date, period: Period) -> Iterator[date]:
    """The first day of each period from one day to another."""
    day, step = first_day(first, period), timedelta({"day": 1, "week": 7, "month": 31}[period])
    while day <= last:
        yield day
        day = first_day(day + step, period)
