"""The calls that an article queues for the night's next message batch, and their results."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from copydesk.core.errors import CopydeskError, ProviderError
from copydesk.core.result import GateName, Usage
from copydesk.policy import Policy
from copydesk.policy.models import ANTHROPIC, Role, provider_of
from copydesk.providers.base import Reply, Request

TRIES = 3
"""How many batches may fail to answer one call."""


@dataclass(frozen=True)
class PendingCall:
    """A call that waits for a batch."""

    request: Request
    most: Usage
    """The most that it can use, at batch prices."""


@dataclass(frozen=True)
class BatchResult:
    """One request's result. Only one with a reply is billed."""

    custom_id: str
    kind: str
    """`succeeded`, `errored`, `canceled` or `expired`."""
    reply: Reply | None = None
    why: str = ""
    refused: bool = False
    """Whether the request itself was turned down."""


@dataclass(frozen=True)
class Unanswered:
    """How often earlier batches failed to answer a call, and the last reason."""

    tries: int
    why: str
    refused: bool
    """Whether the request itself was turned down, so that another batch would be no use."""


@dataclass
class Outbox:
    """Collects one article's calls for the next message batch. The night saves and sends them."""

    policy: Policy
    unanswered: Mapping[tuple[str, str], Unanswered] = field(default_factory=dict)
    """By each call's key and digest."""
    closed: CopydeskError | None = None
    """The error to raise for new calls, once the night has stopped accepting them."""
    run_id: str = ""
    calls: list[PendingCall] = field(default_factory=list)

    def takes(self, request: Request) -> bool:
        """Return True to batch the call, or False to send it now. Raises if neither is allowed."""
        if not has_batches(self.policy, request.model):
            return False
        if self.closed:
            raise type(self.closed)(str(self.closed))
        earlier = self.unanswered.get((request.key, request.digest))
        if earlier is None or (earlier.tries < TRIES and not earlier.refused):
            return True
        # A direct call that is refused costs nothing, and the adapter may know a way round.
        if earlier.refused or self.policy.nightly.at_deadline == "direct":
            return False
        raise ProviderError(f"{request.model}: {TRIES} batches gave no reply ({earlier.why})")


def has_batches(policy: Policy, model: str) -> bool:
    """Whether the model is Anthropic's own. Servers that imitate its API have no batches."""
    return provider_of(model) == ANTHROPIC and policy.providers[ANTHROPIC].api == "anthropic"


def batches_remark(policy: Policy, gates: Collection[GateName]) -> str | None:
    """The warning about `nightly.batches`: that it has no effect, or that data is retained."""
    if not policy.nightly.batches:
        return None
    if policy.engine == "rules":
        return "nightly.batches has no effect, as the engine is rules and calls no model"
    roles: list[Role] = [*gates, "fixer", "meaning"]
    models = (m for one in policy.variants() for role in roles for m in one.models.of(role))
    if any(has_batches(policy, model) for model in models):
        return "nightly.batches is on, and Message Batches are outside Zero Data Retention"
    return "nightly.batches has no effect, as no role uses the provider `anthropic`"
