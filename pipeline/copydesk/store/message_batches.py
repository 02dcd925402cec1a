"""Message batches that are out, and what becomes of their requests when they come back."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import Session, col, select, update

from copydesk.core.result import Usage
from copydesk.providers.base import Call, Reply
from copydesk.providers.outbox import BatchResult
from copydesk.store.batch_queue import body_of
from copydesk.store.database import Store
from copydesk.store.tables import BatchRequestRow, CallRow, MessageBatchRow, NightRow, RunRow


@dataclass(frozen=True)
class OpenBatch:
    """A batch that is not collected yet. `MessageBatchRow` describes the fields."""

    id: str
    provider_id: str | None
    requests: int
    sent_at: datetime

    def sent(self, custom_id: str) -> bool:
        """Whether the request is one of this batch's."""
        return custom_id.startswith(f"{self.id}-")


def open_batches(store: Store, articles: Collection[str] | None = None) -> list[OpenBatch]:
    """Any night's uncollected batches, oldest first: all, or those that these articles wait for."""
    query = select(MessageBatchRow).filter_by(collected=False)
    with store.session() as session:
        rows = session.exec(query.order_by(col(MessageBatchRow.sent_at))).all()
        if rows and articles is not None:
            out = select(BatchRequestRow.batch_id, BatchRequestRow.article).filter_by(state="sent")
            wanted = {id for id, article in session.exec(out.distinct()) if article in articles}
            rows = [row for row in rows if row.id in wanted]
    return [OpenBatch(row.id, row.provider_id, row.requests, row.sent_at) for row in rows]


def is_known(store: Store, provider_id: str) -> bool:
    """Whether a stored batch has this id at the provider."""
    with store.session() as session:
        query = select(MessageBatchRow.id).filter_by(provider_id=provider_id)
        return session.exec(query).first() is not None


def confirm(store: Store, batch_id: str, provider_id: str) -> None:
    """Note that the provider has the batch."""
    with store.session() as session:
        session.get_one(MessageBatchRow, batch_id).provider_id = provider_id


def take_back(store: Store, batch_id: str) -> None:
    """Undo a batch that the provider never had. Its requests are queued again."""
    with store.session() as session:
        batch = session.get_one(MessageBatchRow, batch_id)
        sent = select(BatchRequestRow).filter_by(batch_id=batch_id, state="sent")
        rows = session.exec(sent.order_by(col(BatchRequestRow.id).desc())).all()
        for payer in {row.custom_id: row for row in rows}.values():
            _settle(session, payer, Usage())
        for row in rows:
            row.state, row.batch_id, row.custom_id = "queued", None, None
        session.delete(batch)


def save_results(
    store: Store,
    batch: OpenBatch,
    results: Iterable[BatchResult],
    billed: Callable[[str, Usage], Usage],
) -> None:
    """Save each reply as a call of its run, and settle it. One saved already is passed over.

    `billed` prices what a model used.
    """
    with store.session() as session:
        for result in results:
            query = select(BatchRequestRow).filter_by(custom_id=result.custom_id, state="sent")
            rows = session.exec(query.order_by(col(BatchRequestRow.id))).all()
            if not (rows and batch.sent(result.custom_id)):
                continue
            used = billed(rows[0].model, result.reply.usage) if result.reply else Usage()
            _settle(session, rows[0], used)
            for row in rows:
                if result.reply is None:
                    _fail(row, result.why, refused=result.refused)
                    continue
                usage = used if row is rows[0] else Usage()
                _save_call(session, row, result.reply.model_copy(update={"usage": usage}), batch)


def close(store: Store, batch_id: str, why: str) -> None:
    """End the wait for a batch. A request with no result stays charged, as it may be billed."""
    with store.session() as session:
        unanswered = select(BatchRequestRow).filter_by(batch_id=batch_id, state="sent")
        for row in session.exec(unanswered).all():
            _fail(row, why)
        session.get_one(MessageBatchRow, batch_id).collected = True


def _save_call(session: Session, row: BatchRequestRow, reply: Reply, batch: OpenBatch) -> None:
    if "tools" not in body_of(row):
        reply.blocks = []  # they only repeat the text
    place = row.model_dump(include={"key", "digest", "role", "model"})
    call = Call(**place, reply=reply, batch=batch.provider_id).model_dump(mode="json")
    if session.exec(select(RunRow.id).filter_by(id=row.run_id)).first():  # unless it was removed
        session.add(CallRow(run_id=row.run_id, key=row.key, digest=row.digest, call=call))
    session.delete(row)


def _fail(row: BatchRequestRow, why: str, *, refused: bool = False) -> None:
    row.state, row.why, row.body = "refused" if refused else "failed", why, b""


def _settle(session: Session, row: BatchRequestRow, used: Usage) -> None:
    """Swap what the request's night was charged for what it really used."""
    cost = NightRow.cost_usd + ((used.cost_usd or 0) - row.cost_usd)
    tokens = NightRow.tokens + (used.tokens - row.tokens)
    session.exec(update(NightRow).filter_by(id=row.night_id).values(cost_usd=cost, tokens=tokens))
