"""Carry a night's queued calls to Anthropic's Message Batches, and their replies to the store."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from functools import cached_property
from itertools import islice

from copydesk.core.errors import ProviderError
from copydesk.core.result import Usage
from copydesk.core.text import count
from copydesk.policy import Policy
from copydesk.policy.models import ANTHROPIC
from copydesk.providers import failures, prices
from copydesk.providers.anthropic_batches import (
    MessageBatches,
    NotFound,
    NotTaken,
    Status,
    TooLarge,
)
from copydesk.providers.budget import dollars
from copydesk.providers.endpoint import Endpoint
from copydesk.store import Store, batch_queue, message_batches
from copydesk.store.allowance import NightAllowance
from copydesk.store.batch_queue import Packed
from copydesk.store.leases import Held, hold
from copydesk.store.message_batches import OpenBatch

MOST_REQUESTS = 100_000
MOST_BYTES = 200_000_000
"""The API takes 256 MB. A batch is in memory while it is sent, so this leaves a margin."""
_SAVED_AT_ONCE = 200
_CLOCK_ERROR = timedelta(hours=1)
_LOOKS_BEFORE_GIVING_UP = 3
"""For a batch that the provider does not list, or whose results stop short."""


class Courier:
    """Each method tries once, and raises a `ProviderError` if the provider fails."""

    def __init__(
        self, policy: Policy, store: Store, allowance: NightAllowance, say: Callable[[str], None]
    ) -> None:
        self._policy, self._store, self._allowance, self._say = policy, store, allowance, say
        self._most_bytes = MOST_BYTES
        self._fruitless: Counter[str] = Counter()
        self._cancelled: set[str] = set()

    @cached_property
    def _api(self) -> MessageBatches:
        return MessageBatches(Endpoint.of(self._policy, ANTHROPIC))

    def send(self) -> None:
        """Send as much of the queue as the budget has room for, in as few batches as will do."""
        while True:
            limits = MOST_REQUESTS, self._most_bytes
            with batch_queue.packing(self._store, self._allowance, *limits) as packed:
                if packed is None:
                    return
                self._create(packed)

    def _create(self, packed: Packed) -> None:
        try:
            provider_id = self._api.create(packed.bodies)
        except ProviderError as error:
            # A batch whose reply was lost may be running. It stays stored, and `look` finds out.
            if isinstance(error, NotTaken) or not isinstance(error, failures.Transient):
                message_batches.take_back(self._store, packed.id)
            if not (isinstance(error, TooLarge) and len(packed.bodies) > 1):
                raise
            self._most_bytes = packed.size // 2
            return
        message_batches.confirm(self._store, packed.id, provider_id)
        what = f"{count(len(packed.bodies), 'request')} for {count(packed.articles, 'article')}"
        most = f", at most {dollars(packed.most_usd)}" if packed.most_usd else ""
        self._say(f"sent message batch {provider_id}: {what}{most}")

    def look(self, batch_id: str, *, cancel: bool = False) -> None:
        """Collect the batch if it has ended; and if it has not, perhaps cancel it."""
        with suppress(Held), hold(self._store, batch_queue.lease_name(batch_id)):
            # Read under the lease, as another process may have sent or collected it since.
            for batch in message_batches.open_batches(self._store):
                if batch.id == batch_id:
                    self._look(batch, cancel)

    def _look(self, batch: OpenBatch, cancel: bool) -> None:
        if not (provider_id := batch.provider_id or self._find(batch)):
            return
        try:
            status = self._api.status(provider_id)
            if status.ended:
                self._collect(replace(batch, provider_id=provider_id), status)
        except NotFound as error:
            self._say(f"message batch {provider_id} is gone, so its requests are made again")
            message_batches.close(self._store, batch.id, str(error))
            return
        if cancel and not status.ended and provider_id not in self._cancelled:
            self._api.cancel(provider_id)
            self._cancelled.add(provider_id)

    def _find(self, batch: OpenBatch) -> str | None:
        """The provider's id for a batch whose sending was cut short, once that is certain.

        The API lists batches without their requests, so one of the right size may be somebody
        else's. Only its results tell, and until they do it is neither taken nor cancelled.
        """
        unsure = False
        with suppress(NotFound):
            for other in self._api.since(batch.sent_at - _CLOCK_ERROR):
                if other.requests != batch.requests or message_batches.is_known(
                    self._store, other.id
                ):
                    continue
                unsure |= not other.ended
                if other.ended and other.results_url and self._is_ours(other, batch):
                    message_batches.confirm(self._store, batch.id, other.id)
                    return other.id
        if not unsure and self._is_hopeless(batch):
            message_batches.take_back(self._store, batch.id)
        return None

    def _is_ours(self, other: Status, batch: OpenBatch) -> bool:
        return any(batch.sent(result.custom_id) for result in islice(self._api.results(other), 1))

    def _collect(self, batch: OpenBatch, status: Status) -> None:
        kinds: dict[str, str] = {}
        results = self._api.results(status)
        while some := list(islice(results, _SAVED_AT_ONCE)):
            message_batches.save_results(self._store, batch, some, self._billed)
            kinds |= {r.custom_id: r.kind for r in some if batch.sent(r.custom_id)}
        tally = Counter(kinds.values())
        if missing := batch.requests - len(kinds):
            if not self._is_hopeless(batch):
                return  # the download may have stopped short
            tally["missing"] = missing
        message_batches.close(self._store, batch.id, "the batch had no result for it")
        counts = ", ".join(f"{number:,} {kind}" for kind, number in tally.most_common())
        self._say(f"collected message batch {status.id}: {counts}")

    def _is_hopeless(self, batch: OpenBatch) -> bool:
        self._fruitless[batch.id] += 1
        return self._fruitless[batch.id] >= _LOOKS_BEFORE_GIVING_UP

    def _billed(self, model: str, used: Usage) -> Usage:
        price = prices.in_batch(self._policy.prices.get(model))
        return prices.priced(used.model_copy(update={"calls": 1}), price)
