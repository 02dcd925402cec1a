"""The word lists in `data/english`, each with the examples that the tests hold it to.

A file maps names to lists, and a list has these keys:

    about      what the list is for
    words      single words, parted by spaces
    patterns   regular expressions for phrases, and for words that count only in some company.
               `{name}` stands for another list of the same file, `{file.name}` for any other.
               If one has a group named `word`, that is the part that counts.
    case       "exact" if capitals matter
    same       lines of words that mean the same. The first of a line stands for the rest.
    finds      texts in which the list finds something
    ignores    texts in which it finds nothing
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

import yaml

_REFERENCE = re.compile(r"\{(?:([a-z]+)\.)?([a-z][a-z-]*)\}")


@dataclass(frozen=True)
class WordList:
    """One list. It finds whole words."""

    file: str
    about: str
    words: str = ""
    patterns: list[str] = field(default_factory=list)
    case: str = "any"
    same: list[str] = field(default_factory=list)
    finds: list[str] = field(default_factory=list)
    ignores: list[str] = field(default_factory=list)

    @cached_property
    def regex(self) -> str:
        """The words and patterns as one group, to build into a larger expression."""
        either = "|".join([*self.patterns, *self.words.split()])
        whole = _REFERENCE.sub(lambda m: word_list(f"{m[1] or self.file}.{m[2]}").regex, either)
        return f"(?-i:{whole})" if self.case == "exact" else f"(?:{whole})"

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """The compiled list, which matches only whole words."""
        return re.compile(rf"(?!(?<=\w)\w){self.regex}(?!(?<=\w)\w)", re.IGNORECASE)

    @cached_property
    def single_words(self) -> frozenset[str]:
        """`words` as a set, for looking up one word at a time."""
        return frozenset(self.words.split())

    def find(self, text: str) -> Iterator[tuple[re.Match[str], str]]:
        """Yield each match and its word in lower case. Synonyms in `same` all give the first."""
        for match in self.pattern.finditer(text):
            word = (match.groupdict().get("word") or match[0]).casefold()
            groups = map(str.split, self.same)
            yield match, next((group[0] for group in groups if word in group), word)


@cache
def word_list(name: str) -> WordList:
    """The list called `file.name`."""
    file, _, key = name.partition(".")
    return WordList(file, **load(file)[key])


@cache
def load(file: str) -> Any:
    """A file of `data/english`. Every value is a string, so that "no" stays a word."""
    text = (files("copydesk") / f"data/english/{file}.yaml").read_text("utf-8")
    return yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
