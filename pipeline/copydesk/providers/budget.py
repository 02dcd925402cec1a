"""Limits on spending that hold while calls run side by side: reserve, call, then settle."""

from threading import BoundedSemaphore, Condition

from copydesk.core.errors import AccessDenied, LimitReached
from copydesk.core.result import Usage
from copydesk.providers.base import Pending


class SharedBudgetSpent(LimitReached):
    """The budget that several runs share has no room for the next call."""


class RunBudget:
    """One run's limits. A call with no known price counts towards the tokens alone."""

    def __init__(self, max_cost_usd: float | None, max_tokens: int | None) -> None:
        self.max_cost_usd = max_cost_usd
        self.max_tokens = max_tokens
        self.spent = Usage()
        """What the finished calls used. Its cost leaves out calls with no known price."""
        self._held: list[Usage] = []
        self._deferred = Usage()
        self._settled = Condition()

    def reserve(self, most: Usage) -> None:
        """Reserve the most that a call can use, or raise `LimitReached` if it can never fit.

        Calls usually use far less than they reserve, so a call that is blocked only by other
        reservations waits for them to settle. If those are in a message batch, it raises `Pending`.
        """
        most = _known(most)
        with self._settled:
            while True:
                if limit := self.exceeded_by(self.spent + most):
                    raise self.refusal(limit, self.spent, most)
                if self.exceeded_by(self.spent + self._deferred + most):
                    raise Pending
                if not self.exceeded_by(sum(self._held, self.spent + self._deferred + most)):
                    self._held.append(most)
                    return
                self._settled.wait()

    def defer(self, most: Usage) -> None:
        """Hold room for a call that goes in a message batch, and is settled after the run stops."""
        with self._settled:
            self.reserve(most)
            self._deferred += _known(most)
            self.settle(most, Usage())

    def settle(self, most: Usage, used: Usage) -> None:
        """Swap a reservation for what the call really used."""
        with self._settled:
            self._held.remove(_known(most))
            self.charge(used)

    def charge(self, used: Usage) -> None:
        """Count usage that needs no reservation, such as a call replayed from the journal."""
        with self._settled:
            self.spent += _known(used)
            self._settled.notify_all()

    def exceeded_by(self, total: Usage) -> str | None:
        """The name of the limit that `total` is over, if any."""
        if self.max_cost_usd is not None and (total.cost_usd or 0) > self.max_cost_usd:
            return "max_cost_usd"
        if self.max_tokens is not None and total.tokens > self.max_tokens:
            return "max_tokens"
        return None

    def refusal(self, limit: str, spent: Usage, most: Usage) -> LimitReached:
        """The error for a call that `limit` has no room for."""
        return LimitReached(f"loop.{self._shortfall(limit, spent, most)}")

    def _shortfall(self, limit: str, spent: Usage, most: Usage) -> str:
        if limit == "max_tokens":
            cap, used, need = (f"{n:,}" for n in (self.max_tokens, spent.tokens, most.tokens))
        else:
            cap, used, need = map(dollars, (self.max_cost_usd, spent.cost_usd, most.cost_usd))
        return f"{limit} is {cap}: {used} used, and the next call could take {need}"


class SharedBudget(RunBudget):
    """What several runs share: one budget, and one limit on calls in flight.

    To keep the budget somewhere else, override `reserve` and `settle`.
    """

    def __init__(
        self, max_calls: int, max_cost_usd: float | None = None, max_tokens: int | None = None
    ) -> None:
        super().__init__(max_cost_usd, max_tokens)
        self.slots = BoundedSemaphore(max_calls)
        self.stopped: str | None = None
        """Why no more calls are made, once a provider has denied one."""

    def stop(self, why: str) -> None:
        """Refuse every later call."""
        self.stopped = self.stopped or why

    def check_open(self) -> None:
        """Raise `AccessDenied` if a provider has denied an earlier call."""
        if self.stopped:
            raise AccessDenied(self.stopped)

    def refusal(self, limit: str, spent: Usage, most: Usage) -> SharedBudgetSpent:
        """The error for a call that `limit` has no room for."""
        return SharedBudgetSpent(f"the batch's {self._shortfall(limit, spent, most)}")


def dollars(amount: float | None) -> str:
    """An amount for people to read, with enough places that a small one does not look free."""
    if amount is None:
        return "unknown"
    return f"${amount:.4f}" if 0 < amount < 0.01 else f"${amount:,.2f}"


def _known(usage: Usage) -> Usage:
    return usage.model_copy(update={"cost_usd": usage.cost_usd or 0.0})
