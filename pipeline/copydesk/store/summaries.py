"""A small summary of each finished run, so that lists and statistics read no whole result.

Summaries are made from the runs when they are first needed, so older releases' runs count too.
Whatever deletes runs must call `summarise_new_runs` first, and leave the summaries alone.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Select, select
from sqlalchemy.exc import IntegrityError
from sqlmodel import and_, col, delete, func, insert, or_, update

from copydesk.core.records import ListKind, ListQuery, Order, RunSummary
from copydesk.core.result import Decision
from copydesk.store.database import Store
from copydesk.store.tables import RunRow, SummaryRow, TaskRow, VersionRow

_AT_ONCE = 500
_RESULT = col(RunRow.result)
_FIGURES = [name for name in RunSummary._fields if name not in RunSummary._field_defaults]
_COLUMNS = [getattr(SummaryRow, name) for name in _FIGURES]
_IS_CURRENT = and_(SummaryRow.run_id == RunRow.id, SummaryRow.outcome == RunRow.outcome)
_KINDS: dict[ListKind, ColumnElement[bool]] = {
    "waiting": col(SummaryRow.outcome) == "halted",
    "passed": col(SummaryRow.outcome) == "passed",
    # A text that passed once a person had mended it is their decision too.
    "decided": or_(
        col(SummaryRow.outcome).in_(("approved", "rejected")),
        and_(SummaryRow.outcome == "passed", col(SummaryRow.from_review)),
    ),
}
_AT = func.coalesce(SummaryRow.decided_at, SummaryRow.finished_at)
_ORDERS: dict[Order, tuple[Any, ...]] = {
    "oldest": (_AT, col(SummaryRow.run_id)),
    "newest": (_AT.desc(), col(SummaryRow.run_id)),
    "best": (col(SummaryRow.score).desc().nulls_last(), _AT),
    "worst": (col(SummaryRow.score).nulls_first(), _AT),
}

ReadByline = Callable[[str, str], str]
"""Gives the author, from an article's name and its text."""


def summaries_since(store: Store, since: datetime | None = None) -> list[RunSummary]:
    """The runs that finished or were decided since then, and those that still wait."""
    query = select(*_COLUMNS)
    if since:
        query = query.where(or_(since <= _AT, SummaryRow.outcome == "halted"))
    return [RunSummary(*row) for row in store.rows(query)]


def listed_ids(store: Store, query: ListQuery, *, idle: bool = False) -> list[str]:
    """Every run in the list, in order. With `idle`, none that has a task pending."""
    words = query.words.casefold().split()[:20]
    found = (col(SummaryRow.words).contains(word, autoescape=True) for word in words)
    ids = _ids(query.kind).where(*found).order_by(*_ORDERS[query.order])
    if idle:
        pending = select(col(TaskRow.id)).filter_by(run_id=RunRow.id, state="pending")
        ids = ids.where(~pending.exists())
    return store.column(ids)


def without_details(store: Store, kind: ListKind, limit: int | None) -> list[RunSummary]:
    """The newest runs of a list that a filter cannot search yet."""
    ids = _ids(kind).where(col(SummaryRow.words).is_(None)).order_by(_AT.desc()).limit(limit)
    return [RunSummary(*row) for row in store.rows(ids.with_only_columns(*_COLUMNS))]


def load_summaries(store: Store, ids: Sequence[str]) -> list[RunSummary]:
    """These runs' summaries in the same order, with their details if those have been saved."""
    query = select(*_COLUMNS, col(SummaryRow.details)).where(col(SummaryRow.run_id).in_(ids))
    found = {}
    for *figures, details in store.rows(query):
        if details:
            details["flaws"] = tuple(map(tuple, details["flaws"]))
            details["decision"] = details["decision"] and Decision(**details["decision"])
        found[figures[0]] = RunSummary(*figures, **details or {})
    return [found[id] for id in ids if id in found]


def save_details(store: Store, summary: RunSummary, words: str) -> None:
    """Save the fields that only a list shows, and the words that a filter finds the run by."""
    details = {name: getattr(summary, name) for name in RunSummary._field_defaults}
    details["decision"] = summary.decision and summary.decision.model_dump(mode="json")
    row = update(SummaryRow).filter_by(run_id=summary.run_id, outcome=summary.outcome)
    store.write(row.values(words=words.casefold(), details=details))


def waiting_versions(store: Store) -> dict[str, tuple[str, str]]:
    """For each halted run, its article and the version that it read, oldest first."""
    query = select(col(RunRow.id), col(RunRow.article), col(RunRow.source_hash))
    query = query.filter_by(outcome="halted").order_by(col(RunRow.finished_at))
    return {row.id: row[1:] for row in store.rows(query)}


def summarise_new_runs(store: Store, read_byline: ReadByline, *, waiting_only: bool) -> None:
    """Make a summary for each finished run that has none, or one from before it was decided."""
    wanted = col(RunRow.outcome) == "halted" if waiting_only else col(RunRow.outcome).is_not(None)
    has_one = select(col(SummaryRow.run_id)).where(_IS_CURRENT).exists()
    missing = store.column(select(col(RunRow.id)).where(wanted, ~has_one))
    for start in range(0, len(missing), _AT_ONCE):
        ids = missing[start : start + _AT_ONCE]
        summaries = _summarise(store, ids, read_byline)
        made = [dict(zip(_FIGURES, one, strict=False)) for one in summaries]
        # An integrity error means that another process has just made the same rows.
        with suppress(IntegrityError), store.transaction() as db:
            db.execute(delete(SummaryRow).where(col(SummaryRow.run_id).in_(ids)))
            db.execute(insert(SummaryRow), made)


def _ids(kind: ListKind) -> Select[str]:
    return select(col(SummaryRow.run_id)).join(RunRow, _IS_CURRENT).where(_KINDS[kind])


def _summarise(store: Store, ids: Sequence[str], byline: ReadByline) -> Iterator[RunSummary]:
    """These runs' figures. The database picks them out of the JSON, which is slow to parse."""
    own = ("id", "article", "outcome", "finished_at", "parent", "taken_back")
    figures = (_RESULT[name].label(name) for name in ("scores", "usage", "decision", "reasons"))
    query = select(*(getattr(RunRow, name) for name in own), *figures, col(VersionRow.text))
    query = query.add_columns(func.json_array_length(_RESULT["findings"]).label("findings"))
    draft = and_(VersionRow.run_id == RunRow.id, VersionRow.round == 0)
    query = query.outerjoin(VersionRow, draft).where(col(RunRow.id).in_(ids))
    for run in store.rows(query):
        decision = Decision.model_validate(run.decision) if run.decision else None
        halted = bool(run.reasons) and run.outcome != "error"
        queued_at = _queued_at(store, run.parent) or (run.finished_at if halted else None)
        settled_at = None
        if halted and decision and decision.action != "resubmit":
            settled_at = decision.at
        elif queued_at and not halted and run.outcome != "error" and not run.taken_back:
            settled_at = run.finished_at
        yield RunSummary(
            run_id=run.id,
            article=run.article,
            author=byline(run.article, run.text or ""),
            outcome=run.outcome,
            finished_at=run.finished_at,
            from_review=run.parent is not None,
            first_score=run.scores[0] if run.scores else None,
            score=run.scores[-1] if run.scores else None,
            cost_usd=run.usage["cost_usd"],
            calls=run.usage["calls"],
            queued_at=queued_at,
            settled_at=settled_at,
            decided_at=decision.at if decision else None,
            asked=max(1, run.findings) if halted else 0,
        )


def _queued_at(store: Store, run_id: str | None) -> datetime | None:
    """Return when the draft joined the queue: the first of the unbroken halts up to this run."""
    columns = col(RunRow.parent), col(RunRow.finished_at), _RESULT["reasons"].label("reasons")
    queued_at = None
    while run_id:
        rows = store.rows(select(*columns).filter_by(id=run_id))
        if not rows or not rows[0].reasons:
            break
        run_id, queued_at, _ = rows[0]
    return queued_at
