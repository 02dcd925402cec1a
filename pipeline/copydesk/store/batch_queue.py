"""Calls on their way to a message batch: queued by an article, then packed within the budget."""

import json
import secrets
import zlib
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from sqlalchemy.orm import defer
from sqlmodel import Session, col, delete, select

from copydesk.core.result import Usage
from copydesk.providers.base import Pending
from copydesk.providers.outbox import Deferred, Unanswered
from copydesk.store.allowance import NightAllowance
from copydesk.store.database import Store
from copydesk.store.leases import Lease, hold
from copydesk.store.tables import BatchRequestRow, CallRow, MessageBatchRow, RunRow

_ENVELOPE_BYTES = 100
"""What a request's `custom_id` and punctuation add to its body."""
_STATE = col(BatchRequestRow.state)


@dataclass(frozen=True)
class Packed:
    """A batch that is saved and charged to its night, and has yet to be sent."""

    id: str
    bodies: dict[str, Any]
    """By `custom_id`."""
    size: int
    articles: int
    most_usd: float


def enqueue(
    lease: Lease, night_id: str, run_id: str, calls: Sequence[tuple[Deferred, Any]]
) -> None:
    """Queue the leased article's calls, each with its request's body: all of them, or none."""
    with lease.transaction() as session:
        for call, body in sorted(calls, key=lambda pair: pair[0].request.key):
            data, request = json.dumps(body).encode(), call.request
            row = BatchRequestRow(
                night_id=night_id,
                run_id=run_id,
                article=lease.name,
                key=request.key,
                digest=call.digest,
                role=request.role,
                model=request.model,
                size=len(data) + _ENVELOPE_BYTES,
                cost_usd=call.most.cost_usd or 0,
                tokens=call.most.tokens,
                body=zlib.compress(data),
            )
            session.add(row)


def waiting_articles(store: Store, night_id: str, article: str | None = None) -> set[str]:
    """Those with a call in any night's batch, or in this night's queue."""
    queued = (_STATE == "queued") & (col(BatchRequestRow.night_id) == night_id)
    query = select(BatchRequestRow.article).where(queued | (_STATE == "sent")).distinct()
    with store.session() as session:
        return set(session.exec(query.filter_by(article=article) if article else query))


def take_over(lease: Lease) -> dict[tuple[str, str], Unanswered]:
    """Drop what another night queued for the article, and return the calls that batches failed.

    Raises `Pending` if that night has just sent them.
    """
    with lease.transaction() as session:
        session.exec(delete(BatchRequestRow).filter_by(article=lease.name, state="queued"))
        query = select(BatchRequestRow).filter_by(article=lease.name)
        found: dict[tuple[str, str], Unanswered] = {}
        for row in session.exec(query.order_by(col(BatchRequestRow.id))):
            if row.state == "sent":
                raise Pending
            earlier = found.get((row.key, row.digest))
            tries = earlier.tries + 1 if earlier else 1
            found[row.key, row.digest] = Unanswered(tries, row.why, row.state == "refused")
        return found


def forget_failures(lease: Lease) -> None:
    """Let the article's next run start with a clean record."""
    failed = delete(BatchRequestRow).filter_by(article=lease.name).where(_STATE != "sent")
    with lease.transaction() as session:
        session.exec(failed)


def drop_queue(store: Store, night_id: str) -> None:
    """Drop what the night has not sent. Its articles ask again when they next advance."""
    with store.session() as session:
        session.exec(delete(BatchRequestRow).filter_by(night_id=night_id, state="queued"))


def has_unfinished_calls(store: Store, article: str) -> bool:
    """Whether the article's latest run was paid for in part, and has not ended."""
    latest = select(RunRow.id, RunRow.outcome).filter_by(article=article)
    with store.session() as session:
        run = session.exec(latest.order_by(col(RunRow.started_at).desc()).limit(1)).first()
        if run is None or run[1] is not None:
            return False
        return bool(session.exec(select(CallRow.id).filter_by(run_id=run[0]).limit(1)).first())


@contextmanager
def packing(
    store: Store, allowance: NightAllowance, most_requests: int, most_bytes: int
) -> Iterator[Packed | None]:
    """The night's next batch, if it has one. No other process looks for it during the block.

    Articles go whole and in order, so a tight budget finishes the first ones before it starts the
    last. Raises `AllowanceSpent` if not even one call will ever fit.
    """
    batch_id = secrets.token_hex(8)
    with hold(store, lease_name(batch_id)):
        with store.session() as session:
            packed = _pack(session, allowance, batch_id, most_requests, most_bytes)
        yield packed


def body_of(row: BatchRequestRow) -> Any:
    """The request as the provider takes it."""
    return json.loads(zlib.decompress(row.body))


def lease_name(batch_id: str) -> str:
    """The lease that is held while a batch is being sent or collected."""
    return f"message-batch:{batch_id}"


def _pack(
    session: Session, allowance: NightAllowance, batch_id: str, most_requests: int, most_bytes: int
) -> Packed | None:
    night_id, room = allowance.night_id, allowance.room(session)
    queue = (
        select(BatchRequestRow)
        .filter_by(night_id=night_id, state="queued")
        .order_by(col(BatchRequestRow.article), col(BatchRequestRow.id))
        .options(defer(BatchRequestRow.body))  # type: ignore[arg-type]
        .with_for_update()
    )
    if not (queued := session.exec(queue).all()):
        return None
    load = _Load(room, most_requests, most_bytes)
    for _, rows in groupby(queued, lambda row: row.article):
        if not load.add(list(rows)):
            break
    if not load.rows:
        first_article = [row for row in queued if row.article == queued[0].article]
        out = select(MessageBatchRow.id).filter_by(night_id=night_id, collected=False)
        if _is_over(_most(first_article), room) and session.exec(out).first():
            return None  # those batches will give back most of what they hold
        for row in queued:  # an article that can never go whole goes in parts
            if not load.add([row]):
                break
    if not load.rows:
        raise allowance.refusal_of(session, _most(queued[:1]))

    bodies: dict[str, Any] = {}
    read: dict[str, Any] = {}  # a panel's runs share one body
    for number, rows_of_one in enumerate(load.rows.values()):
        first = min(rows_of_one, key=lambda row: row.id or 0)
        if first.digest not in read:
            read[first.digest] = body_of(first)
        bodies[f"{batch_id}-{number}"] = read[first.digest]
        for row in rows_of_one:
            row.state, row.batch_id, row.custom_id = "sent", batch_id, f"{batch_id}-{number}"
    session.add(MessageBatchRow(id=batch_id, night_id=night_id, requests=len(bodies)))
    allowance.charge_in(session, load.most)
    articles = {row.article for rows in load.rows.values() for row in rows}
    return Packed(batch_id, bodies, load.size, len(articles), load.most.cost_usd or 0)


class _Load:
    """The requests of one batch, as it fills."""

    def __init__(self, room: Usage, most_requests: int, most_bytes: int) -> None:
        self._room, self._most_requests, self._most_bytes = room, most_requests, most_bytes
        self.rows: dict[object, list[BatchRequestRow]] = {}
        """Rows that one request answers. The oldest of them pays."""
        self.most, self.size = Usage(), 0

    def add(self, rows: Sequence[BatchRequestRow]) -> bool:
        """Take all of the rows, if they fit."""
        new = [row for row in rows if _identity(row) not in self.rows]
        most, size = self.most + _most(new), self.size + sum(row.size for row in new)
        too_large = len(self.rows) + len(new) > self._most_requests or size > self._most_bytes
        if _is_over(most, self._room) or (too_large and (self.rows or rows[1:])):
            return False
        self.most, self.size = most, size
        for row in rows:
            self.rows.setdefault(_identity(row), []).append(row)
        return True


def _identity(row: BatchRequestRow) -> object:
    """A picture that many articles use is asked about once, as it is in a direct night."""
    return (row.key, row.digest) if row.role == "images" else row.id


def _most(rows: Collection[BatchRequestRow]) -> Usage:
    cost, tokens = sum(row.cost_usd for row in rows), sum(row.tokens for row in rows)
    return Usage(input_tokens=tokens, cost_usd=cost)


def _is_over(most: Usage, room: Usage) -> bool:
    return (most.cost_usd or 0) > (room.cost_usd or 0) or most.tokens > room.tokens
