"""What every gate is given, and what it gives back."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from copydesk.article import Draft
from copydesk.core.result import Finding, GateReport, Reason
from copydesk.evidence.resources import Resources
from copydesk.policy.workspace import Workspace


class GateResult(GateReport):
    """A gate's report, with the findings behind it."""

    findings: list[Finding] = []
    score: float | None = None
    """The score before hard fails, from the gates that give one."""
    agreed: list[Finding] | None = None
    """From a panel: the findings that several runs share, which the fixer takes first."""
    halt: Reason | None = None
    """Set when the loop must stop for a person at once, whatever the score."""
    notes: list[str] = []


def nothing_to_read() -> GateResult:
    """The result for a file of only front matter, code or images: it was not found clean."""
    return GateResult(status="skipped", detail="not checked: there is no prose")


def halt_for_unquoted(findings: Iterable[Finding], who: str) -> Reason | None:
    """Why the article goes to a person, if one of these is a deduction with no quote."""
    for finding in findings:
        if finding.needs_person == "unquoted_deduction":
            message = f"the {who} made a deduction that it could not quote: {finding.why}"
            return Reason(code="unquoted_deduction", message=message)
    return None


@dataclass(frozen=True)
class Context(Resources):
    """All that a gate may use besides the draft. It holds no verdict, which keeps judges blind."""

    round: int = 0
    waived: Callable[[Draft, Finding], bool] = lambda draft, finding: False
    """Whether a person has dismissed the finding. Gates drop those before they score."""


class Gate(Protocol):
    """A gate is a module with these two functions."""

    def grade(self, draft: Draft, context: Context) -> GateResult:
        """Grade one version. A `CopydeskError` becomes the status `error`."""

    def inputs(self, draft: Draft, workspace: Workspace) -> list[Path]:
        """The other files that the grade depends on, whether or not they exist."""
