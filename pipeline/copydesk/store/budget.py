"""A night's budget and its limit on calls, kept in the store so that workers can share them."""

import secrets
import time
from contextlib import ExitStack, suppress
from threading import local

from sqlmodel import Session, col, select, update

from copydesk.core.errors import AccessDenied, StoreError
from copydesk.core.result import Usage
from copydesk.policy.runs import NightlyPolicy
from copydesk.providers.budget import SharedBudget, SharedBudgetSpent
from copydesk.store.database import Store
from copydesk.store.leases import POLL_SECONDS, has_lapsed, hold
from copydesk.store.tables import LeaseRow, NightRow, ReservationRow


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
            night = self._locked(session)
            if reservation := session.get(ReservationRow, self._call.name):
                session.delete(reservation)
                night.cost_usd += used.cost_usd or 0
                night.tokens += used.tokens

    def stop(self, why: str) -> None:
        """Refuse every later call, in every worker."""
        super().stop(why)
        self._save_first_reason(denied=why)

    def reason_to_stop(self) -> AccessDenied | SharedBudgetSpent | None:
        """Why no further article should begin, if none should."""
        with self._store.session() as session:
            night = session.get_one(NightRow, self.night_id)
        if denied := night.denied or self.stopped:
            return AccessDenied(denied)
        return SharedBudgetSpent(night.spent) if night.spent else None

    def end(self, why: str) -> None:
        """Let no further article begin, and no further message batch go out."""
        self._save_first_reason(spent=why)

    def room(self, session: Session) -> Usage:
        """What is neither spent nor reserved. Nobody else can spend until the transaction ends."""
        night = self._locked(session)
        held = self._in_flight(session, night)
        cost = night.cost_usd + sum(row.cost_usd for row in held)
        tokens = night.tokens + sum(row.tokens for row in held)
        return _usage((self.max_cost_usd or 0) - cost, (self.max_tokens or 0) - tokens)

    def charge_in(self, session: Session, most: Usage) -> None:
        """Charge the most that a message batch can use. What it does not use comes back later."""
        night = self._locked(session)
        night.cost_usd += most.cost_usd or 0
        night.tokens += most.tokens

    def refusal_for(self, session: Session, most: Usage) -> SharedBudgetSpent:
        """The error for a call that there is no `room` for."""
        night = self._locked(session)
        spent = _usage(night.cost_usd, night.tokens)
        return self.refusal(self.exceeded_by(spent + most) or "max_cost_usd", spent, most)

    def _try_to_reserve(self, name: str, most: Usage) -> bool:
        with self._store.session() as session:
            night = self._locked(session)
            self.stopped = self.stopped or night.denied
            self.check_open()
            in_flight = self._in_flight(session, night)
            cost = most.cost_usd or 0.0
            spent, wanted = _usage(night.cost_usd, night.tokens), _usage(cost, most.tokens)
            if limit := self.exceeded_by(spent + wanted):
                raise self.refusal(limit, spent, wanted)
            total = sum((_usage(row.cost_usd, row.tokens) for row in in_flight), spent + wanted)
            if len(in_flight) >= self._max_calls or self.exceeded_by(total):
                return False
            session.add(
                ReservationRow(lease=name, night_id=night.id, cost_usd=cost, tokens=most.tokens)
            )
            return True

    def _in_flight(self, session: Session, night: NightRow) -> list[ReservationRow]:
        """The live reservations. A dead worker's are charged, as its calls may have been billed."""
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
        return live

    def _locked(self, session: Session) -> NightRow:
        # SQLite has no SELECT FOR UPDATE, but both databases lock for a write.
        session.exec(update(NightRow).filter_by(id=self.night_id).values(tokens=NightRow.tokens))
        return session.get_one(NightRow, self.night_id)

    def _save_first_reason(self, **why: str) -> None:
        first = update(NightRow).filter_by(id=self.night_id, **dict.fromkeys(why))
        with suppress(StoreError), self._store.session() as session:
            session.exec(first.values(**why))


def _usage(cost_usd: float, tokens: int) -> Usage:
    return Usage(input_tokens=tokens, cost_usd=cost_usd)
