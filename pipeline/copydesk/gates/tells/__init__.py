"""The tells gate: stock machine phrasing, and wording that is unlike the house's own."""

from pathlib import Path

from copydesk.article import Draft
from copydesk.core.result import Finding, Reason
from copydesk.core.text import count
from copydesk.gates.tells.grader import model_run
from copydesk.gates.tells.vale import vale_files, vale_findings
from copydesk.policy.workspace import Workspace
from copydesk.rules.catalogue import all_rules, no_such_rule
from copydesk.rules.findings import (
    as_charged,
    breaches,
    find,
    rule_files,
    scale_of,
    slips_at_full_price,
)
from copydesk.rules.headline import headline_findings
from copydesk.rules.language import foreign_passages, is_english
from copydesk.rules.suppress import Suppressions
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
    for finding, is_required in headline_findings(draft, context) if english else ():
        findings = charge_once([*findings, finding])
        binding += [finding] if is_required else []
    if context.policy.tells.vale:
        alerts, errors = _from_vale(draft, context)
        findings, binding = charge_once(findings + alerts), binding + errors
    if context.models is not None:
        run = model_run(draft, context)
        findings = charge_once(findings + run.findings) + run.unquoted
    result = scored_result(findings, STANDARD, context.policy.tells.bar, grader="tells grader")
    _hold(result, binding)
    _hold_for_slips(result, context.policy.tells.bar)
    result.metrics["words"] = draft.prose.word_count
    result.metrics["length_scale"] = round(scale_of(draft, context), 3)
    if voice := load_voice(context.workspace):
        result.metrics["voice_match"] = voice.match(draft)
    result.notes = _unknown_ids(draft, context)
    result.unchecked = _unchecked(draft) if english else [_NOT_ENGLISH]
    return result


def inputs(draft: Draft, workspace: Workspace) -> list[Path]:
    """What the rules read, and Vale's settings and styles."""
    return [*rule_files(workspace), *vale_files(workspace)]


def _from_vale(draft: Draft, context: Context) -> tuple[list[Finding], list[Finding]]:
    """Vale's alerts, charged as the rules' findings are, and the errors among them."""
    alerts, errors = [], []
    for alert, is_error in vale_findings(draft, context.workspace):
        charged = [f for f in as_charged(draft, context, [alert]) if not context.waived(draft, f)]
        alerts += charged
        errors += charged if is_error else []
    return alerts, errors


def _hold(result: GateResult, breaches: list[Finding]) -> None:
    """Fail the gate over breaches of rules that must hold, even under a costlier finding."""
    if not breaches:
        return
    listed = {(finding.rule, finding.span) for finding in result.findings}
    hidden = [f for f in breaches if (f.rule, f.span) not in listed]
    free = (finding.model_copy(update={"points": 0.0}) for finding in hidden)
    rules = ", ".join(dict.fromkeys(finding.rule for finding in breaches))
    result.findings = in_reading_order([*result.findings, *free])
    result.status = "failed"
    result.detail += f"; {rules} must hold"
    result.breach = Reason(code="house_check", message=f"it breaks a rule that must hold: {rules}")


def _hold_for_slips(result: GateResult, bar: float) -> None:
    """Fail a long article whose slips alone would fail a short one. Length does not excuse them."""
    slips = slips_at_full_price(result.findings)
    if result.status == "passed" and STANDARD.score(slips) < bar:
        why = f"proofreading found {count(len(slips), 'slip')}"
        result.status = "failed"
        result.detail += f", but {why}"
        result.breach = Reason(code="house_check", message=why)


def _unknown_ids(draft: Draft, context: Context) -> list[str]:
    if not (named := Suppressions(draft).regions):
        return []
    known = all_rules(context.policy.tells.rules)
    unknown = (name for name in named if name not in known)
    return [f"In a `copydesk off` comment: {no_such_rule(name, known)}" for name in unknown]


def _unchecked(draft: Draft) -> list[str]:
    places = [draft.place(*draft.prose.to_source(*block[:2])) for block in foreign_passages(draft)]
    if not places:
        return []
    first = places[0].get("place") or f"the paragraph at line {places[0]['line']}"
    more = f" and {len(places) - 1} more" if places[1:] else ""
    return [f"{first}{more}: not English, so the rules do not apply"]
