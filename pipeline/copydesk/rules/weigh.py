"""Decide which hits cost points, in such a way that fixing one never excuses another.

Three allowances let ordinary writing through: one for each rule, one for the weak signals in a
sentence, and one for those in the whole article. Each is used up in a fixed order, and only by hits
that stay free. So removing a charged hit frees no other, and a shorter text has a smaller
allowance.
"""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from math import ceil, sqrt

from copydesk.article import WORD, Draft
from copydesk.rules.hits import Hit

FULL_PRICE_WORDS = 500
"""Up to this length a finding costs its rule's points; beyond it, proportionally less."""
SHORT_WORDS = 200
"""Under this length a weak signal costs proportionally more, up to double."""
LEAST_POINTS = 0.01
"""The least that a finding costs, however long the article is."""
HUMAN_RATES = {"wording": 19.0, "rhetoric": 4.5}
"""The points of weak signals per 1,000 words that are ordinary writing, and free, by pool."""
SENTENCE_POINTS = 7.0
"""The points of weak signals that one sentence may hold, however clean the rest is."""

_STOP = re.compile(r"[.!?\n]")


def priced_length(draft: Draft, hits: list[Hit]) -> int:
    """Return the word count that scales points: the prose, plus the words that fixes would add.

    Counting those in advance stops one fix from making the other findings cheaper. A doubled word
    is not counted, so that cutting it raises no other finding's cost.
    """
    text, words = draft.prose.text, draft.prose.word_count
    for rule, (start, end, wording, *_) in hits:
        if wording:
            added = len(WORD.findall(wording)) - len(WORD.findall(text, start, end))
            words += added if rule.slip else max(0, added)
    return words


def length_scale(words: int) -> float:
    """The share of its points that a finding costs, so that length alone fails no article."""
    return min(1.0, FULL_PRICE_WORDS / max(1, words))


def price(points: float, words: int, *, weak: bool = False) -> float:
    """Scale a rule's points to an article of this many words.

    Weak signals matter by their density, so in a short text each costs more.
    """
    is_dearer = weak and words < SHORT_WORDS
    scale = min(2.0, SHORT_WORDS / max(1, words)) if is_dearer else length_scale(words)
    return max(round(points * scale, 2), min(points, LEAST_POINTS))


def one_per_place(hits: list[Hit]) -> tuple[list[Hit], list[Hit]]:
    """Split hits into those that count and those that overlap a costlier one."""
    places = sorted(hits, key=lambda hit: hit.place.extent)
    covered: set[int] = set()
    open_hits: list[Hit] = []
    for hit in (hit for hit in places if not hit.place.source):
        open_hits = [other for other in open_hits if other.place.extent.overlaps(hit.place.extent)]
        covered.update(id(max(other, hit, key=_precedence)) for other in open_hits)
        open_hits.append(hit)
    return [h for h in hits if id(h) not in covered], [h for h in hits if id(h) in covered]


def _precedence(hit: Hit) -> tuple[object, ...]:
    """Sort key for overlapping hits. The one that sorts first is charged.

    A habit sorts late, so that excusing it does not also excuse a hit inside it.
    """
    rule, place = hit
    kind = (not rule.hard_fail, place.reach is not None, rule.weak, rule.habit)
    return (*kind, -rule.points, place.wording is None, rule.id)


def chargeable(hits: list[Hit], text: str, words: int, habits: Mapping[str, float]) -> list[Hit]:
    """The hits that cost points. `habits` gives the house's own rate per 1,000 words, by rule."""
    hits = list(_above_their_rate(hits, words, habits))
    weak = sorted((hit for hit in hits if hit.rule.weak), key=lambda hit: hit.rule.points)
    free: set[int] = set()
    spent: dict[str, float] = defaultdict(float)
    for hit in _uncrowded(weak, text):
        pool, is_first = hit.rule.pool, not spent  # the mildest is free in any article
        spent[pool] += hit.rule.points
        if is_first or spent[pool] <= HUMAN_RATES[pool] * words / 1000:
            free.add(id(hit))
    return [hit for hit in hits if id(hit) not in free]


def _uncrowded(weak: list[Hit], text: str) -> Iterator[Hit]:
    """Yield the weak hits that fit in their sentence's allowance. Only these may go uncharged."""
    stops = [stop.start() for stop in _STOP.finditer(text)] if weak[1:] else []
    spent: dict[int, float] = defaultdict(float)
    for hit in weak:
        sentence = bisect_left(stops, hit.place.start)
        spent[sentence] += hit.rule.points
        if spent[sentence] <= max(SENTENCE_POINTS, hit.rule.points):
            yield hit


def _above_their_rate(hits: list[Hit], words: int, habits: Mapping[str, float]) -> Iterator[Hit]:
    seen: Counter[str] = Counter()
    for hit in hits:
        rule = hit.rule
        seen[rule.id] += 1
        usual = habits.get(rule.id, 0) * words / 1000 if rule.habit else 0
        # Counts scatter by about their square root, and the house's own articles should pass.
        free = max(ceil(usual + 1.5 * sqrt(usual)), rule.human_rate * words / 1000)
        if rule.hard_fail or seen[rule.id] > free:
            yield hit
