"""Reach a verdict on each claim: from what came with the article first, then from a search."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from pydantic import TypeAdapter

from copydesk.evidence.documents import Document
from copydesk.gates.facts.passages import terms
from copydesk.gates.facts.verdict import Claim, ClaimVerdict, SearchOutage, Verifier
from copydesk.gates.facts.verifiers import judge_claims
from copydesk.providers.base import side_by_side
from copydesk.scoring.gate import Context

if TYPE_CHECKING:
    from copydesk.gates.facts.search import Search

Verdicts = dict[Claim, ClaimVerdict]
_Judge = Callable[[list[Claim]], Verdicts]

_VERDICT = TypeAdapter(ClaimVerdict)
_SEARCHES_AT_ONCE = 3
"""As many as Wikipedia allows."""
_ANTHROPIC_SEARCHES_AT_ONCE = 16


@dataclass
class Checker:
    """Checks one version of an article, and judges no claim that it has a saved verdict for."""

    context: Context
    verifier: Verifier
    article: Sequence[Claim]
    search: "Search | None" = None
    search_name: str | None = None

    def verdicts(self, documents: Sequence[Document]) -> Verdicts:
        """Return every claim's verdict. Raises `SearchOutage` if a needed search is down."""
        claims, sources = list(dict.fromkeys(self.article)), [d.digest for d in documents]
        verdicts = self._cached(claims, sources, lambda fresh: self._judge(fresh, documents))
        if self.search is None:
            return verdicts
        policy = self.context.policy.facts
        settings = (self.search_name, policy.search_url, policy.max_searches, policy.ignore_hosts)
        unsettled = [claim for claim in claims if verdicts[claim].is_open and not claim.is_plain]
        for claim, found in self._cached(unsettled, settings, self._search, is_web=True).items():
            adds_evidence = found.evidence and not verdicts[claim].evidence
            if not found.is_open or found.cause or adds_evidence:
                verdicts[claim] = found
        return verdicts

    def _cached(
        self, claims: list[Claim], evidence: object, judge: _Judge, *, is_web: bool = False
    ) -> Verdicts:
        """Return the saved verdicts on this evidence, and those of `judge` for the other claims."""
        if not claims or not evidence or self.verifier.cache_key is None:
            return judge(claims)
        keys = {claim: ("verdict", self.verifier.cache_key, claim, evidence) for claim in claims}
        saved = {c: found for c in claims if (found := self.context.recall(keys[c], _VERDICT))}
        fresh = judge([claim for claim in claims if claim not in saved])
        for claim, verdict in fresh.items():
            if verdict.cause != "no_verdict":
                save = partial(self.context.keep, keys[claim], _VERDICT, verdict)
                save(lasting=False)
                if verdict.evidence or not is_web:  # finding nothing may be a passing fault
                    # With only some saved, a replay would ask another question.
                    self.context.after_replays(partial(save, lasting=True))
        return saved | fresh

    def _judge(self, claims: list[Claim], documents: Sequence[Document]) -> Verdicts:
        verdicts = judge_claims(claims, documents, self.verifier, self.article)
        return dict(zip(claims, verdicts, strict=True))

    def _search(self, claims: list[Claim]) -> Verdicts:
        """Search once for each subject. A claim that this leaves open gets a search of its own."""
        leaders = _one_for_each_subject(claims)
        verdicts = self._judge(claims, self._pages_for(leaders))
        if rest := [claim for claim in claims if verdicts[claim].is_open and claim not in leaders]:
            again = self._judge(rest, self._pages_for(rest))
            verdicts |= {claim: verdict for claim, verdict in again.items() if verdict.evidence}
        return verdicts

    def _pages_for(self, claims: list[Claim]) -> list[Document]:
        assert self.search
        by_model = self.search_name == "anthropic"
        at_once = _ANTHROPIC_SEARCHES_AT_ONCE if by_model else _SEARCHES_AT_ONCE
        try:
            found = side_by_side(self.search, claims, at_once)
        except SearchOutage as outage:
            raise SearchOutage(f"the search failed: {outage}") from None
        return list(dict.fromkeys(page for pages in found for page in pages))


def _one_for_each_subject(claims: list[Claim]) -> list[Claim]:
    """Leave out each claim that shares two words, and a third of its own, with an earlier one."""
    leaders: dict[Claim, frozenset[str]] = {}
    for claim in claims:
        words = terms(claim.text)
        about = words | terms(claim.before)
        if all(len(about & other) < max(2, len(words) / 3) for other in leaders.values()):
            leaders[claim] = about
    return list(leaders)
