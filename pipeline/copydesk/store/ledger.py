"""The ledger: a small line for each finished run, which is all that statistics read.

Lines are made from the runs when they are first needed, so older releases' runs count too.
Whatever deletes runs must call `enter_runs` first, and leave the ledger alone.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import select
from sqlalchemy.exc import IntegrityError
from sqlmodel import Session, and_, col, delete, insert, or_

from copydesk.core.result import Decision, Outcome, Result
from copydesk.store.database import Store
from copydesk.store.tables import LedgerRow, RunRow, VersionRow, WaiverRow

_AT_ONCE = 500
_RESULT = col(RunRow.result)
_FIGURES = {name: _RESULT[name] for name in ("scores", "usage", "decision", "reasons")}

AuthorOf = Callable[[str, str], str]
"""Gives the byline, from an article's name and its text."""


class Line(NamedTuple):
    """One finished run."""

    run_id: str
    article: str
    author: str
    outcome: Outcome
    finished_at: datetime
    from_review: bool
    """Whether it graded a person's text or choices, and not the draft as it came."""
    first_score: float | None
    score: float | None
    cost_usd: float | None
    """None if a model had no known price."""
    calls: int
    queued_at: datetime | None
    """When the draft joined the queue: by this run, or by the halted runs that led to it."""
    settled_at: datetime | None
    """When a person's answer took it off the queue for good, if that was with this run."""
    decided_at: datetime | None
    undone: str
    """The rule, as gate/rule, of each edit that the decision undid, with spaces between."""
    waived: str
    """The same, for the findings that it waived."""


def lines(store: Store, since: datetime | None = None) -> list[Line]:
    """The runs that finished or were decided since then, and those that still wait."""
    query = select(*(getattr(LedgerRow, name) for name in Line._fields))
    if since:
        recent = (col(at) >= since for at in (LedgerRow.finished_at, LedgerRow.decided_at))
        query = query.where(or_(*recent, LedgerRow.outcome == "halted"))
    with store.session() as session:
        return list(map(Line._make, session.connection().execute(query)))


def waiting_sources(store: Store) -> list[tuple[str, str, str]]:
    """The id, the article and the source's hash of each halted run."""
    query = select(col(RunRow.id), col(RunRow.article), col(RunRow.source_hash))
    with store.session() as session:
        rows = session.connection().execute(query.filter_by(outcome="halted"))
        return [(row.id, row.article, row.source_hash) for row in rows]


def enter_runs(store: Store, author_of: AuthorOf) -> None:
    """Make a line for each finished run that has none, or one from before it was decided."""
    current = and_(LedgerRow.run_id == RunRow.id, LedgerRow.outcome == RunRow.outcome)
    query = select(col(RunRow.id)).where(col(RunRow.outcome).is_not(None))
    query = query.where(~select(col(LedgerRow.run_id)).where(current).exists())
    with store.session() as session:
        missing = list(session.scalars(query.order_by(col(RunRow.finished_at))))
    for start in range(0, len(missing), _AT_ONCE):
        ids = missing[start : start + _AT_ONCE]
        with store.session() as session:
            made = [line._asdict() for line in _lines_of(session, ids, author_of)]
        # An integrity error means that another process has just made the same lines.
        with suppress(IntegrityError), store.session() as session:
            session.exec(delete(LedgerRow).where(col(LedgerRow.run_id).in_(ids)))
            session.connection().execute(insert(LedgerRow), made)


def _lines_of(session: Session, ids: Sequence[str], author_of: AuthorOf) -> Iterator[Line]:
    own = ("id", "article", "outcome", "finished_at", "parent")
    figures = (figure.label(name) for name, figure in _FIGURES.items())
    query = select(*(getattr(RunRow, name) for name in own), *figures, col(VersionRow.text))
    draft = and_(VersionRow.run_id == RunRow.id, VersionRow.round == 0)
    query = query.outerjoin(VersionRow, draft).where(col(RunRow.id).in_(ids))
    for run in session.connection().execute(query).all():
        decision = Decision.model_validate(run.decision) if run.decision else None
        halted = bool(run.reasons) and run.outcome != "error"
        queued_at = _queued_at(session, run.parent) or (run.finished_at if halted else None)
        settled_at = None
        if halted and decision and decision.action != "resubmit":
            settled_at = decision.at
        elif queued_at and not halted and run.outcome != "error":
            settled_at = run.finished_at
        undone, waived = _dismissed(session, run.id, decision)
        yield Line(
            run_id=run.id,
            article=run.article,
            author=author_of(run.article, run.text or ""),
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
            undone=" ".join(undone),
            waived=" ".join(waived),
        )


def _queued_at(session: Session, run_id: str | None) -> datetime | None:
    """When the first run halted, of those that halted one after another up to this one."""
    queued_at = None
    while run_id:
        query = select(col(RunRow.parent), col(RunRow.finished_at), _FIGURES["reasons"])
        run = session.connection().execute(query.filter_by(id=run_id)).first()
        if run is None or not run[2]:
            break
        run_id, queued_at = run[0], run[1]
    return queued_at


def _dismissed(
    session: Session, run_id: str, decision: Decision | None
) -> tuple[list[str], list[str]]:
    """The rules of the edits that a decision undid, and of the findings that it waived."""
    if decision is None or decision.action != "resubmit":
        return [], []
    result = Result.model_validate(session.get_one(RunRow, run_id).result)
    if "waived" in decision.model_fields_set:
        undone = [edit for edit in result.edits if edit.id in decision.undone]
        waived = [finding for finding in result.findings if finding.id in decision.waived]
    else:  # the first release kept only the waivers, whose words tell what each was for
        rows = session.scalars(select(col(WaiverRow.waiver)).filter_by(run_id=run_id))
        spots = {(row["rule"], row["quote"], row["start"]) for row in rows}
        waived = _matching(result.findings, "quote", spots)
        undone = _matching(result.edits, "before", spots)
    return [f"{e.gate}/{e.rule}" for e in undone], [f"{f.gate}/{f.rule}" for f in waived]


def _matching(flaws: Sequence[Any], words: str, spots: set[tuple[str, str, int]]) -> list[Any]:
    """The flaws that these waivers were for. Each waiver is taken out of `spots` as it is used."""
    found = []
    for flaw in flaws:
        if spot := next((s for s in spots if s[:2] == (flaw.rule, getattr(flaw, words))), None):
            spots.remove(spot)
            found.append(flaw)
    return found
