"""The fact-check: each claim against the article's sources, its links and a search."""

from pathlib import Path

from copydesk.article import Draft
from copydesk.core.errors import BadInput
from copydesk.core.result import Finding, Status
from copydesk.evidence.sources import listed, usable_files
from copydesk.policy.workspace import Workspace
from copydesk.scoring.gate import Context, GateResult


def grade(draft: Draft, context: Context) -> GateResult:
    """Check the draft's claims, or say plainly that there was nothing to check them against."""
    front_matter = draft.front_matter
    if front_matter.error and "sources" in draft.text[: front_matter.end].lower():
        raise BadInput(f"{draft.path}: its sources cannot be read, since {front_matter.error}")
    plan = context.plan
    if not (listed(draft) or plan.search or (plan.fetch and draft.layout.links)):
        cause = front_matter.error or "the article lists no sources"
        skipped = GateResult(status="skipped", detail=f"{cause}, and {plan.why_no_search}")
        return _not_checked(skipped, draft, context)

    from copydesk.gates.facts.check import check  # most articles never get this far

    result = check(draft, context)
    return _not_checked(result, draft, context) if result.status == "skipped" else result


def inputs(draft: Draft, workspace: Workspace) -> list[Path]:
    """Return the source files that the article may use."""
    return usable_files(draft, workspace)


def _not_checked(skipped: GateResult, draft: Draft, context: Context) -> GateResult:
    """Return the result for an article whose facts could not be checked.

    It fails if `facts.required` is set or `skipped` has findings, unless those are waived.
    """
    cause, findings = skipped.detail, list(skipped.findings)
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
    detail = f"facts were not checked: {cause}"
    return GateResult(status=status, detail=detail, findings=findings, unchecked=skipped.unchecked)
