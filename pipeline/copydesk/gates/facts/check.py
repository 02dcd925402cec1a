"""Gather an article's evidence, have its claims checked, and report on them."""

from collections import Counter
from typing import Any

from copydesk.article import Draft
from copydesk.core.result import PROBABLY_WRONG, Finding
from copydesk.core.text import count
from copydesk.evidence.copies import OwnCopy
from copydesk.evidence.gather import Gathered, gather
from copydesk.evidence.plan import Plan
from copydesk.gates.facts.checker import Checker
from copydesk.gates.facts.claims import Placed, find_statements
from copydesk.gates.facts.findings import claim_findings, doubt_of
from copydesk.gates.facts.unchecked import not_checked
from copydesk.gates.facts.verdict import ClaimVerdict
from copydesk.gates.facts.verifiers import choose_verifier
from copydesk.scoring.gate import Context, GateResult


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
    verifier, statements = choose_verifier(context), find_statements(draft)
    checker = Checker(context, verifier, [item.claim for item in statements], search, plan.search)
    verdicts = checker.verdicts(gathered.documents)
    judged = [(item, verdicts[item.claim]) for item in statements if verdicts[item.claim].is_claim]
    result = _report(draft, context, gathered, judged)
    result.metrics |= {"verifier": verifier.name, "search": plan.search}
    if context.models and not search and context.policy.facts.search != "none":
        result.unchecked.append(f"the web: {plan.why_no_search}")
    return result


def _report(
    draft: Draft, context: Context, gathered: Gathered, judged: list[tuple[Placed, ClaimVerdict]]
) -> GateResult:
    faults = [(placed, v) for placed, verdict in judged for v in (verdict, *verdict.others)]
    findings = [*gathered.findings, *(f for item in faults for f in claim_findings(draft, *item))]
    rows = [_row(draft, *item) for item in judged]
    findings = [finding for finding in findings if not context.waived(draft, finding)]
    tally = Counter(row["verdict"] for row in rows)
    all_judged = all(verdict.cause != "no_verdict" for _, verdict in judged)
    may_list = context.policy.facts.unconfirmed == "list" and all_judged
    halting = [finding for finding in findings if not (may_list and finding.not_confirmed)]
    return GateResult(
        status="failed" if halting else "passed",
        detail=_detail([verdict for _, verdict in judged]),
        metrics={
            **{label: tally[label] for label in ("supported", "refuted", "unsupported")},
            "claims": rows,
            "sources": [document.name for document in gathered.documents],
        },
        unchecked=list(gathered.unchecked),
        findings=sorted(findings, key=_gravest_first),
    )


def _detail(verdicts: list[ClaimVerdict]) -> str:
    tally = Counter(map(_standing, verdicts))
    order = ("probably wrong", "not confirmed", "confirmed")
    counts = ", ".join(f"{tally[standing]} {standing}" for standing in order if tally[standing])
    return f"{count(len(verdicts), 'claim')}: {counts}" if verdicts else "no checkable claims"


def _standing(verdict: ClaimVerdict) -> str:
    if verdict.label == "supported":
        return "confirmed"
    return "probably wrong" if doubt_of(verdict) >= PROBABLY_WRONG else "not confirmed"


def _gravest_first(finding: Finding) -> tuple[bool, tuple[int, int]]:
    return not finding.probably_wrong, finding.span or (0, 0)


def _row(draft: Draft, placed: Placed, verdict: ClaimVerdict) -> dict[str, Any]:
    return {
        **draft.place(*placed.in_source(draft)),
        "kind": placed.kind,
        "verdict": verdict.label,
        "standing": _standing(verdict),
        "doubt": doubt_of(verdict),
        "why": verdict.why,
        "evidence": [item.model_dump() for item in verdict.evidence],
    }
