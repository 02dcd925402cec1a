"""The result for an article whose facts could not be checked."""

from collections.abc import Sequence

from copydesk.article import Draft
from copydesk.core.result import Finding, Status
from copydesk.scoring.gate import Context, GateResult


def not_checked(
    cause: str,
    draft: Draft,
    context: Context,
    findings: Sequence[Finding] = (),
    unchecked: Sequence[str] = (),
) -> GateResult:
    """`skipped`, unless the policy requires a check or something was found on the way."""
    detail = f"facts were not checked: {cause}"
    findings = list(findings)
    if context.policy.facts.required:
        findings.append(
            Finding(
                gate="facts",
                rule="facts-not-checked",
                category="facts",
                why=f"The policy requires a fact-check, but {cause}.",
                fix="List notes or documents under `sources:` in the front matter.",
                needs_person="unverified_claim",
            )
        )
    findings = [finding for finding in findings if not context.waived(draft, finding)]
    status: Status = "failed" if findings else "skipped"
    return GateResult(status=status, detail=detail, findings=findings, unchecked=list(unchecked))
