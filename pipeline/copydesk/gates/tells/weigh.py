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
REACH = 1500
"""How many characters on each side of a weak signal count as near it."""
DENSITY = 2.5
"""The points per 1,000 characters at which weak signals stop looking like chance."""
LEAST = 2.5
"""The fewest points that make a cluster, however short the text."""


def length_scale(draft: Draft) -> float:
    """The factor that keeps a long article from failing for its length alone."""
    return min(1.0, FULL_PRICE_WORDS / max(1, draft.prose.word_count))


def chargeable(draft: Draft, hits: list[Hit], habits: Mapping[str, float]) -> list[Hit]:
    """The hits that cost points. `habits` gives the house's own rate per 1,000 words, by rule."""
    hits = list(_above_rate(hits, draft.prose.word_count, habits))
    starts = [hit.place.start for hit in hits]
    totals = [0.0, *accumulate(hit.rule.points for hit in hits)]
    length = len(draft.prose.text)
    width = min(length, 2 * REACH)
    enough = max(LEAST, DENSITY * width / 1000)

    def in_a_cluster(at: int) -> bool:
        start = min(max(0, at - REACH), length - width)
        first, last = bisect_left(starts, start), bisect_right(starts, start + width)
        return last - first > 1 and totals[last] - totals[first] >= enough

    return [hit for hit in hits if not hit.rule.weak or in_a_cluster(hit.place.start)]


def _above_rate(hits: list[Hit], words: int, habits: Mapping[str, float]) -> Iterator[Hit]:
    seen: Counter[str] = Counter()
    for hit in hits:
        rule = hit.rule
        seen[rule.id] += 1
        usual = habits.get(rule.id, 0) * words / 1000
        # Counts scatter by about their square root, and the house's own articles should pass.
        free = max(ceil(usual + 1.5 * sqrt(usual)), rule.human_rate * words / 1000)
        if rule.hard_fail or seen[rule.id] > free:
            yield hit
