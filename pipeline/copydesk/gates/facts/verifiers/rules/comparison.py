"""A claim laid beside one sentence of a source: what they share, and where they differ."""

import re
from dataclasses import dataclass
from functools import cached_property

from copydesk.english import lexicon
from copydesk.english.figures import DATE, Figure
from copydesk.english.lexicon import stem
from copydesk.english.statement import Statement, Word, has_any, stems_of
from copydesk.gates.facts.verifiers.rules.pairing import Pair, pair_figures
from copydesk.gates.facts.verifiers.rules.sides import Side

_SPELLING = re.compile(r"[^\s.\"']+|\.\d")


@dataclass(frozen=True)
class Comparison:
    """The facts from which `supports` and `refutes` decide."""

    claim: Side
    source: Side

    @cached_property
    def is_verbatim(self) -> bool:
        """Whether the two are one sentence, but for spaces, quote marks and full stops."""
        return _SPELLING.findall(self.claim.said.text) == _SPELLING.findall(self.source.said.text)

    @cached_property
    def pairs(self) -> list[Pair]:
        """Each of the claim's figures beside the source's."""
        return pair_figures(self.claim.said, self.source.said)

    @cached_property
    def conflicts(self) -> list[Pair]:
        """The pairs that cannot both be true."""
        return [pair for pair in self.pairs if pair.relation == "conflicts"]

    @cached_property
    def amounts(self) -> list[Figure]:
        """The source's paired figures, other than dates."""
        return [pair.given for pair in self.pairs if pair.given and pair.given.kind != DATE]

    @cached_property
    def unpaired(self) -> list[Figure]:
        """The source's figures of which the claim says nothing."""
        paired = [pair.given for pair in self.pairs]
        return [figure for figure in self.source.said.figures if figure not in paired]

    @property
    def figures_agree(self) -> bool:
        """Whether the source bears out every figure, as it does if there are none."""
        return all(pair.relation == "agrees" for pair in self.pairs)

    @cached_property
    def shared(self) -> frozenset[str]:
        """The stems that both have."""
        return self.claim.said.stems & self.source.said.stems

    @cached_property
    def stretch(self) -> list[Word]:
        """The source's words in the clauses that the claim draws on."""
        said = self.source.said
        telling = self.shared - stems_of(self.claim.subject) or self.shared
        clauses = {word.clause for word in said.content if word.stem in telling}
        clauses |= {said.clause_of(pair.given) for pair in self.pairs if pair.given}
        return [word for word in said.words if word.clause in clauses]

    @cached_property
    def missing(self) -> list[Word]:
        """The claim's words that the sentence lacks, but for those that go without saying."""
        ours, source = self.claim.said, self.source
        implied = source.topic | stems_of(source.subject)
        implied |= source.earlier if source.is_implied else frozenset()
        names = stems_of(word for word in source.subject if word in source.said.names)
        has_rival = not names <= ours.stems | source.topic
        idle = {stem("build")} if stem("cost") in self.shared else set()
        if self.amounts and not self.extra(self.stretch):
            idle |= lexicon.LIGHT

        def is_implied(word: Word) -> bool:
            is_borrowed_name = word.capital and not has_rival
            return word.stem in implied and (word in ours.subject or is_borrowed_name)

        return [w for w in ours.content if w.stem not in self.shared | idle and not is_implied(w)]

    def extra(self, words: list[Word]) -> list[Word]:
        """Those of the source's words that say more than the claim does."""
        granted = self.claim.said.stems | stems_of(self.claim.subject) | lexicon.HARMLESS
        return [
            word
            for word in words
            if word.is_content
            and word.stem not in granted
            and not (word.stem in self.claim.topic and word in self.source.subject)
        ]

    @cached_property
    def differs_in_negation(self) -> bool:
        """Whether one side denies what the other asserts."""
        ours = has_any(self.claim.said.words, lexicon.NEGATIONS)
        return ours != has_any(self.stretch, lexicon.NEGATIONS)

    @cached_property
    def is_relevant(self) -> bool:
        """Whether the sentence states, as fact, something of the claim's subject."""
        return (
            len(self.shared) + len(self.pairs) >= 2
            and bool(self.shared)
            and self._may_have_the_subject()
            and not self._names_another()
            and not self._swaps_roles()
            and not self._is_qualified()
        )

    def _is_qualified(self) -> bool:
        """Whether the source only expects, denies or narrows what the claim states outright."""
        ours, theirs = self.claim.said, self.source.said
        return (
            theirs.is_question
            or (has_any(self.stretch, lexicon.HEDGES) and not has_any(ours.words, lexicon.HEDGES))
            or has_any(theirs.words, lexicon.DENIALS) != has_any(ours.words, lexicon.DENIALS)
            or bool(stems_of(self.stretch) & (lexicon.QUALIFIERS - ours.stems))
        )

    def _may_have_the_subject(self) -> bool:
        claim, source = self.claim, self.source
        ours, theirs = stems_of(claim.subject), stems_of(source.subject)
        known = claim.said.stems | claim.earlier | ours
        if claim.is_implied:
            around = source.said.stems | source.topic | source.earlier
            return not ours or bool(theirs & known) or (not theirs and bool(ours & around))
        if ours <= self.shared:
            # Not so in "The tunnel runs under the bridge and cost £9m".
            clauses = {word.clause for word in source.said.content if word.stem in ours}
            beside = all(source.said.clause_of(amount) in clauses for amount in self.amounts)
            return bool(theirs & known) or not theirs or beside or _in_apposition(ours, source.said)
        if source.is_implied or (theirs <= known and ours <= source.topic):
            return bool(ours & (theirs | source.topic | source.earlier))
        names = stems_of(word for word in source.subject if word in source.said.names)
        # "The film" may well be the one that the page is about.
        has_name = any(word.capital for word in claim.subject)
        is_meant = bool(ours & self.shared) or (has_name and bool(ours & source.topic))
        return is_meant and names <= known | claim.topic

    def _names_another(self) -> bool:
        """Whether each subject has a name that the other side lacks, as on "Denby v Holme"."""
        ours, theirs = (
            stems_of(word for word in side.subject if word.capital) - lexicon.HARMLESS
            for side in (self.claim, self.source)
        )
        if not ours or not theirs or self.claim.is_implied:
            return False
        return ours.isdisjoint(self.source.said.stems | theirs) and theirs.isdisjoint(
            self.claim.said.stems
        )

    def _swaps_roles(self) -> bool:
        """Whether this is "B beat A" to the claim's "A beat B"."""
        ours, theirs = self.claim.said, self.source.said
        subject, other = stems_of(ours.subject), stems_of(theirs.subject)
        if subject & other:
            other = stems_of(word for word in theirs.subject if word in theirs.names) - subject
        same_voice = has_any(ours.words, {"by"}) == has_any(theirs.words, {"by"})
        same_link = bool(_links(ours.words) & _links(theirs.words))
        return bool(other & ours.stems) and subject <= theirs.stems and same_voice and same_link


def _in_apposition(name: frozenset[str], said: Statement) -> bool:
    """Whether the name stands as in "The new ferry, the Petrel, cost £8m"."""
    opening, aside, rest = ([w for w in said.words if w.clause == n] for n in range(3))
    is_alone = stems_of(word for word in aside if word.is_content) == name
    is_set_off = all(said.text[at] == "," for at in said.breaks[:2])
    has_one_verb = bool(rest) and rest[0].is_verb and not any(w.is_verb for w in opening)
    return is_alone and is_set_off and has_one_verb


def _links(words: tuple[Word, ...]) -> frozenset[str]:
    return stems_of(w for w in words if w.text == "than" or (w.is_verb and w.is_content))
