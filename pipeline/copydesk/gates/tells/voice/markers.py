"""Count markers of style: small words, punctuation and word shapes, alone and in pairs.

Every other word is reduced to its shape first, so a marker can never name a topic.
"""

import re
from collections import Counter
from functools import cache, lru_cache
from importlib.resources import files
from itertools import pairwise
from math import sqrt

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
    shapes = [_shape(token) for token in _TOKEN.findall(prose.text)]
    counts = Counter(shapes)
    counts.update(map(" ".join, pairwise(shapes)))
    return {marker: sqrt(1000 * count / len(shapes)) for marker, count in counts.items()}


@cache
def _style_words() -> frozenset[str]:
    return frozenset(files(__package__).joinpath("style_words.txt").read_text("utf-8").split())


@lru_cache(maxsize=20_000)
def _shape(token: str) -> str:
    lower = token.lower()
    if token[0].isdigit():
        return _number_shape(token)
    if len(token) > 1 and token.isupper():
        return "<CAPS>"
    if lower in _style_words():
        return token if token == lower else token.capitalize()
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
