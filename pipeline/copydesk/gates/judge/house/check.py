"""What one house check measured, and the findings that it raises."""

from dataclasses import dataclass
from typing import Any

from copydesk.core.result import Finding

CATEGORY = "house"


@dataclass(frozen=True)
class HouseCheck:
    """One check's outcome. `name` is its key in the policy."""

    name: str
    measured: float
    target: float
    findings: list[Finding]
    gating: bool = True
    """Whether a finding fails the gate, whatever the score."""

    @property
    def metrics(self) -> dict[str, Any]:
        """The check as the gate's metrics show it."""
        return {"measured": self.measured, "target": self.target, "passed": not self.findings}


def house_finding(rule: str, why: str, fix: str, **fields: Any) -> Finding:
    """A finding from a house check."""
    return Finding(gate="judge", rule=rule, category=CATEGORY, why=why, fix=fix, **fields)


def for_a_person(rule: str, why: str, fix: str, **place: Any) -> Finding:
    """A finding that no rewording can settle, since the fixer adds no fact and no link.

    A waiver knows a finding with no quote by its `why`, so measured values belong in `fix`.
    """
    return house_finding(rule, why, fix, needs_person="house_check", **place)
