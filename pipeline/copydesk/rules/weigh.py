"""Decide which hits are charged: not a habit within its rate, nor a weak signal on its own."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import accumulate
from math import ceil, sqrt

from copydesk.article import Draft
from copydesk.rules.hits import Hit

FULL_PRICE_WORDS = 500
"""Up to this length a finding costs its rule's points; beyond it, proportionally less."""
HUMAN_RATE = 21.0
"""The points per 1,000 words, from all rules, below which weak signals are ordinary writing."""
SCATTER = 10.0
"""How many points over that rate a person's article may well be, by chance or by register."""
DENSE_RATE = 50.0
"""The points charged per 1,000 words from which weak signals are edited, pass or fail."""
FEWEST_POINTS = 3.0
"""What an article must reach, however short it is, before its weak signals count."""
CLUSTER_POINTS = 17.0
"""What makes a cluster in an article that is otherwise under the human rate."""
CLUSTER_REACH = 300
"""How many characters on each side of a signal belong to its cluster."""


def length_scale(draft: Draft) -> float:
    """The factor that keeps a long article from failing for its length alone."""
    return _scale(draft.prose.word_count)


def _scale(words: int) -> float:
    return min(1.0, FULL_PRICE_WORDS / max(1, words))


def chargeable(
    hits: list[Hit], words: int, habits: Mapping[str, float], human_rate: float = HUMAN_RATE
) -> list[Hit]:
    """The hits that cost points. `habits` gives the house's own rate per 1,000 words, by rule."""
    hits = list(_above_their_rate(hits, words, habits))
    nearby = _points_nearby(hits)
    total = sum(hit.rule.points for hit in hits)
    ordinary = max(human_rate * words / 1000, FEWEST_POINTS)
    excess = max(0, total - ordinary) if len(hits) > 1 else 0
    # A small excess is charged only in part, and a large one soon takes in every signal.
    budget = excess * (excess * _scale(words) / SCATTER) ** 2
    charged = []
    for at in sorted(range(len(hits)), key=lambda at: (hits[at].rule.weak, -nearby[at])):
        if not hits[at].rule.weak or nearby[at] >= CLUSTER_POINTS or budget > 0:
            charged.append(at)
        budget -= hits[at].rule.points
    return [hits[at] for at in sorted(charged)]


def is_dense(charged: list[Hit], words: int) -> bool:
    """Whether an article is thick with tells, though it may be too short to fail."""
    return sum(hit.rule.points for hit in charged) >= DENSE_RATE * words / 1000


def _points_nearby(hits: list[Hit]) -> list[float]:
    starts = [hit.place.start for hit in hits]
    totals = [0.0, *accumulate(hit.rule.points for hit in hits)]
    return [
        totals[bisect_right(starts, at + CLUSTER_REACH)]
        - totals[bisect_left(starts, at - CLUSTER_REACH)]
        for at in starts
    ]


def _above_their_rate(hits: list[Hit], words: int, habits: Mapping[str, float]) -> Iterator[Hit]:
    seen: Counter[str] = Counter()
    for hit in hits:
        rule = hit.rule
        seen[rule.id] += 1
        usual = habits.get(rule.id, 0) * words / 1000
        # Counts scatter by about their square root, and the house's own articles should pass.
        free = max(ceil(usual + 1.5 * sqrt(usual)), rule.human_rate * words / 1000)
        if rule.hard_fail or seen[rule.id] > free:
            yield hit
