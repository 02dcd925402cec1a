"""Count markers of style: small words, punctuation, word shapes and endings, and formatting.

Every other word is reduced to its shape first, so that a marker does not name a topic.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from importlib.resources import files
from itertools import pairwise
from math import sqrt

from copydesk.article.prose import OBJECT, Prose

_TOKEN = re.compile(r"\d+(?:[,.]\d+)*|[^\W\d_]+|'(?:s|t|re|ve|ll|d|m)\b|--|\S|\n")
_ENDINGS = (
    *("tion", "ment", "ness", "able", "ing", "ity", "est", "ive", "ous"),
    *("ed", "ly", "er", "al", "s"),
)
_STYLE_WORDS = set(files(__package__).joinpath("style_words.txt").read_text("utf-8").split())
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
    long_words = (t for t in tokens if len(t) > 5 and t.islower() and t not in _STYLE_WORDS)
    counts.update(f"…{word[-3:]}" for word in long_words)
    counts.update(_formatting(prose))
    return {marker: sqrt(1000 * count / len(shapes)) for marker, count in counts.items()}


def _formatting(prose: Prose) -> Iterator[str]:
    yield from (f"[{inline.kind}]" for inline in prose.inlines)
    for block in prose.body:
        yield f"[{block.kind}{block.level or ''}]"
        if (last := prose.text[block.end - 1]) in ".:?!":
            yield f"[{block.kind}] {last}"


@lru_cache(maxsize=20_000)
def _shape(token: str, *, mid_sentence: bool) -> str:
    if token[0].isdigit():
        whole = "<year>" if len(token) == 4 else "<number>"
        return "<1.5>" if "." in token else "<1,000>" if "," in token else whole
    if len(token) > 1 and token.isupper():
        return "<CAPS>"
    # In mid-sentence, "New" and "May" belong to names.
    if token.lower() in _STYLE_WORDS and (token.islower() or token == "I" or not mid_sentence):
        return token
    if not token[0].isalpha():
        return _SIGNS.get(token, token)
    if token[0].isupper():
        return "<Name>"
    return next((f"<-{ending}>" for ending in _ENDINGS if token.endswith(ending)), "<word>")
