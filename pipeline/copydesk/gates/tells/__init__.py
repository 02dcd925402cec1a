"""The tells gate: stock machine phrasing, and wording that is unlike the house's own."""

from pathlib import Path

from copydesk.article import Draft
from copydesk.core.result import Finding, Reason
from copydesk.core.text import count, one_line
from copydesk.gates.tells.grader import model_run
from copydesk.gates.tells.vale import vale_files, vale_findings
from copydesk.policy.workspace import Workspace
from copydesk.rules.catalogue import all_rules, no_such_rule
from copydesk.rules.findings import as_charged, breaches, draft_scale, find, rule_files
from copydesk.rules.hits import Suppressions
from copydesk.rules.language import foreign_passages, is_english
from copydesk.rules.pack import built_in
from copydesk.rules.voice import load_voice
from copydesk.scoring.gate import Context, GateResult, nothing_to_read, scored_result
from copydesk.scoring.rubric import STANDARD, charge_once, in_reading_order

_NOT_ENGLISH = "not checked by the English rules: the text is not English"


def grade(draft: Draft, context: Context) -> GateResult:
    """Add up the findings of the rules, the voice profile and, under `models`, the grader."""
    if not draft.prose.word_count:
        return nothing_to_read()
    english = is_english(draft)
    if not english and context.models is None:
        return GateResult(status="skipped", detail=_NOT_ENGLISH)
    findings = find(draft, context) if english else []
    binding = breaches(draft, context) if english else []
    unchecked = _foreign_paragraphs(draft) if english else [_NOT_ENGLISH]
    vale = context.policy.tells.vale
    if (alerts := vale_findings(draft, context.workspace) if vale else []) is None:
        unchecked.append(f"not checked by Vale: no section of {vale} covers it")
    elif alerts:
        alerts = [f for f in as_charged(draft, context, alerts) if not context.waived(draft, f)]
        findings = charge_once(findings + alerts)
        binding += [alert for alert in alerts if alert.blocking]
    if context.models is not None:
        run = model_run(draft, context)
        findings = charge_once(findings + run.findings) + run.unquoted
    result = scored_result(findings, STANDARD, context.policy.tells.bar, grader="tells grader")
    if binding:
        _hold(result, binding)
    result.metrics["words"] = draft.prose.word_count
    result.metrics["length_scale"] = round(draft_scale(draft, context), 3)
    if voice := load_voice(context.workspace):
        result.metrics["voice_match"] = voice.match(draft)
    if named := Suppressions(draft).regions:
        known = all_rules(context.policy.tells.rules)
        unknown = (no_such_rule(name, known) for name in named if name not in known)
        result.notes = [f"In a `copydesk off` comment: {message}" for message in unknown]
    result.unchecked = unchecked
    return result


def inputs(draft: Draft, workspace: Workspace) -> list[Path]:
    """The files that the grade depends on: the rules' own, and Vale's settings and styles."""
    return [*rule_files(workspace), *vale_files(workspace)]


def _hold(result: GateResult, breaches: list[Finding]) -> None:
    """Fail the gate over probable slips and broken requirements, and mark them as blocking."""
    unlisted = {(f.rule, f.span): f for f in breaches}
    listed = [
        f.model_copy(update={"blocking": True}) if unlisted.pop((f.rule, f.span), None) else f
        for f in result.findings
    ]
    free = (f.model_copy(update={"points": 0.0, "blocking": True}) for f in unlisted.values())
    result.findings = in_reading_order([*listed, *free])
    slip_rules = {name for name, rule in built_in().items() if rule.slip}
    slips = [f for f in breaches if f.rule in slip_rules]
    rules = ", ".join(dict.fromkeys(f.rule for f in breaches if f.rule not in slip_rules))
    causes = [f"it breaks a rule that must hold: {rules}"] if rules else []
    if slips:
        words = ", ".join(f"“{one_line(slip.quote or '', 30)}”" for slip in slips[:3])
        more = " and others" if slips[3:] else ""
        causes.append(f"proofreading found {count(len(slips), 'probable slip')}: {words}{more}")
    result.status = "failed"
    result.detail += f"; {'; '.join(causes)}"
    result.breach = Reason(code="house_check", message="; ".join(causes))


def _foreign_paragraphs(draft: Draft) -> list[str]:
    places = [draft.place(*draft.prose.to_source(*span)) for span in foreign_passages(draft)]
    if not places:
        return []
    first = places[0].get("place") or f"the paragraph at line {places[0]['line']}"
    more = f" and {len(places) - 1} more" if places[1:] else ""
    return [f"{first}{more}: not English, so the rules do not apply"]
