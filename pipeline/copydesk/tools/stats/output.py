"""The statistics as text, JSON and CSV."""

import csv
import io
from collections.abc import Iterator
from typing import Any

from copydesk.core.text import count, one_line
from copydesk.tools.printout import aligned
from copydesk.tools.stats import wording
from copydesk.tools.stats.figures import OUTCOMES, Stats, Totals

_MOST_ROWS = 20
_COLUMNS = (
    *("table", "name", "runs", "articles", *OUTCOMES),
    *("first_score", "score", "calls", "cost_usd", "known_cost_usd"),
    *("drafts", "median_seconds", "longest_seconds", "waived", "undone"),
)


def as_text(stats: Stats) -> Iterator[str]:
    """Lines for the terminal. Long tables show their first rows."""
    since = f" since {stats.since:%Y-%m-%d}" if stats.since else ""
    names = wording.OUTCOME_NAMES
    outcomes = ", ".join(f"{n:,} {names[outcome]}" for outcome, n in stats.outcomes.items() if n)
    yield f"{count(stats.runs, 'run')} of {count(stats.articles, 'article')}{since}" + (
        f": {outcomes}." if outcomes else "."
    )
    if stats.score is not None:
        first, kept = map(wording.mean_score, (stats.first_score, stats.score))
        yield f"Drafts came in with a mean score of {first}, and were kept at {kept}."
    yield f"Spend: {wording.spend(stats)}, on {count(stats.calls, 'model call')}."
    yield from wording.queue_sentences(stats.queue)
    busy = [group for group in stats.over_time if group.runs]
    yield from _table(wording.groups_table(stats.period, busy), len(busy))
    yield from _table(wording.groups_table("author", stats.authors))
    yield from _table(wording.groups_table("folder", stats.folders))
    yield from _table(wording.rules_table(stats.rules))
    if rule := next((rule.rule for rule in stats.rules if rule.enabled), None):
        yield f"To turn one off: copydesk stats --turn-off {rule}"


def as_json(stats: Stats) -> dict[str, Any]:
    """The statistics under the same schema number as every other command's JSON."""
    return {"schema": 1, **stats.model_dump(mode="json")}


def as_csv(stats: Stats) -> str:
    """One sheet, whose first column says which table a row belongs to."""
    sheet = io.StringIO()
    writer = csv.DictWriter(sheet, _COLUMNS, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writeheader()
    writer.writerows(_rows(stats))
    return sheet.getvalue()


def _table(table: wording.Table, most: int = _MOST_ROWS) -> Iterator[str]:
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
            yield {"table": table, "name": _as_text(group.name), **_totals(group)}
    queue = stats.queue
    waits = queue.model_dump(include={"median_seconds", "longest_seconds"})
    yield {"table": "queue", "name": "settled", "drafts": queue.settled, **waits}
    oldest = {"longest_seconds": queue.oldest_seconds}
    yield {"table": "queue", "name": "waiting", "drafts": queue.waiting, **oldest}
    for name, drafts in queue.spread.items():
        yield {"table": "wait", "name": name, "drafts": drafts}
    for rule in stats.rules:
        counts = rule.model_dump(include={"waived", "undone"})
        yield {"table": "rule", "name": _as_text(f"{rule.gate}/{rule.rule}"), **counts}


def _totals(totals: Totals) -> dict[str, Any]:
    fields = totals.model_dump(include=set(Totals.model_fields))
    return {**fields.pop("outcomes"), **fields}


def _as_text(words: str) -> str:
    """A spreadsheet may take a cell for a formula or a number, unless it opens with a letter."""
    line = one_line(words)
    return line if not line or line[0].isalpha() else f"'{line}"
