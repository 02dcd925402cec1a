"""The judge, which must quote every flaw that it charges for."""

from pathlib import Path

from copydesk.article import Draft
from copydesk.core.result import Finding
from copydesk.core.text import count
from copydesk.evidence.sources import usable_files
from copydesk.gates.judge.house import run_checks, with_checks
from copydesk.gates.judge.links import check_links, missing_files
from copydesk.gates.judge.own_rubric import is_standard, load_rubric
from copydesk.gates.judge.panel import draw_panels, with_upheld
from copydesk.policy.workspace import Workspace
from copydesk.rules.findings import as_charged, find, rule_files
from copydesk.rules.judge_rules import sourcing_findings, structure_findings
from copydesk.rules.language import is_english
from copydesk.scoring.gate import Context, GateResult, nothing_to_read, scored_result
from copydesk.scoring.rubric import (
    STANDARD,
    Rubric,
    charge_once,
    in_reading_order,
    without_overlaps,
)


def grade(draft: Draft, context: Context) -> GateResult:
    """Grade with blind panels under `models`, and with one deterministic run under `rules`."""
    rubric = load_rubric(context.workspace)
    checks = run_checks(draft, context)  # first, so that a bad override costs no call
    judge = _by_rules if context.models is None else _by_panels
    house = [finding for check in checks for finding in check.findings]
    result = judge(draft, context, rubric, house) if draft.prose.word_count else nothing_to_read()
    return _with_links(with_checks(result, checks), draft, context)


def inputs(draft: Draft, workspace: Workspace) -> list[Path]:
    """The tells rules' files, the checklist, an own rubric's sources, and missing linked files."""
    policy = workspace.policy.judge
    checklist = [workspace.root / policy.checklist] if policy.checklist else []
    sources = usable_files(draft, workspace) if policy.has_own_rubric else []
    return [*rule_files(workspace), *checklist, *sources, *missing_files(draft)]


def _with_links(result: GateResult, draft: Draft, context: Context) -> GateResult:
    """Add the broken links. They cost no points, but only a person can mend one."""
    found, unchecked = check_links(draft)
    broken = [f for f in as_charged(draft, context, found) if not context.waived(draft, f)]
    result.unchecked = [*result.unchecked, *unchecked]
    if broken:
        result.status = "failed"
        result.detail += f"; {count(len(broken), 'broken link')}"
        result.findings = in_reading_order([*result.findings, *broken])
    return result


def _by_rules(draft: Draft, context: Context, own: Rubric, house: list[Finding]) -> GateResult:
    if not is_english(draft):
        return GateResult(status="skipped", detail="not checked: the rules are for English")
    found = (*structure_findings(draft), *sourcing_findings(draft))
    own_findings = [f for f in as_charged(draft, context, found) if not context.waived(draft, f)]
    from_tells = [f.model_copy(update={"gate": "judge"}) for f in find(draft, context)]
    rubric = Rubric({**STANDARD.categories, **own.categories}, own.hard_fails)
    findings, bar = charge_once([*from_tells, *own_findings]), context.policy.judge.bar
    result = scored_result(
        findings, rubric, bar, grader="judge", method="one run of rules", house_findings=house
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


def _by_panels(draft: Draft, context: Context, rubric: Rubric, house: list[Finding]) -> GateResult:
    policy = context.policy.judge
    panels = draw_panels(draft, context, policy.bar)
    counted = min(panels, key=lambda panel: panel.median)
    upheld = without_overlaps(finding for panel in panels for finding in panel.upheld)
    on_any = policy.halt_on_unquoted == "any"
    halting = [finding for panel in panels for finding in panel.halting(on_any=on_any)]
    findings = with_upheld(counted.deductions, upheld) + halting
    method = f"median of {policy.runs} runs" + (", lower of two panels" if panels[1:] else "")

    result = scored_result(
        findings, counted.rubric, policy.bar, grader="judge", method=method, house_findings=house
    )
    if result.status == "passed" and upheld:
        result.status, result.detail = "failed", f"{result.detail}, but it contradicts itself"
    result.agreed = with_upheld(counted.agreed, upheld)
    result.metrics["panels"] = [{"runs": p.scores, "median": p.median} for p in panels]
    if not halting:
        unquoted = (f.why for panel in panels for run in panel.runs for f in run.unquoted)
        result.notes = [f"One judge run could not quote this: {why}" for why in unquoted]
    return result
