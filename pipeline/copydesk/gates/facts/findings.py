"""Turn verdicts into findings. None costs points."""

import re
from typing import Any

from copydesk.article import Draft, Span
from copydesk.core.result import PROBABLY_WRONG, Finding
from copydesk.english.quotes import straighten
from copydesk.gates.facts.claims import Placed
from copydesk.gates.facts.verdict import Cause, ClaimVerdict, Correction

_FACTS: dict[str, Any] = {"gate": "facts", "category": "facts"}
_REFUTED: dict[str, Any] = {"rule": "refuted-claim", "hard_fail": "refuted_claim"}
_ADVICE: dict[Cause | None, tuple[str, str]] = {
    None: ("unsupported-claim", "Add a source that says this, reword it to match one, or cut it."),
    "misquotation": ("misquotation", "Quote the source exactly, or drop the quotation marks."),
    "sources_disagree": ("disputed-claim", "Decide which is right, and say so or cite it."),
    "drops_a_limit": ("unsupported-claim", "Keep the source's qualification."),
    "may_be_outdated": ("unsupported-claim", "Add a recent source, or say when the figure held."),
    "overstated": ("overstated-claim", "Say no more than the source does."),
    "wrong_citation": ("wrong-citation", "Cite the source that says it."),
    "no_verdict": ("unsupported-claim", "Run the check again, or confirm it yourself."),
}


def doubt_of(verdict: ClaimVerdict) -> float:
    """How likely the claim is to be wrong, from 0 to 1."""
    return {"supported": 0.0, "refuted": 1.0}.get(verdict.label, round(verdict.doubt, 2))


def claim_findings(draft: Draft, placed: Placed, verdict: ClaimVerdict) -> list[Finding]:
    """Nothing for a supported claim, one finding for each figure to correct, and otherwise one.

    What is probably wrong quotes the words at fault. What is only not confirmed is quoted whole.
    """
    if verdict.label == "supported":
        return []
    if verdict.label == "refuted" and verdict.corrections:
        return [_corrected(draft, placed, verdict, change) for change in verdict.corrections]
    doubt = doubt_of(verdict)
    fault = verdict.fault if doubt >= PROBABLY_WRONG else None
    span = placed.in_source(draft, fault)
    rule, fix = _ADVICE[verdict.cause]
    fields: dict[str, Any] = {"rule": rule, "needs_person": "unverified_claim"}
    if verdict.label == "refuted":
        fields = _REFUTED | {"needs_person": "hard_fail"}
    if doubt >= PROBABLY_WRONG and verdict.evidence and not verdict.cause:
        fix = f"Make it agree with {verdict.evidence[0].source}, or cut it."
    if fault and verdict.mend is not None and _reads_as_written(draft, placed, fault):
        fields["suggestion"] = verdict.mend
        change = f"Change it to “{verdict.mend}”" if verdict.mend else "Cut it"
        fix = f"{change}, to agree with {verdict.evidence[0].source}."
    if _may_be_mended(placed, verdict):
        fields["needs_person"] = None
    fields |= {"why": verdict.why, "evidence": verdict.evidence, "doubt": doubt, "fix": fix}
    return [draft.finding(span.start, span.end, **_FACTS, **fields)]


def _may_be_mended(placed: Placed, verdict: ClaimVerdict) -> bool:
    """Whether the article's own sources settle it, and the fixer may touch the words."""
    is_refuted = verdict.label == "refuted" and not verdict.cause
    is_settled = is_refuted or (verdict.cause == "overstated" and verdict.mend is not None)
    fault = verdict.fault or (0, len(placed.claim.text))
    return is_settled and all(e.own for e in verdict.evidence) and _is_editable(placed, fault)


def _is_editable(placed: Placed, part: tuple[int, int]) -> bool:
    return placed.is_prose and not any(map(Span(*part).overlaps, placed.claim.quotations))


def _reads_as_written(draft: Draft, placed: Placed, part: tuple[int, int]) -> bool:
    """Whether no markup stands among these words, so that others can simply take their place."""
    start, end = placed.in_source(draft, part)
    written = straighten(draft.text[start:end])
    return written.split() == straighten(placed.claim.text[slice(*part)]).split()


def _corrected(draft: Draft, placed: Placed, verdict: ClaimVerdict, change: Correction) -> Finding:
    """Quote the figure alone, with its currency or per cent sign, so that nothing else moves."""
    text, numeral = placed.claim.text, (change.start, change.end)
    sign = re.search(r"[$£€¥₹]?\Z", text[: change.start])
    tail = re.match(r"%|(?:bn|[mk]| [mb]illion)\b", text[change.end :])
    first, last = sign.start() if sign else change.start, change.end + (tail.end() if tail else 0)
    start, end = placed.in_source(draft, (first, last))
    inner = placed.in_source(draft, numeral)
    replacement = None
    may_change = _is_editable(placed, numeral) and _reads_as_written(draft, placed, numeral)
    if change.evidence.own and may_change:
        spaces = iter(re.findall(r"\s+", draft.text[inner.start : inner.end]))
        new = re.sub(" ", lambda _: next(spaces, " "), change.text)  # a line wrap stays put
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
        **_FACTS,
        **_REFUTED,
    )
