"""Match many patterns in one pass over the prose.

A pattern is a regular expression that ignores case and matches whole words. A leading `^` means
the start of a sentence. Every repeat is bounded, so matching takes linear time.

Compiling a thousand regexes, and searching with each, would be slow. So each pattern is read just
far enough to know the plain text that it opens with. One Aho-Corasick search finds those openings,
and a regex is compiled and tried only where its own stands. One that opens with no plain text,
such as `\\w+-wise`, has to search the whole prose.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, repeat
from string import ascii_lowercase, digits
from typing import Generic, NamedTuple, TypeVar

from ahocorasick import Automaton

from copydesk.article.prose import Prose
from copydesk.english.sentences import opens_sentence

LONGEST_REPEAT = 60
"""How many more times than its minimum a `*`, `+` or `{n,}` may repeat."""
_MOST_OPENINGS = 40
_LONGEST_OPENING = 14
"""Limits on the openings indexed per pattern. More would filter little and be slow to index."""
_COMMON_OPENING = 9
"""An opening shorter than this, such as "it is ", stands in most articles."""

_TOKEN = re.compile(
    r"(?P<plain>(?:[\w' ,:;!—-](?![*+?]|\{[\d,]))+|[^\\()\[|{*+?.^$])|\\(?P<escaped>\W)"
    r"|\{(?P<term>[a-z_]+)\}|(?P<repeat>(?:[*+?]|\{\d+\}|\{\d*,\d*\})[+?]?)"
    r"|(?P<group>\((?:\?(?:[=!>]|<[=!]|P<\w+>|[a-z-]*:|\(\w+\))|(?!\?)))"
    r"|\[(?P<letters>-?[\w' ,.:;!?]+)\]|\[\^?\]?(?:\\.|[^\]\\])*\]"
    r"|\(\?[^)]*\)|\\(?:x..|u.{4}|U.{8}|N\{[^}]*\}|\d+|.)|.",
    re.DOTALL,
)
_ENDLESS = re.compile(r"\A(?:\*|(?P<once>\+)|\{(?P<least>\d*),\})")
_NO_WIDTH = frozenset(["(?=", "(?!", "(?<=", "(?<!", r"\b", r"\B", "^", "$"])
_AFTER_A_HYPHEN = re.compile(r"(?<=[^\W_]-)[^\W_]")
_BULLET_OR_EMOJI = re.compile(r"[^\w\s,;:—–(\ufffc-]{1,3} ")
_MID_SENTENCE = frozenset(f"{letter} " for letter in ascii_lowercase + ",")
_PLAIN = ascii_lowercase + digits
_MARKS_TO_SPACES = bytes(code if chr(code) in _PLAIN else ord(" ") for code in range(256))

Label = TypeVar("Label")
Branches = list[list["Piece"]]


class Piece(NamedTuple):
    """One step of a pattern: a run of plain text, a class, an escape or a group."""

    source: str
    """The piece as it is written, or only its opening bracket if it is a group."""
    texts: Sequence[str] = ()
    """All that it can match, in lower case, if it is plain text or a class of a few letters."""
    branches: Branches | None = None
    """A group's alternatives."""
    repeat: str = ""


def parse(pattern: str, term: Callable[[str], Branches] | None = None) -> Branches:
    """The pieces of each top-level alternative. `term` gives what a `{name}` stands for."""
    stack: list[Branches] = [[[]]]
    for token in _TOKEN.finditer(pattern.removeprefix("(?i)")):
        kind, source, pieces = token.lastgroup, token[0], stack[-1][-1]
        if kind == "plain" or kind == "escaped":
            pieces.append(Piece(source, (_lower(token[kind]),)))
        elif source == "|":
            stack[-1].append([])
        elif kind == "group":
            stack.append([[]])
            pieces.append(Piece(source, (), stack[-1]))
        elif source == ")":
            stack.pop()
        elif kind == "repeat":
            pieces.append(Piece(*pieces.pop()[:3], source))
        elif kind == "term" and term:
            pieces.append(Piece("(?:", (), term(token[kind])))
        else:
            pieces.append(Piece(source, _lower(token["letters"] or "")))
    return stack[0]


class Alternative:
    """One top-level alternative of a pattern."""

    def __init__(self, branches: Branches, number: int) -> None:
        self._sides, pieces = (branches[:number], branches[number + 1 :]), branches[number]
        self.starts_sentence = bool(pieces) and pieces[0].source == "^"
        self._pieces = pieces[self.starts_sentence :]
        cut_short: list[str] = []
        openings = _spell(self._pieces, [""], cut_short) + cut_short
        self.openings = tuple({opening[:_LONGEST_OPENING] for opening in openings})
        """Every match starts with one of these: `it('s| is) \\w+` has "it's " and "it is "."""
        self.first_word_varies = any(opening.isalnum() or not opening for opening in cut_short)
        """Whether the first word is not spelt out in full, as in `utiliz\\w+`."""

    @cached_property
    def regex(self) -> re.Pattern[str]:
        """It matches whole words in any case. Groups keep their numbers in the whole pattern."""
        before, after = ("".join(_empty_groups(side)) for side in self._sides)
        source = rf"{before}(?!(?<=\w)\w){_source(self._pieces)}(?!(?<=\w)-?\w){after}"
        return re.compile(source, re.IGNORECASE)

    def may_stand(self, match: re.Match[str], prose: Prose) -> bool:
        """Whether a match counts: not inside a compound, and at a sentence's start after `^`."""
        at = match.start()
        if not match[0] or (not self.first_word_varies and _AFTER_A_HYPHEN.match(match.string, at)):
            return False
        return not self.starts_sentence or _starts_sentence(prose, at)


def alternatives(branches: Branches) -> list[Alternative]:
    """The parts of a parsed pattern between its top-level `|` signs."""
    return [Alternative(branches, number) for number in range(len(branches))]


def match_at(parts: Iterable[Alternative], prose: Prose, at: int) -> re.Match[str] | None:
    """The first of these alternatives' matches that starts just here."""
    opening = _lower(prose.text[at : at + _LONGEST_OPENING])
    for part in parts:
        match = opening.startswith(part.openings) and part.regex.match(prose.text, at)
        if match and part.may_stand(match, prose):
            return match
    return None


class Matcher(Generic[Label]):
    """Parsed patterns, each with a label that is handed back with its matches."""

    def __init__(self, patterns: Iterable[tuple[Branches, Label]]) -> None:
        self.alternatives = [(label, p) for parsed, label in patterns for p in alternatives(parsed)]
        self._unindexed: list[int] = []
        by_word: dict[str, list[int]] = defaultdict(list)
        by_mark: dict[str, list[int]] = defaultdict(list)
        for number, (_, part) in enumerate(self.alternatives):
            if "" in part.openings:
                self._unindexed.append(number)
                continue
            for opening in part.openings:
                numbers = by_word[_spaced(opening)] if opening[0] in _PLAIN else by_mark[opening]
                numbers.append(number)
        self._words, self._marks = self._index(by_word), self._index(by_mark)

    def _index(self, numbers_by_opening: dict[str, list[int]]) -> Automaton:
        """Build the Aho-Corasick index of openings.

        Each maps to its length, all its alternatives, and those of them that may match in
        mid-sentence.
        """
        automaton = Automaton()
        for opening, numbers in numbers_by_opening.items():
            parts = [(number, self.alternatives[number][1]) for number in numbers]
            anywhere = [(number, part) for number, part in parts if not part.starts_sentence]
            automaton.add_word(opening, (len(opening), parts, anywhere))
        automaton.make_automaton()
        return automaton

    def matches(self, prose: Prose, text: str = "") -> Iterator[tuple[Label, re.Match[str]]]:
        """Every match with its label, in reading order, and then in the order of the patterns.

        `text` stands in for the prose's own.
        """
        text = text or prose.text
        found = {(match.start(), number): match for number, match in self._search(text)}
        for (_, number), match in sorted(found.items()):
            label, part = self.alternatives[number]
            if part.may_stand(match, prose):
                yield label, match

    def _search(self, text: str) -> Iterator[tuple[int, re.Match[str]]]:
        """The number of each alternative whose regex matches, with the match."""
        for number in self._unindexed:
            yield from zip(repeat(number), self.alternatives[number][1].regex.finditer(text))
        lowered = _lower(text)
        for automaton, searched in ((self._words, _spaced(lowered)), (self._marks, lowered)):
            for last, (length, parts, anywhere) in automaton.iter(searched) if automaton else ():
                at = last - length + 1  # `may_stand` has the exact test of a sentence's start
                for number, part in anywhere if text[at - 2 : at] in _MID_SENTENCE else parts:
                    if match := part.regex.match(text, at):
                        yield number, match


def _lower(text: str) -> str:
    """Lower case that keeps every offset: only a dotted capital I would grow."""
    return text.replace("İ", "i").lower()


def _spaced(text: str) -> str:
    """Return the text after a leading space, with all but ASCII letters and digits made spaces.

    Searched in this form, an opening is found only at the start of a word, which is far quicker.
    """
    return " " + text.encode("ascii", "replace").translate(_MARKS_TO_SPACES).decode()


def _starts_sentence(prose: Prose, at: int) -> bool:
    text = prose.text
    # The splitter sees no end in "in May. I hope", since "May." could be an abbreviation.
    if not at or text[at - 1] == "\n" or (text[at].isupper() and text.endswith(". ", 0, at)):
        return True
    starts = (start for start, _ in prose.sentences_over(at, at + 1))
    return opens_sentence(text, at) and any(
        at == start or _BULLET_OR_EMOJI.fullmatch(text, start, at) for start in starts
    )


def _spell(pieces: list[Piece], texts: list[str], cut_short: list[str]) -> list[str]:
    """Return `texts`, each extended with every string that the pieces can match.

    A text that reaches a piece with no fixed spelling, such as `\\w+`, moves to `cut_short`.
    """
    for piece in pieces:
        if piece.source in _NO_WIDTH or not texts:
            continue
        multiplies = len(piece.texts) != 1 or piece.repeat
        is_enough = multiplies and (
            len(texts) >= _MOST_OPENINGS or (len(texts[-1]) >= _COMMON_OPENING and " " in texts[-1])
        )
        is_group = piece.source in ("(", "(?:", "(?-i:") or piece.source.startswith("(?P<")
        if is_enough or not (piece.texts or is_group) or piece.repeat not in ("", "?"):
            cut_short += texts
            return []
        longer = [text + ending for text in texts for ending in piece.texts]
        for branch in piece.branches or ():
            longer += _spell(branch, texts, cut_short)
        texts = longer + texts if piece.repeat else longer
    return texts


def _source(pieces: list[Piece]) -> str:
    """The pieces as `re` takes them, with repeats bounded and look-behinds split."""
    written = []
    for source, _, branches, times in pieces:
        if branches and source in ("(?<=", "(?<!"):  # `re` wants each to be of one width
            each = (f"{source}{_source(branch)})" for branch in branches)
            source = f"(?:{('|' if source == '(?<=' else '').join(each)})"
        elif branches:
            source += "|".join(map(_source, branches)) + ")"
        if times and (endless := _ENDLESS.match(times)):
            least = 1 if endless["once"] else int(endless["least"] or 0)
            times = f"{{{least},{least + LONGEST_REPEAT}}}{times[endless.end() :]}"
        written.append(source + times)
    return "".join(written)


def _empty_groups(branches: Branches) -> Iterator[str]:
    """Yield an empty group for each capturing group, so that later groups keep their numbers."""
    for piece in chain(*branches):
        if piece.source == "(" or piece.source.startswith("(?P<"):
            yield f"{piece.source})"
        yield from _empty_groups(piece.branches or [])
