"""Change a finished run: record a decision, take it back, or close a review that was superseded."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import select as select_columns
from sqlalchemy.exc import IntegrityError
from sqlmodel import Session, bindparam, col, delete, select, update

from copydesk.core.errors import AlreadyDecided
from copydesk.core.records import RecordedChoice, Run, Stalled
from copydesk.core.result import NOT_REPLACED, Decision, Result
from copydesk.files.origins import PIPED
from copydesk.scoring.waivers import Waiver, waiver_mark
from copydesk.store.database import Store
from copydesk.store.leases import Lease
from copydesk.store.runs import ancestry, as_stored, row_to_run
from copydesk.store.tables import RecordedChoiceRow, RunRow, StalledRow, SummaryRow, WaiverRow

_UNSTALL = delete(StalledRow).filter_by(article=bindparam("article"))
_HALTED = select(RunRow).filter_by(article=bindparam("article"), outcome="halted")
_WAIVERS = (
    select(WaiverRow.waiver, WaiverRow.run_id, RunRow.evidence_hash)
    .where(WaiverRow.article == bindparam("article"))
    .join(RunRow)
)


class Answer(NamedTuple):
    """A decision, with the rows that are stored beside it."""

    decision: Decision
    choices: Sequence[RecordedChoice] = ()
    waivers: Sequence[Waiver] = ()


class Change:
    """Changes to finished runs that are saved together, or not at all."""

    def __init__(self, store: Store, session: Session) -> None:
        self._store, self._session = store, session

    def amend(self, run: Run, *notes: str, **fields: Any) -> Result:
        """Change fields of a run's result and add notes. Raises if it was closed meanwhile."""
        closing = "outcome" in fields
        kept = [old for old in run.result.notes if not (closing and old.startswith(NOT_REPLACED))]
        result = run.result.model_copy(update={**fields, "notes": [*kept, *notes]})
        as_read = update(RunRow).filter_by(id=run.id, outcome=run.result.outcome)
        change = as_read.values(outcome=result.outcome, result=as_stored(self._store, result))
        if not self._session.exec(change).rowcount:
            raise AlreadyDecided(f"run {run.id} has just been superseded")
        self._session.exec(delete(SummaryRow).filter_by(run_id=run.id))  # to be made again
        return result

    def record(self, run: Run, answer: Answer) -> None:
        """Save the choices and waivers of a decision on this run."""
        self._session.add_all(RecordedChoiceRow(**choice._asdict()) for choice in answer.choices)
        for waiver in answer.waivers:
            waiver_mark(self._store.workspace).touch()
            row = WaiverRow(article=run.article, run_id=run.id, waiver=waiver.model_dump())
            self._session.add(row)

    def forget(self, run: Run) -> None:
        """Delete the choices and waivers of the decision on this run."""
        for table in (RecordedChoiceRow, WaiverRow):
            self._session.exec(delete(table).filter_by(run_id=run.id))

    def set_columns(self, run: Run, **columns: Any) -> None:
        """Change columns of the run's row that its result does not hold."""
        self._session.exec(update(RunRow).filter_by(id=run.id).values(**columns))

    def stall(self, stalled: Stalled) -> None:
        """List an article as stalled, until its next verdict."""
        self._session.merge(StalledRow(**stalled._asdict()))

    def unstall(self, article: str) -> None:
        """Stop listing an article as stalled."""
        self._session.connection().execute(_UNSTALL, {"article": article})


@contextmanager
def changing(lease: Lease) -> Iterator[Change]:
    """A change that is saved only if the block succeeds and the lease is still held."""
    with lease.transaction() as session:
        yield Change(lease.store, session)


@contextmanager
def tidying(store: Store) -> Iterator[Change]:
    """A change that needs no lease, and is dropped if another process gets there first."""
    with suppress(AlreadyDecided, IntegrityError), store.session() as session:
        yield Change(store, session)


def close_reviews(
    store: Store, session: Session, new: RunRow, answer: Answer | None
) -> Iterator[str]:
    """Supersede the runs that `new` replaces, and yield each id. `answer` is to its parent."""
    change = Change(store, session)
    change.unstall(new.article)
    if answer and new.parent:
        parent = row_to_run(store, session, session.get_one(RunRow, new.parent))
        decision = answer.decision.model_copy(update={"next_run": new.id})
        change.amend(parent, outcome="superseded", decision=decision)
        change.record(parent, answer)
        yield parent.id
    if new.article != PIPED:
        for row in session.exec(_HALTED, params={"article": new.article}).all():
            run = row_to_run(store, session, row)
            with suppress(AlreadyDecided):
                change.amend(run, f"Superseded by run {new.id}.", outcome="superseded")
            yield row.id


def recorded_choices(
    store: Store, since: datetime | None = None, *, kept: bool = False
) -> list[RecordedChoice]:
    """Every choice of the decisions made since then, oldest first.

    With `kept`, there is also a `keep` for each matter of style that was left as it stood.
    """
    query = select_columns(*(getattr(RecordedChoiceRow, name) for name in RecordedChoice._fields))
    if not kept:
        query = query.where(col(RecordedChoiceRow.pick) != "keep")
    if since:
        query = query.where(col(RecordedChoiceRow.at) >= since)
    return list(map(RecordedChoice._make, store.rows(query.order_by(col(RecordedChoiceRow.id)))))


def stalled_articles(store: Store) -> list[Stalled]:
    """The articles that changed while they waited or could not be read, oldest first."""
    rows = store.rows(select(StalledRow).order_by(col(StalledRow.at)))
    return [Stalled(**row._asdict()) for row in rows]


def load_waivers(
    store: Store, article: str, evidence: str, parent: str | None = None
) -> list[Waiver]:
    """Everything that was waived in an article, whose sources now have the hash `evidence`.

    Piped articles all have one name, so theirs hold only for the reviews that led to `parent`.
    """
    rows = store.rows(_WAIVERS, article=article)
    if article == PIPED:
        reviews = set(ancestry(store, parent))
        rows = [row for row in rows if row.run_id in reviews]
    return [
        Waiver(**row.waiver | {"sources_changed": row.evidence_hash not in (None, evidence)})
        for row in rows
    ]


def forget_waivers(store: Store, article: str) -> bool:
    """Drop an article's waivers, and say whether it had any. It is then due in the next batch."""
    with store.session() as session:
        had_any = bool(session.exec(delete(WaiverRow).filter_by(article=article)).rowcount)
        if had_any:
            session.exec(update(RunRow).filter_by(article=article).values(fingerprint=""))
    return had_any
