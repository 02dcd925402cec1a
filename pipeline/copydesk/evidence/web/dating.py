"""When a page was written, as far as the web says. The day it was read is not that day."""

import re
from datetime import date, timedelta
from email.utils import parsedate_to_datetime

_AGO = re.compile(r"(\d{1,3}|an?) (second|minute|hour|day|week|month|year)s? ago", re.IGNORECASE)
_DAYS = {"day": 1, "week": 7, "month": 30, "year": 365}
_NO_LATER_THAN = ("retrieved ", "modified ")


def retrieved(day: str = "") -> str:
    """The date to show for a page that gives none of its own."""
    return f"retrieved {day[:10] or date.today()}"


def modified(last_modified: str) -> str | None:
    """The date to show for a `Last-Modified` header, which a mere redeployment also moves."""
    try:
        return f"modified {parsedate_to_datetime(last_modified).date()}"
    except ValueError:
        return None


def from_age(age: str | None) -> str | None:
    """A search's "May 11, 2024" as it is, and its "3 years ago" as a date."""
    if not age or "ago" not in age:
        return age or None
    if not (ago := _AGO.search(age)):
        return None
    days = (int(ago[1]) if ago[1].isdigit() else 1) * _DAYS.get(ago[2].lower(), 0)
    return f"about {date.today() - timedelta(days=days)}"


def is_only_the_latest(shown: str) -> bool:
    """Whether a page with this date may have been written at any time before it."""
    return shown.startswith(_NO_LATER_THAN)
