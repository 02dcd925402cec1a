"""What a night does between its articles' turns: send their calls, and wait for the replies.

The wait ends early at the policy's deadline, or when batches cannot be sent. The rest of the night
is then made directly or left for the next one, as `nightly.at_deadline` says.
"""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from functools import cached_property, partial
from itertools import islice
from time import sleep
from zoneinfo import ZoneInfo

from copydesk.core.clock import now
from copydesk.core.errors import AccessDenied, ProviderError
from copydesk.core.result import Usage
from copydesk.core.text import count
from copydesk.policy import Policy
from copydesk.policy.models import ANTHROPIC
from copydesk.providers import prices
from copydesk.providers.anthropic_batches import (
    BatchClient,
    MessageBatch,
    NotFound,
    NotTaken,
    TooLarge,
)
from copydesk.providers.budget import SharedBudgetSpent, dollars
from copydesk.providers.endpoint import Endpoint
from copydesk.providers.failures import Transient
from copydesk.store import Store, message_batches
from copydesk.store.leases import Held, hold
from copydesk.store.message_batches import NewBatch, OpenBatch, open_batches
from copydesk.store.nights import NightBudget

MOST_REQUESTS = 100_000
MOST_BYTES = 200_000_000
"""The API takes 256 MB. A batch is in memory while it is sent, so this leaves a margin."""
_SAVED_AT_ONCE = 200
_CLOCK_ERROR = timedelta(hours=1)
_POLLS_BEFORE_GIVING_UP = 3
"""How often to poll a batch that the provider does not list, or whose results are incomplete."""
CANCELLING = timedelta(minutes=30)
"""How long a cancelled batch is given to end. Until it has, nobody knows what it answered."""
_REMIND_EVERY = timedelta(minutes=10)
_FAILED_SENDS = 5


class BatchPoller:
    """Sends one night's queued calls as message batches, and saves their replies in the store."""

    def __init__(
        self,
        policy: Policy,
        store: Store,
        budget: NightBudget,
        progress: Callable[[str], None],
        run_wait: Callable[[str, Callable[[], None]], object],
    ) -> None:
        """`run_wait(names, wait)` must call `wait`. It lets Prefect show the wait as a task."""
        self._policy, self._nightly, self._store = policy, policy.nightly, store
        self._budget, self._progress, self._run_wait = budget, progress, run_wait
        self._deadline = now() + timedelta(hours=self._nightly.deadline_hours)
        self._most_bytes, self._failed_sends = MOST_BYTES, 0
        self._failed_polls: Counter[str] = Counter()
        self._cancelled: set[str] = set()
        self._last_error = ""
        self.over = False
        """Whether the night has stopped sending batches and waiting for them."""

    @cached_property
    def _client(self) -> BatchClient:
        return BatchClient(Endpoint.of(self._policy, ANTHROPIC))

    def catch_up(self) -> None:
        """Collect the results of any batches that earlier nights sent and that have since ended."""
        self._poll(open_batches(self._store))

    def exchange(self, articles: Collection[str]) -> None:
        """Send the queued calls, and wait until these articles' batches end or time runs out."""
        give_up = None if self._is_late() else self._send()
        if not give_up and (out := open_batches(self._store, articles)):
            self._run_wait(_names(out), partial(self._wait, articles, self._deadline))
        if isinstance(self._budget.reason_to_stop(), AccessDenied):
            self.over = True
        elif give_up:
            self._end(f"message batches cannot be sent: {give_up}", articles)
        elif self._is_late():
            self._end(f"the deadline of {self._clock(self._deadline)} has passed", articles)
        if self.over or self._budget.reason_to_stop():
            message_batches.drop_queue(self._store, self._budget.night_id)

    def _send(self) -> ProviderError | None:
        """Send as many queued calls as the budget allows.

        Returns the provider's error if it is not worth retrying, or else None.
        """
        try:
            while not self._budget.reason_to_stop():
                limits = MOST_REQUESTS, self._most_bytes
                with message_batches.next_batch(self._store, self._budget, *limits) as batch:
                    if batch is None:
                        break
                    self._create(batch)
            self._failed_sends = 0
        except SharedBudgetSpent as refusal:
            self._budget.end(str(refusal))
        except AccessDenied as error:
            self._budget.stop(str(error))
        except ProviderError as error:
            self._failed_sends += 1
            if not isinstance(error, Transient) or self._failed_sends >= _FAILED_SENDS:
                return error
            self._note(error)
            self._sleep(self._deadline, at_least=error.retry_after or 0)
        return None

    def _create(self, batch: NewBatch) -> None:
        try:
            provider_id = self._client.create(batch.bodies)
        except ProviderError as error:
            # A batch whose reply was lost may be running. It stays stored, and `_find` finds out.
            if isinstance(error, NotTaken) or not isinstance(error, Transient):
                message_batches.take_back(self._store, batch.id)
            if not (isinstance(error, TooLarge) and len(batch.bodies) > 1):
                raise
            self._most_bytes = batch.size // 2
            return
        message_batches.confirm(self._store, batch.id, provider_id)
        what = f"{count(len(batch.bodies), 'request')} for {count(batch.articles, 'article')}"
        most = f", at most {dollars(batch.most_usd)}" if batch.most_usd else ""
        self._progress(f"sent message batch {provider_id}: {what}{most}")

    def _wait(self, articles: Collection[str], until: datetime, *, cancel: bool = False) -> None:
        remind = now()
        while (out := open_batches(self._store, articles)) and now() < until:
            if isinstance(self._budget.reason_to_stop(), AccessDenied):
                return
            if now() >= remind:
                remind = now() + _REMIND_EVERY
                requests = count(sum(batch.requests for batch in out), "request")
                self._progress(
                    f"waiting for {_names(out)}, with {requests}, since"
                    f" {self._clock(out[0].sent_at)} and until {self._clock(until)} at the latest"
                )
            self._sleep(until)
            self._poll(out, cancel=cancel)

    def _end(self, why: str, articles: Collection[str]) -> None:
        self.over = True
        if self._nightly.at_deadline == "leave":
            self._budget.end(why)
            return
        self._progress(f"{why}; the rest is done directly, at full price")
        self._poll(open_batches(self._store, articles), cancel=True)
        if out := open_batches(self._store, articles):
            wait = partial(self._wait, articles, now() + CANCELLING, cancel=True)
            self._run_wait(f"cancelled {_names(out)}", wait)

    def _poll(self, batches: Sequence[OpenBatch], *, cancel: bool = False) -> None:
        """Collect each batch that has ended. With `cancel`, ask for the others to end."""
        for id in (batch.id for batch in batches):
            try:
                with suppress(Held), hold(self._store, message_batches.lease_name(id)):
                    # Read under the lease, as another process may have sent or collected it since.
                    for batch in open_batches(self._store):
                        if batch.id == id:
                            self._poll_one(batch, cancel)
            except AccessDenied as error:
                self._budget.stop(str(error))
            except ProviderError as error:
                self._note(error)

    def _poll_one(self, batch: OpenBatch, cancel: bool) -> None:
        if not (provider_id := batch.provider_id or self._find(batch)):
            return
        try:
            status = self._client.status(provider_id)
            if ended := status.processing_status == "ended":
                self._collect(replace(batch, provider_id=provider_id), status)
        except NotFound as error:
            self._progress(f"message batch {provider_id} is gone, so its requests are made again")
            message_batches.close(self._store, batch.id, str(error))
            return
        if cancel and not ended and provider_id not in self._cancelled:
            self._client.cancel(provider_id)
            self._cancelled.add(provider_id)

    def _find(self, batch: OpenBatch) -> str | None:
        """Find the provider's id for a batch whose sending was interrupted. None if not yet known.

        The API lists batches without their requests, so one of the right size may be somebody
        else's. Only its results prove that it is ours, so until then it is left alone.
        """
        unsure = False
        with suppress(NotFound):
            for other in self._client.since(batch.sent_at - _CLOCK_ERROR):
                size = sum(dict(other.request_counts).values())
                if size != batch.requests or message_batches.is_known(self._store, other.id):
                    continue
                unsure |= other.processing_status != "ended"
                first = islice(self._client.results(other), 1) if other.results_url else ()
                if any(batch.sent(result.custom_id) for result in first):
                    message_batches.confirm(self._store, batch.id, other.id)
                    return other.id
        if not unsure and self._has_failed_too_often(batch):
            message_batches.take_back(self._store, batch.id)
        return None

    def _collect(self, batch: OpenBatch, status: MessageBatch) -> None:
        kinds: dict[str, str] = {}
        results = self._client.results(status)
        while some := list(islice(results, _SAVED_AT_ONCE)):
            message_batches.save_results(self._store, batch, some, self._billed)
            kinds |= {r.custom_id: r.kind for r in some if batch.sent(r.custom_id)}
        tally = Counter(kinds.values())
        if missing := batch.requests - len(kinds):
            if not self._has_failed_too_often(batch):
                return  # the download may have stopped short
            tally["missing"] = missing
        message_batches.close(self._store, batch.id, "the batch had no result for it")
        counts = ", ".join(f"{number:,} {kind}" for kind, number in tally.most_common())
        self._progress(f"collected message batch {status.id}: {counts}")

    def _has_failed_too_often(self, batch: OpenBatch) -> bool:
        self._failed_polls[batch.id] += 1
        return self._failed_polls[batch.id] >= _POLLS_BEFORE_GIVING_UP

    def _billed(self, model: str, used: Usage) -> Usage:
        price = prices.in_batch(self._policy.prices.get(model))
        return prices.priced(used.model_copy(update={"calls": 1}), price)

    def _note(self, error: ProviderError) -> None:
        if str(error) != self._last_error:
            self._last_error = str(error)
            self._progress(f"{error}; it will be tried again")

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
