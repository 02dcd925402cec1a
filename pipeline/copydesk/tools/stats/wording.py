"""The statistics in words and table cells, the same in the terminal and at the desk."""

from collections.abc import Iterable

from copydesk.core.text import count
from copydesk.tools.stats.figures import OUTCOMES, DisputedRule, Group, Queue, Totals

OUTCOME_NAMES = {outcome: outcome for outcome in OUTCOMES} | {"halted": "waiting"}
NO_BYLINE = "(no byline)"
_UNITS = (("day", 86400), ("hour", 3600), ("minute", 60))

Table = list[list[str]]
"""Rows of cells, the headings first."""


def groups_table(title: str, groups: Iterable[Group]) -> Table:
    """Runs, outcomes, scores and spend for each group."""
    head = [title, "runs", *OUTCOME_NAMES.values(), "came in", "kept", "spend"]
    return [head, *([group.name or NO_BYLINE, *_cells(group)] for group in groups)]


def rules_table(rules: Iterable[DisputedRule]) -> Table:
    """How often each rule was overruled, and whether it is on."""
    states = {True: "on", False: "off", None: "-"}
    rows = ([f"{r.gate}/{r.rule}", str(r.waived), str(r.undone), states[r.enabled]] for r in rules)
    return [["rule", "waived", "undone", "now"], *rows]


def queue_sentences(queue: Queue) -> list[str]:
    """How long drafts waited, and how many still do."""
    settled = "No draft has been settled by a person."
    if queue.settled:
        settled = (
            f"{count(queue.settled, 'draft')} settled by a person: the median wait was"
            f" {duration(queue.median_seconds)}, and the longest {duration(queue.longest_seconds)}."
        )
    waiting = f"{queue.waiting:,} waiting now, the oldest for {duration(queue.oldest_seconds)}."
    return [settled, waiting if queue.waiting else "None is waiting now."]


def spend(totals: Totals) -> str:
    """Dollars. An unknown price is never shown as free, nor a part as the whole."""
    known = totals.known_cost_usd
    dollars = f"${known:.4f}" if 0 < known < 0.01 else f"${known:,.2f}"
    if totals.cost_usd is None:
        return f"over {dollars}" if known else "unknown"
    return dollars


def mean_score(score: float | None) -> str:
    """A mean score, or a dash where there is none."""
    return "-" if score is None else f"{score:.2f}"


def duration(seconds: float | None) -> str:
    """A length of time in its largest unit."""
    if seconds is None:
        return "-"
    fitting = (count(round(seconds / size, 1), unit) for unit, size in _UNITS if seconds >= size)
    return next(fitting, "under a minute")


def _cells(totals: Totals) -> list[str]:
    counts = (f"{number:,}" for number in (totals.runs, *totals.outcomes.values()))
    return [*counts, mean_score(totals.first_score), mean_score(totals.score), spend(totals)]
