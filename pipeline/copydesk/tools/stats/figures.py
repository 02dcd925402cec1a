"""The statistics, with their wording for the terminal and the desk, and as CSV."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from statistics import fmean
from typing import Any, Literal, Self

from pydantic import BaseModel

from copydesk.core.records import RunSummary
from copydesk.core.result import Outcome
from copydesk.core.text import count, one_line
from copydesk.providers.budget import dollars
from copydesk.tools.printout import aligned, figure

OUTCOMES: tuple[Outcome, ...] = ("passed", "approved", "halted", "rejected", "superseded", "error")
NO_BYLINE = "(no byline)"
Period = Literal["day", "week", "month"]
_UNITS = (("day", 86400), ("hour", 3600), ("minute", 60))
_MOST_ROWS = 20
_COLUMNS = (
    *("runs", "articles", *OUTCOMES, "first_score", "score", "calls", "cost_usd", "known_cost_usd"),
    *("drafts", "median_seconds", "longest_seconds", "waived", "undone", "asked", "per_article"),
)


class Totals(BaseModel):
    """What some runs add up to."""

    runs: int
    articles: int
    outcomes: dict[Outcome, int]
    first_score: float | None
    """The mean score on arrival. Runs that a review began are left out, so drafts count once."""
    score: float | None
    """The mean of the same drafts' kept scores."""
    calls: int
    cost_usd: float | None
    """None if any run's cost is unknown."""
    known_cost_usd: float
    """The cost of the runs whose models all have a price."""

    @classmethod
    def of(cls, runs: Sequence[RunSummary], **more: object) -> Self:
        """The totals of these runs. `more` fills a subclass's own fields."""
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

    @property
    def spend(self) -> str:
        """The cost in dollars, as "over $3.00" or "unknown" if a model has no known price."""
        if self.cost_usd is None and self.known_cost_usd:
            return f"over {dollars(self.known_cost_usd)}"
        return dollars(self.cost_usd)


class Group(Totals):
    """The runs of one period, author or folder."""

    name: str
    """A period's first day, a folder, or an author. It is empty for articles with no byline."""

    @property
    def label(self) -> str:
        """The name to show."""
        return self.name or NO_BYLINE


class Week(BaseModel):
    """How many findings one week's drafts left for a person. Learning house style lowers it."""

    name: str
    """Its Monday."""
    articles: int
    asked: int
    """The findings that were open when a draft halted, in each article's last run of the week."""
    per_article: float | None
    """None if no article came in."""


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

    @property
    def median_wait(self) -> str:
        """The median in words, such as "1.5 hours"."""
        return _duration(self.median_seconds)

    def sentences(self) -> list[str]:
        """How long drafts waited, and how many still do."""
        settled = (
            f"{count(self.settled, 'draft')} settled by a person: the median wait was"
            f" {self.median_wait}, and the longest {_duration(self.longest_seconds)}."
        )
        waiting = f"{self.waiting:,} waiting now, the oldest for {_duration(self.oldest_seconds)}."
        return [
            settled if self.settled else "No draft has been settled by a person.",
            waiting if self.waiting else "None is waiting now.",
        ]


class DisputedRule(BaseModel):
    """A rule that people have overruled."""

    gate: str
    rule: str
    waived: int
    undone: int
    enabled: bool | None = None
    """None if `tells.disable` cannot turn it off, as with a model's deductions or a fact-check."""
    why: str | None = None


class Stats(Totals):
    """The figures for all runs since a moment, or ever."""

    since: datetime | None
    period: Period
    over_time: list[Group]
    authors: list[Group]
    folders: list[Group]
    queue: Queue
    weeks: list[Week]
    rules: list[DisputedRule]
    """The most often overruled first."""

    @property
    def outcome_names(self) -> dict[Outcome, str]:
        """What the tables and charts call each outcome."""
        return {outcome: "waiting" if outcome == "halted" else outcome for outcome in OUTCOMES}

    def table(self, title: str, groups: Sequence[Group]) -> list[list[str]]:
        """A header row, then each group's runs, outcomes, scores and spend."""
        rows = [[title, "runs", *self.outcome_names.values(), "came in", "kept", "spend"]]
        for group in groups:
            counts = (f"{number:,}" for number in (group.runs, *group.outcomes.values()))
            scores = (figure(score, ".2f") for score in (group.first_score, group.score))
            rows.append([one_line(group.label, 60), *counts, *scores, group.spend])
        return rows

    def weeks_table(self) -> list[list[str]]:
        """A header row, then the decisions that each week asked of a person."""
        rows = (
            [week.name, f"{week.articles:,}", f"{week.asked:,}", figure(week.per_article, ".1f")]
            for week in self.weeks
            if week.articles
        )
        return [["week", "articles", "decisions asked", "per article"], *rows]

    def rules_table(self) -> list[list[str]]:
        """A header row, then how often each rule was overruled, and whether it is on."""
        now = {True: "on", False: "off", None: "-"}
        rows = (
            [f"{r.gate}/{r.rule}", str(r.waived), str(r.undone), now[r.enabled]] for r in self.rules
        )
        return [["rule", "waived", "undone", "now"], *rows]

    def lines(self) -> Iterator[str]:
        """The figures for a terminal. Long tables show their first rows."""
        since = f" since {self.since:%Y-%m-%d}" if self.since else ""
        counts = (f"{n:,} {self.outcome_names[key]}" for key, n in self.outcomes.items() if n)
        outcomes = f": {', '.join(counts)}" if self.runs else ""
        yield f"{count(self.runs, 'run')} of {count(self.articles, 'article')}{since}{outcomes}."
        if self.score is not None:
            first, kept = self.first_score, self.score
            yield f"Drafts came in with a mean score of {first:.2f}, and were kept at {kept:.2f}."
        yield f"Spend: {self.spend}, on {count(self.calls, 'model call')}."
        yield from self.queue.sentences()
        busy = [group for group in self.over_time if group.runs]
        yield from _table_lines(self.table(self.period, busy), len(busy))
        yield from _table_lines(self.weeks_table(), len(self.weeks))
        yield from _table_lines(self.table("author", self.authors))
        yield from _table_lines(self.table("folder", self.folders))
        yield from _table_lines(self.rules_table())
        if rule := next((rule.rule for rule in self.rules if rule.enabled), None):
            yield f"To turn one off: copydesk stats --turn-off {rule}"

    def csv(self) -> str:
        """One sheet, whose first column says which table a row belongs to."""
        queue = self.queue
        waiting = {"drafts": queue.waiting, "longest_seconds": queue.oldest_seconds}
        tables: dict[str, Iterable[tuple[str | None, Mapping[str, Any]]]] = {
            "total": [(None, vars(self))],
            self.period: ((group.name, vars(group)) for group in self.over_time),
            "author": ((_text_cell(group.name), vars(group)) for group in self.authors),
            "folder": ((_text_cell(group.name), vars(group)) for group in self.folders),
            "queue": [("settled", {"drafts": queue.settled, **vars(queue)}), ("waiting", waiting)],
            "wait": ((name, {"drafts": drafts}) for name, drafts in queue.spread.items()),
            "asked": ((week.name, vars(week)) for week in self.weeks),
            "rule": ((_text_cell(f"{r.gate}/{r.rule}"), vars(r)) for r in self.rules),
        }
        sheet = io.StringIO()
        writer = csv.writer(sheet, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
        writer.writerow(["table", "name", *_COLUMNS])
        for table, rows in tables.items():
            for name, fields in rows:
                cells = {**fields, **fields.get("outcomes", {})}
                writer.writerow([table, name, *map(cells.get, _COLUMNS)])
        return sheet.getvalue()


def _duration(seconds: float | None) -> str:
    if seconds is None:
        return "-"
    fitting = (count(round(seconds / size, 1), unit) for unit, size in _UNITS if seconds >= size)
    return next(fitting, "under a minute")


def _table_lines(table: list[list[str]], most: int = _MOST_ROWS) -> Iterator[str]:
    if table[1:]:
        yield from ("", *aligned(table[: most + 1]))
    if more := table[most + 1 :]:
        yield f"And {len(more):,} more; --format csv has them all."


def _text_cell(words: str) -> str:
    """The words as a CSV cell that no spreadsheet will take for a formula or a number."""
    line = one_line(words)
    return line if not line or line[0].isalpha() else f"'{line}"
