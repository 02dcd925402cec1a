"""The judge, which must quote every flaw that it charges for."""

from pathlib import Path

from copydesk.article import Draft
from copydesk.core.result import Finding
from copydesk.core.text import count
from copydesk.evidence.sources import usable_files
from copydesk.gates.judge.house import add_checks, run_checks
from copydesk.gates.judge.links import check_links, missing_files
from copydesk.gates.judge.own_rubric import load_rubric, standard_categories
from copydesk.gates.judge.panel import grade_by_panels
from copydesk.gates.judge.rules import judge_findings
from copydesk.policy.workspace import Workspace
from copydesk.rules.findings import as_charged, find, rule_files
from copydesk.rules.language import is_english
from copydesk.scoring.gate import Context, GateResult, nothing_to_read, scored_result
from copydesk.scoring.rubric import STANDARD, Rubric, charge_once, in_reading_order


def grade(draft: Draft, context: Context) -> GateResult:
    """Grade with blind panels under `models`, and with one deterministic run under `rules`."""
    rubric = load_rubric(context.workspace)
    checks = run_checks(draft, context)  # first, so that a bad override costs no call
    house = [finding for check in checks for finding in check.findings]
    if not draft.prose.word_count:
        result = nothing_to_read()
    elif context.models is None:
        result = _grade_by_rules(draft, context, rubric, house)
    else:
        result = grade_by_panels(draft, context, house)
    add_checks(result, checks)
    # A broken link costs no points, but only a person can mend one.
    links, unchecked = check_links(draft)
    result.unchecked += unchecked
    if broken := [f for f in as_charged(draft, context, links) if not context.waived(draft, f)]:
        result.status = "failed"
        result.detail += f"; {count(len(broken), 'broken link')}"
    result.findings = in_reading_order([*result.findings, *house, *broken])
    return result


def inputs(draft: Draft, workspace: Workspace) -> list[Path]:
    """Return the files that the grade depends on.

    They are the rule files, the checklist, missing linked files and, with a custom rubric, the
    article's sources.
    """
    policy = workspace.policy.judge
    checklist = [workspace.root / policy.checklist] if policy.checklist else []
    sources = usable_files(draft, workspace) if policy.has_own_rubric else []
    return [*rule_files(workspace), *checklist, *sources, *missing_files(draft)]


def _grade_by_rules(
    draft: Draft, context: Context, own: Rubric, house: list[Finding]
) -> GateResult:
    if not is_english(draft):
        return GateResult(status="skipped", detail="not checked: the rules are for English")
    found = [f.model_copy(update={"gate": "judge"}) for f in find(draft, context)]
    charged = as_charged(draft, context, judge_findings(draft))
    found += [finding for finding in charged if not context.waived(draft, finding)]
    rubric = Rubric({**STANDARD.categories, **own.categories}, own.hard_fails)
    findings, bar = charge_once(found), context.policy.judge.bar
    result = scored_result(
        findings, rubric, bar, grader="judge", method="one run of rules", house_findings=house
    )
    standard = standard_categories(own)
    unread = [f"rubric item “{name}”" for name in own.categories if name not in standard]
    unread += [f"hard fail “{kind}”" for kind in own.hard_fails if kind not in STANDARD.hard_fails]
    result.unchecked = [f"{item} needs a model" for item in unread]
    return result
