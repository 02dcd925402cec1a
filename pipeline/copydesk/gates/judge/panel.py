"""Combine a panel's runs: the median, what the runs agree on, and hard fails by majority."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median_low

from copydesk.core.result import Finding
from copydesk.scoring.deductions import Run
from copydesk.scoring.rubric import Rubric, in_reading_order, without_overlaps


@dataclass(frozen=True)
class Panel:
    """Several blind runs on one text."""

    runs: Sequence[Run]
    rubric: Rubric

    @cached_property
    def scores(self) -> list[float]:
        """Each run's score, before hard fails."""
        return [self.rubric.score(run.findings) for run in self.runs]

    @property
    def median(self) -> float:
        """The middle score; of an even number, the lower, so that a real run explains it."""
        return median_low(self.scores)

    @cached_property
    def median_run(self) -> Run:
        """The run with the median score that the others agree with most."""
        tied = [run for run, s in zip(self.runs, self.scores, strict=True) if s == self.median]
        return max(tied, key=lambda run: (self._agreement(run), -len(run.unquoted)))

    def _agreement(self, run: Run) -> float:
        return sum(_likeness(run, other) for other in self.runs if other is not run)

    def votes(self, finding: Finding) -> int:
        """How many runs quote some of the same words."""
        return sum(any(map(finding.overlaps, run.findings)) for run in self.runs)

    @cached_property
    def hard_fails(self) -> list[Finding]:
        """The findings of each kind of hard fail that most runs flag."""
        flags = Counter(
            kind for run in self.runs for kind in {f.hard_fail for f in run.findings} if kind
        )
        upheld = []
        for kind in sorted(kind for kind, runs in flags.items() if runs * 2 > len(self.runs)):
            flagged = [f for f in self._findings() if f.hard_fail == kind]
            shared = [f for f in flagged if sum(map(f.overlaps, flagged)) > 1]
            upheld += shared or flagged
        return without_overlaps(upheld)

    @property
    def deductions(self) -> list[Finding]:
        """The median run's findings, which explain the score. None is marked as a hard fail."""
        return [_ordinary(finding) for finding in self.median_run.findings]

    @property
    def agreed(self) -> list[Finding]:
        """The findings that two or more runs share."""
        return without_overlaps(_ordinary(f) for f in self._findings() if self.votes(f) > 1)

    def halting(self, *, on_any: bool) -> list[Finding]:
        """The unquoted deductions that stop the article, if they do."""
        holders = [run for run in self.runs if run.unquoted]
        if self.median_run.unquoted:
            return self.median_run.unquoted
        if holders and (on_any or len(holders) * 2 > len(self.runs)):
            return holders[0].unquoted
        return []

    def _findings(self) -> list[Finding]:
        """Every run's findings, the median run's first so that its wording wins a tie."""
        others = (run for run in self.runs if run is not self.median_run)
        return [finding for run in (self.median_run, *others) for finding in run.findings]


def with_hard_fails(deductions: list[Finding], upheld: list[Finding]) -> list[Finding]:
    """Mark the deductions that an upheld hard fail quotes, and add the others at no points."""
    marked = list(deductions)
    for hard in upheld:
        same = next((i for i, finding in enumerate(marked) if finding.overlaps(hard)), None)
        if same is None or marked[same].hard_fail:
            marked.append(hard.model_copy(update={"points": 0.0}))
        else:
            charge = {"points": marked[same].points, "category": marked[same].category}
            marked[same] = hard.model_copy(update=charge)
    return in_reading_order(marked)


def _ordinary(finding: Finding) -> Finding:
    return finding.model_copy(update={"hard_fail": None})


def _likeness(first: Run, second: Run) -> float:
    """The share of two runs' deductions that the other run also makes."""
    total = sum(len(run.findings) + len(run.unquoted) for run in (first, second))
    shared = sum(
        any(map(finding.overlaps, other.findings))
        for run, other in ((first, second), (second, first))
        for finding in run.findings
    )
    return shared / total if total else 1.0
