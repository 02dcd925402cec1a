"""Hunspell's English dictionary, which knows which words are also names."""

from functools import cache
from typing import Any


def is_no_name(word: str) -> bool:
    """Whether the dictionary has it only in lower case: "whichever", but not "baker"."""
    dictionary = _dictionary()
    return bool(dictionary.lookup(word.lower())) and not dictionary.dic.homonyms(word.capitalize())


@cache
def _dictionary() -> Any:
    from spylls.hunspell import Dictionary  # slow to load, and only a model's edits need it

    return Dictionary.from_files("en_US")
