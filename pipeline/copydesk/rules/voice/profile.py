"""The voice profile, and its file."""

from functools import lru_cache
from math import sqrt
from pathlib import Path
from typing import Annotated, Literal

import yaml
from pydantic import Field

from copydesk.article import Draft, Spans
from copydesk.core.result import Finding
from copydesk.policy.load import load_yaml
from copydesk.policy.section import Section
from copydesk.rules.pack import built_in
from copydesk.rules.voice.markers import marker_levels
from copydesk.rules.voice.sentences import Lines, Sentences, known_keys, off_voice_sentences

Rate = Annotated[float, Field(ge=0, le=1e6)]
MarkerRates = tuple[Rate, Rate, Annotated[float, Field(ge=0.001, le=1e6)]]
"""The house's rate, the usual rate, and the spread between articles."""

_QUICK_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class Voice(Section):
    """All that is needed to compare a draft with a publication's own writing."""

    version: Literal[1]
    articles: int
    words: int
    habits: Annotated[dict[str, Rate], Lines, known_keys("rule", built_in())] = {}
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
        """The sentences that the house would not have written."""
        return off_voice_sentences(draft, self.sentences, charged or Spans())


@lru_cache(maxsize=8)
def read_voice(path: Path, _modified: int, _size: int) -> Voice:
    """The profile in this file. It is read again only when its time or its size changes."""
    try:  # the pure Python loader takes over a tenth of a second on so long a table
        return Voice.model_validate(yaml.load(path.read_bytes(), _QUICK_LOADER))
    except (OSError, ValueError, yaml.YAMLError):
        return load_yaml(path, Voice)  # knows more encodings, and names the line of a mistake
