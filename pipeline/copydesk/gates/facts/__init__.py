"""The fact-check: each claim against the article's sources, its links and a search."""

from collections.abc import Sequence
from pathlib import Path

from copydesk.article import Draft
from copydesk.core.errors import BadInput
from copydesk.core.result import Finding, Status
from copydesk.evidence.plan import make_plan
from copydesk.evidence.sources import listed, usable_files
from copydesk.policy.workspace import Workspace
from copydesk.scoring.gate import Context, GateResult


def grade(draft: Draft, context: Context) -> GateResult:
    """Check the draft's claims, or say plainly that there was nothing to check them against."""
    front_matter = draft.front_matter
    if front_matter.error and "sources" in draft.text[: front_matter.end].lower():
        raise BadInput(f"{draft.path}: its sources cannot be read, since {front_matter.error}")
    plan = make_plan(context)
    if not (listed(draft) or plan.search or (plan.fetch and draft.layout.links)):
        cause = front_matter.error or "the article lists no sources"
        return not_checked(f"{cause}, and {plan.why_no_search}", draft, context)

    from copydesk.gates.facts.check import check  # most articles never get this far

    return check(draft, context, plan)


def inputs(draft: Draft, workspace: Workspace) -> list[Path]:
    """Return the source files that the article may use."""
    return usable_files(draft, workspace)


def not_checked(
    cause: str,
    draft: Draft,
    context: Context,
    findings: Sequence[Finding] = (),
    unchecked: Sequence[str] = (),
) -> GateResult:
    """Return `skipped`, unless the policy requires a check or something was found on the way."""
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
