"""One sentence, taken apart into words, names, figures and clauses."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import dropwhile, takewhile
from typing import NamedTuple

from copydesk.core.spans import Span, Spans
from copydesk.english import lexicon
from copydesk.english.figures import COUNT, DATE, Figure
from copydesk.english.numbers import find_figures
from copydesk.english.quotes import straighten
from copydesk.english.words import is_ordinary

_TOKEN = re.compile(r"(?:[A-Z]\.){2,}|[^\W_]+?(?= ?n't\b)|n't\b|(?:[^\W_]|[\u0300-\u036f])+")
_BREAK = re.compile(r"[,;()|—]| [–-] |\b(?:and|but|while|whereas|which|who|although|though)\b")
_EMPTY = re.compile(r"not (?:only|just)\b|no\. ?\d|only [$£€]?\d", re.IGNORECASE)
"""These look like a negation or a limit, and are neither."""
_CITATION_MARK = re.compile(r"\[\^?\d{1,3}(?:[,–-] ?\d{1,3})*\]")
_ASKS = re.compile(r"(?:is|are|does|did|can|whether) ", re.IGNORECASE)
_EVERY_PERIOD = re.compile(r"\bevery(?= (?:hour|day|week|month|year)\b)")
_STRESSED = lexicon.NEGATIONS | lexicon.HEDGES | lexicon.DENIALS
"""In capitals, as in "will NOT open", these are no names."""
_DIRECTIONS = {"up": "rose", "down": "fell"}
_TO_A_FIGURE = re.compile(r" (?:from |by )?")
"""What may stand between a direction and its figure: "up 4%", "up from 37"."""


class Word(NamedTuple):
    """A word that is not part of a figure."""

    text: str
    """In lower case."""
    stem: str
    start: int
    end: int
    clause: int
    capital: bool
    before_figure: bool
    opens: bool
    """Whether it starts the sentence, a quotation or what follows a colon."""

    @property
    def is_content(self) -> bool:
        """Whether it carries meaning of its own."""
        is_acronym = self.capital and self.text == "us"
        is_small = self.text in lexicon.FILLER or self.text in lexicon.NEGATIONS
        return is_acronym or self.text in _DIRECTIONS or not is_small

    @property
    def is_name(self) -> bool:
        """Whether it is part of a name. A sentence's first word counts only if it is uncommon."""
        return self.capital and self.is_content and not (self.opens and is_ordinary(self.text))

    @property
    def is_verb(self) -> bool:
        """A guess from form and place, which misses many verbs in the present tense."""
        if self.text in lexicon.AUXILIARIES or self.text in ("will", "can"):
            return True
        regular = self.text.endswith("ed") and not self.text.endswith("eed") and len(self.text) > 3
        present = self.before_figure and self.text.endswith("s") and self.is_content
        return not self.capital and (regular or present or self.text in lexicon.VERB_FORMS)


@dataclass(frozen=True)
class Statement:
    """A sentence of a claim or of a source. Build one with `read`."""

    text: str
    words: tuple[Word, ...]
    figures: tuple[Figure, ...]
    breaks: tuple[int, ...]
    """Where each clause after the first starts. A comma is enough to start one."""

    @cached_property
    def content(self) -> list[Word]:
        """The words that carry meaning."""
        return [word for word in self.words if word.is_content]

    @cached_property
    def stems(self) -> frozenset[str]:
        """The stems of `content`."""
        return stems_of(self.content)

    @cached_property
    def names(self) -> list[Word]:
        """Capitalised words. The sentence's first counts only if the next has a capital too."""
        names = [word for word in self.content if word.capital]
        if names and not self.text[: names[0].start].strip("\"'( "):
            alone = len(names) < 2 or names[1].start > names[0].end + 1
            return names[1:] if alone else names
        return names

    @cached_property
    def full_names(self) -> list[str]:
        """`names` as written, with neighbours joined."""
        runs: list[Span] = []
        for word in self.names:
            joins = runs and word.start == runs[-1].end + 1
            runs.append(Span(runs.pop().start if joins else word.start, word.end))
        return [self.text[start:end] for start, end in runs]

    @cached_property
    def subject(self) -> list[Word]:
        """What the sentence is about: the content words before its first verb or figure."""
        words = list(self.words)
        if self.opens_with_aside:
            words = list(dropwhile(lambda word: word.clause == 0, words))
        if not words or words[0].text in ("it", "he", "she", "they", "there"):
            return []
        first = next((word for word in words if word.is_content or word.is_verb), words[0])
        end = min((f.span.start for f in self.figures if f.span.start > first.start), default=1e9)
        phrase = takewhile(
            lambda word: word.clause <= first.clause and word.start < end and not word.is_verb,
            words,
        )
        return [word for word in phrase if word.is_content]

    @cached_property
    def refers_back(self) -> bool:
        """Whether its subject is a pronoun, which an earlier sentence explains."""
        words = [word for word in self.words if word.clause or not self.opens_with_aside]
        return any(word.text in lexicon.PRONOUNS for word in words[:1])

    @property
    def is_question(self) -> bool:
        """Whether it asks, with or without the mark."""
        return self.text.rstrip("\"'”’").endswith("?") or _ASKS.match(self.text) is not None

    @cached_property
    def speaks_of_change(self) -> bool:
        """Whether it has a word for a rise or a fall."""
        return any(lexicon.reverses(w.text, way) for w in self.words for way in ("rose", "fell"))

    @cached_property
    def dates(self) -> list[Figure]:
        """The figures that are dates."""
        return [figure for figure in self.figures if figure.kind == DATE]

    def name_at(self, word: Word) -> list[Word]:
        """The run of capitalised words that this one is in."""
        runs: list[list[Word]] = []
        for other in (other for other in self.content if other.is_name or other == word):
            if runs and other.start == runs[-1][-1].end + 1:
                runs[-1].append(other)
            else:
                runs.append([other])
        return next((run for run in runs if word in run), [word])

    def clause_of(self, figure: Figure) -> int:
        """The number of the clause that holds a figure."""
        return bisect_right(self.breaks, figure.numeral.start)

    def bearing_on(self, part: Figure | Word) -> set[int]:
        """Its clause, with an opening such as "In 2019,", which belongs to all that follow."""
        clause = part.clause if isinstance(part, Word) else self.clause_of(part)
        return {0, clause or 1} if self.opens_with_aside else {clause}

    def counted(self, figure: Figure) -> list[Word]:
        """The words straight after a figure: "new homes" in "40 new homes were built"."""
        found: list[Word] = []
        at = figure.span.end
        for word in (word for word in self.words if word.start >= figure.span.end):
            if word.start > at + 1 or not word.is_content or (found and word.is_verb):
                break
            found.append(word)
            at = word.end
        return found[: 3 if figure.kind == COUNT else 2]

    @cached_property
    def opens_with_aside(self) -> bool:
        """Whether its first clause only sets the scene, as "In 2019," does."""
        first = self.text.lstrip().partition(" ")[0].lower().rstrip(",")
        return first in lexicon.ASIDES and any(self.text[at] == "," for at in self.breaks)


@lru_cache(maxsize=20_000)
def read(text: str) -> Statement:
    """Take a sentence apart. Offsets are into `text`."""
    text = _CITATION_MARK.sub(
        lambda mark: " " * len(mark[0]), re.sub("[\u00a0\u202f]", " ", straighten(text))
    )
    text = _EVERY_PERIOD.sub("each ", text)
    figures = tuple(find_figures(text))
    taken = Spans(figure.span for figure in figures)
    breaks = tuple(m.start() for m in _BREAK.finditer(text) if not taken.overlaps(*m.span()))
    words, starts = [], {figure.span.start for figure in figures if figure.kind != DATE}
    for token in _TOKEN.finditer(text):
        span = Span(*token.span())
        if not taken.overlaps(*span) and not _EMPTY.match(text, span.start):
            word = token[0].lower().replace(".", "").replace("n't", "not")
            before_figure = text[span.end : span.end + 1] == " " and span.end + 1 in starts
            lead = _TO_A_FIGURE.match(text, span.end)
            word = _DIRECTIONS.get(word, word) if lead and lead.end() in starts else word
            is_stressed = token[0].isupper() and word in _STRESSED
            capital = token[0][0].isupper() and not is_stressed
            clause = bisect_right(breaks, span.start)
            opens = text[: span.start].rstrip()[-1:] in ("", '"', ":", "(", ".")
            stem = lexicon.stem(word)
            words.append(Word(word, stem, *span, clause, capital, before_figure, opens))
    return Statement(text, tuple(words), figures, breaks)


def stems_of(words: Iterable[Word]) -> frozenset[str]:
    """The distinct stems."""
    return frozenset(word.stem for word in words)


def has_any(words: Iterable[Word], wanted: Collection[str]) -> bool:
    """Whether any is there, other than in a name such as Theresa May."""
    return any(word.text in wanted and (not word.capital or not word.start) for word in words)
