"""Evidence from the network: linked pages and the search back ends."""

from collections.abc import Callable

from pydantic import TypeAdapter

from copydesk.evidence.copies import OwnCopy
from copydesk.evidence.documents import Document
from copydesk.evidence.plan import Plan
from copydesk.evidence.web.pages import Pages
from copydesk.gates.facts.search.anthropic_tools import AnthropicSearch
from copydesk.gates.facts.search.services import Searxng, Wikipedia
from copydesk.gates.facts.verdict import Claim
from copydesk.scoring.gate import Context

Search = Callable[[Claim], list[Document]]
"""Finds text that may bear on a claim, or raises `SearchOutage`."""

_DOCUMENTS = TypeAdapter(list[Document])


def connect(context: Context, plan: Plan, copy: OwnCopy) -> tuple[Pages | None, Search | None]:
    """Return a reader of pages and a search, as far as the plan allows each."""
    policy = context.policy.facts
    pages = Pages(context) if plan.fetch else None
    back_end: Search
    if plan.search == "anthropic" and context.models:
        back_end = AnthropicSearch(context.models, policy, fetch=plan.fetch)
    elif plan.search == "searxng":
        back_end = Searxng(policy, pages, copy)
    elif plan.search == "wikipedia":
        back_end = Wikipedia(policy)
    else:
        return pages, None

    def search(claim: Claim) -> list[Document]:
        key = (plan, policy.search_url, policy.max_searches, policy.ignore_hosts, claim)
        if (found := context.recall(key, _DOCUMENTS)) is None:
            found = back_end(claim)
            context.keep(key, _DOCUMENTS, found, lasting=bool(found))  # none may be an outage
        copies = {document.name for document in found if copy.is_in(document)}
        return [document for document in found if document.name not in copies]

    return pages, search
