"""Where this engine and this policy allow evidence to come from."""

from collections.abc import Sequence
from typing import NamedTuple

from copydesk.article import Draft
from copydesk.errors import PolicyError
from copydesk.gates.base import Context, GateResult
from copydesk.policy.models import provider_of
from copydesk.result import Finding, Status


class Plan(NamedTuple):
    """The policy's `auto` values, settled."""

    search: str | None
    fetch: bool
    why_no_search: str = "no search is set up"


def make_plan(context: Context) -> Plan:
    """Under `rules`, nothing uses the network unless the policy names a search or sets `fetch`."""
    policy = context.policy
    search, uses_models = policy.facts.search, context.models is not None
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


def not_checked(
    cause: str,
    draft: Draft,
    context: Context,
    findings: Sequence[Finding] = (),
    unchecked: Sequence[str] = (),
) -> GateResult:
    """`skipped`, unless the policy requires a check or something was found on the way."""
    detail = f"facts were not checked: {cause}"
    findings = list(findings)
    if context.policy.facts.required:
        findings.append(
            Finding(
                gate="facts",
                rule="facts-not-checked",
                category="facts",
                why=f"The policy requires a fact-check, but {cause}.",
                fix="List notes or documents under `sources:` in the front matter.",
                needs_person="unverified_claim",
            )
        )
    findings = [finding for finding in findings if not context.waived(draft, finding)]
    status: Status = "failed" if findings else "skipped"
    return GateResult(status=status, detail=detail, findings=findings, unchecked=list(unchecked))
