"""Pick the sentences of the sources that are most likely to bear on a claim."""

import heapq
import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from copydesk.article import Span
from copydesk.core.result import Evidence
from copydesk.english.lexicon import FILLER, NEGATIONS, stem
from copydesk.english.lists import word_list
from copydesk.evidence.documents import Document
from copydesk.evidence.sentences import Sentence
from copydesk.gates.facts.verdict import Claim

_TERM = re.compile(r"\d[\d,.]*\d|[^\W_]+")
_INITIALS = re.compile(r"(?:[A-Z]\.){2,}")
_CAPITALS = re.compile(r"\b[A-Z]{2,3}\b")
_DIGITS = {word: str(n) for n, word in enumerate(word_list("figures.small").words.split())}
_MOST_CANDIDATES = 200
"""A claim is weighed against no more sentences than this, however long the sources are."""
_IMPLIED = 0.25
"""How much a word counts that is only in the claim's heading, or in the sentence before."""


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


class Index:
    """Every sentence of some documents, by its words. Get one from `index_of`."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self.passages = [Passage(d, n) for d in documents for n in range(len(d.sentences))]
        self._terms = [held for document in documents for held in _terms_by_sentence(document)]
        self._titles = terms(" ".join(document.title for document in documents))
        self._places: dict[str, list[int]] = {}
        for place, held in enumerate(self._terms):
            for term in held:
                self._places.setdefault(term, []).append(place)
        self._openings = {term[:5] for term in self._places if term.isalpha()}

    def has(self, term: str) -> bool:
        """Whether a stem or a numeral is anywhere in the documents or their titles."""
        return term in self._places or term in self._titles

    def has_kin(self, term: str) -> bool:
        """Whether it is there in some form, as "Europe" is in "European", "Tuesday" in "Tues"."""
        return self.has(term) or any(
            term[:n] in self._openings for n in (3, 4, 5) if len(term) >= n
        )

    def weight(self, term: str) -> float:
        """How much it tells to find the term in a sentence. Rare terms tell most."""
        return math.log(2 + len(self.passages) / (1 + len(self._places.get(term, ()))))

    def best(self, claim: Claim, limit: int) -> list[Passage]:
        """The sentences that share most of the claim's rarer words, best first."""
        return [self.passages[place] for place in self._ranked(claim, limit)]

    def covering(self, claim: Claim, limit: int) -> list[Passage]:
        """The best sentence, then each that adds most of the claim's words to those before it."""
        candidates, wanted = self._ranked(claim, 4 * limit), terms(claim.text)
        chosen, candidates = candidates[:1], candidates[1:]
        while candidates and len(chosen) < limit:
            wanted -= self._terms[chosen[-1]]
            place = max(candidates, key=lambda place: self.worth(wanted & self._terms[place]))
            if wanted.isdisjoint(self._terms[place]):
                break
            candidates.remove(place)
            chosen.append(place)
        return [self.passages[place] for place in chosen]

    def worth(self, found: Iterable[str]) -> float:
        """The terms' weights together."""
        return math.fsum(map(self.weight, found))

    def _ranked(self, claim: Claim, limit: int) -> list[int]:
        wanted = terms(claim.text)
        implied = terms(f"{claim.before} {claim.section}") - wanted
        scores: Counter[int] = Counter()
        for term in sorted(wanted, key=lambda term: (-self.weight(term), term)):
            room = _MOST_CANDIDATES - len(scores)
            scores.update(dict.fromkeys(self._places.get(term, [])[: max(0, room)], 0))
        for term in wanted | implied:
            weight = round(1000 * self.weight(term) * (1 if term in wanted else _IMPLIED))
            scores.update({place: weight for place in scores if term in self._terms[place]})
        return heapq.nsmallest(limit, scores, key=lambda place: (-scores[place], place))


def index_of(documents: Sequence[Document]) -> Index:
    """The index of these documents, which is built once."""
    return _index(tuple(documents))


def best_passages(claim: Claim, documents: Sequence[Document], limit: int) -> list[Passage]:
    """See `Index.best`."""
    return index_of(documents).best(claim, limit)


def mentions(document: Document, term: str) -> bool:
    """Whether a stem is anywhere in the document or its title."""
    return index_of([document]).has(term)


def terms(text: str) -> frozenset[str]:
    """The stems and numerals to search by."""
    text = _INITIALS.sub(lambda initials: initials[0].replace(".", "") + " ", text)
    initials = {word.lower() for word in _CAPITALS.findall(text)}  # "US" is not "us"
    words = (word.replace(",", "") for word in _TERM.findall(text.lower()))
    return frozenset(
        _DIGITS.get(word) or stem(word)
        for word in words
        if (word not in FILLER or word in initials) and word not in NEGATIONS
    )


_index = lru_cache(maxsize=64)(Index)


@lru_cache(maxsize=128)
def _terms_by_sentence(document: Document) -> list[frozenset[str]]:
    return [terms(sentence.text) for sentence in document.sentences]
