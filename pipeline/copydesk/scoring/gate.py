"""What every gate is given, and what it gives back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from copydesk.article import Draft
from copydesk.core.result import Finding, GateName, GateReport, Reason
from copydesk.core.text import score_text
from copydesk.evidence.resources import Resources
from copydesk.policy.workspace import Workspace
from copydesk.scoring.rubric import Rubric, score_after

SCORING_GATES: frozenset[GateName] = frozenset({"tells", "judge"})
"""The gates that charge points for wording. The others only pass or fail."""


class GateResult(GateReport):
    """A gate's report, with the findings behind it."""

    findings: list[Finding] = []
    score: float | None = None
    """The score before hard fails, from the gates that give one."""
    agreed: list[Finding] | None = None
    """From a panel: the findings that several runs share, which the fixer takes first."""
    halt: Reason | None = None
    """Set when the loop must stop for a person at once, whatever the score."""
    breach: Reason | None = None
    """Set when a rule that must hold is broken, which fails the gate whatever the score."""
    notes: list[str] = []


def nothing_to_read() -> GateResult:
    """The result for a file of only front matter, code or images: skipped, and not passed."""
    return GateResult(status="skipped", detail="not checked: there is no prose")


def scored_result(
    findings: list[Finding],
    rubric: Rubric,
    bar: float,
    *,
    grader: str,
    method: str = "",
    house_findings: Sequence[Finding] = (),
) -> GateResult:
    """Score a gate's findings. It fails under the bar, on a hard fail, or on an unquoted deduction.

    `grader` and `method` go into messages. `house_findings` are charged with no cap, and the caller
    lists them.
    """
    points = rubric.charged(findings)
    points |= Rubric({}, {}).charged(finding for finding in house_findings if finding.points)
    score = score_after(points)
    hard_fail = any(finding.hard_fail for finding in (*findings, *house_findings))
    shown = 0.0 if hard_fail else score
    result = GateResult(
        status="failed" if hard_fail or score < bar else "passed",
        detail=f"{score_text(shown)} against a bar of {score_text(bar)}"
        + (f" ({method})" if method else ""),
        metrics={"score": shown, "bar": bar, "points": points},
        findings=findings,
        score=score,
    )
    if unquoted := next((f for f in findings if f.needs_person == "unquoted_deduction"), None):
        message = f"the {grader} made a deduction that it could not quote: {unquoted.why}"
        result.status, result.halt = "failed", Reason(code="unquoted_deduction", message=message)
        result.detail += ", but a deduction could not be quoted"
    return result


@dataclass(frozen=True)
class Context(Resources):
    """All that a gate may use besides the draft. No earlier grade is here to sway a judge."""

    round: int = 0
    waived: Callable[[Draft, Finding], bool] = lambda draft, finding: False
    """Whether a person has dismissed the finding. Gates drop those before they score."""


class Gate(Protocol):
    """A gate is a module with these two functions."""

    def grade(self, draft: Draft, context: Context) -> GateResult:
        """Grade one version. A `CopydeskError` becomes the status `error`."""

    def inputs(self, draft: Draft, workspace: Workspace) -> list[Path]:
        """The other files that the grade depends on, whether or not they exist."""
