"""Count markers of style: small words, punctuation, word shapes and endings, and formatting.

Every other word is reduced to its shape first, so that a marker does not name a topic.
`background.tsv` has their usual levels in ordinary writing, and `bench/voice.py` derives it.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from itertools import pairwise
from math import sqrt
from statistics import fmean
from typing import Self

from copydesk.article.prose import OBJECT, Prose

_TOKEN = re.compile(r"\d+(?:[,.]\d+)*|[^\W\d_]+|'(?:s|t|re|ve|ll|d|m)\b|--|\S|\n")
_ENDINGS = (
    *("tion", "ment", "ness", "able", "ing", "ity", "est", "ive", "ous"),
    *("ed", "ly", "er", "al", "s"),
)
_SIGNS = {"\n": "¶", OBJECT: "<code>", "—": "--", "–": "--"}


def marker_levels(prose: Prose) -> dict[str, float]:
    """The square root of each marker's rate per 1,000 tokens.

    The root evens out the noise of counting, so that rare and common markers can be compared.
    """
    tokens = _TOKEN.findall(prose.text)
    shapes = [
        _shape(token, mid_sentence=before[0].isalnum() or before == ",")
        for before, token in pairwise(["\n", *tokens])
    ]
    counts = Counter(shapes)
    counts.update(map(" ".join, pairwise(shapes)))
    counts.update(f"…{token[-3:]}" for token in tokens if _is_long_word(token))
    counts.update(_formatting(prose))
    return {marker: sqrt(1000 * count / len(shapes)) for marker, count in counts.items()}


def _formatting(prose: Prose) -> Iterator[str]:
    yield from (f"[{inline.kind}]" for inline in prose.inlines)
    for block in prose.body:
        yield f"[{block.kind}{block.level or ''}]"
        if (last := prose.text[block.end - 1]) in ".:?!":
            yield f"[{block.kind}] {last}"


def _is_long_word(token: str) -> bool:
    return len(token) > 5 and token.islower() and token not in _style_words()


@cache
def _style_words() -> frozenset[str]:
    return frozenset(files(__package__).joinpath("style_words.txt").read_text("utf-8").split())


@lru_cache(maxsize=20_000)
def _shape(token: str, *, mid_sentence: bool) -> str:
    if token[0].isdigit():
        return _number_shape(token)
    if len(token) > 1 and token.isupper():
        return "<CAPS>"
    # In mid-sentence, "New" and "May" belong to names.
    if token.lower() in _style_words() and (token.islower() or token == "I" or not mid_sentence):
        return token
    if not token[0].isalpha():
        return _SIGNS.get(token, token)
    if token[0].isupper():
        return "<Name>"
    return next((f"<-{ending}>" for ending in _ENDINGS if token.endswith(ending)), "<word>")


def _number_shape(token: str) -> str:
    if "." in token:
        return "<1.5>"
    if "," in token:
        return "<1,000>"
    return "<year>" if len(token) == 4 else "<number>"


Levels = Mapping[str, float]

_PULL_TO_ALL = 0.35
"""The weight given to all kinds of text, so that a profile still tells news from fiction."""


@dataclass(frozen=True)
class Background:
    """Each kind of text's mean marker levels, and how far single articles spread around them."""

    kinds: dict[str, dict[str, float]]
    spread: dict[str, float]

    @classmethod
    def shipped(cls) -> Self:
        """Load the levels that come with the package."""
        table = files(__package__).joinpath("background.tsv").read_text("utf-8")
        header, *rows = (line.split("\t") for line in table.splitlines())
        columns = {
            name: {row[0]: float(row[index]) for row in rows}
            for index, name in enumerate(header[1:], 1)
        }
        spread = columns.pop("spread")
        return cls(columns, spread)

    def usual_for(self, house: Levels) -> dict[str, float]:
        """The levels to be expected of the house's kind of text.

        Measured against all writing, every reporter would look like every other reporter.
        """
        nearest = min(self.kinds.values(), key=lambda kind: self._distance(house, kind))
        return {
            marker: (1 - _PULL_TO_ALL) * level
            + _PULL_TO_ALL * fmean(kind[marker] for kind in self.kinds.values())
            for marker, level in nearest.items()
        }

    def mean_levels(self, articles: Sequence[Levels]) -> dict[str, float]:
        """The articles' mean level of every known marker."""
        return {
            marker: sum(levels.get(marker, 0) for levels in articles) / len(articles)
            for marker in self.spread
        }

    def _distance(self, one: Levels, other: Levels) -> float:
        return sum(((one[m] - other[m]) / spread) ** 2 for m, spread in self.spread.items())
