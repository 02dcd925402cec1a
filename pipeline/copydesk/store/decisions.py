"""Change a finished run: record a decision, take it back, or close a review that was superseded."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection
from sqlalchemy.exc import IntegrityError
from sqlmodel import bindparam, col, delete, insert, select, update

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
    """A decision, with the choices and waivers that are stored with it."""

    decision: Decision
    choices: Sequence[RecordedChoice] = ()
    waivers: Sequence[Waiver] = ()


class Change:
    """Changes to finished runs that are saved together, or not at all."""

    def __init__(self, store: Store, db: Connection) -> None:
        self._store, self._db = store, db

    def amend(self, run: Run, *notes: str, **fields: Any) -> Result:
        """Change fields of a run's result and add notes. Raises if it was closed meanwhile."""
        closing = "outcome" in fields
        kept = [old for old in run.result.notes if not (closing and old.startswith(NOT_REPLACED))]
        result = run.result.model_copy(update={**fields, "notes": [*kept, *notes]})
        as_read = update(RunRow).filter_by(id=run.id, outcome=run.result.outcome)
        change = as_read.values(outcome=result.outcome, result=as_stored(self._store, result))
        if not self._db.execute(change).rowcount:
            raise AlreadyDecided(f"run {run.id} has just been superseded")
        self._db.execute(delete(SummaryRow).filter_by(run_id=run.id))  # to be made again
        return result

    def record(self, run: Run, answer: Answer) -> None:
        """Save the choices and waivers of a decision on this run."""
        for choice in answer.choices:
            self._db.execute(insert(RecordedChoiceRow), choice._asdict())
        for waiver in answer.waivers:
            waiver_mark(self._store.workspace).touch()
            row = {"article": run.article, "run_id": run.id, "waiver": waiver.model_dump()}
            self._db.execute(insert(WaiverRow), row)

    def forget(self, run: Run) -> None:
        """Delete the choices and waivers of the decision on this run."""
        for table in (RecordedChoiceRow, WaiverRow):
            self._db.execute(delete(table).filter_by(run_id=run.id))

    def set_columns(self, run: Run, **columns: Any) -> None:
        """Change columns of the run's row that its result does not hold."""
        self._db.execute(update(RunRow).filter_by(id=run.id).values(**columns))

    def stall(self, stalled: Stalled) -> None:
        """List an article as stalled, until its next verdict."""
        self.unstall(stalled.article)
        self._db.execute(insert(StalledRow), stalled._asdict())

    def unstall(self, article: str) -> None:
        """Stop listing an article as stalled."""
        self._db.execute(_UNSTALL, {"article": article})

    def supersede(self, article: str, by: str) -> list[str]:
        """Close the article's open reviews in favour of the run `by`, and return their ids."""
        self.unstall(article)
        rows = [] if article == PIPED else self._db.execute(_HALTED, {"article": article}).all()
        for run in (row_to_run(self._store, row) for row in rows):
            with suppress(AlreadyDecided):
                self.amend(run, f"Superseded by run {by}.", outcome="superseded")
        return [row.id for row in rows]


@contextmanager
def changing(lease: Lease) -> Iterator[Change]:
    """A change that is saved only if the block succeeds and the lease is still held."""
    with lease.transaction() as db:
        yield Change(lease.store, db)


@contextmanager
def tidying(store: Store) -> Iterator[Change]:
    """A change that needs no lease, and is dropped if another process gets there first."""
    with suppress(AlreadyDecided, IntegrityError), store.transaction() as db:
        yield Change(store, db)


def recorded_choices(
    store: Store, since: datetime | None = None, *, kept: bool = False
) -> list[RecordedChoice]:
    """Every choice of the decisions made since then, oldest first.

    With `kept`, there is also a `keep` for each matter of style that was left as it stood.
    """
    query = select(*(getattr(RecordedChoiceRow, name) for name in RecordedChoice._fields))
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
    with store.transaction() as db:
        had_any = bool(db.execute(delete(WaiverRow).filter_by(article=article)).rowcount)
        if had_any:
            db.execute(update(RunRow).filter_by(article=article).values(fingerprint=""))
    return had_any
