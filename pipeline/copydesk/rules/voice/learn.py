"""Build a voice profile from a publication's own articles."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import sqrt
from statistics import fmean

from copydesk.article import Draft
from copydesk.rules.voice.markers import Background, marker_levels
from copydesk.rules.voice.profile import Voice
from copydesk.rules.voice.sentences import TRAITS, Sentences, own_sentences

_MARKERS_KEPT = 600
_OWN_SPREAD = 0.25
_HABIT_SHARE = 0.25
"""A rule is a house habit when at least this share of the articles, and two, set it off."""


def learn_voice(
    drafts: Sequence[Draft],
    rule_counts: Sequence[Mapping[str, int]] = (),
    background: Background | None = None,
) -> Voice:
    """The voice of these articles. `rule_counts` says how often each sets off each rule."""
    words = sum(draft.prose.word_count for draft in drafts)
    return Voice(
        version=1,
        articles=len(drafts),
        words=words,
        habits=_habits(rule_counts, words),
        sentences=_sentences(drafts),
        markers=_markers(drafts, background or Background.shipped()),
    )


def _habits(rule_counts: Sequence[Mapping[str, int]], words: int) -> dict[str, float]:
    totals: Counter[str] = Counter()
    articles: Counter[str] = Counter()
    for counts in rule_counts:
        totals.update(counts)
        articles.update(rule for rule, count in counts.items() if count)
    needed = max(2, _HABIT_SHARE * len(rule_counts))
    return {
        rule: round(1000 * total / words, 2)
        for rule, total in totals.most_common()
        if articles[rule] >= needed
    }


def _sentences(drafts: Sequence[Draft]) -> Sentences:
    sentences = [sentence for draft in drafts for sentence in own_sentences(draft)]
    lengths = sorted(sentence.words for sentence in sentences) or [0]
    return Sentences(
        count=len(sentences),
        typical_words=lengths[len(lengths) // 2],
        long_words=lengths[len(lengths) * 99 // 100],
        traits={name: sum(name in sentence.traits for sentence in sentences) for name in TRAITS},
    )


def _markers(
    drafts: Sequence[Draft], background: Background
) -> dict[str, tuple[float, float, float]]:
    articles = [marker_levels(draft.prose) for draft in drafts]
    house = background.mean_levels(articles)
    usual = background.usual_for(house)
    spread = {}
    for marker, general in background.spread.items():
        # A marker that comes and goes between the house's own articles should count for less.
        own = fmean((levels.get(marker, 0) - house[marker]) ** 2 for levels in articles)
        spread[marker] = round(sqrt((1 - _OWN_SPREAD) * general**2 + _OWN_SPREAD * own), 2)
    strongest = sorted(spread, key=lambda m: -abs(house[m] - usual[m]) / spread[m])
    return {
        marker: (round(house[marker] ** 2, 2), round(usual[marker] ** 2, 3), spread[marker])
        for marker in strongest[:_MARKERS_KEPT]
    }
