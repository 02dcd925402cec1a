"""The rubric, and the arithmetic that turns quoted findings into a score."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from copydesk.core.result import Finding
from copydesk.core.spans import Span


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
        caps = {name: category.cap for name, category in self.categories.items()}
        return {name: round(min(total, caps.get(name, total)), 4) for name, total in totals.items()}

    def score(self, findings: Iterable[Finding]) -> float:
        """The score for these findings, leaving hard fails aside."""
        return score_after(self.charged(findings))


def score_after(points: Mapping[str, float]) -> float:
    """The score, from 0 to 1, that is left once these points are taken off 100."""
    return max(0.0, round(1 - sum(points.values()) / 100, 4))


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
CONTRADICTION = "self_contradiction"
"""A category for model judges only. If most runs flag it, it goes to a person at any score."""


def without_overlaps(
    findings: Iterable[Finding],
    key: Callable[[Finding], tuple[float, ...]] = lambda f: (f.hard_fail is None, -f.points),
) -> list[Finding]:
    """Keep one finding wherever quotes overlap: by default a hard fail, or else the costlier."""
    kept: list[Finding] = []
    taken: list[Span] = []
    for finding in sorted(findings, key=key):
        if span := finding.span:
            at = bisect_left(taken, (span.end,))
            if at and taken[at - 1].overlaps(span):
                continue
            taken.insert(at, span)
        kept.append(finding)
    return in_reading_order(kept)


def charge_once(findings: Iterable[Finding]) -> list[Finding]:
    """Charge only one of any findings whose quotes overlap.

    The others are kept at zero points if they have a replacement, and are otherwise dropped.
    """
    findings = list(findings)
    kept = without_overlaps(findings)
    charged = set(map(id, kept))
    free = [
        finding.model_copy(update={"points": 0.0})
        for finding in findings
        if finding.replacement is not None and id(finding) not in charged
    ]
    return in_reading_order(kept + free)


def in_reading_order(findings: Iterable[Finding]) -> list[Finding]:
    """Sort by place, with findings that quote nothing last."""
    return sorted(findings, key=lambda f: (f.span is None, f.span))
