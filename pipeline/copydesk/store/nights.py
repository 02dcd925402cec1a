"""What a night's workers share: its entries, its budget and its limit on calls."""

import secrets
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from datetime import datetime, timedelta
from threading import local
from typing import Any

from sqlalchemy.exc import IntegrityError
from sqlmodel import Session, bindparam, col, delete, insert, select, update

from copydesk.core.clock import now
from copydesk.core.errors import AccessDenied, StoreError
from copydesk.core.result import Usage
from copydesk.policy.runs import NightlyPolicy
from copydesk.providers.budget import SharedBudget, SharedBudgetSpent
from copydesk.store.database import Store
from copydesk.store.leases import POLL_SECONDS, has_lapsed, hold
from copydesk.store.tables import BatchRequestRow, EntryRow, LeaseRow, NightRow, ReservationRow

_NIGHT = select(NightRow).filter_by(id=bindparam("id"))
_ENTRIES_KEPT_FOR = timedelta(days=30)
"""Entries only repeat what the runs hold, and there is one for every article on every night."""
_ENTRIES = select(EntryRow.entry).where(EntryRow.night_id == bindparam("night"))
_ADD_ENTRIES = insert(EntryRow)
_ONE_ENTRY = _ENTRIES.where(EntryRow.article == bindparam("article"))


def begin_night(store: Store, night_id: str) -> datetime:
    """Record the night and drop old entries, unless another process has. Return when it began."""
    old = select(NightRow.id).where(NightRow.started_at < now() - _ENTRIES_KEPT_FOR)
    with suppress(IntegrityError), store.transaction() as db:
        db.execute(insert(NightRow).values(id=night_id))
        db.execute(delete(EntryRow).where(col(EntryRow.night_id).in_(old)))
    began: datetime = store.column(select(NightRow.started_at).filter_by(id=night_id))[0]
    return began


def entries(store: Store, night_id: str, article: str | None = None) -> list[dict[str, Any]]:
    """The night's entries, or that of one article."""
    query = _ONE_ENTRY if article else _ENTRIES
    return [row.entry for row in store.rows(query, night=night_id, article=article)]


def save_entries(store: Store, night_id: str, entries: list[dict[str, Any]]) -> None:
    """Save all of the entries, or none if the store is full or already has one of them."""
    if rows := [{"night_id": night_id, "article": e["article"], "entry": e} for e in entries]:
        with suppress(StoreError, IntegrityError), store.transaction() as db:
            db.execute(_ADD_ENTRIES, rows)


class NightBudget(SharedBudget):
    """Each call in flight holds a reservation under a lease, so a dead worker blocks no one."""

    def __init__(self, store: Store, night_id: str, limits: NightlyPolicy) -> None:
        super().__init__(limits.max_calls, limits.max_cost_usd, limits.max_tokens)
        self._store, self.night_id, self._max_calls = store, night_id, limits.max_calls
        self._call = local()  # a call is reserved and settled by one thread

    def reserve(self, most: Usage) -> None:
        """Wait until the night has room for a call, or raise if it never will."""
        name = f"call:{secrets.token_hex(8)}"
        with ExitStack() as held:
            held.enter_context(hold(self._store, name))
            try:
                while not self._try_to_reserve(name, most):
                    time.sleep(POLL_SECONDS)
            except SharedBudgetSpent as refusal:
                self._save_first_reason(spent=str(refusal))
                raise
            self._call.name, self._call.lease = name, held.pop_all()

    def settle(self, most: Usage, used: Usage) -> None:
        """Swap a reservation for what the call really used."""
        # If this cannot be saved, the reservation lapses and is charged in full.
        with self._call.lease, suppress(StoreError), self._store.session() as session:
            charge(session, self.night_id, Usage())  # the night's row is always locked first
            if session.exec(delete(ReservationRow).filter_by(lease=self._call.name)).rowcount:
                charge(session, self.night_id, used)

    def stop(self, why: str) -> None:
        """Refuse every later call, in every worker."""
        super().stop(why)
        self._save_first_reason(denied=why)

    def reason_to_stop(self) -> AccessDenied | SharedBudgetSpent | None:
        """Return the error that ends the night early, such as a spent budget, or None."""
        [night] = self._store.rows(_NIGHT, id=self.night_id)
        if denied := night.denied or self.stopped:
            return AccessDenied(denied)
        return SharedBudgetSpent(night.spent) if night.spent else None

    def end(self, why: str) -> None:
        """Let no further article begin, and no further message batch go out."""
        self._save_first_reason(spent=why)

    def standing(self, session: Session) -> tuple[Usage, list[ReservationRow]]:
        """Lock the night's budget, and return its spending and its calls in flight.

        A dead worker's reservations are charged in full, as its calls may have been billed.
        """
        # SQLite has no SELECT FOR UPDATE, but both databases lock for a write.
        charge(session, self.night_id, Usage())
        night = session.get_one(NightRow, self.night_id)
        self.stopped = self.stopped or night.denied
        query = select(ReservationRow, LeaseRow).where(ReservationRow.night_id == night.id)
        with_leases = query.outerjoin(LeaseRow, col(LeaseRow.name) == ReservationRow.lease)
        live = []
        for reservation, lease in session.exec(with_leases).all():
            if lease and not has_lapsed(self._store, session, lease):
                live.append(reservation)
            else:
                night.cost_usd += reservation.cost_usd
                night.tokens += reservation.tokens
                session.delete(reservation)
        return total([night]), live

    def _try_to_reserve(self, name: str, most: Usage) -> bool:
        call = ReservationRow(
            lease=name, night_id=self.night_id, cost_usd=most.cost_usd or 0, tokens=most.tokens
        )
        with self._store.session() as session:
            spent, in_flight = self.standing(session)
            self.check_open()
            if limit := self.exceeded_by(spent + total([call])):
                raise self.refusal(limit, spent, total([call]))
            is_full = len(in_flight) >= self._max_calls
            if is_full or self.exceeded_by(spent + total([*in_flight, call])):
                return False
            session.add(call)
            return True

    def _save_first_reason(self, **why: str) -> None:
        first = update(NightRow).filter_by(id=self.night_id, **dict.fromkeys(why))
        with suppress(StoreError):
            self._store.write(first.values(**why))


def charge(session: Session, night_id: str, used: Usage, refund: Usage | None = None) -> None:
    """Add to what a night has spent, less any `refund` of what it was charged in advance."""
    refund = refund or Usage()
    cost = NightRow.cost_usd + ((used.cost_usd or 0) - (refund.cost_usd or 0))
    tokens = NightRow.tokens + (used.tokens - refund.tokens)
    session.exec(update(NightRow).filter_by(id=night_id).values(cost_usd=cost, tokens=tokens))


def total(rows: Sequence[NightRow | ReservationRow | BatchRequestRow]) -> Usage:
    """The cost and the tokens that these rows hold between them."""
    cost, tokens = sum(row.cost_usd for row in rows), sum(row.tokens for row in rows)
    return Usage(input_tokens=tokens, cost_usd=cost)
