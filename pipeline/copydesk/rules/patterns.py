"""Match many patterns in one pass over the prose.

A pattern is a regular expression that ignores case and matches whole words. A leading `^` means
the start of a sentence. Every repeat is bounded, so matching takes linear time.

Searching with each of several hundred regexes would be slow. Instead one Aho-Corasick search finds
the plain text that they can start with, and a regex is tried only where its opening stands. One
that starts with no plain text, such as `\\w+-wise`, has to search the whole prose.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from string import ascii_lowercase, digits
from typing import Generic, TypeVar

from ahocorasick import Automaton

from copydesk.article.prose import Prose
from copydesk.english.sentences import opens_sentence
from copydesk.rules.syntax import Alternative, alternatives, lower

_AFTER_A_HYPHEN = re.compile(r"(?<=[^\W_]-)[^\W_]")
_BULLET_OR_EMOJI = re.compile(r"[^\w\s,;:—–(\ufffc-]{1,3} ")
_MID_SENTENCE = frozenset(f"{letter} " for letter in ascii_lowercase + ",")
_LONGEST_OPENING = 14
"""Longer openings are cut to this: they would rule out little more, and be slow to index."""
_PLAIN = ascii_lowercase + digits
_MARKS_TO_SPACES = bytes(code if chr(code) in _PLAIN else ord(" ") for code in range(256))

_Openings = dict[str, tuple[list[int], list[int]]]
"""For each opening, the alternatives that may stand anywhere, and those that need a `^`."""
Label = TypeVar("Label")


class Matcher(Generic[Label]):
    """Patterns, each with a label that is handed back with its matches."""

    def __init__(self, patterns: Iterable[tuple[str | list[Alternative], Label]]) -> None:
        self.alternatives = [
            (label, part)
            for pattern, label in patterns
            for part in (alternatives(pattern) if isinstance(pattern, str) else pattern)
        ]
        self._unindexed: list[int] = []
        words: _Openings = defaultdict(lambda: ([], []))
        marks: _Openings = defaultdict(lambda: ([], []))
        for number, (_, part) in enumerate(self.alternatives):
            if "" in part.openings:
                self._unindexed.append(number)
                continue
            for opening in {opening[:_LONGEST_OPENING] for opening in part.openings}:
                numbers = words[_spaced(opening)] if opening[0] in _PLAIN else marks[opening]
                numbers[part.starts_sentence].append(number)
        self._words, self._marks = _index(words), _index(marks)

    def matches(
        self, prose: Prose, start: int = 0, end: int | None = None, *, text: str = ""
    ) -> Iterator[tuple[Label, re.Match[str]]]:
        """Every match that starts in this stretch of the prose, with its label.

        Those at one place come in the order of their patterns. `text` stands in for the prose's.
        """
        text, parts = text or prose.text, self.alternatives
        end = len(text) if end is None else end
        found = {
            (at, number): match
            for at, numbers in self._candidates(text, start, end)
            for number in numbers
            if (match := parts[number][1].regex.match(text, at))
        }
        for (at, number), match in sorted(found.items()):
            label, part = parts[number]
            if at < end and match[0] and _may_start(part, prose, text, at):
                yield label, match

    def _candidates(self, text: str, start: int, end: int) -> Iterator[tuple[int, list[int]]]:
        """Each offset at which some alternatives might match, with their numbers."""
        for number in self._unindexed:
            for match in self.alternatives[number][1].regex.finditer(text, start):
                if match.start() >= end:
                    break
                yield match.start(), [number]
        stretch = lower(text[start : end + _LONGEST_OPENING])
        found = chain(
            self._words.iter(_spaced(stretch)) if self._words else (),
            self._marks.iter(stretch) if self._marks else (),
        )
        for last, (rest, anywhere, first) in found:
            at = start + last - rest
            if anywhere:
                yield at, anywhere
            # A quick test; `_may_start` has the exact one.
            if first and not (at > 1 and text[at - 2 : at] in _MID_SENTENCE):
                yield at, first


def _spaced(text: str) -> str:
    """A space, and the text with a space for every character but a plain letter or digit.

    Searched in this form, an opening is found only at the start of a word, which is far quicker.
    """
    return " " + text.encode("ascii", "replace").translate(_MARKS_TO_SPACES).decode()


def _index(openings: _Openings) -> Automaton:
    index = Automaton()
    for opening, numbers in openings.items():
        index.add_word(opening, (len(opening) - 1, *numbers))
    index.make_automaton()
    return index


def _may_start(part: Alternative, prose: Prose, text: str, at: int) -> bool:
    """A spelt-out word is not found inside a compound, and `^` only where a sentence starts."""
    if not part.first_word_varies and _AFTER_A_HYPHEN.match(text, at):
        return False
    if not part.starts_sentence:
        return True
    return opens_sentence(prose.text, at) and _starts_sentence(prose, at)


def _starts_sentence(prose: Prose, at: int) -> bool:
    # The reader sees no end in "in May. I hope", since "May." could be an abbreviation.
    if prose.text[at].isupper() and prose.text.endswith(". ", 0, at):
        return True
    starts = (start for start, _ in prose.sentences_over(at, at + 1))
    return any(at == start or _BULLET_OR_EMOJI.fullmatch(prose.text, start, at) for start in starts)
