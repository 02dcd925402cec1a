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
from itertools import chain
from string import ascii_lowercase, digits
from typing import Generic, NamedTuple, TypeVar

from ahocorasick import Automaton

from copydesk.article.prose import Prose
from copydesk.english.sentences import opens_sentence

LONGEST_REPEAT = 60
"""How many more times than its minimum a `*`, `+` or `{n,}` may repeat."""
_MOST_OPENINGS = 40
_LONGEST_OPENING = 14
"""More or longer openings would rule out little more, and be slow to index."""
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
    """How it is written. Of a group, only the opening bracket."""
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
        self._before, pieces, self._after = (
            branches[:number],
            branches[number],
            branches[number + 1 :],
        )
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
        before, after = ("".join(_empty_groups(side)) for side in (self._before, self._after))
        source = rf"{before}(?!(?<=\w)\w){_source(self._pieces)}(?!(?<=\w)-?\w){after}"
        return re.compile(source, re.IGNORECASE)

    def later_words(self) -> list[str]:
        """Words of which every match holds one, if its opening is common. They may be none."""
        best: list[str] = []
        shortest = min(map(len, self.openings))
        for at, piece in enumerate(self._pieces if shortest < _COMMON_OPENING else ()):
            previous = self._pieces[at - 1]
            if not at or not _is_spellable(piece) or _is_spellable(previous):
                continue
            cut_short: list[str] = []
            runs = _spell(self._pieces[at:], [""], cut_short) + cut_short
            # Only the start of a word can be looked up, and the run may start inside one.
            is_whole = previous.branches and all(b[-1].source[-1] == " " for b in previous.branches)
            if not (is_whole and self._pieces[at - 2].source[-1] == " "):
                runs = [run.partition(" ")[2] for run in runs]
            if min(map(len, runs)) > min(map(len, best), default=2):
                best = [run[:_LONGEST_OPENING] for run in runs]
        return best

    def match(self, prose: Prose, at: int, text: str) -> re.Match[str] | None:
        """The match at this offset. A spelt-out word is not found inside a compound."""
        match = self.regex.match(text, at)
        if not match or not match[0]:
            return None
        if not self.first_word_varies and _AFTER_A_HYPHEN.match(text, at):
            return None
        return match if not self.starts_sentence or _starts_sentence(prose, at) else None


def alternatives(branches: Branches) -> list[Alternative]:
    """The parts of a parsed pattern between its top-level `|` signs."""
    return [Alternative(branches, number) for number in range(len(branches))]


def match_at(parts: Iterable[Alternative], prose: Prose, at: int) -> re.Match[str] | None:
    """The first of these alternatives' matches that starts just here."""
    opening = _lower(prose.text[at : at + _LONGEST_OPENING])
    fitting = (part for part in parts if opening.startswith(part.openings))
    return next(filter(None, (part.match(prose, at, prose.text) for part in fitting)), None)


class Matcher(Generic[Label]):
    """Parsed patterns, each with a label that is handed back with its matches."""

    def __init__(self, patterns: Iterable[tuple[Branches, Label]]) -> None:
        self.alternatives = [(label, p) for parsed, label in patterns for p in alternatives(parsed)]
        self._unindexed: list[int] = []
        self._need_later_words: set[int] = set()
        # For each text, the alternatives that it opens anywhere, that it opens only at the start
        # of a sentence, and that need it later on.
        words: dict[str, tuple[set[int], ...]] = defaultdict(lambda: (set(), set(), set()))
        marks = words.copy()
        for number, (_, part) in enumerate(self.alternatives):
            if "" in part.openings:
                self._unindexed.append(number)
                continue
            for opening in part.openings:
                uses = words[_spaced(opening)] if opening[0] in _PLAIN else marks[opening]
                uses[part.starts_sentence].add(number)
            for later in part.later_words():
                words[_spaced(later)][2].add(number)
                self._need_later_words.add(number)
        self._words, self._marks = _index(words), _index(marks)

    def matches(self, prose: Prose, text: str = "") -> Iterator[tuple[Label, re.Match[str]]]:
        """Every match with its label, in reading order, and then in the order of the patterns.

        `text` stands in for the prose's own.
        """
        text, parts = text or prose.text, self.alternatives
        candidates = set(self._candidates(text))
        for at, number in sorted(c for c in candidates if parts[c[1]][1].regex.match(text, c[0])):
            label, part = parts[number]
            if match := part.match(prose, at, text):
                yield label, match

    def _candidates(self, text: str) -> Iterator[tuple[int, int]]:
        """Each offset at which an alternative might match, with its number."""
        for number in self._unindexed:
            yield from (
                (m.start(), number) for m in self.alternatives[number][1].regex.finditer(text)
            )
        lowered = _lower(text)
        ends: dict[_Entry, list[int]] = defaultdict(list)
        for last, entry in chain(
            self._words.iter(_spaced(lowered)) if self._words else (),
            self._marks.iter(lowered) if self._marks else (),
        ):
            ends[entry].append(last)
        ruled_out = self._need_later_words.difference(*(entry.needed_by for entry in ends))
        for entry, lasts in ends.items():
            anywhere, first = entry.opens - ruled_out, entry.opens_sentence - ruled_out
            for last in lasts if anywhere or first else ():
                at = last - entry.length + 1
                # A quick test; `_starts_sentence` has the exact one.
                may_be_first = first and not (at > 1 and text[at - 2 : at] in _MID_SENTENCE)
                for number in anywhere | first if may_be_first else anywhere:
                    yield at, number


class _Entry:
    """An indexed text, and the numbers of the alternatives that it opens or that need it."""

    def __init__(self, length: int, uses: tuple[set[int], ...]) -> None:
        self.length = length
        self.opens, self.opens_sentence, self.needed_by = uses


def _index(texts: dict[str, tuple[set[int], ...]]) -> Automaton:
    index = Automaton()
    for text, uses in texts.items():
        index.add_word(text, _Entry(len(text), uses))
    index.make_automaton()
    return index


def _lower(text: str) -> str:
    """Lower case that keeps every offset: only a dotted capital I would grow."""
    return text.replace("İ", "i").lower()


def _spaced(text: str) -> str:
    """A space, and the text with a space for every character but a plain letter or digit.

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


def _is_spellable(piece: Piece) -> bool:
    is_group = piece.source in ("(", "(?:", "(?-i:") or piece.source.startswith("(?P<")
    return bool(piece.texts or is_group) and piece.repeat in ("", "?")


def _spell(pieces: list[Piece], texts: list[str], cut_short: list[str]) -> list[str]:
    """Extend each text in every way that the pieces can match.

    A text that meets something with no fixed spelling, such as `\\w+`, moves to `cut_short`.
    """
    for piece in pieces:
        if piece.source in _NO_WIDTH or not texts:
            continue
        is_enough = len(texts) >= _MOST_OPENINGS and len(piece.texts) != 1
        is_long = len(texts[-1]) >= _LONGEST_OPENING and " " in texts[-1]
        if is_enough or is_long or not _is_spellable(piece):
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
    for source, _, branches, repeat in pieces:
        if branches and source in ("(?<=", "(?<!"):  # `re` wants each to be of one width
            each = (f"{source}{_source(branch)})" for branch in branches)
            source = f"(?:{('|' if source == '(?<=' else '').join(each)})"
        elif branches:
            source += "|".join(map(_source, branches)) + ")"
        if repeat and (endless := _ENDLESS.match(repeat)):
            least = 1 if endless["once"] else int(endless["least"] or 0)
            repeat = f"{{{least},{least + LONGEST_REPEAT}}}{repeat[endless.end() :]}"
        written.append(source + repeat)
    return "".join(written)


def _empty_groups(branches: Branches) -> Iterator[str]:
    """A group that matches nothing, for each one that captures."""
    for piece in chain(*branches):
        if piece.source == "(" or piece.source.startswith("(?P<"):
            yield f"{piece.source})"
        yield from _empty_groups(piece.branches or [])
