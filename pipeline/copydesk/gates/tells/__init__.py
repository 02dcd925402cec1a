"""The tells gate: stock machine phrasing, and wording that strays from the house's voice."""

from collections import Counter
from pathlib import Path

from copydesk.article import Draft
from copydesk.article.rewrite import rewrite
from copydesk.gates.base import Context, GateResult
from copydesk.gates.tells.hits import Hit, find_hits
from copydesk.gates.tells.language import is_english
from copydesk.gates.tells.pack import load_pack
from copydesk.policy import Policy
from copydesk.result import Finding
from copydesk.rubric import STANDARD, charge_once
from copydesk.workspace import Workspace

__all__ = ["find", "grade", "inputs", "is_english", "length_scale", "rule_counts"]


def grade(draft: Draft, context: Context) -> GateResult:
    """Add up the findings."""
    if not is_english(draft):
        return GateResult(
            status="skipped", detail="not English, so the English rules did not check it"
        )
    findings = find(draft, context)
    score = STANDARD.score(findings)
    passed = score >= context.policy.tells.bar and not any(f.hard_fail for f in findings)
    return GateResult(status="passed" if passed else "failed", findings=findings, score=score)


def inputs(draft: Draft, workspace: Workspace) -> list[Path]:
    """The other files that the grade depends on."""
    return []


def find(draft: Draft, context: Context) -> list[Finding]:
    """The findings that need no model."""
    findings = (_finding(draft, hit) for hit in find_hits(draft, load_pack(context.policy.tells)))
    return charge_once(f for f in findings if not context.waived(draft, f))


def rule_counts(draft: Draft, policy: Policy) -> Counter[str]:
    """How often each rule matches, before any is weighed. Hard fails are nobody's habit."""
    hits = find_hits(draft, load_pack(policy.tells))
    return Counter(hit.rule.id for hit in hits if not hit.rule.hard_fail)


def length_scale(draft: Draft) -> float:
    """The factor that keeps a long article from failing for its length alone."""
    return min(1.0, 1000 / max(1, draft.prose.word_count))


def _finding(draft: Draft, hit: Hit) -> Finding:
    change = None if hit.wording is None else rewrite(draft, hit.start, hit.end, hit.wording)
    start, end = change[:2] if change else draft.prose.to_source(hit.start, hit.end)
    rule = hit.rule
    return draft.finding(
        start,
        end,
        gate="tells",
        rule=rule.id,
        category=rule.category,
        why=rule.why,
        fix=rule.fix,
        points=round(rule.points * length_scale(draft), 2),
        hard_fail=rule.hard_fail,
        replacement=change.text if change else None,
    )
