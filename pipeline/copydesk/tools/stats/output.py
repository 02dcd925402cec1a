"""The statistics as text and CSV, and the wording that the desk shares."""

import csv
import io
from collections.abc import Iterable, Iterator
from typing import Any

from copydesk.core.text import count, one_line
from copydesk.tools.printout import aligned
from copydesk.tools.stats.figures import OUTCOMES, DisputedRule, Group, Queue, Stats, Totals

OUTCOME_NAMES = {outcome: outcome for outcome in OUTCOMES} | {"halted": "waiting"}
NO_BYLINE = "(no byline)"
_UNITS = (("day", 86400), ("hour", 3600), ("minute", 60))
_MOST_ROWS = 20
_COLUMNS = (
    *("table", "name", "runs", "articles", *OUTCOMES),
    *("first_score", "score", "calls", "cost_usd", "known_cost_usd"),
    *("drafts", "median_seconds", "longest_seconds", "waived", "undone"),
)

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


def as_text(stats: Stats) -> Iterator[str]:
    """Lines for the terminal. Long tables show their first rows."""
    since = f" since {stats.since:%Y-%m-%d}" if stats.since else ""
    outcomes = ", ".join(f"{n:,} {OUTCOME_NAMES[key]}" for key, n in stats.outcomes.items() if n)
    yield f"{count(stats.runs, 'run')} of {count(stats.articles, 'article')}{since}" + (
        f": {outcomes}." if outcomes else "."
    )
    if stats.score is not None:
        first, kept = map(mean_score, (stats.first_score, stats.score))
        yield f"Drafts came in with a mean score of {first}, and were kept at {kept}."
    yield f"Spend: {spend(stats)}, on {count(stats.calls, 'model call')}."
    yield from queue_sentences(stats.queue)
    busy = [group for group in stats.over_time if group.runs]
    yield from _table(groups_table(stats.period, busy), len(busy))
    yield from _table(groups_table("author", stats.authors))
    yield from _table(groups_table("folder", stats.folders))
    yield from _table(rules_table(stats.rules))
    if rule := next((rule.rule for rule in stats.rules if rule.enabled), None):
        yield f"To turn one off: copydesk stats --turn-off {rule}"


def as_csv(stats: Stats) -> str:
    """One sheet, whose first column says which table a row belongs to."""
    sheet = io.StringIO()
    writer = csv.DictWriter(sheet, _COLUMNS, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writeheader()
    writer.writerows(_rows(stats))
    return sheet.getvalue()


def _table(table: Table, most: int = _MOST_ROWS) -> Iterator[str]:
    head, *rows = table
    if rows:
        yield ""
        yield from aligned([head, *([one_line(name, 60), *rest] for name, *rest in rows[:most])])
    if rows[most:]:
        yield f"And {len(rows) - most:,} more; --format csv has them all."


def _rows(stats: Stats) -> Iterator[dict[str, Any]]:
    yield {"table": "total", **_totals(stats)}
    for group in stats.over_time:
        yield {"table": stats.period, "name": group.name, **_totals(group)}
    for table, groups in (("author", stats.authors), ("folder", stats.folders)):
        for group in groups:
            yield {"table": table, "name": _text_cell(group.name), **_totals(group)}
    queue = stats.queue
    waits = queue.model_dump(include={"median_seconds", "longest_seconds"})
    yield {"table": "queue", "name": "settled", "drafts": queue.settled, **waits}
    oldest = {"longest_seconds": queue.oldest_seconds}
    yield {"table": "queue", "name": "waiting", "drafts": queue.waiting, **oldest}
    for name, drafts in queue.spread.items():
        yield {"table": "wait", "name": name, "drafts": drafts}
    for rule in stats.rules:
        counts = rule.model_dump(include={"waived", "undone"})
        yield {"table": "rule", "name": _text_cell(f"{rule.gate}/{rule.rule}"), **counts}


def _totals(totals: Totals) -> dict[str, Any]:
    fields = totals.model_dump(include=set(Totals.model_fields))
    return {**fields.pop("outcomes"), **fields}


def _text_cell(words: str) -> str:
    """The words as a CSV cell that no spreadsheet will take for a formula or a number."""
    line = one_line(words)
    return line if not line or line[0].isalpha() else f"'{line}"
