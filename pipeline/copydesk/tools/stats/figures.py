"""The statistics, as `--format json` prints them."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from statistics import fmean
from typing import Literal, Self

from pydantic import BaseModel

from copydesk.core.result import Outcome
from copydesk.store.ledger import Line

OUTCOMES: tuple[Outcome, ...] = ("passed", "approved", "halted", "rejected", "superseded", "error")
Period = Literal["day", "week", "month"]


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
    def of(cls, lines: Sequence[Line], **more: object) -> Self:
        """The totals of these runs, with a subclass's own fields."""
        outcomes = Counter(line.outcome for line in lines)
        drafts = [
            (line.first_score, line.score)
            for line in lines
            if line.first_score is not None and line.score is not None
            if not line.from_review and line.outcome != "error"
        ]
        means = [round(fmean(scores), 4) for scores in zip(*drafts, strict=True)]
        costs = [line.cost_usd for line in lines if line.cost_usd is not None]
        known = round(sum(costs), 6)
        return cls(
            runs=len(lines),
            articles=len({line.article for line in lines}),
            outcomes={outcome: outcomes[outcome] for outcome in OUTCOMES},
            first_score=means[0] if means else None,
            score=means[1] if means else None,
            calls=sum(line.calls for line in lines),
            cost_usd=known if len(costs) == len(lines) else None,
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
