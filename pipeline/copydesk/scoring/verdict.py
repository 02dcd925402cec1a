"""The combined result of all the gates for one version of an article."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from copydesk.article import Draft
from copydesk.core.errors import BadInput, CopydeskError, LimitReached
from copydesk.core.result import Finding, GateName, GateReport, Reason, ReasonCode
from copydesk.scoring.gate import SCORING_GATES, GateResult
from copydesk.scoring.rubric import CONTRADICTION, in_reading_order


@dataclass(frozen=True)
class Verdict:
    """One version of the article, with every gate's result for it."""

    draft: Draft
    gates: Mapping[GateName, GateResult]
    errors: Mapping[GateName, CopydeskError] = field(default_factory=dict)

    @cached_property
    def findings(self) -> list[Finding]:
        """The open findings, each once, under the first gate that raised it.

        What is probably wrong comes first, and claims that are only not confirmed come last.
        """
        merged: dict[object, Finding] = {}
        for finding in (finding for gate in self.gates.values() for finding in gate.findings):
            same_flaw = finding.gate in SCORING_GATES and finding.quote is not None
            key = finding.span if same_flaw else id(finding)
            first = merged.setdefault(key, finding)
            if first.gate == finding.gate and first is not finding:
                merged[id(finding)] = finding
            elif finding.hard_fail and not first.hard_fail:
                hard_fail = finding.model_dump(include={"hard_fail", "why", "fix"})
                merged[key] = first.model_copy(update=hard_fail)
        ordered = in_reading_order(merged.values())
        return sorted(ordered, key=lambda f: (not f.probably_wrong, f.not_confirmed))

    @property
    def hard_fails(self) -> list[Finding]:
        """The open hard fails."""
        return [finding for finding in self.findings if finding.hard_fail]

    @property
    def soft_score(self) -> float | None:
        """The lower of the tells and judge scores, before hard fails."""
        if any(name in self.errors for name in SCORING_GATES):
            return None
        scores = (gate.score for gate in self.gates.values() if gate.score is not None)
        return min(scores, default=None)

    @property
    def score(self) -> float | None:
        """The version's score: 0 with a hard fail, and None if no gate gave one."""
        return 0.0 if self.hard_fails and self.soft_score is not None else self.soft_score

    @property
    def passes(self) -> bool:
        """Whether some gate ran, and none failed or broke."""
        statuses = {gate.status for gate in self.gates.values()}
        return statuses - {"skipped"} == {"passed"} and not self.hard_fails

    @property
    def needs_rewriting(self) -> bool:
        """Whether a gate failed over findings that new wording could settle."""
        failed = (gate for gate in self.gates.values() if gate.status == "failed")
        return any(finding.needs_person is None for gate in failed for finding in gate.findings)

    @property
    def interruptions(self) -> list[Reason]:
        """Why the loop must stop at once: each gate that broke, and one that asks for a person."""
        errors = [error_reason(error, name) for name, error in self.errors.items()]
        return errors + [gate.halt for gate in self.gates.values() if gate.halt][:1]

    @property
    def notes(self) -> list[str]:
        """Every gate's notes."""
        return [note for gate in self.gates.values() for note in gate.notes]

    @property
    def fact_faults(self) -> list[Finding]:
        """The findings over which the facts gate failed."""
        if (gate := self.gates.get("facts")) is None or gate.status != "failed":
            return []
        return [finding for finding in gate.findings if finding.probably_wrong] or gate.findings

    @property
    def contradictions(self) -> list[Finding]:
        """The statements that, by most of the judge's runs, contradict others in the article."""
        return [f for f in self.findings if f.category == CONTRADICTION and f.needs_person]

    def reports(self) -> dict[GateName, GateReport]:
        """The gates as a `Result` shows them."""
        shown = set(GateReport.model_fields)
        return {name: GateReport(**g.model_dump(include=shown)) for name, g in self.gates.items()}

    def reasons(self) -> list[Reason]:
        """Why the version cannot pass, other than its score."""
        reasons = self.interruptions + [gate.breach for gate in self.gates.values() if gate.breach]
        blocking: dict[ReasonCode, list[Finding]] = {}
        for finding in self.findings:
            code = "hard_fail" if finding.hard_fail else finding.needs_person
            blocks = finding.hard_fail or self.gates[finding.gate].status == "failed"
            if code and code != "unquoted_deduction" and blocks:
                blocking.setdefault(code, []).append(finding)
        for code, findings in blocking.items():
            more = f" (and {len(findings) - 1} more)" if findings[1:] else ""
            place = f"{findings[0].where}: " if findings[0].where else ""
            message = f"{place}{findings[0].why}{more}"
            if more and findings[0].not_confirmed:
                message = f"{len(findings)} claims are not confirmed by the sources"
            reasons.append(Reason(code=code, message=message))
        if all(gate.status == "skipped" for gate in self.gates.values()):
            message = "no gate could check the article"
            reasons.append(Reason(code="nothing_fixable", message=message))
        return reasons

    def with_faults(self, faults: Iterable[Finding]) -> Self:
        """Return this verdict plus faults that were found in the same words in another version."""
        gates = dict(self.gates)
        for fault in faults:
            gate = gates[fault.gate]
            same_words = [finding for finding in gate.findings if finding.overlaps(fault)]
            if not any(_severity(finding) >= _severity(fault) for finding in same_words):
                milder = same_words if fault.gate == "facts" else []
                others = [finding for finding in gate.findings if finding not in milder]
                gates[fault.gate] = gate.model_copy(
                    update={
                        "status": "error" if gate.status == "error" else "failed",
                        "detail": "holds a fault that was found in another version",
                        "findings": in_reading_order([*others, fault]),
                        "agreed": None if gate.agreed is None else [*gate.agreed, fault],
                    }
                )
        return replace(self, gates=gates)

    def rank(self) -> tuple[float, ...]:
        """What versions are compared by, in order. Higher is better."""
        return (
            self.score or 0,
            -len(self.hard_fails),
            self.soft_score or 0,
            -round(sum(finding.points for finding in self.findings), 4),
            self.passes,
            -sum(finding.probably_wrong for finding in self.findings),
            -sum(finding.blocking for finding in self.findings),
            -sum((f.replacement, f.suggestion) != (None, None) for f in self.findings),
        )


def _severity(finding: Finding) -> tuple[bool, bool]:
    is_upheld = finding.category == CONTRADICTION and finding.needs_person is not None
    return finding.hard_fail is not None, finding.probably_wrong or is_upheld


def error_reason(error: CopydeskError, step: str) -> Reason:
    """Why a gate or the fixer could not finish."""
    if isinstance(error, LimitReached):
        return Reason(code="limit", message=str(error))
    if isinstance(error, BadInput):
        return Reason(code="bad_input", message=str(error))
    return Reason(code="gate_error", message=f"{step}: {error}")
