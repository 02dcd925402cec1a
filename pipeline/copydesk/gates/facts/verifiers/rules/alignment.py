"""Lay each clause of a claim beside the source's sentence that says most of it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from copydesk.english import lexicon
from copydesk.english.figures import Figure, relate
from copydesk.english.statement import Statement, Word, read, stems_of
from copydesk.gates.facts.passages import Index, Passage
from copydesk.gates.facts.verdict import Claim, ClaimVerdict
from copydesk.gates.facts.wording import blank_opener, wording_of

CLOSE = 3
"""With this many words and figures in common, a clause and its line are about the same thing."""
_LINES = 12
_LOOK_BACK = 6
_REST = 0.4
"""How much the rest of a claim counts, against a clause's own words, in choosing its line."""
_LABEL_REACH = 40


@dataclass(frozen=True, eq=False)
class Line:
    """A source's sentence, and what its surroundings say that it is about."""

    passage: Passage
    said: Statement
    subject: Sequence[Word]
    """Its own subject, or the one that its pronoun stands for."""
    setting: frozenset[str]
    """Stems of its document's title, its heading, its paragraph's label, and who "her" is."""
    earlier: frozenset[str]
    """Stems of the sentence before."""

    @cached_property
    def stems(self) -> frozenset[str]:
        """What it says, with its pronoun spelt out."""
        return self.said.stems | stems_of(self.subject)


@dataclass(frozen=True, eq=False)
class Clause:
    """A stretch of a claim between commas or conjunctions, and the line that it is laid beside."""

    words: list[Word]
    figures: list[Figure]
    line: Line
    others: list[Line]
    """The lines that give those of its figures which `line` does not."""

    @cached_property
    def shared(self) -> frozenset[str]:
        """The stems that its line has too."""
        return stems_of(self.words) & self.line.stems

    @cached_property
    def missing(self) -> list[Word]:
        """The words that its line lacks."""
        return [word for word in self.words if word.stem not in self.line.stems]

    @cached_property
    def counterpart(self) -> list[Word]:
        """The line's words in the clause that has most of this one's words and figures."""
        said, ours = self.line.said, stems_of(self.words)
        hits = [word.clause for word in said.content if word.stem in ours]
        hits += [said.clause_of(g) for g in said.figures if agrees_with(g, self.figures)] * 2
        best = max(hits, key=hits.count, default=-1)
        return [word for word in said.words if word.clause == best]


class Alignment:
    """One claim, clause by clause, beside the sentences of the sources that bear on it."""

    def __init__(self, claim: Claim, index: Index) -> None:
        self.claim, self.index = claim, index
        self.said = said = wording_of(claim).asserted
        before = read(blank_opener(claim.before))
        self.subject = before.subject if said.refers_back and claim.before else said.subject
        self.stems = said.stems | stems_of(self.subject)
        self.implied = read(f"{claim.subject_name}, {claim.section}").stems
        self.implied |= wording_of(claim).credit.stems - lexicon.SAYING
        """What the claim is about without saying so."""
        self.granted = self.stems | self.implied | read(claim.topic).stems
        """All that a source may say without saying more than the article does."""
        self.lines = [_line(passage) for passage in index.best(claim, _LINES)]
        numbers = {word.clause for word in said.content} | set(map(said.clause_of, said.figures))
        self.clauses = [self._clause(number) for number in sorted(numbers) if self.lines]

    def _clause(self, number: int) -> Clause:
        words = [word for word in self.said.content if word.clause == number]
        figures = [f for f in self.said.figures if self.said.clause_of(f) == number]
        own, worth = stems_of(words), self.index.worth
        rest = (self.stems | self.implied) - own

        def fit(line: Line) -> float:
            agreeing = sum(any(agrees_with(g, [f]) for g in line.said.figures) for f in figures)
            around = (rest & line.stems) | ((rest | own) & line.setting - line.stems)
            return (
                worth(own & line.stems) + agreeing * self.index.weight("") + _REST * worth(around)
            )

        ranked = sorted(self.lines, key=fit, reverse=True)
        giving = (
            next((o for o in ranked if any(agrees_with(g, [f]) for g in o.said.figures)), ranked[0])
            for f in figures
        )
        return Clause(words, figures, ranked[0], [line for line in giving if line is not ranked[0]])

    def overlap(self, line: Line) -> int:
        """How many of the claim's words and figures a line has."""
        agreeing = sum(agrees_with(given, self.said.figures) for given in line.said.figures)
        return len(self.stems & line.stems) + agreeing

    def nearness(self, line: Line) -> int:
        """`overlap`, with the words that either side's heading supplies."""
        around = (self.stems | self.implied) & (line.stems | line.setting)
        return self.overlap(line) + len(around - (self.stems & line.stems))

    def is_close(self, clause: Clause) -> bool:
        """Whether its line has most of a clause, and enough of the claim to be of its subject."""
        agreeing = sum(agrees_with(given, clause.figures) for given in clause.line.said.figures)
        found = len(clause.words) - len(clause.missing) + agreeing
        is_enough = self.overlap(clause.line) >= min(CLOSE, max(2, len(self.stems) - 1))
        return is_enough and found >= len(clause.missing)

    def all_words(self, clause: Clause) -> list[Word]:
        """A clause's words, the little ones too."""
        return [w for w in self.said.words if clause.words and w.clause == clause.words[0].clause]

    def swapped(self, ours: Sequence[Word], theirs: Sequence[Word], line: Line) -> str:
        """The reason to give when a line has other words in the place of these."""
        return f"A source has {quoted(theirs, line.said)}, not {self.written(*extent(ours))}."

    def extra(self, words: Iterable[Word]) -> list[Word]:
        """Those of a source's words that say more than the article does."""
        return [w for w in words if w.is_content and w.stem not in self.granted | lexicon.HARMLESS]

    def written(self, start: int, end: int) -> str:
        """The claim's own words, in quote marks."""
        return f"“{self.claim.text[start:end]}”"

    def doubt(
        self, doubt: float, why: str, line: Line, fault: tuple[int, int] | None, **more: Any
    ) -> ClaimVerdict:
        """An `unsupported` verdict, for these words of the claim and this line of a source."""
        evidence = [line.passage.evidence]
        return ClaimVerdict(doubt=doubt, why=why, evidence=evidence, fault=fault, **more)


def agrees_with(given: Figure, claimed: Iterable[Figure]) -> bool:
    """Whether a source's figure bears out any of these."""
    return any(relate(figure, given) == "agrees" for figure in claimed)


def extent(words: Sequence[Word]) -> tuple[int, int]:
    """From the first word to the last."""
    return words[0].start, words[-1].end


def quoted(words: Sequence[Word], said: Statement) -> str:
    """A run of words as their sentence has them, in quote marks."""
    return f"“{said.text[slice(*extent(words))]}”"


def slot(word: Word, said: Statement, *, over_names: bool = False) -> tuple[str, str]:
    """The stems, or kinds of figure, on either side of a word or its whole name, in its clause."""
    start, end = extent(said.name_at(word) if over_names else [word])
    items = [(w.start, w.stem) for w in said.content if w.clause == word.clause]
    items += [(f.span.start, f.kind) for f in said.figures if said.clause_of(f) == word.clause]
    left = max((item for item in items if item[0] < start), default=(0, ""))
    right = min((item for item in items if item[0] >= end), default=(0, ""))
    return left[1], right[1]


@lru_cache(maxsize=4096)
def _line(passage: Passage) -> Line:
    sentence, document = passage.sentence, passage.document
    said, label = read(sentence.text), ""
    *earlier, _ = (s for s in passage.around(_LOOK_BACK) if s.heading == sentence.heading)
    earlier = [] if sentence.in_table else earlier[::-1]
    for other in earlier:
        if "\n" not in document.text[other.span.end : sentence.span.start]:
            label = label or other.text[:_LABEL_REACH].rpartition(": ")[0]
    before = [read(other.text) for other in earlier]
    subjects = (other.subject for other in before if other.subject and not other.refers_back)
    meant = next(subjects, []) if said.refers_back else []
    setting = read(f"{document.title}, {sentence.heading}, {label}").stems | stems_of(meant)
    return Line(
        passage, said, said.subject or meant, setting, before[0].stems if before else frozenset()
    )
