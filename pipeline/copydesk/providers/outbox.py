"""The calls that one article wants from the night's next message batch, and what comes back."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from copydesk.core.errors import CopydeskError, ProviderError
from copydesk.core.result import Usage
from copydesk.policy import Policy
from copydesk.policy.models import ANTHROPIC, provider_of
from copydesk.providers.adapter import Request
from copydesk.providers.base import Reply

TRIES = 3
"""How many batches may fail to answer one call."""


@dataclass(frozen=True)
class Deferred:
    """A call that waits for a batch."""

    request: Request
    digest: str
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
    """What became of a call in earlier batches."""

    tries: int
    why: str
    refused: bool
    """Whether the request itself was turned down, so that another batch would be no use."""


@dataclass
class Outbox:
    """Filled by the gateway while an article advances. The night saves and sends what it holds."""

    policy: Policy
    unanswered: Mapping[tuple[str, str], Unanswered] = field(default_factory=dict)
    """By each call's key and digest."""
    closed: CopydeskError | None = None
    """Why the night takes no more calls, if it takes none."""
    run_id: str = ""
    calls: list[Deferred] = field(default_factory=list)

    def takes(self, request: Request, digest: str) -> bool:
        """Whether the call goes in a batch, and not directly. Raises if it can go neither way."""
        if not has_batches(self.policy, request.model):
            return False
        if self.closed:
            raise type(self.closed)(str(self.closed))
        earlier = self.unanswered.get((request.key, digest))
        if earlier is None or (earlier.tries < TRIES and not earlier.refused):
            return True
        # A direct call that is refused costs nothing, and the adapter may know a way round.
        if earlier.refused or self.policy.nightly.at_deadline == "direct":
            return False
        raise ProviderError(f"{request.model}: {TRIES} batches gave no reply ({earlier.why})")


def has_batches(policy: Policy, model: str) -> bool:
    """Whether the model is Anthropic's own. Servers that imitate its API have no batches."""
    return provider_of(model) == ANTHROPIC and policy.providers[ANTHROPIC].api == "anthropic"
