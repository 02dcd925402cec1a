"""The rubric, and the arithmetic that turns quoted findings into a score."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from copydesk.core.result import Finding


@dataclass(frozen=True)
class Category:
    """A kind of flaw, and the most that it can cost."""

    cap: float
    description: str


@dataclass(frozen=True)
class Rubric:
    """What may be charged for. `hard_fails` describes each kind that makes the score 0."""

    categories: Mapping[str, Category]
    hard_fails: Mapping[str, str]
    context: str = ""

    def charged(self, findings: Iterable[Finding]) -> dict[str, float]:
        """The points in each category after its cap. A category outside the rubric has no cap."""
        totals: dict[str, float] = defaultdict(float)
        for finding in findings:
            totals[finding.category] += finding.points
        return {
            name: min(points, self.categories[name].cap) if name in self.categories else points
            for name, points in totals.items()
        }

    def score(self, findings: Iterable[Finding]) -> float:
        """One minus the capped points over 100. Hard fails are the caller's to apply."""
        return max(0.0, round(1 - sum(self.charged(findings).values()) / 100, 4))


STANDARD = Rubric(
    categories={
        "hard_tells": Category(
            40,
            "Stock phrases, inflated significance, 'not X but Y' framing, trailing '-ing'"
            " commentary, signposting and tidy closers.",
        ),
        "voice": Category(
            25, "Promotional, vague or padded wording, or a tone that does not fit the piece."
        ),
        "micro_patterns": Category(
            15, "Small habits that repeat: triads, dashes, empty intensifiers, an even rhythm."
        ),
        "structure": Category(
            10, "A buried point, repetition, paragraphs that add nothing, needless formatting."
        ),
        "sourcing": Category(10, "A statistic or a claim of authority that names no source."),
    },
    hard_fails={
        "invented_citation": "A study, person or publication that is cited but plainly made up.",
        "chatbot_residue": "Words that a chatbot addressed to its user, left in the article.",
        "placeholder": "A template slot or a note to the writer that was never filled in.",
    },
)


def without_overlaps(findings: Iterable[Finding]) -> list[Finding]:
    """Keep one finding wherever quotes overlap: a hard fail, or else the costlier."""
    kept: list[Finding] = []
    taken: list[tuple[int, int]] = []
    for finding in sorted(findings, key=lambda f: (f.hard_fail is None, -f.points)):
        if finding.start is not None and finding.end is not None:
            at = bisect_left(taken, (finding.end,))
            if at and taken[at - 1][1] > finding.start:
                continue
            taken.insert(at, (finding.start, finding.end))
        kept.append(finding)
    return in_reading_order(kept)


def charge_once(findings: Iterable[Finding]) -> list[Finding]:
    """Charge each span once. A loser with a safe replacement stays, free, to be fixed."""
    findings = list(findings)
    kept = without_overlaps(findings)
    winners = set(map(id, kept))
    free = [
        finding.model_copy(update={"points": 0.0})
        for finding in findings
        if finding.replacement is not None and id(finding) not in winners
    ]
    return in_reading_order(kept + free)


def in_reading_order(findings: Iterable[Finding]) -> list[Finding]:
    """Sort by place, with findings that quote nothing last."""
    return sorted(findings, key=lambda f: (f.start is None, f.start or 0, f.end or 0))
