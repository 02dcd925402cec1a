"""Build a voice profile from a publication's own articles, and save it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from importlib.resources import files
from math import sqrt
from pathlib import Path
from statistics import fmean

from copydesk.article import Draft
from copydesk.article.source import read_bytes
from copydesk.core.files import write_atomically
from copydesk.policy.save import commented_yaml
from copydesk.policy.workspace import Workspace
from copydesk.rules.voice import voice_file
from copydesk.rules.voice.markers import TRAITS, marker_levels, own_sentences
from copydesk.rules.voice.profile import MarkerRates, Sentences, Voice

Background = dict[str, dict[str, float]]
"""Each marker's mean level by kind of text and, as `spread`, how far single articles vary."""

_MARKERS_KEPT = 600
_OWN_SPREAD = 0.25
_PULL_TO_ALL = 0.35
"""The weight of the all-text average in the baseline; the nearest kind of text has the rest. It
lets a profile still tell news from fiction."""
_HABIT_SHARE = 0.25
"""A rule is a house habit when at least this share of the articles, and two, set it off."""
_COMMENTS = {
    "version": "The house voice, from `copydesk learn voice`. Delete this file to stop using it.",
    "habits": "Rules that the house's own articles set off, per 1,000 words.\n"
    "A draft is not charged for them up to about this rate. Delete a line to be charged again.\n"
    "A cliché is charged even if it is listed. `copydesk rules ID` explains a rule.",
    "sentences": "Lengths in words, and how many of the house's sentences show each trait.\n"
    "A draft can be charged for a trait that under 1% of them show. Delete its line to allow it.",
    "markers": "What most sets the house apart, strongest first. Each line gives the house's\n"
    "typical rate per 1,000 tokens, the usual rate in such writing, and how much articles vary.\n"
    "They make up voice_match, which costs no points.\n"
    "<word>, <Name> and <-ing> stand for any word of that shape, …ise for a word's ending,\n"
    "[link] for formatting, and ¶ for a paragraph break.",
}


def learn_voice(
    drafts: Sequence[Draft],
    rule_counts: Sequence[Mapping[str, int]] = (),
    background: Background | None = None,
) -> Voice:
    """The voice of these articles. `rule_counts` says how often each sets off each rule."""
    words = sum(draft.prose.word_count for draft in drafts)
    totals = sum(map(Counter, rule_counts), Counter[str]())
    needed = max(2, _HABIT_SHARE * len(rule_counts))
    habits = {
        rule: round(1000 * total / words, 2)
        for rule, total in totals.most_common()
        if sum(rule in counts for counts in rule_counts) >= needed
    }
    own = [sentence for draft in drafts for sentence in own_sentences(draft)]
    lengths = sorted(sentence.words for sentence in own) or [0]
    sentences = Sentences(
        count=len(own),
        typical_words=lengths[len(lengths) // 2],
        long_words=lengths[len(lengths) * 99 // 100],
        traits={name: sum(name in sentence.traits for sentence in own) for name in TRAITS},
    )
    markers = _markers(drafts, background or _shipped_background())
    return Voice(
        version=1,
        articles=len(drafts),
        words=words,
        habits=habits,
        sentences=sentences,
        markers=markers,
    )


def _shipped_background() -> Background:
    """The columns of `background.tsv`, which `bench/voice.py` derives."""
    table = files(__package__).joinpath("background.tsv").read_text("utf-8")
    (_, *names), *columns = zip(*(line.split("\t") for line in table.splitlines()), strict=True)
    return {kind: dict(zip(names, map(float, levels), strict=True)) for kind, *levels in columns}


def _markers(drafts: Sequence[Draft], background: Background) -> dict[str, MarkerRates]:
    """The markers that most set the house apart from the nearest kind of text.

    Measured against all writing, every reporter would look like every other reporter.
    """
    articles = [marker_levels(draft.prose) for draft in drafts]
    general = background["spread"]
    kinds = [levels for name, levels in background.items() if name != "spread"]
    house = {m: sum(levels.get(m, 0) for levels in articles) / len(articles) for m in general}
    nearest = min(kinds, key=lambda k: sum(((house[m] - k[m]) / general[m]) ** 2 for m in house))
    usual, spread = {}, {}
    for m in house:
        usual[m] = (1 - _PULL_TO_ALL) * nearest[m] + _PULL_TO_ALL * fmean(k[m] for k in kinds)
        # A marker that comes and goes between the house's own articles should count for less.
        own = fmean((levels.get(m, 0) - house[m]) ** 2 for levels in articles)
        spread[m] = round(sqrt((1 - _OWN_SPREAD) * general[m] ** 2 + _OWN_SPREAD * own), 2)
    strongest = sorted(house, key=lambda m: -abs(house[m] - usual[m]) / spread[m])[:_MARKERS_KEPT]
    return {m: (round(house[m] ** 2, 2), round(usual[m] ** 2, 3), spread[m]) for m in strongest}


def save_voice(voice: Voice, workspace: Workspace) -> Path | None:
    """Write the profile. Returns a backup of the old one, if it differed and so may hold edits."""
    path, new = voice_file(workspace), commented_yaml(voice, _COMMENTS).encode()
    copy = None
    if path.is_file() and (old := read_bytes(path)) != new:
        copy = path.with_name("voice.previous.yaml")
        write_atomically(copy, old)
    write_atomically(path, new)
    return copy
