"""Where this engine and this policy allow evidence to come from."""

from typing import NamedTuple

from copydesk.core.errors import PolicyError
from copydesk.evidence.resources import Resources
from copydesk.policy.models import provider_of


class Plan(NamedTuple):
    """The policy's `auto` values, settled."""

    search: str | None
    fetch: bool
    why_no_search: str = "no search is set up"


def make_plan(resources: Resources) -> Plan:
    """Under `rules`, nothing uses the network unless the policy names a search or sets `fetch`."""
    policy = resources.policy
    search, uses_models = policy.facts.search, resources.models is not None
    named = search not in ("auto", "none")
    fetch = (uses_models or named) if policy.facts.fetch == "auto" else policy.facts.fetch
    if search == "anthropic" and not uses_models:
        return Plan(None, policy.facts.fetch is True, "Anthropic's search needs `engine: models`")
    if search not in ("auto", "anthropic") or not uses_models:
        return Plan(search if named else None, fetch)
    model = policy.models.pick("facts")
    name = provider_of(model)
    provider = policy.providers[name]
    # Other vendors copy the API without its tools, so a gateway must be asked for by name.
    if provider.api == "anthropic" and (named or name == "anthropic" or not provider.base_url):
        return Plan("anthropic", fetch)
    why = f"{model} has no web search of its own (set facts.search to searxng or wikipedia)"
    if named:
        raise PolicyError(f"facts.search is `anthropic`, but {why}")
    return Plan(None, fetch, why)
