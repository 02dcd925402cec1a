"""Turn verdicts and unusable sources into findings. None costs points."""

import re
from typing import Any

from copydesk.article import Draft
from copydesk.core.result import Finding
from copydesk.evidence.findings import unverified
from copydesk.gates.facts.claims import Placed
from copydesk.gates.facts.verdict import ClaimVerdict, Correction

_REFUTED: dict[str, Any] = {
    "gate": "facts",
    "category": "facts",
    "rule": "refuted-claim",
    "hard_fail": "refuted_claim",
}
_ADVICE = {
    None: ("unsupported-claim", "Add a source that says this, reword it to match one, or cut it."),
    "misquotation": ("misquotation", "Quote the source exactly, or drop the quotation marks."),
    "sources_disagree": ("disputed-claim", "Decide which is right, and say so or cite it."),
    "drops_a_limit": ("unsupported-claim", "Keep the source's qualification."),
    "may_be_outdated": ("unsupported-claim", "Add a recent source, or say when the figure held."),
}


def claim_findings(draft: Draft, placed: Placed, verdict: ClaimVerdict) -> list[Finding]:
    """Nothing for a supported claim, and one finding for each figure that can be corrected."""
    if verdict.label == "supported":
        return []
    span = draft.prose.to_source(*placed.span)
    fields: dict[str, Any] = {"why": verdict.why, "evidence": verdict.evidence}
    if verdict.label == "unsupported":
        rule, fix = _ADVICE[verdict.doubt]
        return [unverified(draft, span, rule=rule, fix=fix, **fields)]
    if corrected := [_corrected(draft, placed, verdict, c) for c in verdict.corrections]:
        return corrected
    settled = all(item.own for item in verdict.evidence) and not verdict.doubt
    return [
        draft.finding(
            span.start,
            span.end,
            fix=f"Make it agree with {verdict.evidence[0].source}, or cut it.",
            needs_person=None if settled and not placed.claim.quotations else "hard_fail",
            **_REFUTED,
            **fields,
        )
    ]


def _corrected(draft: Draft, placed: Placed, verdict: ClaimVerdict, change: Correction) -> Finding:
    """Quote the figure alone, with its currency or per cent sign, so that nothing else moves."""
    offset, text = placed.span.start, placed.claim.text
    sign = re.search(r"[$£€¥₹]?\Z", text[: change.start])
    tail = re.match(r"%|(?:bn|[mk]| [mb]illion)\b", text[change.end :])
    first, last = sign.start() if sign else change.start, change.end + (tail.end() if tail else 0)
    start, end = draft.prose.to_source(offset + first, offset + last)
    inner = draft.prose.to_source(offset + change.start, offset + change.end)
    written = draft.text[inner.start : inner.end]
    quoted = any(a < change.end and change.start < b for a, b in placed.claim.quotations)
    plain = written.split() == text[change.start : change.end].split()
    replacement = None
    if change.evidence.own and plain and not quoted:
        spaces = iter(re.findall(r"\s+", written))  # keep a line wrap where it was
        new = re.sub(" ", lambda _: next(spaces, " "), change.text)
        replacement = draft.text[start : inner.start] + new + draft.text[inner.end : end]
    right = text[first : change.start] + change.text + text[change.end : last]
    return draft.finding(
        start,
        end,
        why=verdict.why,
        fix=f"Change it to {right}, as {change.evidence.source} has it.",
        replacement=replacement,
        needs_person=None if replacement else "hard_fail",
        evidence=[change.evidence],
        **_REFUTED,
    )
