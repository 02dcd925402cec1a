"""Add up the stored runs: outcomes, scores, spend, time in the queue and overruled rules."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import cache
from math import inf
from pathlib import PurePosixPath
from statistics import median

from copydesk.core.clock import now
from copydesk.core.errors import BadInput
from copydesk.core.records import RecordedChoice, RunSummary
from copydesk.files.origins import UPLOADS
from copydesk.policy.workspace import STDIN, Workspace
from copydesk.review.queue import all_summaries
from copydesk.rules.catalogue import all_rules
from copydesk.scoring.gate import SCORING_GATES
from copydesk.store import Store
from copydesk.store.decisions import recorded_choices
from copydesk.tools.stats.figures import NO_BYLINE, DisputedRule, Group, Period, Queue, Stats, Week

_DAYS_IN = {"d": 1, "w": 7, "m": 30, "y": 365}
_MOST_PERIODS = 62
_HOUR, _DAY = 3600, 86400
_WAITS = {
    "under 1 hour": _HOUR,
    "1 to 8 hours": 8 * _HOUR,
    "8 to 24 hours": _DAY,
    "1 to 3 days": 3 * _DAY,
    "3 to 7 days": 7 * _DAY,
    "over 7 days": inf,
}


def gather(workspace: Workspace, start: str | None, author: str, folder: str) -> Stats:
    """The statistics of the runs since `start`, or of only this author's or this folder's."""
    since, runs, choices = None if start is None else start_of(start), [], []
    if store := Store.existing(workspace):
        with store:
            runs, choices = all_summaries(store, since), recorded_choices(store, since)
    runs = [run for run in runs if author in ("", run.author or NO_BYLINE)]
    runs = [run for run in runs if folder in ("", _folder(run.article))]
    run_ids = {run.run_id for run in runs}
    recent = [run for run in runs if since is None or run.finished_at >= since]
    period, over_time = _over_time(recent)
    return Stats.of(
        recent,
        since=since,
        period=period,
        over_time=over_time,
        authors=_busiest_first(recent, lambda run: run.author),
        folders=_busiest_first(recent, lambda run: _folder(run.article)),
        queue=_queue(runs, since),
        weeks=list(_weeks(recent)),
        rules=_rules(workspace, [choice for choice in choices if choice.run_id in run_ids]),
    )


def start_of(since: str, flag: str = "--since") -> datetime:
    """The moment that a date, a month or a length of time names. "7d" is today and six before."""
    text = since.strip()
    with suppress(ValueError, OverflowError, OSError):
        if length := re.fullmatch(r"(?i)([1-9]\d*) ?(d|w|m|y|(?:day|week|month|year)s?)", text):
            days = int(length[1]) * _DAYS_IN[length[2][0].lower()]
            return datetime.combine(_local_day(now()) - timedelta(days - 1), time()).astimezone()
        month = re.fullmatch(r"\d{4}-\d\d", text)
        return datetime.fromisoformat(f"{text}-01" if month else text).astimezone()
    raise BadInput(
        f"{flag} takes a date such as 2026-03-01, a month such as 2026-03,"
        f" or a length of time such as 30d, 8w, 6m or 1y; not {since!r}"
    )


def periods(first: date, last: date) -> tuple[Period, dict[date, str]]:
    """Choose days, weeks or months so that a chart has few enough, and map each day to its period.

    A period is named for its first day. Weeks begin on Monday.
    """
    days = [first + timedelta(n) for n in range((last - first).days + 1)]
    if len(days) <= _MOST_PERIODS:
        return "day", {day: str(day) for day in days}
    if len(days) <= 7 * _MOST_PERIODS:
        return "week", {day: str(day - timedelta(day.weekday())) for day in days}
    return "month", {day: str(day.replace(day=1)) for day in days}


def _local_day(moment: datetime) -> date:
    return moment.astimezone().date()


@cache
def _folder(article: str) -> str:
    if article == str(STDIN):
        return "standard input"
    path = PurePosixPath(article)
    # Each upload has a folder to itself.
    return f"{UPLOADS if path.parts[0] == UPLOADS else path.parent}/"


def _groups(
    runs: Sequence[RunSummary], key: Callable[[RunSummary], str], names: Iterable[str] = ()
) -> list[Group]:
    """The totals for each value of `key`. The `names` come first, even if they have no run."""
    groups = defaultdict[str, list[RunSummary]](list, {name: [] for name in names})
    for run in runs:
        groups[key(run)].append(run)
    return [Group.of(own, name=name) for name, own in groups.items()]


def _busiest_first(runs: Sequence[RunSummary], key: Callable[[RunSummary], str]) -> list[Group]:
    return sorted(_groups(runs, key), key=lambda group: (-group.runs, group.name))


def _over_time(runs: Sequence[RunSummary]) -> tuple[Period, list[Group]]:
    """Every period from the first run's to today's, including those with no run."""
    if not runs:
        return "day", []
    days = {run.run_id: _local_day(run.finished_at) for run in runs}
    period, names = periods(min(days.values()), max(_local_day(now()), *days.values()))
    return period, _groups(runs, lambda run: names[days[run.run_id]], names.values())


def _weeks(runs: Sequence[RunSummary]) -> Iterator[Week]:
    """Every week from the first draft's to the last. A run that a review began is no new draft."""
    weeks: dict[date, dict[str, int]] = defaultdict(dict)
    for run in sorted(runs, key=lambda run: run.finished_at):
        if run.asked is not None and not run.from_review and run.outcome != "error":
            day = _local_day(run.finished_at)
            article = run.run_id if run.article == str(STDIN) else run.article
            weeks[day - timedelta(day.weekday())][article] = run.asked
    for days in range(0, (max(weeks) - min(weeks)).days + 1, 7) if weeks else ():
        asked = weeks[monday := min(weeks) + timedelta(days)].values()
        mean = round(sum(asked) / len(asked), 2) if asked else None
        yield Week(name=str(monday), articles=len(asked), asked=sum(asked), per_article=mean)


def _queue(runs: Sequence[RunSummary], since: datetime | None) -> Queue:
    waits, ages, moment = [], [], now()
    for run in runs:
        if run.queued_at and run.outcome == "halted":
            ages.append(round((moment - run.queued_at).total_seconds(), 1))
        elif run.queued_at and run.settled_at and (since is None or run.settled_at >= since):
            waits.append(round((run.settled_at - run.queued_at).total_seconds(), 1))
    spread = Counter(next(name for name, end in _WAITS.items() if wait < end) for wait in waits)
    return Queue(
        settled=len(waits),
        median_seconds=median(waits) if waits else None,
        longest_seconds=max(waits, default=None),
        spread={name: spread[name] for name in _WAITS},
        waiting=len(ages),
        oldest_seconds=max(ages, default=None),
    )


def _rules(workspace: Workspace, choices: Sequence[RecordedChoice]) -> list[DisputedRule]:
    undone = Counter((one.gate or "", one.rule or "") for one in choices if one.pick == "undo")
    waived = Counter((one.gate or "", one.rule or "") for one in choices if one.pick == "waive")
    known = all_rules(workspace.policy.every_rule()) if undone or waived else {}
    rules = []
    for key in sorted(undone + waived, key=lambda key: (-undone[key] - waived[key], key)):
        gate, rule = key
        disputed = DisputedRule(gate=gate, rule=rule, waived=waived[key], undone=undone[key])
        if gate in SCORING_GATES and rule in known:
            disputed.enabled = rule not in workspace.policy.tells.disable
            disputed.why = known[rule].why
        rules.append(disputed)
    return rules
