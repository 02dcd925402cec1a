"""Pick the sentences of the sources that are most likely to bear on a claim."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from copydesk.article import Span
from copydesk.core.result import Evidence
from copydesk.english.lexicon import FILLER, stem
from copydesk.evidence.documents import Document
from copydesk.evidence.sentences import Sentence
from copydesk.gates.facts.verdict import Claim

_TERM = re.compile(r"\d[\d,.]*\d|[^\W_]+")


class Passage(NamedTuple):
    """One sentence of a document, by its number."""

    document: Document
    number: int

    @property
    def sentence(self) -> Sentence:
        """The sentence itself."""
        return self.document.sentences[self.number]

    @property
    def evidence(self) -> Evidence:
        """The sentence as a quote."""
        return self.document.evidence(self.sentence.span)

    def around(self, before: int, after: int = 0) -> list[Sentence]:
        """The sentence with its neighbours."""
        return self.document.sentences[max(0, self.number - before) : self.number + after + 1]

    def window(self, before: int, after: int) -> Span:
        """The stretch of the document that the sentence and its neighbours cover."""
        sentences = self.around(before, after)
        return Span(sentences[0].span.start, sentences[-1].span.end)


def best_passages(claim: Claim, documents: Sequence[Document], limit: int) -> list[Passage]:
    """The sentences that share most of the claim's rarer words, best first."""
    wanted, implied = terms(claim.text), terms(claim.before)
    scores: Counter[tuple[int, int]] = Counter()
    indexes = [_index(document) for document in documents]
    total = sum(len(document.sentences) for document in documents)
    for term in sorted(wanted | implied):
        places = [(d, s) for d, index in enumerate(indexes) for s in index.get(term, ())]
        weight = math.log(1 + total / (1 + len(places))) * (1 if term in wanted else 0.2)
        for place in places:
            scores[place] += round(weight * 1000)
    ranked = sorted(scores, key=lambda place: (-scores[place], place))
    return [Passage(documents[d], s) for d, s in ranked[:limit]]


def mentions(document: Document, term: str) -> bool:
    """Whether a stem is anywhere in the document or its title."""
    return term in _index(document) or term in terms(document.title)


@lru_cache(maxsize=128)
def _index(document: Document) -> dict[str, list[int]]:
    index: dict[str, list[int]] = {}
    for number, sentence in enumerate(document.sentences):
        for term in terms(sentence.text):
            index.setdefault(term, []).append(number)
    return index


def terms(text: str) -> set[str]:
    """The stems and numerals to search by."""
    words = _TERM.findall(text.lower())
    return {stem(word.replace(",", "")) for word in words if word not in FILLER}
