"""The fact-check: each claim against the article's sources, its links and a search."""

from pathlib import Path

from copydesk.article import Draft
from copydesk.errors import BadInput
from copydesk.gates.base import Context, GateResult
from copydesk.gates.facts.plan import make_plan, not_checked
from copydesk.gates.facts.sources import listed, listed_files
from copydesk.workspace import Workspace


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
    """The source files that the article may use."""
    return [path for path in listed_files(draft) if path.is_relative_to(workspace.root.resolve())]
