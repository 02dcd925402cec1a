"""House checks: decided in code, reported with the judge gate, and never shown to a model."""

from dataclasses import replace

from pydantic import BaseModel, ValidationError

from copydesk.article import Draft
from copydesk.core.errors import BadInput
from copydesk.gates.judge.house import shape, sourcing, wording
from copydesk.gates.judge.house.check import HouseCheck
from copydesk.policy.checks import ChecksPolicy
from copydesk.policy.load import describe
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


# Front matter keeps YAML's values as strings, so these arrive as they were typed.
_OFF = ("", "~", "null", "none", "off", "false", "no")


class _FrontMatter(BaseModel):
    checks: ChecksPolicy


def settings_for(draft: Draft, policy: ChecksPolicy) -> ChecksPolicy:
    """Each key under `checks:` replaces the policy's. A `BadInput` names what cannot be read."""
    front = draft.front_matter
    if front.error and (policy.any_on or "checks" in draft.text[: front.end]):
        raise BadInput(f"{draft.path}: house checks cannot run, as {front.error}")
    overrides = front.data.get("checks", "")
    if overrides == "":
        return policy
    if str(overrides).lower() in ("off", "false"):
        return ChecksPolicy()
    if isinstance(overrides, dict):
        merged = policy.model_dump() | overrides
        overrides = {key: value for key, value in merged.items() if not _turns_off(key, value)}
    try:
        return _FrontMatter.model_validate({"checks": overrides}).checks
    except ValidationError as error:
        problem = describe(error, _FrontMatter)
        raise BadInput(f"{draft.path}: in the front matter, {problem}") from None


def _turns_off(key: str, value: object) -> bool:
    return key in ChecksPolicy.model_fields and str(value).lower() in _OFF
