"""The sentences that every report uses to sum up a result."""

from copydesk.core.result import Finding, Result, Usage
from copydesk.core.text import count, one_line, score_text


def headline(result: Result) -> str:
    """The outcome, the score, what was fixed, what was not checked, and the engine."""
    first, last = result.scores[0] if result.scores else None, result.score
    moved = f"{score_text(first)} → " if first != last else ""
    parts = [f"{result.outcome}, {moved}{score_text(last)}", tally(result)]
    if "facts" in result.gates and result.gates["facts"].status == "skipped":
        parts.append("facts were not checked")
    return f"{'; '.join(parts)} (engine: {result.engine})"


def tally(result: Result) -> str:
    """How many findings were fixed, how many are left, and how many a person waived."""
    waived = sum(gate.metrics.get("waived", 0) for gate in result.gates.values())
    return _fixed_and_left(result) + (f", {waived} waived by a person" if waived else "")


def _fixed_and_left(result: Result) -> str:
    for_a_person = sum(finding.needs_person is not None for finding in result.findings)
    others = len(result.findings) - for_a_person
    if result.run_id is None:
        safe = sum(finding.replacement is not None for finding in result.findings)
        fixes = [f"{safe} with a safe fix"] * bool(safe)
        return ", ".join([count(len(result.findings), "finding"), *fixes])
    if not result.edits and not result.findings:
        return "nothing to fix"
    parts = [f"fixed {len(result.edits)}"]
    if others or not for_a_person:
        parts.append(f"{others} need{'s' * (others == 1)} rewriting")
    if for_a_person:
        parts.append(f"{for_a_person} for a person")
    return ", ".join(parts)


def price_of(finding: Finding) -> str:
    """What a finding costs: its points, or what it does instead."""
    if finding.hard_fail:
        return f"hard fail: {finding.hard_fail.replace('_', ' ')}"
    if finding.needs_person and not finding.points:
        return "for a person"
    return count(finding.points, "point")


def suggestion_of(finding: Finding) -> str | None:
    """The wording that is offered, in quote marks, or else that the quote should be cut."""
    if finding.suggestion is None:
        return None
    words = one_line(finding.suggestion.strip())
    return f"“{words}”" if words else "cut it"


def usage_text(usage: Usage) -> str:
    """Calls, tokens and cost. An unknown price is never shown as free."""
    cost = "cost unknown" if usage.cost_usd is None else f"${usage.cost_usd:.4f}"
    searches = f", {usage.searches} searched" if usage.searches else ""
    return f"{count(usage.calls, 'model call')}, {count(usage.tokens, 'token')}{searches}, {cost}"
