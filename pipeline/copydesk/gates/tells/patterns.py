"""Match many patterns in one pass, by looking each word up and trying only those that start there.

A pattern is a regular expression over lower-case prose, and matches whole words. A leading `^`
means the start of a sentence. Every repeat is bounded, so matching takes linear time.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import zip_longest
from typing import Generic, TypeVar

LONGEST_REPEAT = 60

_TOKEN = re.compile(r"\w+|\S")
_ATOM = re.compile(r"\\.|\[(?:\\.|[^\]])+\]|\((?:\?P<\w+>|\?<?[=!]|\?.)?|\{[\d,]+\}|[\w ,'-]+|.")
_UNKNOWN = "\0"
_SENTENCE_START = re.compile(
    r"(?:\A|\n|(?<!\b\w\.\w)(?<!\bvs)(?<!\betc)[.!?][\"')\]]* (?:[^\w\s,;—–(-] )*)\Z"
)
_WORD_END = r"(?:(?<!\w)|(?![\w]|-\w))"

Label = TypeVar("Label")


def lower(text: str) -> str:
    """Lower case that keeps every offset: only a dotted capital I would grow."""
    return text.replace("İ", "i").lower()


def opens_sentence(text: str, at: int) -> bool:
    """Whether a sentence starts at this offset."""
    return _SENTENCE_START.search(text, max(0, at - 10), at) is not None


@dataclass(frozen=True)
class Pattern(Generic[Label]):
    """One expression, compiled only once an article holds its first words."""

    source: str
    label: Label

    @cached_property
    def regex(self) -> re.Pattern[str]:
        """The compiled expression."""
        body = _bounded(self.source.removeprefix("^"))
        return re.compile(rf"(?:(?<![\w-])|(?!\w)|(?<!\w-)(?<=-))(?:{body}){_WORD_END}", re.I)


class Matcher(Generic[Label]):
    """An index of patterns by their first two words."""

    def __init__(self, patterns: Iterable[Pattern[Label]]) -> None:
        self._index: dict[str, dict[str, list[Pattern[Label]]]] = {}
        self._unindexed: list[Pattern[Label]] = []
        for pattern in patterns:
            keys = _keys(pattern.source.removeprefix("^"))
            if ("", "") in keys:
                self._unindexed.append(pattern)
                continue
            for first, second in keys:
                if not second or (first, "") not in keys:
                    self._index.setdefault(first, defaultdict(list))[second].append(pattern)

    def matches(self, text: str) -> Iterator[tuple[Label, re.Match[str]]]:
        """Every match, with its pattern's label."""
        for pattern, match in self._candidates(text):
            if pattern.source[0] != "^" or opens_sentence(text, match.start()):
                yield pattern.label, match

    def _candidates(self, text: str) -> Iterator[tuple[Pattern[Label], re.Match[str]]]:
        lowered, index, end = lower(text), self._index, 0
        tokens = _TOKEN.findall(lowered)
        for token, following in zip_longest(tokens, tokens[1:], fillvalue=" "):
            at = lowered.find(token, end)
            end = at + len(token)
            if (seconds := index.get(token)) and (following in seconds or "" in seconds):
                for pattern in (*seconds.get(following, ()), *seconds.get("", ())):
                    if match := pattern.regex.match(text, at):
                        yield pattern, match
        for pattern in self._unindexed:
            yield from ((pattern, match) for match in pattern.regex.finditer(text) if match[0])


def _bounded(source: str) -> str:
    atoms = _ATOM.findall(source)
    for at, atom in enumerate(atoms):
        possessive = at and atom == "+" and atoms[at - 1][0] in "{?"
        if not possessive and (atom in ("*", "+") or atom.endswith(",}")):
            least = {"*": "0", "+": "1"}.get(atom) or atom[1:-2] or "0"
            atoms[at] = f"{{{least},{int(least) + LONGEST_REPEAT}}}"
    return "".join(atoms)


def _keys(source: str) -> set[tuple[str, str]]:
    """The first two tokens that a match can have. One that cannot be told is empty."""
    return {_key(opening) for opening in _alternatives(_ATOM.findall(source)[::-1], {""})}


@lru_cache(maxsize=4096)
def _key(opening: str) -> tuple[str, str]:
    known = re.sub(rf"\w*{_UNKNOWN}", "", opening) if opening.endswith(_UNKNOWN) else opening
    first, second, *_ = *_TOKEN.findall(known), "", ""
    return ("", "") if known.startswith(" ") else (first, second)


def _alternatives(atoms: list[str], before: set[str]) -> set[str]:
    """Spell out how a match can begin, consuming `atoms` (last first) to the end of the group."""
    done: set[str] = set()
    openings = before
    while atoms and (atom := atoms.pop()) != ")":
        if atom == "|":
            done, openings = done | openings, before
        elif atom.startswith(("(?=", "(?!", "(?<")):
            _alternatives(atoms, set())
        else:
            openings = _step(atom, atoms, openings)
    return done | openings


def _step(atom: str, atoms: list[str], openings: set[str]) -> set[str]:
    growing = {opening for opening in openings if not opening.endswith(_UNKNOWN)}
    literal = atom[1] if atom[0] == "\\" and not atom[1].isalnum() else atom
    without = grown = {opening + _UNKNOWN for opening in growing}
    if atom[0] == "(":
        without, grown = growing, _alternatives(atoms, growing)
    elif literal != atom or atom[0] not in "\\[.^$?*+{":
        without, grown = _extend(growing, literal[:-1]), _extend(growing, literal)
    if atoms and atoms[-1] == "?":
        atoms.pop()
        grown = grown | without
    elif atoms and atoms[-1][0] in "*+{":
        grown = {opening.rstrip(_UNKNOWN) + _UNKNOWN for opening in without}
    return (openings - growing) | grown


def _extend(openings: set[str], literal: str) -> set[str]:
    longer = (opening + lower(literal) for opening in openings)
    return {text + _UNKNOWN if text.count(" ") > 1 else text for text in longer}
