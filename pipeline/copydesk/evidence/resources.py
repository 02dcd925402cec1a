"""What reading evidence may draw on."""

from collections.abc import Callable
from dataclasses import dataclass, field

from copydesk.core.cache import Cache, MemoryCache
from copydesk.policy import Policy
from copydesk.policy.workspace import Workspace
from copydesk.providers.base import Models


@dataclass(frozen=True)
class Resources:
    """One run's workspace, models and caches."""

    workspace: Workspace
    models: Models | None = None
    """None under the `rules` engine."""
    cache: Cache = field(default_factory=MemoryCache)
    """Outlives the run, where there is a store."""
    memo: Cache = field(default_factory=MemoryCache)
    """Lasts for one run: for answers that hold between rounds but not overnight."""
    after_replays: Callable[[Callable[[], None]], None] = lambda action: action()
    """Does something at once or, if the run is replayed after each message batch, at its end."""

    @property
    def policy(self) -> Policy:
        """The workspace's policy."""
        return self.workspace.policy
