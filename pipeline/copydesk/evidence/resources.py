"""What reading evidence may draw on, and the answers that are saved between rounds and runs."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from copydesk.core.cache import Cache, MemoryCache
from copydesk.policy import Policy
from copydesk.policy.workspace import Workspace
from copydesk.providers.gateway import Gateway

T = TypeVar("T")

_PREFIX = "facts/6/"
"""Raise the number when a verifier changes, so that old verdicts are not taken for new."""


@dataclass(frozen=True)
class Resources:
    """One run's workspace, models and caches."""

    workspace: Workspace
    models: Gateway | None = None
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

    def recall(self, key: object, shape: TypeAdapter[T]) -> T | None:
        """Return the answer that was saved under this key, if it is within `facts.cache_days`."""
        name, max_age = _PREFIX + digest(key), timedelta(days=self.policy.facts.cache_days)
        if saved := self.memo.get(name) or (self.cache.get(name, max_age) if max_age else None):
            with suppress(ValidationError):
                return shape.validate_json(saved)
        return None

    def keep(self, key: object, shape: TypeAdapter[T], answer: T, *, lasting: bool) -> None:
        """Save an answer for this run, and for later runs too if it is `lasting`."""
        name, text = _PREFIX + digest(key), shape.dump_json(answer).decode()
        self.memo.put(name, text)
        if self.policy.facts.cache_days and lasting:
            self.cache.put(name, text)


def digest(value: object) -> str:
    """Return a short hash of strings, and of tuples and dataclasses of them."""
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:32]
