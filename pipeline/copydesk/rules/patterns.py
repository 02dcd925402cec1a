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
from typing import Generic, TypeVar

from ahocorasick import Automaton

from copydesk.article.prose import Prose
from copydesk.english.sentences import opens_sentence
from copydesk.rules.syntax import Alternative, alternatives, lower

_AFTER_A_HYPHEN = re.compile(r"(?<=[^\W_]-)[^\W_]")
_BULLET_OR_EMOJI = re.compile(r"[^\w\s,;:—–(\ufffc-]{1,3} ")
_LONGEST_OPENING = 100

Label = TypeVar("Label")


class Matcher(Generic[Label]):
    """Patterns, each with a label that is handed back with its matches."""

    def __init__(self, patterns: Iterable[tuple[str, Label]]) -> None:
        self.alternatives = [
            (label, part) for pattern, label in patterns for part in alternatives(pattern)
        ]
        self._unindexed: list[int] = []
        by_opening: dict[str, list[int]] = defaultdict(list)
        for number, (_, part) in enumerate(self.alternatives):
            if "" in part.openings:
                self._unindexed.append(number)
            else:
                for opening in part.openings:
                    by_opening[opening].append(number)
        self._index = Automaton()
        for opening, numbers in by_opening.items():
            self._index.add_word(opening, (len(opening), numbers))
        self._index.make_automaton()

    def matches(self, prose: Prose) -> Iterator[tuple[Label, re.Match[str]]]:
        """Every match, with its label. Those at one place come in the order of their patterns."""
        return self._confirmed(prose, self._candidates(prose.text))

    def within(self, prose: Prose, start: int, end: int) -> Iterator[tuple[Label, re.Match[str]]]:
        """The matches that start in this stretch of the prose."""
        found = self._candidates(prose.text[start : end + _LONGEST_OPENING])
        anywhere = ((at, number) for at in range(end - start) for number in self._unindexed)
        tried = sorted({*found, *anywhere})
        return self._confirmed(prose, ((start + at, n) for at, n in tried if start + at < end))

    def _confirmed(
        self, prose: Prose, candidates: Iterable[tuple[int, int]]
    ) -> Iterator[tuple[Label, re.Match[str]]]:
        for at, number in candidates:
            label, part = self.alternatives[number]
            if part.starts_sentence and not opens_sentence(prose.text, at):
                continue  # a quick test; `_may_start` has the exact one
            match = part.regex.match(prose.text, at)
            if match and match[0] and _may_start(part, prose, at):
                yield label, match

    def _candidates(self, text: str) -> list[tuple[int, int]]:
        """Each offset at which an alternative might match, with that alternative's number."""
        found = {
            (match.start(), number)
            for number in self._unindexed
            for match in self.alternatives[number][1].regex.finditer(text)
        }
        for last, (length, numbers) in self._index.iter(lower(text)) if self._index else ():
            found.update((last + 1 - length, number) for number in numbers)
        return sorted(found)


def _may_start(part: Alternative, prose: Prose, at: int) -> bool:
    """A spelt-out word is not found inside a compound, and `^` only where a sentence starts."""
    if not part.first_word_varies and _AFTER_A_HYPHEN.match(prose.text, at):
        return False
    return not part.starts_sentence or _starts_sentence(prose, at)


def _starts_sentence(prose: Prose, at: int) -> bool:
    # The reader sees no end in "in May. I hope", since "May." could be an abbreviation.
    if prose.text[at].isupper() and prose.text.endswith(". ", 0, at):
        return True
    starts = (start for start, _ in prose.sentences_over(at, at + 1))
    return any(at == start or _BULLET_OR_EMOJI.fullmatch(prose.text, start, at) for start in starts)
