"""Find the sentences of the sources that are most likely to bear on a claim."""

import heapq
import math
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from copydesk.core.result import Evidence
from copydesk.core.spans import Span
from copydesk.english.dates import MONTHS
from copydesk.english.lexicon import FILLER, NEGATIONS, stem
from copydesk.english.lists import word_list
from copydesk.evidence.documents import Document
from copydesk.evidence.sentences import Sentence
from copydesk.gates.facts.verdict import Claim

TERM = re.compile(r"(?:[A-Z]\.){2,}|\d+(?:[,.]\d+)*|[^\W\d_]+(?:['’]t\b)?")
_DIGITS = {word: str(n) for n, word in enumerate(word_list("figures.small").words.split())}
CALENDAR_NAMES = [*word_list("dates.weekdays").words.split(), *MONTHS]
_IN_FULL = {name.title()[:size]: name for name in CALENDAR_NAMES for size in (3, 4, 5)}
"""Each day and month by its abbreviations, such as "Tue" and "Tues"."""
REMEMBERED = 50_000
"""The size of each cache of sentences. They are read in several passes, so all must fit."""
_MOST_CANDIDATES = 60
"""A claim is compared with no more sentences than this, so that time grows with the text."""
_CONTEXT_WEIGHT = 0.25
"""How much a word counts that is only in a heading, or in the sentence before the claim."""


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

    @property
    def context(self) -> str:
        """The source's title, and the sentence's heading and lead-in."""
        parts = (self.document.title, self.sentence.heading, self.sentence.lead_in)
        return "\n".join(dict.fromkeys(filter(None, parts)))

    def around(self, before: int, after: int = 0) -> list["Passage"]:
        """Return this passage and its neighbours, in order."""
        end = min(self.number + after + 1, len(self.document.sentences))
        return [Passage(self.document, n) for n in range(max(0, self.number - before), end)]

    def adjoins(self, other: "Passage") -> bool:
        """Whether both are in one paragraph."""
        is_here = self.document is other.document
        return is_here and self.sentence.paragraph == other.sentence.paragraph

    @property
    def window(self) -> Span:
        """The stretch of the document that the sentence and its two neighbours cover."""
        spans = [passage.sentence.span for passage in self.around(1, 1)]
        return Span(spans[0].start, max(span.end for span in spans))


class Index:
    """Every sentence of some documents, by its words."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self.documents = documents
        self.passages = [Passage(d, n) for d in documents for n in range(len(d.sentences))]
        self._terms = [terms(passage.sentence.text) for passage in self.passages]
        self._headings = [terms(passage.sentence.heading) for passage in self.passages]
        self._places: dict[str, list[int]] = {}
        for place, held in enumerate(self._terms):
            for term in held:
                self._places.setdefault(term, []).append(place)

    def weight(self, found: Iterable[str]) -> float:
        """Return the terms' total inverse document frequency, so that rare terms weigh most."""
        total = len(self.passages)
        return math.fsum(math.log(2 + total / (1 + len(self._places.get(t, ())))) for t in found)

    def best(self, claim: Claim, limit: int) -> list[Passage]:
        """Return the sentences that share most of the claim's rarer words, best first."""
        return [self.passages[place] for place in self._ranked(claim, limit)]

    def covering(self, claim: Claim, limit: int) -> list[Passage]:
        """Return the best sentence, then each that adds most of the claim's remaining words."""
        candidates, wanted = self._ranked(claim, 4 * limit), terms(claim.text)
        chosen, candidates = candidates[:1], candidates[1:]
        while candidates and len(chosen) < limit:
            wanted -= self._terms[chosen[-1]]
            place = max(candidates, key=lambda place: self.weight(wanted & self._terms[place]))
            if wanted.isdisjoint(self._terms[place]):
                break
            candidates.remove(place)
            chosen.append(place)
        return [self.passages[place] for place in chosen]

    def _ranked(self, claim: Claim, limit: int) -> list[int]:
        wanted = terms(claim.text)
        implied = (terms(claim.before) | terms(claim.heading)) - wanted
        weights = {term: round(1000 * self.weight([term])) for term in wanted | implied}
        candidates: set[int] = set()
        for term in sorted(wanted, key=lambda term: (-weights[term], term)):
            candidates.update(self._places.get(term, [])[: _MOST_CANDIDATES - len(candidates)])

        def rank(place: int) -> tuple[float, int, int]:
            held = self._terms[place]
            context = (implied & held) | (self._headings[place] - held).intersection(weights)
            score = sum(map(weights.__getitem__, wanted & held))
            score += round(_CONTEXT_WEIGHT * sum(map(weights.__getitem__, context)))
            return -score, len(held), place

        return heapq.nsmallest(limit, candidates, key=rank)


@lru_cache(maxsize=REMEMBERED)
def terms(text: str) -> frozenset[str]:
    """Return the stems and numerals to search by."""
    return frozenset(filter(None, map(term, TERM.findall(text))))


@lru_cache(maxsize=REMEMBERED)
def term(word: str) -> str:
    """Return a word's stem or a number's digits; nothing for a word such as "the" or "not"."""
    if word[0].isdigit():
        return word.replace(",", "")
    bare = _IN_FULL.get(word, word).replace(".", "").lower()
    is_initials = len(bare) > 1 and word.isupper()  # "US" is not "us"
    if not is_initials and (bare in FILLER or bare in NEGATIONS or bare.endswith(("'t", "’t"))):
        return ""
    return _DIGITS.get(bare) or stem(bare)
