"""Match many patterns in one pass, by looking each word up and trying only those that start there.

A pattern is a regular expression that ignores case and matches whole words. A leading `^` means
the start of a sentence. Every repeat is bounded, so matching takes linear time.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain
from typing import Generic, TypeVar

from copydesk.rules.expressions import branches, has_its_words, runnable
from copydesk.rules.openings import TOKEN, lower, tokens_at

_SENTENCE_START = re.compile(
    r"(?:\A|\n|(?<!\b\w\.\w)(?<!\bvs)(?<!\betc)[.!?][\"')\]]* )(?:[^\w\s,;:—–(\ufffc-]{1,3} )?\Z"
)
_WORD_END = r"(?!(?<=\w)-?\w)"
_TRIES = 6

Label = TypeVar("Label")


def opens_sentence(text: str, at: int) -> bool:
    """Whether a sentence starts at this offset."""
    if at > 1 and text[at - 1] == " " and text[at - 2].isalnum():
        return False
    return _SENTENCE_START.search(text, max(0, at - 10), at) is not None


class _Branch(Generic[Label]):
    """One alternative of a pattern, compiled only once an article holds its first words."""

    def __init__(self, source: str, label: Label) -> None:
        self.opener = source.startswith("^")
        self.source = source.removeprefix("^")
        self.label = label
        self._tries = 0

    def is_worth_trying(self, lowered: str) -> bool:
        """Put off compiling while texts lack its words, until asking has cost about as much."""
        self._tries += 1
        return self._tries > _TRIES or "regex" in vars(self) or has_its_words(self.source, lowered)

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return re.compile(f"(?:{runnable(self.source)}){_WORD_END}", re.IGNORECASE)


class Matcher(Generic[Label]):
    """An index of patterns by their first two words. The second is worked out on demand."""

    def __init__(self, patterns: Iterable[tuple[str, Label]]) -> None:
        self._by_first: dict[str, list[_Branch[Label]]] = {}
        self._by_second: dict[str, dict[str, list[_Branch[Label]]]] = {}
        self._unindexed: list[_Branch[Label]] = []
        for pattern, label in patterns:
            for source in branches(pattern.removeprefix("(?i)")):
                self._add(_Branch(source, label))

    def _add(self, branch: _Branch[Label]) -> None:
        firsts = tokens_at(branch.source, 0)
        if "" in firsts:
            branch.source = rf"(?!(?<=\w)\w)(?:{branch.source})"
            self._unindexed.append(branch)
            return
        for first in firsts:
            self._by_first.setdefault(first, []).append(branch)

    def _seconds(self, first: str) -> dict[str, list[_Branch[Label]]]:
        """The branches that start with a token, by the next one, or by "" where any will do."""
        found: dict[str, list[_Branch[Label]]] = {}
        for branch in self._by_first[first]:
            seconds = tokens_at(branch.source, 1, first)
            for second in [""] if "" in seconds else seconds:
                found.setdefault(second, []).append(branch)
        self._by_second[first] = found
        return found

    def compile(self) -> None:
        """Compile every pattern, so that a bad one raises `re.error` now and not mid-article."""
        for branch in chain(self._unindexed, *self._by_first.values()):
            _ = branch.regex

    def matches(self, text: str) -> Iterator[tuple[Label, re.Match[str]]]:
        """Every match, with its pattern's label."""
        lowered = lower(text)
        for at, candidates in self._candidates(lowered):
            for branch in candidates:
                if branch.opener and not opens_sentence(text, at):
                    continue
                if not branch.is_worth_trying(lowered):
                    continue
                if (match := branch.regex.match(text, at)) and not _in_a_compound(text, at):
                    yield branch.label, match
        for branch in self._unindexed:
            for match in branch.regex.finditer(text):
                if match[0] and (not branch.opener or opens_sentence(text, match.start())):
                    yield branch.label, match

    def _candidates(self, lowered: str) -> Iterator[tuple[int, list[_Branch[Label]]]]:
        index, end = self._by_first, 0
        tokens = TOKEN.findall(lowered)
        for token, following in zip(tokens, [*tokens[1:], " "], strict=False):
            at = lowered.find(token, end)
            end = at + len(token)
            if token in index:
                seconds = self._by_second.get(token) or self._seconds(token)
                if following in seconds:
                    yield at, seconds[following]
                if "" in seconds:
                    yield at, seconds[""]


def _in_a_compound(text: str, at: int) -> bool:
    return at > 1 and text[at - 1] == "-" and text[at - 2].isalnum() and text[at].isalnum()
