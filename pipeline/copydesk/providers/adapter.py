"""The interface between the gateway and whatever answers its calls."""

from dataclasses import dataclass
from typing import Any, Protocol

from copydesk.policy.models import Effort, Role
from copydesk.providers.base import Prompt, Reply, Started


@dataclass(frozen=True)
class Request:
    """One attempt at one call."""

    role: Role
    key: str
    """The call's place in its run."""
    model: str
    """As in the policy: `provider/model`."""
    prompt: Prompt
    schema: dict[str, Any] | None = None
    """The JSON Schema that the reply must fit. The system prompt spells it out too."""
    effort: Effort | None = None
    """None leaves it to the provider."""

    @property
    def model_id(self) -> str:
        """The model as its provider names it."""
        return self.model.partition("/")[2]


class Adapter(Protocol):
    """Answers requests. The gateway does the rest: budget, retries, prices and validation."""

    def complete(self, request: Request, started: Started) -> Reply:
        """Make one attempt, calling `started` at the first token. It may run in any thread.

        The reply's usage needs only token and search counts. Raise `failures.Transient` if
        another attempt may succeed, and any other `ProviderError` if not.
        """
