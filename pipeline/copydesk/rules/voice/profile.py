"""The voice profile, and how a draft is compared with it."""

from collections import Counter
from collections.abc import Collection
from difflib import get_close_matches
from functools import lru_cache
from math import sqrt
from pathlib import Path
from typing import Annotated, Literal

import yaml
from pydantic import AfterValidator, BeforeValidator, Field, NonNegativeInt

from copydesk.article import Draft, Spans
from copydesk.core.result import Finding
from copydesk.policy.load import load_yaml
from copydesk.policy.section import Section
from copydesk.rules.pack import built_in
from copydesk.rules.voice.markers import TRAITS, OwnSentence, marker_levels, own_sentences
from copydesk.scoring.rubric import in_reading_order

Rate = Annotated[float, Field(ge=0, le=1e6)]
MarkerRates = tuple[Rate, Rate, Annotated[float, Field(ge=0.001, le=1e6)]]
"""The house's rate, the usual rate, and the spread between articles."""

_QUICK_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_RARE = 0.01
"""A trait is foreign to the house if less than this share of its sentences show it."""
_FEWEST_SENTENCES = 50
_REPEATS = 4
_TIMES_THE_HOUSE = 12
_LENGTH_MARGIN = 1.5
_LONG_IN_ANY_HOUSE = 45
_MOST_FINDINGS = 6

Lines = BeforeValidator(lambda table: {} if table is None else table)
"""Deleting a table's last line leaves `table:`, which YAML reads as null."""


def _known_keys(kind: str, known: Collection[str]) -> AfterValidator:
    """A validator that refuses a misspelt name, which would otherwise silently do nothing."""

    def check(table: dict[str, float]) -> dict[str, float]:
        if unknown := [name for name in table if name not in known]:
            near = get_close_matches(unknown[0], known, n=1)
            hint = f"did you mean {near[0]}?" if near else "delete its line"
            raise ValueError(f"there is no {kind} {unknown[0]!r}; {hint}")
        return table

    return AfterValidator(check)


class Sentences(Section):
    """What the house's own sentences are like."""

    count: NonNegativeInt
    typical_words: NonNegativeInt
    long_words: NonNegativeInt
    """The length that only one sentence in a hundred exceeds."""
    traits: Annotated[dict[str, NonNegativeInt], Lines, _known_keys("trait", TRAITS)] = {}
    """How many sentences show each trait. A trait that is left out is never charged."""

    @property
    def are_enough(self) -> bool:
        """Whether enough sentences were read to tell what the house would not write."""
        return self.count >= _FEWEST_SENTENCES

    @property
    def foreign(self) -> dict[str, int]:
        """The traits that the house hardly ever shows, with their counts."""
        return {name: seen for name, seen in self.traits.items() if seen < _RARE * self.count}


class Voice(Section):
    """All that is needed to compare a draft with a publication's own writing."""

    version: Literal[1]
    articles: int
    words: int
    habits: Annotated[dict[str, Rate], Lines, _known_keys("rule", built_in())] = {}
    """The house's rate per 1,000 words, by rule id."""
    sentences: Sentences
    markers: Annotated[dict[str, MarkerRates], Lines] = {}

    def match(self, draft: Draft) -> float:
        """From 0 to 1: whether the draft departs from usual writing in the way the house does.

        It is the cosine between the two departures, rescaled so that 0.5 means unrelated.
        """
        levels = marker_levels(draft.prose)
        both = house_norm = draft_norm = 0.0
        for marker, (house_rate, usual_rate, spread) in self.markers.items():
            house = (sqrt(house_rate) - sqrt(usual_rate)) / spread
            here = (levels.get(marker, 0) - sqrt(usual_rate)) / spread
            both += house * here
            house_norm += house * house
            draft_norm += here * here
        return round(0.5 + 0.5 * both / (sqrt(house_norm * draft_norm) or 1), 4)

    def off_voice(self, draft: Draft, charged: Spans | None = None) -> list[Finding]:
        """Return findings for the few sentences least like the house's, in reading order.

        Any writer uses a rare trait now and then, so one counts only when the draft repeats it or a
        sentence holds two. Sentences that rules have `charged` do not count as repeats, so fixing
        them cannot clear another sentence's finding.
        """
        if not (house := self.sentences).are_enough:
            return []
        sentences, foreign = list(own_sentences(draft)), house.foreign
        counts = Counter(name for sentence in sentences for name in sentence.traits)
        others = (s for s in sentences if not (charged and charged.overlaps(*s.span)))
        repeats = Counter(name for sentence in others for name in sentence.traits)
        # The house is credited with one more of each, in case its sample missed the trait.
        scale = _TIMES_THE_HOUSE * len(sentences) / (house.count + 1)
        repeated = {n for n in foreign if repeats[n] >= max(_REPEATS, (foreign[n] + 1) * scale)}
        limit = max(_LONG_IN_ANY_HOUSE, _LENGTH_MARGIN * house.long_words)
        found = []
        for sentence in sentences:
            traits = [name for name in sentence.traits if name in foreign]
            if len(traits) > 1 or repeated.intersection(traits):
                why = _why_foreign(sentence, traits, house, counts)
                fix = " ".join(TRAITS[name]["fix"] for name in traits)
            elif sentence.words > limit:
                usual = f"about {house.typical_words}, and hardly ever past {house.long_words}"
                why = f"This sentence runs to {sentence.words} words. The house's run to {usual}."
                fix = "Split it."
            else:
                continue
            rule, span = built_in()["house-voice"], draft.prose.to_source(*sentence.span)
            found.append((max(1, len(traits)), rule.finding(draft, span, why=why, fix=fix)))
        furthest = sorted(found, key=lambda pair: -pair[0])[:_MOST_FINDINGS]
        return in_reading_order(finding for _, finding in furthest)


def _why_foreign(
    sentence: OwnSentence, traits: list[str], house: Sentences, in_draft: Counter[str]
) -> str:
    *first, last = (f"{TRAITS[name]['does']} (“{sentence.traits[name]}”)" for name in traits)
    most = max(house.traits[name] for name in traits)
    if first:
        does = f"{', '.join(first)} and {last}"
        rare = f"at most {most} did any one of these" if most else "none did any of these"
    else:
        does = f"{last}, as do {in_draft[traits[0]] - 1} others here"
        rare = f"only {most} did" if most else "none did"
    return f"This sentence {does}. Of the house's {house.count:,} sentences, {rare}."


@lru_cache(maxsize=8)
def read_voice(path: Path, _modified: int, _size: int) -> Voice:
    """The profile in this file. It is read again only when its time or its size changes."""
    try:  # the pure Python loader takes over a tenth of a second on so long a table
        return Voice.model_validate(yaml.load(path.read_bytes(), _QUICK_LOADER))
    except (OSError, ValueError, yaml.YAMLError):
        return load_yaml(path, Voice)  # knows more encodings, and names the line of a mistake
