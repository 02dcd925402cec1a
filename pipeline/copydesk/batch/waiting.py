"""What a night does between its articles' turns: send their calls, and wait for the replies.

The wait ends early at the policy's deadline, or when batches cannot be sent. The rest of the night
is then made directly or left for the next one, as `nightly.at_deadline` says.
"""

from collections.abc import Callable, Collection, Sequence
from datetime import datetime, timedelta
from functools import partial
from time import sleep
from zoneinfo import ZoneInfo

from copydesk.batch.courier import Courier
from copydesk.core.clock import now
from copydesk.core.errors import AccessDenied, ProviderError
from copydesk.core.text import count
from copydesk.policy import Policy
from copydesk.providers.budget import AllowanceSpent
from copydesk.providers.failures import Transient
from copydesk.store import Store, batch_queue
from copydesk.store.allowance import NightAllowance
from copydesk.store.message_batches import OpenBatch, open_batches

CANCELLING = timedelta(minutes=30)
"""How long a cancelled batch is given to end. Until it has, nobody knows what it answered."""
_REMIND_EVERY = timedelta(minutes=10)
_FAILED_SENDS = 5


class Waiting:
    """One night's dealings with message batches. It is used by one thread."""

    def __init__(
        self,
        policy: Policy,
        store: Store,
        allowance: NightAllowance,
        say: Callable[[str], None],
        wrap: Callable[[str, Callable[[], None]], None],
    ) -> None:
        self._nightly, self._store, self._allowance = policy.nightly, store, allowance
        self._say, self._wrap = say, wrap
        self._courier = Courier(policy, store, allowance, say)
        self._deadline = now() + timedelta(hours=self._nightly.deadline_hours)
        self._failed_sends = 0
        self._trouble = ""
        """The provider's last failure, which is not worth repeating at every look."""
        self.over = False
        """Whether the night has stopped sending batches and waiting for them."""

    def catch_up(self) -> None:
        """Collect what has ended of the batches that earlier nights left out."""
        self._look(open_batches(self._store))

    def exchange(self, articles: Collection[str]) -> None:
        """Send the queue, and return when the articles may advance or the wait is over."""
        give_up = None if self._is_late() else self._send()
        if not give_up and (out := open_batches(self._store, articles)):
            self._wrap(_names(out), partial(self._wait, articles, self._deadline))
        if isinstance(self._allowance.reason_to_stop(), AccessDenied):
            self.over = True
        elif give_up:
            self._end(f"message batches cannot be sent: {give_up}", articles)
        elif self._is_late():
            self._end(f"the deadline of {self._clock(self._deadline)} has passed", articles)
        if self.over or self._allowance.reason_to_stop():
            batch_queue.drop_queue(self._store, self._allowance.night_id)

    def _send(self) -> ProviderError | None:
        """Returns the failure, if there is no use in trying again."""
        try:
            if not self._allowance.reason_to_stop():
                self._courier.send()
            self._failed_sends = 0
        except AllowanceSpent as refusal:
            self._allowance.end(str(refusal))
        except AccessDenied as error:
            self._allowance.stop(str(error))
        except ProviderError as error:
            self._failed_sends += 1
            if not isinstance(error, Transient) or self._failed_sends >= _FAILED_SENDS:
                return error
            self._note(error)
            self._sleep(self._deadline, at_least=error.retry_after or 0)
        return None

    def _wait(self, articles: Collection[str], until: datetime, *, cancel: bool = False) -> None:
        remind = now()
        while (out := open_batches(self._store, articles)) and now() < until:
            if isinstance(self._allowance.reason_to_stop(), AccessDenied):
                return
            if now() >= remind:
                remind = now() + _REMIND_EVERY
                requests = count(sum(batch.requests for batch in out), "request")
                self._say(
                    f"waiting for {_names(out)}, with {requests}, since"
                    f" {self._clock(out[0].sent_at)} and until {self._clock(until)} at the latest"
                )
            self._sleep(until)
            self._look(out, cancel=cancel)

    def _end(self, why: str, articles: Collection[str]) -> None:
        self.over = True
        if self._nightly.at_deadline == "leave":
            self._allowance.end(why)
            return
        self._say(f"{why}; the rest is done directly, at full price")
        self._look(open_batches(self._store, articles), cancel=True)
        if out := open_batches(self._store, articles):
            wait = partial(self._wait, articles, now() + CANCELLING, cancel=True)
            self._wrap(f"cancelled {_names(out)}", wait)

    def _look(self, batches: Sequence[OpenBatch], *, cancel: bool = False) -> None:
        for batch in batches:
            try:
                self._courier.look(batch.id, cancel=cancel)
            except AccessDenied as error:
                self._allowance.stop(str(error))
            except ProviderError as error:
                self._note(error)

    def _note(self, error: ProviderError) -> None:
        if str(error) != self._trouble:
            self._trouble = str(error)
            self._say(f"{error}; it will be tried again")

    def _is_late(self) -> bool:
        return now() >= self._deadline

    def _sleep(self, until: datetime, at_least: float = 0) -> None:
        seconds = max(self._nightly.poll_seconds, at_least)
        sleep(max(0, min(seconds, (until - now()).total_seconds())))

    def _clock(self, moment: datetime) -> str:
        zone = self._nightly.timezone
        return f"{moment if zone == 'UTC' else moment.astimezone(ZoneInfo(zone)):%H:%M %Z}"


def _names(batches: Sequence[OpenBatch]) -> str:
    ids = ", ".join(batch.provider_id or "(not confirmed yet)" for batch in batches)
    return f"message batch{'es' if batches[1:] else ''} {ids}"
