"""Gather an article's evidence, have its claims judged, and turn the verdicts into findings."""

import re
from collections import Counter
from typing import Any

from copydesk.article import Draft, Span
from copydesk.core.result import PROBABLY_WRONG, Evidence, Finding
from copydesk.core.text import count
from copydesk.english.quotes import straighten
from copydesk.evidence.documents import Document
from copydesk.evidence.gather import Gathered
from copydesk.gates.facts.checker import Checker
from copydesk.gates.facts.claims import Placed, find_statements
from copydesk.gates.facts.compare import as_phrases, differing_words
from copydesk.gates.facts.details import find_details
from copydesk.gates.facts.inventory import Sources, sources_in
from copydesk.gates.facts.verdict import Cause, Claim, ClaimVerdict
from copydesk.gates.facts.verifiers import choose_verifier
from copydesk.gates.facts.verifiers.model import ModelVerifier
from copydesk.scoring.gate import Context, GateResult

_ADVICE: dict[Cause | None, tuple[str, str]] = {
    None: ("unsupported-claim", "Confirm it against a source, reword it to match one, or cut it."),
    "invented": ("unsupported-claim", "Add a source that says this, or cut it."),
    "misquotation": ("misquotation", "Quote the source exactly, or drop the quotation marks."),
    "sources_disagree": ("disputed-claim", "Decide which is right, and say so or cite it."),
    "may_be_outdated": ("unsupported-claim", "Add a recent source, or say when the figure held."),
    "overstated": ("overstated-claim", "Say no more than the source does."),
    "wrong_citation": ("wrong-citation", "Cite the source that says it."),
    "no_verdict": ("unsupported-claim", "Run the check again, or confirm it yourself."),
}
_NOT_READ = {
    "code blocks": r"(?m)^ *(?:```|~~~)|<pre\b",
    "the hover titles of links and images": r"""\]\([^()\s]* +["']|<(?:a|img) [^<>]*\btitle=""",
}


def check(draft: Draft, context: Context) -> GateResult:
    """Return the gate's result for an article that has sources, links to fetch or a search.

    It is `skipped`, with the cause as its `detail`, if there turns out to be no evidence.
    """
    plan, gathered, search = context.plan, Gathered(draft, context), None
    findings, unchecked, documents = gathered.findings, gathered.unchecked, gathered.documents
    if plan.search:
        from copydesk.gates.facts.search import Search  # loads an HTTP client

        search = Search(context, gathered)
    elif not documents:
        cause = f"no source could be read, and {plan.why_no_search}"
        return GateResult(status="skipped", detail=cause, findings=findings, unchecked=unchecked)
    unchecked += [part for part, mark in _NOT_READ.items() if re.search(mark, draft.text)]
    if context.models and not search and context.policy.facts.search != "none":
        unchecked.append(f"the web: {plan.why_no_search}")

    verifier, statements = choose_verifier(context), find_statements(draft)
    claims = [placed.claim for placed in statements]
    verdicts = Checker(context, verifier, claims).verdicts(documents, search)
    sources, by_model = sources_in(*documents), isinstance(verifier, ModelVerifier)
    rows, seen = [], set()
    for placed in statements:
        verdict = verdicts[placed.claim]
        # A title that is also the first heading is read once, but has to be mended in both places.
        if verdict.is_claim and (placed.claim not in seen or _doubt(verdict) >= PROBABLY_WRONG):
            rows.append(_row(draft, placed, verdict))
            faults = () if verdict.label == "supported" else (verdict, *verdict.others)
            findings += [_finding(draft, placed, v, sources, by_model=by_model) for v in faults]
        seen.add(placed.claim)
    findings = [finding for finding in findings if not context.waived(draft, finding)]

    all_judged = all(verdict.cause != "no_verdict" for verdict in verdicts.values())
    may_list = context.policy.facts.unconfirmed == "list" and all_judged
    halting = [finding for finding in findings if not (may_list and finding.not_confirmed)]
    labels, standings = (Counter(row[key] for row in rows) for key in ("verdict", "standing"))
    order = ("probably wrong", "not confirmed", "confirmed")
    counts = ", ".join(f"{standings[name]} {name}" for name in order if standings[name])
    return GateResult(
        status="failed" if halting else "passed",
        detail=f"{count(len(rows), 'claim')}: {counts}" if rows else "no checkable claims",
        metrics={
            **{label: labels[label] for label in ("supported", "refuted", "unsupported")},
            "claims": rows,
            "sources": [document.name for document in documents],
            "verifier": verifier.name,
            "search": plan.search,
        },
        unchecked=unchecked,
        findings=sorted(findings, key=lambda f: (-(f.doubt or 0), f.span or (0, 0))),
    )


def _doubt(verdict: ClaimVerdict) -> float:
    return {"supported": 0.0, "refuted": 1.0}.get(verdict.label, round(verdict.doubt, 3))


def _row(draft: Draft, placed: Placed, verdict: ClaimVerdict) -> dict[str, Any]:
    """Return a claim's entry in the gate's metrics."""
    standing = "probably wrong" if _doubt(verdict) >= PROBABLY_WRONG else "not confirmed"
    kinds = {detail.kind for detail in find_details(placed.claim)}
    kind = next((k for k in ("quotation", "figure", "date", "name") if k in kinds), "statement")
    return {
        **draft.place(*placed.in_source(draft)),
        "kind": kind,
        "verdict": verdict.label,
        "standing": "confirmed" if verdict.label == "supported" else standing,
        "doubt": _doubt(verdict),
        "why": verdict.why,
        "evidence": [item.model_dump() for item in verdict.evidence],
    }


def _finding(
    draft: Draft, placed: Placed, verdict: ClaimVerdict, sources: Sources, *, by_model: bool
) -> Finding:
    """Return the finding for one fault. It costs no points, and never has a `replacement`.

    It quotes only the faulty words if they are probably wrong, and otherwise the whole claim.
    """
    claim, doubt = placed.claim, _doubt(verdict)
    fault = verdict.fault if doubt >= PROBABLY_WRONG else None
    rule, fix = _ADVICE[verdict.cause]
    fields: dict[str, Any] = {"rule": rule, "needs_person": "unverified_claim"}
    if verdict.label == "refuted":
        fields["rule"] = "refuted-claim"
    if verdict.label == "refuted" and by_model:  # code cannot tell that the source is the right one
        fields |= {"hard_fail": "refuted_claim", "needs_person": "hard_fail"}
    if doubt >= PROBABLY_WRONG and verdict.evidence and not verdict.cause:
        fix = f"Make it agree with {verdict.evidence[0].source}, or cut it."
    if fault and verdict.mend is not None and _reads_as_written(draft, placed, fault):
        fields["suggestion"] = verdict.mend
        change = f"Change it to “{verdict.mend}”" if verdict.mend else "Cut it"
        fix = f"{change}, to agree with {verdict.evidence[0].source}."
    if by_model and _may_be_corrected(claim, verdict):
        fields["needs_person"] = None
    evidence = [
        item.model_copy(update={"differs": differing_words(item.quote, claim.text)})
        for item in verdict.evidence
    ]
    nearest = (evidence[0].reading or evidence[0].quote) if evidence else claim.text
    return draft.finding(
        *placed.in_source(draft, fault),
        gate="facts",
        category="facts",
        why=verdict.why,
        fix=fix,
        evidence=evidence,
        doubt=doubt,
        sentence=claim.text,
        differs=differing_words(claim.text, nearest),
        unsourced=_unsourced(claim, sources, evidence),
        **fields,
    )


def _unsourced(claim: Claim, sources: Sources, evidence: list[Evidence]) -> list[str]:
    """Return the claim's details that neither its sources nor a search's passages have."""
    missing = sources.lacking(claim)
    if missing and (searched := [item for item in evidence if not item.own]):
        found = Sources([Document(item.source, item.reading or item.quote) for item in searched])
        missing = [detail for detail in missing if not found.has(detail)]
    return as_phrases(claim, missing)


def _may_be_corrected(claim: Claim, verdict: ClaimVerdict) -> bool:
    """Whether the fault was found in the article's own sources, outside any quotation."""
    is_refuted = verdict.label == "refuted" and not verdict.cause
    is_settled = is_refuted or (verdict.cause == "overstated" and verdict.mend is not None)
    fault = Span(*verdict.fault or (0, len(claim.text)))
    is_quoted = any(map(fault.overlaps, claim.quotations))
    return is_settled and all(item.own for item in verdict.evidence) and not is_quoted


def _reads_as_written(draft: Draft, placed: Placed, part: tuple[int, int]) -> bool:
    """Whether this part of the claim has no markup inside it, so it can be replaced safely."""
    start, end = placed.in_source(draft, part)
    written = straighten(draft.text[start:end])
    return written.split() == straighten(placed.claim.text[slice(*part)]).split()
