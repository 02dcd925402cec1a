"""A result as JSON, and the phrases that every report uses to describe it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from copydesk.article.formats import format_of
from copydesk.article.formats.html import Html
from copydesk.core.result import Decision, Finding, GateName, Result, Round, Status, Usage
from copydesk.core.text import count, one_line, printable, score_text

SCHEMA = 1
"""The version of every command's JSON."""
NO_MODEL = "no model read it"
_LONGEST_QUOTE = 240
_SCORE_DETAIL = re.compile(r"[\d.]+ against a bar of ([\d.]+)(?: \(one run of rules\))?")


def results_json(
    results: Iterable[Result], passed_over: Mapping[Path, str] | None = None
) -> dict[str, Any]:
    """What every command that lists articles prints under `--format json`."""
    articles = [{"headline": headline(one), **one.model_dump(mode="json")} for one in results]
    return {"schema": SCHEMA, "articles": articles, **passed_over_json(passed_over or {})}


def passed_over_json(passed_over: Mapping[Path, str]) -> dict[str, Any]:
    """The JSON field that names the files that were passed over, if any were."""
    files = [{"path": printable(str(path)), "why": why} for path, why in passed_over.items()]
    return {"passed_over": files} if files else {}


def as_read(result: Result) -> Result:
    """Return the result for display, with the tags removed from an HTML article's quotes."""
    form = format_of(Path(result.path))
    if not isinstance(form, Html):
        return result
    shown = result.model_copy(deep=True)

    def in_words(part: BaseModel, *fields: str) -> None:
        for field in fields:
            if source := getattr(part, field):
                # A quote with no words, such as an image's tag, is shown as it is written.
                wordless = "" if field in ("after", "replacement") else source
                setattr(part, field, form.plain(source).strip("\n") or wordless)

    edits = [*shown.edits, *(e for round in shown.rounds for e in (*round.edits, *round.refused))]
    for edit in {id(edit): edit for edit in edits}.values():  # a kept edit is in its round too
        in_words(edit, "before", "after")
    for finding in shown.findings:
        # A model's suggestion, which has a note, is in words already.
        in_words(finding, "quote", "replacement", *([] if finding.fixer_note else ["suggestion"]))
    for dismissal in shown.dismissed:
        in_words(dismissal, "quote", "undone")
    return shown


def headline(result: Result) -> str:
    """One line with the outcome, the score, what was fixed, and what nobody read or checked."""
    if result.outcome == "skipped":
        return "skipped; nothing was checked"
    first, last = result.scores[0] if result.scores else None, score_text(result.score)
    moved = f"{score_text(first)} → " if first is not None and score_text(first) != last else ""
    parts = [f"{result.outcome}, {moved}{last}", no_model_text(result), tally(result)]
    if facts_skipped(result):
        parts.append("facts were not checked")
    return f"{'; '.join(filter(None, parts))} (engine: {result.engine})"


def facts_skipped(result: Result) -> bool:
    """Whether the facts gate was asked for and checked nothing, as when there are no sources."""
    return "facts" in result.gates and result.gates["facts"].status == "skipped"


def no_model_text(result: Result) -> str | None:
    """The warning that no model judged the draft, or None if one did."""
    if result.model_read:
        return None
    facts = result.gates.get("facts")
    if facts and facts.status != "skipped" and facts.metrics.get("verifier") == "nli":
        return f"{NO_MODEL}, except to compare its facts"
    return NO_MODEL


def gate_tone(result: Result, name: GateName) -> Status:
    """The status that sets a gate's colour: `skipped` for a judge that only ran rules."""
    status = result.gates[name].status
    return "skipped" if name == "judge" and status != "error" and not result.model_read else status


def gate_status(result: Result, name: GateName) -> str:
    """A gate's status in words. The judge has not "passed" a draft that no model read."""
    gate = result.gates[name]
    if gate_tone(result, name) == "skipped":
        return "not checked" if gate.status == "skipped" else "not read (rules only)"
    return "passed, with gaps" if gate.status == "passed" and gate.unchecked else gate.status


def gate_detail(result: Result, name: GateName) -> str:
    """A gate's detail line. If no model read the draft, it omits the gate's own score."""
    gate = result.gates[name]
    detail = gate.detail.split("not checked: ", 1)[-1]
    side = "under" if gate.metrics.get("score", 1) < gate.metrics.get("bar", 0) else "meets"
    standing = rf"{side} the bar of \1"
    if name == "judge":
        standing = "judging needs a model" if side == "meets" else f"by its rules, {standing}"
    return detail if result.model_read else _SCORE_DETAIL.sub(standing, detail)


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
    wrong = sum(finding.probably_wrong for finding in result.findings)
    doubts = {"probably wrong": wrong, "not confirmed": len(unconfirmed(result))}
    claims = ", ".join(f"{number} {kind}" for kind, number in doubts.items() if number)
    return _fixed_and_left(result) + (claims and f" ({claims})") + by_a_person


def _fixed_and_left(result: Result) -> str:
    for_a_person = sum(finding.needs_person is not None for finding in result.findings)
    others = len(result.findings) - for_a_person
    statuses = {gate.status for gate in result.gates.values()} - {"skipped"}
    if not result.findings and not result.edits:
        if statuses <= {"error"}:
            return "not graded"
        if "error" in statuses:
            return "only partly graded"
        if result.run_id:
            return "nothing to fix" if result.outcome == "passed" else "no findings"
    if result.run_id is None:
        safe = sum(finding.replacement is not None for finding in result.findings)
        return count(len(result.findings), "finding") + f", {safe} with a safe fix" * bool(safe)
    parts = [f"fixed {len(result.edits)}"]
    if is_closed(result):
        return f"{parts[0]}, {len(result.findings)} left open"
    if not result.findings:
        parts.append("nothing left")
    if others:
        parts.append(f"{others} need{'s' * (others == 1)} rewriting")
    if for_a_person:
        parts.append(f"{for_a_person} for a person")
    return ", ".join(parts)


def shortfall(result: Result) -> str | None:
    """Say which scores are under their bar, as in "the score of 0.70 is under the bar of 0.85".

    Returns None if none is, or if there is a hard fail.
    """
    if any(finding.hard_fail for finding in result.findings):
        return None
    under: dict[str, list[str]] = {}
    for name, gate in sorted(result.gates.items(), key=lambda g: g[1].metrics.get("score", 1)):
        if (score := gate.metrics.get("score", 1)) < (bar := gate.metrics.get("bar", 0)):
            words = f"{score_text(score)} is under the bar of {score_text(bar)}"
            if not result.model_read:
                return f"the score of {words}"
            under.setdefault(words, []).append(name)
    named = (f"the {' and '.join(names)} score of {words}" for words, names in under.items())
    return ", and ".join(named) or None


def stop_reasons(result: Result) -> list[str]:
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


def decision_text(decision: Decision) -> str:
    """What a person did, when, and with what note."""
    what = decided(decision) + (f" as {decision.next_run}" if decision.next_run else "")
    when = f" on {decision.at.astimezone():%Y-%m-%d at %H:%M}" if decision.at else ""
    return what + when + (f": {quoted(decision.note)}" if decision.note else "")


def earlier_decisions(result: Result) -> list[str]:
    """The latest decision on an earlier version of the article, and every rejection."""
    earlier = enumerate(result.earlier_decisions)
    return [decision_text(decision) for n, decision in earlier if decision.rejects or not n]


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
    """The claims that are not confirmed, by their finding numbers, greatest doubt first."""
    claims = [(n, finding) for n, finding in enumerate(result.findings, 1) if finding.not_confirmed]
    return dict(sorted(claims, key=lambda claim: -(claim[1].doubt or 0)))


def cost_text(finding: Finding, closed: bool = False) -> str:
    """A finding's points, or its kind if it has none, such as "not confirmed"."""
    if finding.hard_fail:
        lead = "probably wrong, " * finding.probably_wrong
        return f"{lead}hard fail: {finding.hard_fail.replace('_', ' ')}"
    if finding.probably_wrong or finding.not_confirmed:
        return "probably wrong" if finding.probably_wrong else "not confirmed"
    if finding.blocking:
        return "not mended" if closed else "must be mended"
    if finding.needs_person and not finding.points:
        return "not settled" if closed else "for a person"
    return count(finding.points, "point")


def suggestion_text(finding: Finding) -> str | None:
    """The wording that is offered, in quote marks, or else that the quote should be cut."""
    if finding.suggestion is None:
        return None
    words = one_line(finding.suggestion.strip())
    return f"“{words}”" if words else "cut it"


def advice(finding: Finding, *, closed: bool, tried: bool) -> Iterator[tuple[str, str]]:
    """Yield (label, text) for a finding's sources, fix, suggestion and note.

    A `closed` review gets only the sources. `tried` means that a run has already tried the
    finding's replacement without keeping it, so it is not offered again.
    """
    for one in finding.evidence:
        place = ", ".join(filter(None, [one.source, one.date]))
        yield "source", f"{quoted(one.quote)} ({place})"
    if closed:
        return
    if finding.replacement is None or tried:
        yield "fix", finding.fix
    else:
        yield "fix", f"Write {quoted(finding.replacement)}." if finding.replacement else "Cut it."
    if suggestion := suggestion_text(finding):
        yield "suggestion", suggestion
    if finding.fixer_note:
        yield "note", finding.fixer_note


def quoted(text: str, limit: int = _LONGEST_QUOTE) -> str:
    """The text in quote marks, on one line, and shortened if it is over the limit."""
    return f"“{one_line(text.strip(), limit)}”"


def round_text(round: Round) -> str:
    """What became of a round's version, as in "kept, with 2 edits"."""
    if not round.round:
        return "as reviewed" if round.edits else "the draft"
    fate = f"{'kept' if round.kept else 'discarded'}, with {count(len(round.edits), 'edit')}"
    return fate if round.edits else "no edit"


def usage_text(usage: Usage) -> str:
    """Calls, tokens and cost. An unknown price is never shown as free."""
    cost = "cost unknown" if usage.cost_usd is None else f"${usage.cost_usd:.4f}"
    searches = f", {usage.searches} searched" if usage.searches else ""
    return f"{count(usage.calls, 'model call')}, {count(usage.tokens, 'token')}{searches}, {cost}"
