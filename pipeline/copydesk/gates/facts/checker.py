"""Reach a verdict on each claim: from what came with the article first, then from a search."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from pydantic import TypeAdapter

from copydesk.evidence.documents import Document
from copydesk.evidence.resources import digest
from copydesk.gates.facts.passages import terms
from copydesk.gates.facts.verdict import Claim, ClaimVerdict
from copydesk.gates.facts.verifiers import Verifier, judge_claims
from copydesk.gates.facts.verifiers.model import ModelVerifier
from copydesk.scoring.gate import Context

if TYPE_CHECKING:
    from copydesk.gates.facts.search import Search

Verdicts = dict[Claim, ClaimVerdict]
_Judge = Callable[[list[Claim]], Verdicts]

_VERDICT = TypeAdapter(ClaimVerdict)


@dataclass
class Checker:
    """Checks the claims of one version of an article, reusing cached verdicts."""

    context: Context
    verifier: Verifier
    article: Sequence[Claim]

    def verdicts(self, documents: Sequence[Document], search: "Search | None") -> Verdicts:
        """Return every claim's verdict. Raises `SearchOutage` if a needed search is down."""
        claims, sources = list(dict.fromkeys(self.article)), list(map(digest, documents))
        verdicts = self._cached(claims, sources, lambda fresh: self._judge(fresh, documents))
        if search is None:
            return verdicts
        unsettled = [claim for claim in claims if verdicts[claim].is_open and not claim.is_plain]
        judge = partial(self._search, search)
        for claim, found in self._cached(unsettled, search.settings, judge, is_web=True).items():
            adds_evidence = found.evidence and not verdicts[claim].evidence
            if not found.is_open or found.cause or adds_evidence:
                verdicts[claim] = found
        return verdicts

    def _cached(
        self, claims: list[Claim], evidence: object, judge: _Judge, *, is_web: bool = False
    ) -> Verdicts:
        """Return each claim's cached verdict for this evidence, calling `judge` for the rest."""
        if not claims or not evidence or not isinstance(self.verifier, ModelVerifier):
            return judge(claims)  # the other verifiers are quick, or save their own scores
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

    def _search(self, search: "Search", claims: list[Claim]) -> Verdicts:
        """Search once for each subject. A claim that this leaves open gets a search of its own."""
        leaders = _one_for_each_subject(claims)
        verdicts = self._judge(claims, search.pages_for(leaders))
        if rest := [claim for claim in claims if verdicts[claim].is_open and claim not in leaders]:
            again = self._judge(rest, search.pages_for(rest))
            verdicts |= {claim: verdict for claim, verdict in again.items() if verdict.evidence}
        return verdicts


def _one_for_each_subject(claims: list[Claim]) -> list[Claim]:
    """Return one claim for each subject, so that similar claims share a search.

    A claim is dropped if an earlier one has at least two of its terms, and at least a third.
    """
    leaders: dict[Claim, frozenset[str]] = {}
    for claim in claims:
        words = terms(claim.text)
        about = words | terms(claim.before)
        if all(len(about & other) < max(2, len(words) / 3) for other in leaders.values()):
            leaders[claim] = about
    return list(leaders)
