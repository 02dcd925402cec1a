"""Measure a draft's style: the traits of its sentences, and its markers.

A marker is a small word, a punctuation mark, a word's shape or ending, or a piece of formatting.
Every other word is reduced to its shape first, so that a marker does not name a topic.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from importlib.resources import files
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from copydesk.article import Draft, Span
from copydesk.article.prose import OBJECT, WORD, Prose
from copydesk.english.lists import load

_TOKEN = re.compile(r"\d+(?:[,.]\d+)*|[^\W\d_]+|'(?:s|t|re|ve|ll|d|m)\b|--|\S|\n")
_ENDINGS = (
    *("tion", "ment", "ness", "able", "ing", "ity", "est", "ive", "ous"),
    *("ed", "ly", "er", "al", "s"),
)
_STYLE_WORDS = set(files(__package__).joinpath("style_words.txt").read_text("utf-8").split())
_SIGNS = {"\n": "¶", OBJECT: "<code>", "—": "--", "–": "--"}
TRAITS: dict[str, dict[str, str]] = load("traits")
"""Ways of writing, such as asking a question, each with its `pattern`, `does` and `fix`."""
_ENDS_A_SENTENCE = re.compile(r"[.!?:…][^\w]*\Z")
# The splitter keeps sentences together between brackets.
_MISSED_STOP = re.compile(r"(?<=[a-z]{3})[.!?] (?=[A-Z])")
_PATTERNS = {name: re.compile(trait["pattern"]) for name, trait in TRAITS.items()}


class OwnSentence(NamedTuple):
    """One of the author's own sentences, with the words that show each of its traits."""

    span: Span
    words: int
    traits: dict[str, str]


def own_sentences(draft: Draft) -> Iterator[OwnSentence]:
    """The sentences of running text that hold nobody else's speech."""
    prose = draft.prose
    for span in prose.sentences:
        text, kind = prose.text[span.start : span.end], prose.block_at(span.start).kind
        is_a_label = kind in ("heading", "cell", "caption") or (
            kind == "item" and not _ENDS_A_SENTENCE.search(text[-8:])
        )
        # After a quote that was never closed, only the marks themselves show speech.
        if is_a_label or '"' in text or draft.speech.overlaps(*span):
            continue
        traits = {}
        for name, pattern in _PATTERNS.items():
            for match in pattern.finditer(prose.text, *span):
                if not draft.protected.overlaps(*match.span()):
                    traits[name] = match[0].strip()
                    break
        yield OwnSentence(span, max(len(WORD.findall(s)) for s in _MISSED_STOP.split(text)), traits)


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
    counts.update(f"[{inline.kind}]" for inline in prose.inlines)
    for block in prose.body:
        counts[f"[{block.kind}{block.level or ''}]"] += 1
        if (last := prose.text[block.end - 1]) in ".:?!":
            counts[f"[{block.kind}] {last}"] += 1
    return {marker: sqrt(1000 * count / len(shapes)) for marker, count in counts.items()}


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
