"""The sentences that every report uses to sum up a result."""

from collections import Counter

from copydesk.core.result import Decision, Finding, Result, Usage
from copydesk.core.text import count, one_line, score_text


def headline(result: Result) -> str:
    """The outcome, the score, what was fixed, what was not checked, and the engine."""
    if result.outcome == "skipped":
        return "skipped; nothing was checked"
    first, last = result.scores[0] if result.scores else None, result.score
    moved = f"{score_text(first)} → " if first != last else ""
    parts = [f"{result.outcome}, {moved}{score_text(last)}", tally(result)]
    if "facts" in result.gates and result.gates["facts"].status == "skipped":
        parts.append("facts were not checked")
    return f"{'; '.join(parts)} (engine: {result.engine})"


def is_closed(result: Result) -> bool:
    """Whether the run's review is over, so that nothing in it is left for anybody to do."""
    return result.outcome in ("approved", "rejected", "superseded")


def tally(result: Result) -> str:
    """How many findings were fixed, how many are left, and how many a person dismissed."""
    hows = Counter(dismissal.how for dismissal in result.dismissed)
    if not result.dismissed:  # the first release kept only a count
        hows["waived"] = sum(gate.metrics.get("waived", 0) for gate in result.gates.values())
    dismissed = [f"{n} {how}" for how, n in sorted(hows.items()) if n]
    by_a_person = f", {' and '.join(dismissed)} by a person" if dismissed else ""
    return _fixed_and_left(result) + _doubts(result) + by_a_person


def _fixed_and_left(result: Result) -> str:
    for_a_person = sum(finding.needs_person is not None for finding in result.findings)
    others = len(result.findings) - for_a_person
    statuses = {gate.status for gate in result.gates.values()} - {"skipped"}
    if not result.findings and not result.edits:
        if statuses <= {"error"}:
            return "not graded"
        if "error" in statuses:
            return "only partly graded"
    if result.run_id is None:
        safe = sum(finding.replacement is not None for finding in result.findings)
        fixes = [f"{safe} with a safe fix"] * bool(safe)
        return ", ".join([count(len(result.findings), "finding"), *fixes])
    if not result.edits and not result.findings:
        return "nothing to fix" if result.outcome == "passed" else "no findings"
    parts = [f"fixed {len(result.edits)}"]
    if is_closed(result):
        return f"{parts[0]}, {len(result.findings)} left open"
    if others or not for_a_person:
        parts.append(f"{others} need{'s' * (others == 1)} rewriting")
    if for_a_person:
        parts.append(f"{for_a_person} for a person")
    return ", ".join(parts)


def shortfall(result: Result) -> str | None:
    """Which scores are under their bar, if any. A hard fail has a reason of its own."""
    if any(finding.hard_fail for finding in result.findings):
        return None
    under: dict[str, list[str]] = {}
    for name, gate in result.gates.items():
        if (score := gate.metrics.get("score", 1)) < (bar := gate.metrics.get("bar", 0)):
            words = f"{score_text(score)} is under the bar of {score_text(bar)}"
            under.setdefault(words, []).append(name)
    named = (f"the {' and '.join(names)} score of {words}" for words, names in under.items())
    return ", and ".join(named) or None


def reasons_of(result: Result) -> list[str]:
    """Why a run stopped: first its score, if that is too low, and then why it got no further."""
    messages = [reason.message for reason in result.reasons]
    if result.run_id and messages and (score := shortfall(result)):
        return [score, *(message for message in messages if not message.endswith("under the bar"))]
    return messages


def decided(decision: Decision) -> str:
    """What a person did, as in "approved by Ann"."""
    by = f"by {decision.by or 'a person'}"
    if decision.action == "resubmit":
        return f"approved with changes {by}" if decision.approving else f"resubmitted {by}"
    if decision.action == "approve":
        return f"approved {by}"
    return f"sent back to its writer {by}" if decision.sent_back else f"rejected {by}"


def left_behind(result: Result) -> str | None:
    """The warning that a rejection has not withdrawn a version that was delivered before."""
    if not (file := result.decision and result.decision.earlier_version):
        return None
    return f"An earlier version was left in {file}. Delete it if the article must not go out."


def rewritten(result: Result) -> str | None:
    """The warning that a text which a person sent in was then edited."""
    edits = sum(edit.round > 0 for edit in result.edits)
    if not (result.parent and edits):
        return None
    return f"copydesk made {count(edits, 'edit')} to the text that a person sent in."


def unconfirmed(result: Result) -> dict[int, Finding]:
    """The claims that are only not confirmed, by their numbers. Reports list them together."""
    return {n: finding for n, finding in enumerate(result.findings, 1) if finding.not_confirmed}


def _doubts(result: Result) -> str:
    kinds = {
        "probably wrong": sum(finding.probably_wrong for finding in result.findings),
        "not confirmed": len(unconfirmed(result)),
    }
    claims = ", ".join(f"{number} {kind}" for kind, number in kinds.items() if number)
    return f" ({claims})" if claims else ""


def price_of(finding: Finding, closed: bool = False) -> str:
    """What a finding costs: its points, or what it does instead."""
    if finding.hard_fail:
        lead = "probably wrong, " * finding.probably_wrong
        return f"{lead}hard fail: {finding.hard_fail.replace('_', ' ')}"
    if finding.probably_wrong or finding.not_confirmed:
        return "probably wrong" if finding.probably_wrong else "not confirmed"
    if finding.needs_person and not finding.points:
        return "not settled" if closed else "for a person"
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
