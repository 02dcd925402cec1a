"""The statistics as `--format json` prints them, and the periods that they are grouped by."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from statistics import fmean
from typing import Literal, Self

from pydantic import BaseModel

from copydesk.core.clock import now
from copydesk.core.errors import BadInput
from copydesk.core.records import RunSummary
from copydesk.core.result import Outcome

OUTCOMES: tuple[Outcome, ...] = ("passed", "approved", "halted", "rejected", "superseded", "error")
Period = Literal["day", "week", "month"]
_DAYS_IN = {"d": 1, "w": 7, "m": 30, "y": 365}
_MOST_PERIODS = 62


class Totals(BaseModel):
    """What some runs add up to."""

    runs: int
    articles: int
    outcomes: dict[Outcome, int]
    first_score: float | None
    """The mean score of the drafts as they came. A review's runs would count a draft again."""
    score: float | None
    """The mean of the same drafts' kept scores."""
    calls: int
    cost_usd: float | None
    """None if any run's cost is unknown."""
    known_cost_usd: float
    """The cost of the runs whose models all have a price."""

    @classmethod
    def of(cls, runs: Sequence[RunSummary], **more: object) -> Self:
        """The totals of these runs, with a subclass's own fields."""
        outcomes = Counter(run.outcome for run in runs)
        drafts = [
            (run.first_score, run.score)
            for run in runs
            if run.first_score is not None and run.score is not None
            if not run.from_review and run.outcome != "error"
        ]
        means = [round(fmean(scores), 4) for scores in zip(*drafts, strict=True)]
        costs = [run.cost_usd for run in runs if run.cost_usd is not None]
        known = round(sum(costs), 6)
        return cls(
            runs=len(runs),
            articles=len({run.article for run in runs}),
            outcomes={outcome: outcomes[outcome] for outcome in OUTCOMES},
            first_score=means[0] if means else None,
            score=means[1] if means else None,
            calls=sum(run.calls for run in runs),
            cost_usd=known if len(costs) == len(runs) else None,
            known_cost_usd=known,
            **more,
        )


class Group(Totals):
    """The runs of one period, author or folder."""

    name: str
    """A period's first day, a folder, or an author. It is empty for articles with no byline."""


class Queue(BaseModel):
    """How long drafts waited for a person, from their first halt to the answer that settled it."""

    settled: int
    median_seconds: float | None
    longest_seconds: float | None
    spread: dict[str, int]
    """How many were settled within each length of time."""
    waiting: int
    """How many wait now, whenever they halted."""
    oldest_seconds: float | None


class DisputedRule(BaseModel):
    """A rule that people have overruled."""

    gate: str
    rule: str
    waived: int
    undone: int
    enabled: bool | None
    """None if `tells.disable` cannot turn it off, as with a model's deductions or a fact-check."""
    why: str | None = None


class Stats(Totals):
    """Everything since a moment, or ever."""

    since: datetime | None
    period: Period
    over_time: list[Group]
    authors: list[Group]
    folders: list[Group]
    queue: Queue
    rules: list[DisputedRule]
    """The most often overruled first."""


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
