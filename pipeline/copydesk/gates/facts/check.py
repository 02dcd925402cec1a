"""Check every claim: against what came with the article first, then against a search."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from pydantic import TypeAdapter

from copydesk.article import Draft
from copydesk.core.text import count
from copydesk.evidence.copies import OwnCopy
from copydesk.evidence.documents import Document
from copydesk.evidence.gather import Gathered, gather
from copydesk.evidence.plan import Plan
from copydesk.evidence.saved import remember
from copydesk.gates.facts.claims import Placed, find_claims, table_figures
from copydesk.gates.facts.findings import claim_findings
from copydesk.gates.facts.unchecked import not_checked
from copydesk.gates.facts.verdict import Claim, ClaimVerdict, SearchOutage, Verifier
from copydesk.gates.facts.verifiers import choose_verifier, judge_claim
from copydesk.scoring.gate import Context, GateResult

if TYPE_CHECKING:
    from copydesk.gates.facts.search import Search

_VERDICT = TypeAdapter(ClaimVerdict)
_MODEL_CALLS_AT_ONCE = 16
_SEARCHES_AT_ONCE = 3
"""As many as Wikipedia allows."""


def check(draft: Draft, context: Context, plan: Plan) -> GateResult:
    """The gate's result for an article that has sources, links to fetch or a search."""
    pages = search = None
    if plan.fetch or plan.search:
        from copydesk.gates.facts.search import connect  # loads an HTTP client

        pages, search = connect(context, plan, OwnCopy(draft, context.policy.facts.ignore_hosts))
    gathered = gather(draft, context, pages)
    if not gathered.documents and search is None:
        cause = f"no source could be read, and {plan.why_no_search}"
        return not_checked(cause, draft, context, gathered.findings, gathered.unchecked)
    checker = _Checker(context, choose_verifier(context), gathered.documents, search)
    placed = find_claims(draft, gathered.documents)
    claims = list(dict.fromkeys(item.claim for item in placed))
    at_once = _MODEL_CALLS_AT_ONCE if context.models else 1
    if plan.search not in (None, "anthropic"):
        at_once = _SEARCHES_AT_ONCE
    with ThreadPoolExecutor(at_once) as pool:
        verdicts = dict(zip(claims, pool.map(checker.verdict, claims), strict=True))
    result = _report(draft, context, gathered, [(item, verdicts[item.claim]) for item in placed])
    result.metrics |= {"verifier": checker.verifier.name, "search": plan.search}
    if context.models and not search and context.policy.facts.search != "none":
        result.unchecked.append(f"the web: {plan.why_no_search}")
    return result


@dataclass
class _Checker:
    context: Context
    verifier: Verifier
    documents: Sequence[Document]
    search: "Search | None"

    def verdict(self, claim: Claim) -> ClaimVerdict:
        """Raises `SearchOutage` if it takes a search to decide, and the search is down."""
        verdict = self._judge(claim, self.documents)
        if self.search is None or verdict.label != "unsupported":
            return verdict
        if verdict.doubt not in (None, "may_be_outdated") and verdict.evidence:
            return verdict  # the article's sources do speak of it, so the web cannot settle it
        try:
            found = self._judge(claim, self.search(claim))
        except SearchOutage as outage:
            raise SearchOutage(f"the search failed: {outage}") from None
        return found if found.evidence or not self.documents else verdict

    def _judge(self, claim: Claim, documents: Sequence[Document]) -> ClaimVerdict:
        def judge() -> ClaimVerdict:
            return judge_claim(claim, documents, self.verifier)

        if self.verifier.name == "rules" or not documents:
            return judge()  # quicker than looking it up
        key = ("verdict", self.verifier.name, claim, [document.digest for document in documents])
        return remember(self.context, key, _VERDICT, judge)


def _report(
    draft: Draft, context: Context, gathered: Gathered, judged: list[tuple[Placed, ClaimVerdict]]
) -> GateResult:
    findings, unchecked, rows = list(gathered.findings), list(gathered.unchecked), []
    for placed, verdict in judged:
        findings += claim_findings(draft, placed, verdict)
        rows.append(_row(draft, placed, verdict))
    if cells := table_figures(draft):
        unchecked.append(f"{count(cells, 'table cell')} with figures")
    findings = [finding for finding in findings if not context.waived(draft, finding)]
    tally = Counter(row["verdict"] for row in rows)
    counts = {label: tally[label] for label in ("supported", "refuted", "unsupported")}
    detail = ", ".join(f"{number} {label}" for label, number in counts.items() if number)
    return GateResult(
        status="failed" if findings else "passed",
        detail=f"{count(len(rows), 'claim')}: {detail}" if rows else "no checkable claims",
        metrics={**counts, "claims": rows, "sources": [d.name for d in gathered.documents]},
        unchecked=unchecked,
        findings=sorted(findings, key=lambda finding: finding.span or (0, 0)),
    )


def _row(draft: Draft, placed: Placed, verdict: ClaimVerdict) -> dict[str, Any]:
    return {
        **draft.place(*draft.prose.to_source(*placed.span)),
        "kind": placed.kind,
        "verdict": verdict.label,
        "why": verdict.why,
        "evidence": [item.model_dump() for item in verdict.evidence],
    }
