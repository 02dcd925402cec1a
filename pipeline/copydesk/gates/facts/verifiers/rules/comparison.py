"""Compare a claim with one sentence of a source. Each test here is a reason to abstain."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from copydesk.gates.facts.reading import lexicon
from copydesk.gates.facts.reading.figures import DATE
from copydesk.gates.facts.reading.lexicon import stem
from copydesk.gates.facts.reading.numbers import ORDINAL
from copydesk.gates.facts.reading.statement import Statement, Word, stems_of
from copydesk.gates.facts.verifiers.rules.pairing import Pair, pair_figures
from copydesk.gates.facts.verifiers.rules.sides import Side

_SPARE = 0.34
"""The share of a claim's words that a source may lack, if it has the claim's very figures."""
_LONG_MATCH = 6
"""With this many words and figures in common, another wording is likely to be only that."""
_PRESENT, _PAST = frozenset(["is", "are", "has", "have"]), frozenset(["was", "were", "had"])


@dataclass(frozen=True)
class Comparison:
    """What a source's sentence says of a claim."""

    claim: Side
    source: Side

    @cached_property
    def pairs(self) -> list[Pair]:
        """Each of the claim's figures beside the source's."""
        return pair_figures(self.claim.said, self.source.said)

    @cached_property
    def conflicts(self) -> list[Pair]:
        """The pairs that cannot both be true."""
        return [pair for pair in self.pairs if pair.relation == "conflicts"]

    @cached_property
    def supports(self) -> bool:
        """Whether the sentence says what the claim says."""
        return (
            all(pair.relation == "agrees" for pair in self.pairs)
            and self._covers_claim()
            and self.is_relevant
            and not self.differs_in_negation
        )

    @cached_property
    def refutes(self) -> bool:
        """Whether it says the same of the same thing, but for a figure or a "not"."""
        if any(pair.relation == "open" for pair in self.pairs):
            return False
        if bool(self.conflicts) == self.differs_in_negation:
            return False
        return (
            self.is_relevant
            and self._has_the_very_subject()
            and self._speaks_of_the_same_time()
            and not _has(self.claim.said.words, lexicon.HEDGES - self._source_words)
            and (self._figures_clash() if self.conflicts else self._plainly_negates())
        )

    @cached_property
    def contests(self) -> bool:
        """Whether it may be giving another figure for the same thing, though in other words."""
        about_it = stems_of(self.claim.subject) <= self._shared | stems_of(self.source.subject)
        return len(self.conflicts) == 1 and about_it and not self._missing

    @cached_property
    def is_relevant(self) -> bool:
        """Whether it states, as fact, something of the claim's subject."""
        return (
            len(self._shared) + len(self.pairs) >= 2
            and bool(self._shared)
            and self._may_have_the_subject()
            and not self._swaps_roles()
            and not self.is_qualified
        )

    @cached_property
    def differs_in_negation(self) -> bool:
        """Whether one side denies what the other asserts."""
        ours = _has(self.claim.said.words, lexicon.NEGATIONS)
        return ours != _has(self._stretch, lexicon.NEGATIONS)

    @cached_property
    def is_qualified(self) -> bool:
        """Whether the source only expects, denies or narrows what the claim states outright."""
        ours = self.claim.said
        if _has(self._stretch, lexicon.HEDGES) and not _has(ours.words, lexicon.HEDGES):
            return True
        denied = _has(self.source.said.words, lexicon.DENIALS)
        if self.source.said.text.endswith("?") or denied != _has(ours.words, lexicon.DENIALS):
            return True
        return bool(stems_of(self._stretch) & lexicon.QUALIFIERS - ours.stems)

    @cached_property
    def _shared(self) -> frozenset[str]:
        return self.claim.said.stems & self.source.said.stems

    @cached_property
    def _source_words(self) -> frozenset[str]:
        return frozenset(word.text for word in self.source.said.words)

    @cached_property
    def _missing(self) -> list[Word]:
        """The claim's words that the sentence lacks, but for a subject that goes without saying."""
        implied = self.source.topic | stems_of(self.source.subject)
        if self.source.is_implied:
            implied |= self.source.earlier
        said, empty = self.claim.said, {stem("build")} if stem("cost") in self._shared else set()
        amounts = any(pair.given and pair.given.kind != DATE for pair in self.pairs)
        if amounts and {w.stem for w in self._stretch if w.is_content} <= self._granted:
            empty |= lexicon.LIGHT
        return [
            word
            for word in said.content
            if word.stem not in self._shared | empty
            and not (word.stem in implied and (word.capital or word in said.subject))
        ]

    @cached_property
    def _stretch(self) -> list[Word]:
        """The source's words in the clauses that the claim draws on."""
        said = self.source.said
        telling = self._shared - stems_of(self.claim.subject) or self._shared
        clauses = {word.clause for word in said.content if word.stem in telling}
        clauses |= {said.clause_of(pair.given) for pair in self.pairs if pair.given}
        return [word for word in said.words if word.clause in clauses]

    def _covers_claim(self) -> bool:
        missing = self._missing
        size = len(self.claim.said.content) + len(self.pairs)
        found = size - len(missing)
        if found < len(missing) or any(word.stem in lexicon.DECISIVE for word in missing):
            return False
        if not all(self._is_left_unsaid(word) for word in missing if word.capital):
            return False
        if any(self._is_replaced(word, loosely=found < _LONG_MATCH) for word in missing):
            return False
        has_figures = any(pair.claimed.bound in ("exact", "about") for pair in self.pairs)
        if not missing or (has_figures and len(missing) <= _SPARE * size):
            return True
        nowhere = [word for word in missing if not self.source.has(word.stem)]
        return found >= 4 and len(nowhere) <= (size - 4) / 8

    def _is_left_unsaid(self, name: Word) -> bool:
        """Whether the page has a name that the sentence lacks, and nobody else takes its place."""
        ours = self.claim.said
        beside = [w for w in ours.names if name.start - 1 == w.end or name.end + 1 == w.start]
        strangers = stems_of(self.source.said.names) - ours.stems - self.source.topic
        return self.source.has(name.stem) and (
            not strangers or bool(stems_of(beside) & self._shared)
        )

    def _is_replaced(self, word: Word, *, loosely: bool) -> bool:
        """Whether the source has another word in this one's place, which may mean the opposite."""
        ours, theirs = self.claim.said, self.source.said
        left, right = _neighbours(word, ours)
        for other in theirs.content:
            if other.stem not in ours.stems:
                other_left, other_right = _neighbours(other, theirs)
                one_side = (left and left == other_left) or (right and right == other_right)
                if one_side and (loosely or (left, right) == (other_left, other_right)):
                    return True
        return False

    def _may_have_the_subject(self) -> bool:
        ours, theirs = stems_of(self.claim.subject), stems_of(self.source.subject)
        known = self.claim.said.stems | self.claim.earlier | ours
        if self.claim.is_implied:
            around = self.source.said.stems | self.source.topic | self.source.earlier
            return not ours or bool(theirs & known) or (not theirs and bool(ours & around))
        strangers = [w for w in self.source.subject if w.stem not in known | self.claim.topic]
        if ours <= self._shared:
            return bool(theirs & known) or not theirs or self._subject_is_beside_figures()
        if self.source.is_implied or (theirs <= known and ours <= self.source.topic):
            return bool(ours & (theirs | self.source.topic | self.source.earlier))
        if any(word in self.source.said.names for word in strangers):
            return False
        # "The film" may well be the one that the page is about.
        is_named = any(word.capital for word in self.claim.subject)
        return bool(ours & self._shared) or (is_named and bool(ours & self.source.topic))

    def _subject_is_beside_figures(self) -> bool:
        said, ours = self.source.said, stems_of(self.claim.subject)
        clauses = {word.clause for word in said.content if word.stem in ours}
        amounts = [p.given for p in self.pairs if p.given and p.given.kind != DATE]
        return all(said.clause_of(amount) in clauses for amount in amounts)

    def _swaps_roles(self) -> bool:
        """Whether this is "B beat A" to the claim's "A beat B"."""
        ours, theirs = self.claim.said, self.source.said
        if stems_of(ours.subject) & stems_of(theirs.subject):
            rivals = {w.stem for w in theirs.subject if w.capital} - stems_of(ours.subject)
            if not rivals & ours.stems:
                return False
        elif not stems_of(theirs.subject) & ours.stems:
            return False
        verbs = [{w.stem for w in side.content if w.is_verb} for side in (ours, theirs)]
        same_voice = ("by" in self._source_words) == _has(ours.words, frozenset(["by"]))
        return same_voice and bool(verbs[0] & verbs[1]) and stems_of(ours.subject) <= theirs.stems

    def _has_the_very_subject(self) -> bool:
        ours, theirs = stems_of(self.claim.subject), stems_of(self.source.subject)
        if not ours:
            return False
        if not theirs or theirs.isdisjoint(ours):
            # A note such as "Cost: £4m" is about whatever its heading names.
            return theirs <= self.claim.said.stems and ours <= self.source.topic | self._shared
        return ours <= theirs | self.source.topic | self._shared and theirs <= self._granted

    @cached_property
    def _granted(self) -> frozenset[str]:
        """What the source may say without saying more than the claim."""
        claim = self.claim
        return claim.said.stems | stems_of(claim.subject) | claim.topic | lexicon.HARMLESS

    def _speaks_of_the_same_time(self) -> bool:
        said, paired = self.source.said, [pair.given for pair in self.pairs]
        clauses = {word.clause for word in self._stretch} | (
            {0} if said.opens_with_aside else set()
        )
        if any(f not in paired and said.clause_of(f) in clauses for f in said.dates):
            return False
        is_now = _has(self.claim.said.words, _PRESENT) and not _has(said.words, _PRESENT)
        was_then = self.source.is_dated or (is_now and _has(self._stretch, _PAST))
        return not was_then or bool(self.claim.said.dates)

    def _figures_clash(self) -> bool:
        if _has(self.claim.said.words, lexicon.NEGATIONS):
            return False  # "not in 2018" and "not in 2019" can both be true
        kinds = {pair.claimed.kind == DATE for pair in self.conflicts}
        return len(kinds) == 1 and all(map(self._is_the_same_measure, self.conflicts))

    def _is_the_same_measure(self, pair: Pair) -> bool:
        ours, theirs = self.claim.said, self.source.said
        if pair.given is None or pair.claimed.kind == ORDINAL:
            return False  # the second album is no less real than the first
        if pair.claimed.lead != pair.given.lead:
            return False
        clauses = _clauses_bearing_on(ours, ours.clause_of(pair.claimed))
        if any(word.clause in clauses for word in self._missing):
            return False
        clauses = _clauses_bearing_on(theirs, theirs.clause_of(pair.given))
        beside = [word for word in theirs.content if word.clause in clauses]
        if pair.claimed.kind == DATE:
            # "Opened in 2019 after years of work" adds colour; "closed in 2019 for repairs" narrows.
            later = (w for w in theirs.words if w.start > pair.given.span.start)
            colour = next((w.start for w in later if w.text in ("after", "at", "with")), math.inf)
            beside = [word for word in beside if word.start < colour]
            if not stems_of(beside + self._stretch) & self._shared & lexicon.ONE_OFF:
                return False
        paired = [other.given for other in self.pairs]
        others = [f for f in theirs.figures if f not in paired and theirs.clause_of(f) in clauses]
        if pair.claimed.kind != DATE and others:
            return False
        return stems_of(beside) <= self._granted and bool(stems_of(beside) & self._shared)

    def _plainly_negates(self) -> bool:
        stretch = self._stretch
        same_words = not self._missing and stems_of([w for w in stretch if w.is_content]) <= (
            self._granted
        )
        one_clause = len({word.clause for word in stretch}) == 1 and not self.claim.said.breaks
        same_figures = len(self.source.said.figures) == len(self.pairs)
        return same_words and one_clause and same_figures and "yet" not in self._source_words


def _has(words: Sequence[Word], wanted: frozenset[str]) -> bool:
    # A capital in mid-sentence makes a name: Theresa May, "Never Let Me Go".
    return any(word.text in wanted and (not word.capital or not word.start) for word in words)


def _neighbours(word: Word, statement: Statement) -> tuple[str, str]:
    """The stems, or kinds of figure, on either side of a word in its clause."""
    items = [(w.start, w.stem) for w in statement.content if w.clause == word.clause]
    items += [
        (f.span.start, f.kind) for f in statement.figures if statement.clause_of(f) == word.clause
    ]
    left = max((item for item in items if item[0] < word.start), default=(0, ""))
    right = min((item for item in items if item[0] > word.start), default=(0, ""))
    return left[1], right[1]


def _clauses_bearing_on(statement: Statement, clause: int) -> set[int]:
    if not statement.opens_with_aside:
        return {clause}
    return {0, clause or 1}
