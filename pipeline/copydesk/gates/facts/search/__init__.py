"""Search the web for claims, through the back end that the policy names."""

from collections.abc import Callable

from pydantic import TypeAdapter

from copydesk.evidence.documents import Document
from copydesk.evidence.gather import Gathered
from copydesk.gates.facts.search.anthropic_tools import AnthropicSearch
from copydesk.gates.facts.search.services import Searxng, Wikipedia
from copydesk.gates.facts.verdict import Claim, SearchOutage
from copydesk.providers.base import side_by_side
from copydesk.scoring.gate import Context

_DOCUMENTS = TypeAdapter(list[Document])


class Search:
    """Finds and remembers pages that may bear on claims. The article's own copy is left out."""

    def __init__(self, context: Context, gathered: Gathered) -> None:
        policy, plan = context.policy.facts, context.plan
        self.settings = (plan.search, policy.search_url, policy.max_searches, policy.ignore_hosts)
        self._context, self._copy = context, gathered.copy
        self._at_once = 16 if plan.search == "anthropic" else 3  # as many as Wikipedia allows
        self._back_end: Callable[[Claim], list[Document]]
        if plan.search == "searxng":
            self._back_end = Searxng(policy, gathered.pages, gathered.copy)
        elif plan.search == "wikipedia":
            self._back_end = Wikipedia(policy)
        else:
            assert context.models
            self._back_end = AnthropicSearch(context.models, policy, fetch=plan.fetch)

    def pages_for(self, claims: list[Claim]) -> list[Document]:
        """Return what a search for each claim finds, or raise `SearchOutage`."""
        try:
            found = side_by_side(self._search, claims, self._at_once)
        except SearchOutage as outage:
            raise SearchOutage(f"the search failed: {outage}") from None
        return list(dict.fromkeys(page for pages in found for page in pages))

    def _search(self, claim: Claim) -> list[Document]:
        key = ("search", self.settings, self._context.plan.fetch, claim)
        if (found := self._context.recall(key, _DOCUMENTS)) is None:
            found = self._back_end(claim)
            self._context.keep(key, _DOCUMENTS, found, lasting=bool(found))  # none may be an outage
        copies = {document.name for document in found if self._copy.is_in(document)}
        return [document for document in found if document.name not in copies]
