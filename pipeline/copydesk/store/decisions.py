"""What becomes of a run after it ends: a person's decision, or a newer run. And their waivers."""

from collections.abc import Iterable

from sqlmodel import Session, col, delete, select, update

from copydesk.core.result import Decision, Outcome, Result
from copydesk.policy.workspace import STDIN
from copydesk.scoring.waivers import Waiver, waiver_mark
from copydesk.store.database import Store
from copydesk.store.history import ancestry, as_stored, result_of
from copydesk.store.tables import RunRow, WaiverRow


def close(
    store: Store,
    session: Session,
    run: RunRow,
    outcome: Outcome,
    decision: Decision | None = None,
    why: str = "",
    output: str | None = None,
) -> Result | None:
    """Give a run its last outcome. None if it was closed by somebody else since it was read."""
    result = result_of(store, run)
    result.outcome, result.decision = outcome, decision
    result.output = output or result.output
    result.notes += [why] if why else []
    as_read = update(RunRow).filter_by(id=run.id, outcome=run.outcome)
    change = as_read.values(outcome=outcome, result=as_stored(store, result))
    return result if session.exec(change).rowcount else None


def halted_runs(session: Session, article: str | None = None) -> list[RunRow]:
    """The runs that wait for a person, oldest first."""
    query = select(RunRow).where(RunRow.outcome == "halted")
    if article is not None:
        query = query.where(RunRow.article == article)
    return list(session.exec(query.order_by(col(RunRow.finished_at))))


def waivers_of(store: Store, article: str, parent: str | None = None) -> list[Waiver]:
    """Everything that was waived in an article.

    Piped articles all have one name, so theirs hold only for the reviews that led to `parent`.
    """
    query = select(WaiverRow.waiver).where(WaiverRow.article == article)
    with store.session() as session:
        if article == str(STDIN):
            query = query.where(col(WaiverRow.run_id).in_(list(ancestry(session, parent))))
        return [Waiver.model_validate(waiver) for waiver in session.exec(query)]


def remember(store: Store, session: Session, run: RunRow, waivers: Iterable[Waiver]) -> None:
    """Save the waivers that were given in the review of a run."""
    for waiver in waivers:
        waiver_mark(store.workspace).touch()
        session.add(WaiverRow(article=run.article, run_id=run.id, waiver=waiver.model_dump()))


def forget_waivers(store: Store, article: str) -> bool:
    """Drop an article's waivers, and say whether it had any. It is then due in the next batch."""
    with store.session() as session:
        had_any = bool(session.exec(delete(WaiverRow).filter_by(article=article)).rowcount)
        if had_any:
            session.exec(update(RunRow).filter_by(article=article).values(fingerprint=""))
    return had_any
