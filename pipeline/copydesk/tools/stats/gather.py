"""Add up the finished runs, and turn off a rule that people keep overruling."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from math import inf
from pathlib import Path, PurePosixPath
from statistics import median

from copydesk.core.clock import now
from copydesk.core.errors import BadInput
from copydesk.core.records import RecordedChoice, RunSummary
from copydesk.files.origins import UPLOADS
from copydesk.policy.disabling import add_to_tells
from copydesk.policy.workspace import STDIN, Workspace
from copydesk.review.queue import all_summaries
from copydesk.rules.catalogue import all_rules, no_such_rule
from copydesk.scoring.gate import SCORING_GATES
from copydesk.store import Store
from copydesk.store.decisions import recorded_choices
from copydesk.tools.stats.figures import (
    DisputedRule,
    Group,
    Period,
    Queue,
    Stats,
    first_day,
    period_for,
    periods,
    today,
)
from copydesk.tools.stats.output import NO_BYLINE

CONSEQUENCE = "The next batch runs every article again, except those that a person has decided."
"""What turning a rule off leads to."""
_HOUR, _DAY = 3600, 86400
_WAITS = {
    "under 1 hour": _HOUR,
    "1 to 8 hours": 8 * _HOUR,
    "8 to 24 hours": _DAY,
    "1 to 3 days": 3 * _DAY,
    "3 to 7 days": 7 * _DAY,
    "over 7 days": inf,
}


@dataclass(frozen=True)
class Scope:
    """Which runs to count."""

    since: datetime | None = None
    author: str | None = None
    folder: str | None = None
    """As the statistics name it. The folders within it do not count."""

    def holds(self, run: RunSummary) -> bool:
        """Whether a run is this author's and in this folder."""
        by_author = self.author in (None, run.author or NO_BYLINE)
        return by_author and self.folder in (None, _folder(run.article))


def gather(workspace: Workspace, scope: Scope) -> Stats:
    """The statistics of a workspace, which has no store before its first run."""
    runs, choices, since = [], [], scope.since
    with Store.existing(workspace) or nullcontext() as store:
        if store:
            runs = list(filter(scope.holds, all_summaries(store, since)))
            in_scope = {run.run_id for run in runs}
            choices = [one for one in recorded_choices(store, since) if one.run_id in in_scope]

    def is_recent(moment: datetime | None) -> bool:
        return moment is not None and (since is None or moment >= since)

    recent = [run for run in runs if is_recent(run.finished_at)]
    period, over_time = _over_time(recent)
    return Stats.of(
        recent,
        since=since,
        period=period,
        over_time=over_time,
        authors=_busiest_first(recent, lambda run: run.author),
        folders=_busiest_first(recent, lambda run: _folder(run.article)),
        queue=_queue(runs, is_recent),
        rules=_rules(workspace, choices),
    )


@cache
def _folder(article: str) -> str:
    if article == str(STDIN):
        return "standard input"
    path = PurePosixPath(article)
    # Each upload has a folder to itself.
    return f"{UPLOADS if path.parts[0] == UPLOADS else path.parent}/"


def _grouped(
    runs: Iterable[RunSummary], key: Callable[[RunSummary], str]
) -> dict[str, list[RunSummary]]:
    groups = defaultdict(list)
    for run in runs:
        groups[key(run)].append(run)
    return groups


def _busiest_first(runs: Sequence[RunSummary], key: Callable[[RunSummary], str]) -> list[Group]:
    groups = (Group.of(own, name=name) for name, own in _grouped(runs, key).items())
    return sorted(groups, key=lambda group: (-group.runs, group.name))


def _over_time(runs: Sequence[RunSummary]) -> tuple[Period, list[Group]]:
    """Every period from the first run's to today's, those with no run included."""
    if not runs:
        return "day", []
    days = {run.run_id: run.finished_at.astimezone().date() for run in runs}
    first, last = min(days.values()), max(today(), *days.values())
    period = period_for(first, last)
    names = {day: str(first_day(day, period)) for day in set(days.values())}
    groups = _grouped(runs, lambda run: names[days[run.run_id]])
    starts = map(str, periods(first, last, period))
    return period, [Group.of(groups.get(start, []), name=start) for start in starts]


def _queue(runs: Sequence[RunSummary], is_recent: Callable[[datetime | None], bool]) -> Queue:
    waits, ages, moment = [], [], now()
    for run in runs:
        if run.queued_at and run.outcome == "halted":
            ages.append(round((moment - run.queued_at).total_seconds(), 1))
        elif run.queued_at and run.settled_at and is_recent(run.settled_at):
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
    undone = Counter(f"{one.gate}/{one.rule}" for one in choices if one.pick == "undo")
    waived = Counter(f"{one.gate}/{one.rule}" for one in choices if one.pick == "waive")
    tells = workspace.policy.tells
    known = all_rules(workspace.policy.every_rule()) if undone or waived else {}
    rules = []
    for name in sorted(undone + waived, key=lambda name: (-undone[name] - waived[name], name)):
        gate, _, rule = name.partition("/")
        disputed = DisputedRule(
            gate=gate, rule=rule, waived=waived[name], undone=undone[name], enabled=None
        )
        if gate in SCORING_GATES and rule in known:
            disputed.enabled, disputed.why = rule not in tells.disable, known[rule].why
        rules.append(disputed)
    return rules


def turn_off(workspace: Workspace, name: str) -> Path:
    """Add a rule, named with or without its gate, to the policy's `tells.disable`."""
    rule = name.strip().rpartition("/")[2]
    if rule not in (known := all_rules(workspace.policy.every_rule())):
        raise BadInput(no_such_rule(rule, known))
    return add_to_tells(workspace, "disable", rule)
