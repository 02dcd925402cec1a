"""The tells gate: stock machine phrasing, and wording that strays from the house's voice."""

from pathlib import Path
from typing import Any

from copydesk.article import Draft
from copydesk.core.result import Finding
from copydesk.core.text import score_text
from copydesk.policy.workspace import Workspace
from copydesk.rules.catalogue import all_rules, no_such_rule
from copydesk.rules.findings import find
from copydesk.rules.language import foreign_passages, is_english
from copydesk.rules.suppress import Suppressions
from copydesk.rules.voice import load_voice, voice_file
from copydesk.rules.weigh import length_scale
from copydesk.scoring.gate import Context, GateResult, halt_for_unquoted, nothing_to_read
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
        from copydesk.gates.tells.grader import model_run

        run = model_run(draft, context)
        findings = charge_once(findings + run.findings) + run.unquoted
    result = _conclude(draft, context, findings)
    result.notes = _unknown_ids(draft, context)
    result.unchecked = _unchecked(draft) if english else [_NOT_ENGLISH]
    return result


def inputs(draft: Draft, workspace: Workspace) -> list[Path]:
    """The voice profile."""
    return [voice_file(workspace)]


def _conclude(draft: Draft, context: Context, findings: list[Finding]) -> GateResult:
    bar, score = context.policy.tells.bar, STANDARD.score(findings)
    hard_fail = any(finding.hard_fail for finding in findings)
    halt = halt_for_unquoted(findings, "tells grader")
    shown = 0.0 if hard_fail else score
    metrics: dict[str, Any] = {
        "score": shown,
        "bar": bar,
        "points": {name: round(points, 2) for name, points in STANDARD.charged(findings).items()},
        "words": draft.prose.word_count,
        "length_scale": round(length_scale(draft), 3),
    }
    if voice := load_voice(context.workspace):
        metrics["voice_match"] = voice.match(draft)
    return GateResult(
        status="failed" if hard_fail or halt or score < bar else "passed",
        detail=f"{score_text(shown)} against a bar of {score_text(bar)}",
        metrics=metrics,
        findings=findings,
        score=score,
        halt=halt,
    )


def _unknown_ids(draft: Draft, context: Context) -> list[str]:
    if not (named := Suppressions(draft).regions):
        return []

    known = all_rules(context.policy.tells.rules)
    unknown = (name for name in named if name not in known)
    return [f"In a `copydesk off` comment: {no_such_rule(name, known)}" for name in unknown]


def _unchecked(draft: Draft) -> list[str]:
    lines = [
        draft.place(*draft.prose.to_source(*block[:2]))["line"] for block in foreign_passages(draft)
    ]
    if not lines:
        return []
    more = f" and {len(lines) - 1} more" if lines[1:] else ""
    return [f"the paragraph at line {lines[0]}{more}: not English, so the rules do not apply"]
