"""Change a finished run: save a person's decision and waivers, or mark it as superseded."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from sqlmodel import Session, col, delete, select, update

from copydesk.core.result import NOT_REPLACED, Decision, Result
from copydesk.policy.workspace import STDIN
from copydesk.scoring.waivers import Waiver, waiver_mark
from copydesk.store.database import Store
from copydesk.store.history import Run, ancestry, as_stored, run_of
from copydesk.store.leases import Lease
from copydesk.store.tables import LedgerRow, RunRow, WaiverRow


def amend(store: Store, run: Run, note: str = "", **changes: Any) -> None:
    """Change fields of a run's result and add a note, unless it was closed since it was read."""
    with store.session() as session:
        _amend(store, session, run, note, **changes)


@contextmanager
def deciding(lease: Lease, run: Run, note: str, **changes: Any) -> Iterator[Result | None]:
    """Like `amend`, but saved only if the block succeeds. Gives None if the run was closed."""
    with lease.transaction() as session:
        yield _amend(lease.store, session, run, note, **changes)


def close_reviews(
    store: Store, session: Session, new: RunRow, decision: Decision | None, waived: Iterable[Waiver]
) -> Iterator[str]:
    """Supersede the runs that `new` replaces, and yield each id. `decision` is on its parent."""
    if decision and new.parent:
        parent = run_of(store, session, session.get_one(RunRow, new.parent))
        _amend(store, session, parent, outcome="superseded", decision=decision)
        for waiver in waived:
            waiver_mark(store.workspace).touch()
            session.add(
                WaiverRow(article=new.article, run_id=parent.id, waiver=waiver.model_dump())
            )
        yield parent.id
    if new.article != str(STDIN):
        halted = select(RunRow).filter_by(article=new.article, outcome="halted")
        for row in session.exec(halted).all():
            why = f"Superseded by run {new.id}."
            _amend(store, session, run_of(store, session, row), why, outcome="superseded")
            yield row.id


def _amend(
    store: Store, session: Session, run: Run, note: str = "", **changes: Any
) -> Result | None:
    closing = "outcome" in changes
    notes = [old for old in run.result.notes if not (closing and old.startswith(NOT_REPLACED))]
    notes += [note] if note else []
    result = run.result.model_copy(update={**changes, "notes": notes})
    as_read = update(RunRow).filter_by(id=run.id, outcome=run.result.outcome)
    change = as_read.values(outcome=result.outcome, result=as_stored(store, result))
    session.exec(delete(LedgerRow).filter_by(run_id=run.id))  # to be entered again
    return result if session.exec(change).rowcount else None


def waivers_of(store: Store, article: str, parent: str | None = None) -> list[Waiver]:
    """Everything that was waived in an article.

    Piped articles all have one name, so theirs hold only for the reviews that led to `parent`.
    """
    query = select(WaiverRow.waiver).where(WaiverRow.article == article)
    if article == str(STDIN):
        query = query.where(col(WaiverRow.run_id).in_(list(ancestry(store, parent))))
    with store.session() as session:
        return [Waiver.model_validate(waiver) for waiver in session.exec(query)]


def forget_waivers(store: Store, article: str) -> bool:
    """Drop an article's waivers, and say whether it had any. It is then due in the next batch."""
    with store.session() as session:
        had_any = bool(session.exec(delete(WaiverRow).filter_by(article=article)).rowcount)
        if had_any:
            session.exec(update(RunRow).filter_by(article=article).values(fingerprint=""))
    return had_any
