"""House checks: decided in code, reported with the judge gate, and never shown to a model."""

from dataclasses import replace

from copydesk.article import Draft
from copydesk.gates.judge.house import shape, sourcing, wording
from copydesk.gates.judge.house.check import HouseCheck
from copydesk.gates.judge.house.settings import settings_for
from copydesk.scoring.gate import Context, GateResult
from copydesk.scoring.rubric import in_reading_order


def run_checks(draft: Draft, context: Context) -> list[HouseCheck]:
    """The checks that are on for this article, less the findings that a person has waived."""
    settings = settings_for(draft, context.policy.checks)
    if not settings.any_on:
        return []
    checks = (
        *shape.checks(draft, settings),
        *sourcing.checks(draft, settings),
        *wording.checks(draft, settings, context.policy.judge.bar),
    )
    return [
        replace(check, findings=[f for f in check.findings if not context.waived(draft, f)])
        for check in checks
    ]


def with_checks(judged: GateResult, checks: list[HouseCheck]) -> GateResult:
    """Add the house checks to a result that has charged for them. A skipped judge can only fail."""
    if not checks:
        return judged
    findings = [finding for check in checks for finding in check.findings]
    failed = [check.name for check in checks if check.gating and check.findings]
    result = judged.model_copy(deep=True)
    result.findings = in_reading_order([*judged.findings, *findings])
    if result.agreed is not None:
        result.agreed += [f for f in findings if f.quote and not f.needs_person]
    result.metrics["checks"] = {check.name: check.metrics for check in checks}
    if result.score is None and any(finding.hard_fail for finding in findings):
        result.score, result.status = 0.0, "failed"
    if failed:
        result.status = "failed"
    verdict = f"failed: {', '.join(failed)}" if failed else "passed"
    result.detail += f"; house checks {verdict}"
    if missed := [check.name for check in checks if check.findings and not check.gating]:
        result.detail += f", with points off for {', '.join(missed)}"
    return result
