"""Calls in message batches: queued by an article, packed within the budget, sent and collected."""

import json
import secrets
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from typing import Any

from sqlalchemy.orm import defer
from sqlmodel import Session, col, delete, insert, select, update

from copydesk.core.result import Usage
from copydesk.providers.base import Call, Pending, Reply
from copydesk.providers.outbox import BatchResult, PendingCall, Unanswered
from copydesk.store.database import Store
from copydesk.store.leases import Lease, hold
from copydesk.store.nights import NightBudget, charge, total
from copydesk.store.tables import BatchRequestRow, CallRow, MessageBatchRow, RunRow

_ENVELOPE_BYTES = 100
"""What a request's `custom_id` and punctuation add to its body."""
_OF_A_CALL = {"key", "digest", "role", "model"}
"""The columns that a request and its finished call share."""
_STATE = col(BatchRequestRow.state)


@dataclass(frozen=True)
class NewBatch:
    """A batch that is saved and charged to its night, and has yet to be sent."""

    id: str
    bodies: dict[str, Any]
    """By `custom_id`."""
    size: int
    articles: int
    most_usd: float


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


def enqueue(
    lease: Lease, night_id: str, run_id: str, calls: Sequence[tuple[PendingCall, Any]]
) -> None:
    """Queue the leased article's calls, each with its request's body: all of them, or none."""
    place = {"night_id": night_id, "run_id": run_id, "article": lease.name}
    with lease.transaction() as db:
        for call, body in sorted(calls, key=lambda pair: pair[0].request.key):
            data = json.dumps(body).encode()
            row = {name: getattr(call.request, name) for name in _OF_A_CALL}
            row |= {"size": len(data) + _ENVELOPE_BYTES, "body": zlib.compress(data)}
            row |= {"cost_usd": call.most.cost_usd or 0, "tokens": call.most.tokens}
            db.execute(insert(BatchRequestRow), place | row)


def waiting_articles(store: Store, night_id: str, article: str | None = None) -> set[str]:
    """Return the articles with a call that any night has sent, or that this night has queued."""
    queued = (_STATE == "queued") & (col(BatchRequestRow.night_id) == night_id)
    query = select(BatchRequestRow.article).where(queued | (_STATE == "sent")).distinct()
    return set(store.column(query.filter_by(article=article) if article else query))


def take_over(lease: Lease) -> dict[tuple[str, str], Unanswered]:
    """Drop the article's queued calls, and return those that earlier batches failed to answer.

    Raises `Pending` if another night has just sent the queued calls.
    """
    with lease.transaction() as db:
        db.execute(delete(BatchRequestRow).filter_by(article=lease.name, state="queued"))
        query = select(BatchRequestRow).filter_by(article=lease.name)
        found: dict[tuple[str, str], Unanswered] = {}
        for row in db.execute(query.order_by(col(BatchRequestRow.id))).all():
            if row.state == "sent":
                raise Pending
            earlier = found.get((row.key, row.digest))
            tries = earlier.tries + 1 if earlier else 1
            found[row.key, row.digest] = Unanswered(tries, row.why, row.state == "refused")
        return found


def forget_failures(lease: Lease) -> None:
    """Forget which of the article's calls batches failed to answer."""
    failed = delete(BatchRequestRow).filter_by(article=lease.name).where(_STATE != "sent")
    with lease.transaction() as db:
        db.execute(failed)


def drop_queue(store: Store, night_id: str) -> None:
    """Drop what the night has not sent. Its articles ask again when they next advance."""
    store.write(delete(BatchRequestRow).filter_by(night_id=night_id, state="queued"))


def has_unfinished_calls(store: Store, article: str) -> bool:
    """Whether the article's latest run was paid for in part, and has not ended."""
    has_calls = select(CallRow.id).where(CallRow.run_id == RunRow.id).exists()
    runs = select(col(RunRow.outcome).is_(None) & has_calls).where(RunRow.article == article)
    return any(store.column(runs.order_by(col(RunRow.started_at).desc()).limit(1)))


@contextmanager
def next_batch(
    store: Store, budget: NightBudget, most_requests: int, most_bytes: int
) -> Iterator[NewBatch | None]:
    """Yield the night's next batch, or None. The batch's lease is held during the block.

    Each article's calls are packed together and in order, so that a tight budget finishes the first
    articles before it starts the last. Raises `SharedBudgetSpent` if no call can ever fit.
    """
    batch_id = secrets.token_hex(8)
    with hold(store, lease_name(batch_id)):
        with store.session() as session:
            packed = _pack(session, budget, batch_id, most_requests, most_bytes)
        yield packed


def _body(row: BatchRequestRow) -> Any:
    """The request as the provider takes it."""
    return json.loads(zlib.decompress(row.body))


def lease_name(batch_id: str) -> str:
    """The lease that is held while a batch is being sent or collected."""
    return f"message-batch:{batch_id}"


def open_batches(store: Store, articles: Collection[str] | None = None) -> list[OpenBatch]:
    """Any night's uncollected batches, oldest first: all, or those that these articles wait for."""
    query = select(MessageBatchRow).filter_by(collected=False)
    rows = store.rows(query.order_by(col(MessageBatchRow.sent_at)))
    if rows and articles is not None:
        out = select(BatchRequestRow.batch_id, BatchRequestRow.article).filter_by(state="sent")
        wanted = {id for id, article in store.rows(out.distinct()) if article in articles}
        rows = [row for row in rows if row.id in wanted]
    return [OpenBatch(row.id, row.provider_id, row.requests, row.sent_at) for row in rows]


def is_known(store: Store, provider_id: str) -> bool:
    """Whether a stored batch has this id at the provider."""
    return bool(store.rows(select(MessageBatchRow.id).filter_by(provider_id=provider_id)))


def confirm(store: Store, batch_id: str, provider_id: str) -> None:
    """Note that the provider has the batch."""
    store.write(update(MessageBatchRow).filter_by(id=batch_id).values(provider_id=provider_id))


def take_back(store: Store, batch_id: str) -> None:
    """Undo a batch that the provider never had. Its requests are queued again."""
    with store.session() as session:
        batch = session.get_one(MessageBatchRow, batch_id)
        sent = select(BatchRequestRow).filter_by(batch_id=batch_id, state="sent")
        rows = session.exec(sent.order_by(col(BatchRequestRow.id).desc())).all()
        for payer in {row.custom_id: row for row in rows}.values():
            charge(session, payer.night_id, Usage(), refund=total([payer]))
        for row in rows:
            row.state, row.batch_id, row.custom_id = "queued", None, None
        session.delete(batch)


def save_results(
    store: Store,
    batch: OpenBatch,
    results: Iterable[BatchResult],
    billed: Callable[[str, Usage], Usage],
) -> None:
    """Save each reply as a call of its run, and charge its real cost in place of the estimate.

    Replies that are already saved are skipped. `billed` adds the price to a model's usage.
    """
    with store.session() as session:
        for result in results:
            query = select(BatchRequestRow).filter_by(custom_id=result.custom_id, state="sent")
            rows = session.exec(query.order_by(col(BatchRequestRow.id))).all()
            if not (rows and batch.sent(result.custom_id)):
                continue
            used = billed(rows[0].model, result.reply.usage) if result.reply else Usage()
            charge(session, rows[0].night_id, used, refund=total(rows[:1]))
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


def _pack(
    session: Session, budget: NightBudget, batch_id: str, most_requests: int, most_bytes: int
) -> NewBatch | None:
    night_id, (spent, in_flight) = budget.night_id, budget.standing(session)
    taken = spent + total(in_flight)
    queue = (
        select(BatchRequestRow)
        .filter_by(night_id=night_id, state="queued")
        .order_by(col(BatchRequestRow.article), col(BatchRequestRow.id))
        .options(defer(BatchRequestRow.body))  # type: ignore[arg-type]
        .with_for_update()
    )
    if not (queued := session.exec(queue).all()):
        return None
    builder = _BatchBuilder(budget, taken, most_requests, most_bytes)
    for _, rows in groupby(queued, lambda row: row.article):
        if not builder.add(list(rows)):
            break
    if not builder.rows:
        first_article = [row for row in queued if row.article == queued[0].article]
        out = select(MessageBatchRow.id).filter_by(night_id=night_id, collected=False)
        if budget.exceeded_by(taken + total(first_article)) and session.exec(out).first():
            return None  # wait: the open batches will refund most of their estimates
        for row in queued:  # an article that can never go whole goes in parts
            if not builder.add([row]):
                break
    if not builder.rows:
        most = total(queued[:1])
        raise budget.refusal(budget.exceeded_by(spent + most) or "max_cost_usd", spent, most)

    bodies: dict[str, Any] = {}
    read: dict[str, Any] = {}  # a panel's runs share one body
    for number, same in enumerate(builder.rows.values()):
        first = min(same, key=lambda row: row.id or 0)
        if first.digest not in read:
            read[first.digest] = _body(first)
        bodies[f"{batch_id}-{number}"] = read[first.digest]
        for row in same:
            row.state, row.batch_id, row.custom_id = "sent", batch_id, f"{batch_id}-{number}"
    session.add(MessageBatchRow(id=batch_id, night_id=night_id, requests=len(bodies)))
    charge(session, night_id, builder.most)  # what the batch does not use comes back later
    articles = {row.article for rows in builder.rows.values() for row in rows}
    return NewBatch(batch_id, bodies, builder.size, len(articles), builder.most.cost_usd or 0)


class _BatchBuilder:
    """The requests of one batch, as it fills."""

    def __init__(
        self, budget: NightBudget, taken: Usage, most_requests: int, most_bytes: int
    ) -> None:
        self._budget, self._taken = budget, taken
        self._most_requests, self._most_bytes = most_requests, most_bytes
        self.rows: dict[object, list[BatchRequestRow]] = {}
        """Rows grouped by the one request that answers them. Its cost goes to the oldest row."""
        self.most, self.size = Usage(), 0

    def add(self, rows: Sequence[BatchRequestRow]) -> bool:
        """Take all of the rows, if they fit."""
        new = [row for row in rows if _identity(row) not in self.rows]
        most, size = self.most + total(new), self.size + sum(row.size for row in new)
        too_large = len(self.rows) + len(new) > self._most_requests or size > self._most_bytes
        if self._budget.exceeded_by(self._taken + most) or (too_large and (self.rows or rows[1:])):
            return False
        self.most, self.size = most, size
        for row in rows:
            self.rows.setdefault(_identity(row), []).append(row)
        return True


def _identity(row: BatchRequestRow) -> object:
    """Return a key shared by rows that need only one request, as for an image in many articles."""
    return (row.key, row.digest) if row.role == "images" else row.id


def _save_call(session: Session, row: BatchRequestRow, reply: Reply, batch: OpenBatch) -> None:
    if "tools" not in _body(row):
        reply.blocks = []  # without tools, the blocks only repeat the text
    place = row.model_dump(include=_OF_A_CALL)
    call = Call(**place, reply=reply, batch=batch.provider_id).model_dump(mode="json")
    if session.exec(select(RunRow.id).filter_by(id=row.run_id)).first():  # it may be pruned
        session.add(CallRow(run_id=row.run_id, key=row.key, digest=row.digest, call=call))
    session.delete(row)


def _fail(row: BatchRequestRow, why: str, *, refused: bool = False) -> None:
    row.state, row.why, row.body = "refused" if refused else "failed", why, b""
