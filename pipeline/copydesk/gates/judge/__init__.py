"""The judge, which must quote every flaw that it charges for."""

from pathlib import Path
from typing import Any

from copydesk.article import Draft
from copydesk.core.result import Finding
from copydesk.core.text import score_text
from copydesk.evidence.sources import usable_files
from copydesk.gates.judge.house import run_checks, with_checks
from copydesk.gates.judge.own_rubric import is_standard, rubric_of
from copydesk.policy.workspace import Workspace
from copydesk.rules.findings import find, switched_on
from copydesk.rules.language import is_english
from copydesk.rules.sourcing import sourcing_findings
from copydesk.rules.structure import structure_findings
from copydesk.rules.voice import voice_file
from copydesk.rules.weigh import length_scale
from copydesk.scoring.gate import Context, GateResult, halt_for_unquoted, nothing_to_read
from copydesk.scoring.rubric import STANDARD, Rubric, charge_once, without_overlaps


def grade(draft: Draft, context: Context) -> GateResult:
    """Grade with blind panels under `models`, and with one deterministic run under `rules`."""
    rubric = rubric_of(context.workspace)
    checks = run_checks(draft, context)  # first, so that a bad override costs no call
    judge = _by_rules if context.models is None else _by_panels
    result = judge(draft, context, rubric) if draft.prose.word_count else nothing_to_read()
    return with_checks(result, checks, context.policy.judge.bar)


def inputs(draft: Draft, workspace: Workspace) -> list[Path]:
    """What the tells rules read, the checklist, and the sources that an own rubric shows."""
    policy = workspace.policy.judge
    checklist = [workspace.root / policy.checklist] if policy.checklist else []
    sources = usable_files(draft, workspace) if policy.has_own_rubric else []
    return [voice_file(workspace), *checklist, *sources]


def _by_rules(draft: Draft, context: Context, own: Rubric) -> GateResult:
    if not is_english(draft):
        return GateResult(status="skipped", detail="not checked: the rules are for English")
    scale = length_scale(draft)
    found = (*structure_findings(draft), *sourcing_findings(draft))
    own_findings = [
        finding.model_copy(update={"points": round(finding.points * scale, 2)})
        for finding in switched_on(draft, context.policy, found)
        if not context.waived(draft, finding)
    ]
    from_tells = [f.model_copy(update={"gate": "judge"}) for f in find(draft, context)]
    rubric = Rubric({**STANDARD.categories, **own.categories}, own.hard_fails)
    result = _conclude(
        charge_once([*from_tells, *own_findings]), rubric, context, "one run of rules"
    )
    result.unchecked = [
        f"rubric item “{name}” needs a model"
        for name, category in own.categories.items()
        if not is_standard(name, category)
    ] + [
        f"hard fail “{kind}” needs a model"
        for kind in own.hard_fails
        if kind not in STANDARD.hard_fails
    ]
    return result


def _by_panels(draft: Draft, context: Context, rubric: Rubric) -> GateResult:
    from copydesk.gates.judge.blind import draw_panels
    from copydesk.gates.judge.panel import with_hard_fails

    policy = context.policy.judge
    panels = draw_panels(draft, context, policy.bar)
    counted = min(panels, key=lambda panel: panel.median)
    upheld = without_overlaps(finding for panel in panels for finding in panel.hard_fails)
    on_any = policy.halt_on_unquoted == "any"
    halting = [finding for panel in panels for finding in panel.halting(on_any=on_any)]
    findings = with_hard_fails(counted.deductions, upheld) + halting
    method = f"median of {policy.runs} runs" + (", lower of two panels" if panels[1:] else "")

    result = _conclude(findings, rubric, context, method)
    result.agreed = with_hard_fails(counted.agreed, upheld)
    result.metrics["panels"] = [{"runs": p.scores, "median": p.median} for p in panels]
    if not halting:
        unquoted = (f.why for panel in panels for run in panel.runs for f in run.unquoted)
        result.notes = [f"One judge run could not quote this: {why}" for why in unquoted]
    return result


def _conclude(findings: list[Finding], rubric: Rubric, context: Context, method: str) -> GateResult:
    bar, score = context.policy.judge.bar, rubric.score(findings)
    hard_fail = any(finding.hard_fail for finding in findings)
    halt = halt_for_unquoted(findings, "judge")
    shown = 0.0 if hard_fail else score
    metrics: dict[str, Any] = {"score": shown, "bar": bar, "points": rubric.charged(findings)}
    detail = f"{score_text(shown)} against a bar of {score_text(bar)} ({method})"
    return GateResult(
        status="failed" if hard_fail or halt or score < bar else "passed",
        detail=f"{detail}, but a deduction could not be quoted" if halt else detail,
        metrics=metrics,
        findings=findings,
        score=score,
        halt=halt,
    )
