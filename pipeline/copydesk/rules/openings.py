"""Work out which words a pattern can start with, without compiling it."""

import re

from copydesk.rules.expressions import REFERS_BACK, atoms_of

TOKEN = re.compile(r"\w+|\S")

_LETTER_CHOICE = re.compile(r"\[-?[\w ,.!]{1,4}\]")
_UNFINISHED_WORD = re.compile(r"\w+\Z")
_SYNTAX = re.compile(r"[\\\[(|.^$?*+{]")


def lower(text: str) -> str:
    """Lower case that keeps every offset: only a dotted capital I would grow."""
    return text.replace("İ", "i").lower()


def tokens_at(source: str, place: int, first: str = "") -> set[str]:
    """The tokens that a match can have at this place, 0 or 1. One that cannot be told is empty.

    The source is one of `branches`. With `first`, only matches that start with that token count.
    """
    openings = _Speller(source, place + 1, first).spell() if _SYNTAX.search(source) else [source]
    split = (TOKEN.findall(lower(text)) if text[:1] != " " else [] for text in openings)
    return {[*tokens, "", ""][place] for tokens in split if not first or tokens[:1] == [first]}


class _Speller:
    """Spells out the ways a match can begin, as far as some number of words."""

    def __init__(self, source: str, words: int, first: str) -> None:
        self.atoms = list(atoms_of(source)[::-1])
        self.words, self.first = words, first
        self.single = not REFERS_BACK.search(source)
        self.done: list[str] = []

    def spell(self) -> list[str]:
        return [*self.group([""], last=self.single), *self.done]

    def group(self, before: list[str], *, last: bool = False) -> list[str]:
        """The openings that are still growing at the end of this group.

        `last` says that no alternative follows, so there is no need to read on once none is.
        """
        ended: list[str] = []
        growing = before
        while self.atoms and (atom := self.atoms.pop()) != ")":
            if last and not growing:
                break
            if atom == "|":
                ended += growing
                growing = before
            elif atom[0] == "(" and (not growing or atom.startswith(("(?=", "(?!", "(?<"))):
                self.skip_group()
            elif growing and atom != r"\b":
                growing = self.step(atom, growing)
        return ended + growing

    def skip_group(self) -> None:
        depth = 1
        while depth and self.atoms:
            atom = self.atoms.pop()
            depth += (atom[0] == "(") - (atom == ")")

    def step(self, atom: str, growing: list[str]) -> list[str]:
        if atom[0] == "(":
            grown = self.group(growing)
        elif _LETTER_CHOICE.fullmatch(atom):
            grown = [text for letter in atom[1:-1] for text in self.extend(growing, letter)]
        elif atom[0] == "\\" and not atom[1].isalnum():
            grown = self.extend(growing, atom[1])
        elif _SYNTAX.match(atom):
            return self.give_up(growing)
        else:
            if self.atoms and self.atoms[-1][0] in "?*+{":  # it applies to the last letter alone
                growing, atom = self.extend(growing, atom[:-1]), atom[-1]
            grown = self.extend(growing, atom)
        if self.atoms and self.atoms[-1] == "?":
            self.atoms.pop()
            return grown + growing
        return self.give_up(growing) if self.atoms and self.atoms[-1][0] in "*+{" else grown

    def extend(self, growing: list[str], literal: str) -> list[str]:
        longer = [text + lower(literal) for text in growing]
        if self.first:
            size = len(self.first)
            longer = [text for text in longer if self.first.startswith(text[:size])]
        if " " not in literal:
            return longer
        self.done += [text.rpartition(" ")[0] for text in longer if text.count(" ") >= self.words]
        return [text for text in longer if text.count(" ") < self.words]

    def give_up(self, growing: list[str]) -> list[str]:
        self.done += [_UNFINISHED_WORD.sub("", text) for text in growing]
        return []
