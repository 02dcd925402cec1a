"""Decide which hits are charged: not a habit within its rate, nor a weak signal on its own."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import accumulate
from math import ceil, sqrt

from copydesk.article import Draft
from copydesk.gates.tells.hits import Hit

FULL_PRICE_WORDS = 500
"""Up to this length a finding costs its rule's points; beyond it, proportionally less."""
HUMAN_RATE = 18.0
"""The points per 1,000 words, from all rules, below which weak signals are ordinary writing."""
EDITING_MARGIN = 1.5
"""How many times that rate an article must reach before its weak signals are edited unasked."""
FEWEST_POINTS = 2.5
"""What an article must reach, however short it is, before its weak signals count."""
CLUSTER_POINTS = 12.0
"""What makes a cluster in an article that is otherwise under the human rate."""
CLUSTER_REACH = 300
"""How many characters on each side of a signal belong to its cluster."""


def length_scale(draft: Draft) -> float:
    """The factor that keeps a long article from failing for its length alone."""
    return min(1.0, FULL_PRICE_WORDS / max(1, draft.prose.word_count))


def chargeable(
    hits: list[Hit], words: int, habits: Mapping[str, float], human_rate: float = HUMAN_RATE
) -> list[Hit]:
    """The hits that cost points. `habits` gives the house's own rate per 1,000 words, by rule."""
    hits = list(_above_their_rate(hits, words, habits))
    nearby = _points_nearby(hits)
    total = sum(hit.rule.points for hit in hits)
    ordinary = max(human_rate * words / 1000, FEWEST_POINTS)
    # Nothing at the human rate and everything at twice that, so that no one word tips an article.
    budget = 2 * (total - ordinary) if len(hits) > 1 else 0
    worth_editing = total >= EDITING_MARGIN * human_rate * words / 1000
    charged: dict[int, Hit] = {}
    for at in sorted(range(len(hits)), key=lambda at: (hits[at].rule.weak, -nearby[at])):
        rule, place = hits[at]
        if not rule.weak or nearby[at] >= CLUSTER_POINTS:
            charged[at] = hits[at]
        elif budget > 0:
            charged[at] = hits[at] if worth_editing else Hit(rule, place._replace(wording=None))
        budget -= rule.points
    return [charged[at] for at in sorted(charged)]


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
