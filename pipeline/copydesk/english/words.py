"""What a word is, and which words are too common to be names."""

import re
from functools import cache
from importlib.resources import files

WORD = re.compile(r"[^\W_]+(?:[\u0300-\u036f]+[^\W_]*|['’-][^\W_]+)*")
_ENDINGS = ("s", "es", "d", "ed", "ing", "ly", "less", "ness", "ment")


def is_ordinary(word: str) -> bool:
    """Whether the word, or a plain inflection of it, is nearly always written in lower case."""
    word = word.casefold()
    if "-" in word:
        return all(map(is_ordinary, word.split("-")))
    stems = [word.removesuffix(ending) for ending in _ENDINGS if len(word) > len(ending) + 3]
    stems += [word[:-3] + "e"] if word.endswith("ing") else []
    return word == "a" or not common_words().isdisjoint([word, *stems])


@cache
def common_words() -> frozenset[str]:
    """The words that are nearly always written in lower case."""
    return frozenset((files("copydesk") / "data/common-words.txt").read_text("utf-8").split())
