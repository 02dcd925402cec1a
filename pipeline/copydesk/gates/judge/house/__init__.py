"""House checks: decided in code, reported with the judge gate, and never shown to a model."""

from collections.abc import Iterator
from dataclasses import replace

from copydesk.article import Draft
from copydesk.core.result import Finding
from copydesk.core.text import score_text
from copydesk.gates.judge.house.check import CATEGORY, HouseCheck
from copydesk.gates.judge.house.settings import settings_for
from copydesk.policy.checks import ChecksPolicy
from copydesk.scoring.gate import Context, GateResult
from copydesk.scoring.rubric import in_reading_order


def run_checks(draft: Draft, context: Context) -> list[HouseCheck]:
    """The checks that are on for this article, less the findings that a person has waived."""
    settings = settings_for(draft, context.policy.checks)
    if not settings.any_on:
        return []
    return [
        replace(check, findings=[f for f in check.findings if not context.waived(draft, f)])
        for check in _checks(draft, settings, context.policy.judge.bar)
    ]


def _checks(draft: Draft, settings: ChecksPolicy, bar: float) -> Iterator[HouseCheck]:
    # Imported here because most runs set no check, and need not compile their patterns.
    from copydesk.gates.judge.house import shape, sourcing, wording

    yield from shape.checks(draft, settings)
    yield from sourcing.checks(draft, settings)
    yield from wording.checks(draft, settings, bar)


def with_checks(judged: GateResult, checks: list[HouseCheck], bar: float) -> GateResult:
    """The judge's result with the house checks added. Passing them never makes up for a skip."""
    if not checks:
        return judged
    findings = [finding for check in checks for finding in check.findings]
    failed = [check.name for check in checks if check.gating and check.findings]
    result = judged.model_copy(deep=True)
    result.findings = in_reading_order([*judged.findings, *findings])
    if result.agreed is not None:
        result.agreed += [f for f in findings if f.quote and not f.needs_person]
    result.metrics["checks"] = {check.name: check.metrics for check in checks}
    _charge(result, findings)
    if failed or (result.score is not None and result.score < bar):
        result.status = "failed"
    verdict = f"failed: {', '.join(failed)}" if failed else "passed"
    result.detail += f"; house checks {verdict}"
    if missed := [check.name for check in checks if check.findings and not check.gating]:
        result.detail += f", with points off for {', '.join(missed)}"
    return result


def _charge(result: GateResult, findings: list[Finding]) -> None:
    """Take the findings' points and hard fails off the judge's score."""
    hard_fail = any(finding.hard_fail for finding in result.findings)
    if result.score is None:
        result.score = 0.0 if hard_fail else None
        return
    was = result.metrics["score"]
    if points := round(sum(finding.points for finding in findings), 2):
        result.metrics["points"][CATEGORY] = points
        result.score = max(0.0, round(result.score - points / 100, 4))
    now = result.metrics["score"] = 0.0 if hard_fail else result.score
    result.detail = result.detail.replace(score_text(was), score_text(now), 1)
