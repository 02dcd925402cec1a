"""The tells gate: stock machine phrasing, and wording that is unlike the house's own."""

from pathlib import Path

from copydesk.article import Draft
from copydesk.gates.tells.grader import model_run
from copydesk.policy.workspace import Workspace
from copydesk.rules.catalogue import all_rules, no_such_rule
from copydesk.rules.findings import find, scale_of
from copydesk.rules.language import foreign_passages, is_english
from copydesk.rules.suppress import Suppressions
from copydesk.rules.voice import load_voice, voice_file
from copydesk.scoring.gate import Context, GateResult, nothing_to_read, scored_result
from copydesk.scoring.rubric import STANDARD, charge_once

_NOT_ENGLISH = "not checked by the English rules: the text is not English"


def grade(draft: Draft, context: Context) -> GateResult:
    """Add up the findings of the rules, the voice profile and, under `models`, the grader."""
    if not draft.prose.word_count:
        return nothing_to_read()
    english = is_english(draft)
    if not english and context.models is None:
        return GateResult(status="skipped", detail=_NOT_ENGLISH)
    findings = find(draft, context) if english else []
    if context.models is not None:
        run = model_run(draft, context)
        findings = charge_once(findings + run.findings) + run.unquoted
    result = scored_result(findings, STANDARD, context.policy.tells.bar, grader="tells grader")
    result.metrics["words"] = draft.prose.word_count
    result.metrics["length_scale"] = round(scale_of(draft, context), 3)
    if voice := load_voice(context.workspace):
        result.metrics["voice_match"] = voice.match(draft)
    result.notes = _unknown_ids(draft, context)
    result.unchecked = _unchecked(draft) if english else [_NOT_ENGLISH]
    return result


def inputs(draft: Draft, workspace: Workspace) -> list[Path]:
    """The voice profile."""
    return [voice_file(workspace)]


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
