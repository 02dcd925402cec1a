"""The workspace, models and caches that a run uses to read evidence."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from typing import NamedTuple, TypeVar

from pydantic import TypeAdapter, ValidationError

from copydesk.core.cache import Cache
from copydesk.core.errors import PolicyError
from copydesk.policy import Policy
from copydesk.policy.models import provider_of
from copydesk.policy.workspace import Workspace
from copydesk.providers.gateway import Gateway

T = TypeVar("T")

_PREFIX = "facts/6/"
"""Raise the number when a verifier changes, so that old verdicts are not taken for new."""


class Plan(NamedTuple):
    """Which search to use and whether to fetch pages, with the policy's `auto` values settled."""

    search: str | None
    fetch: bool
    why_no_search: str = "no search is set up"


@dataclass(frozen=True)
class Resources:
    """One run's workspace, models and caches."""

    workspace: Workspace
    models: Gateway | None = None
    """None under the `rules` engine."""
    cache: Cache = field(default_factory=Cache)
    """Outlives the run, where there is a store."""
    memo: Cache = field(default_factory=Cache)
    """Lasts for one run: for answers that hold between rounds but not overnight."""
    after_replays: Callable[[Callable[[], None]], None] = lambda action: action()
    """Runs a callback at once or, in a run that waits for message batches, when that run ends."""

    @property
    def policy(self) -> Policy:
        """The workspace's policy."""
        return self.workspace.policy

    @property
    def plan(self) -> Plan:
        """How the network may be used. Under `rules`, only as the policy expressly asks."""
        facts, uses_models = self.policy.facts, self.models is not None
        named = facts.search not in ("auto", "none")
        fetch = (uses_models or named) if facts.fetch == "auto" else facts.fetch
        if facts.search == "anthropic" and not uses_models:
            return Plan(None, facts.fetch is True, "Anthropic's search needs `engine: models`")
        if facts.search not in ("auto", "anthropic") or not uses_models:
            return Plan(facts.search if named else None, fetch)
        model = self.policy.models.pick("facts")
        name = provider_of(model)
        provider = self.policy.providers[name]
        # Other vendors copy the API without its tools, so a gateway must be asked for by name.
        if provider.api == "anthropic" and (named or name == "anthropic" or not provider.base_url):
            return Plan("anthropic", fetch)
        why = f"{model} has no web search of its own (set facts.search to searxng or wikipedia)"
        if named:
            raise PolicyError(f"facts.search is `anthropic`, but {why}")
        return Plan(None, fetch, why)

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
