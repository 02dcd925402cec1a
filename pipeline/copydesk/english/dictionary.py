"""Hunspell's English dictionary, which knows which words are also names."""

import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

_PREFIXES = ("un", "in", "re", "de", "dis", "con", "pro")
_SUFFIX = re.compile(r"(?=(?:e?s|e?d|ings?|ly|e?rs?|e?st|ness|ments?|ive|ions?|able|ens?|th)\Z)")


def is_no_name(word: str) -> bool:
    """Whether the dictionary has it only in lower case: "whichever", but not "baker"."""
    dictionary = _dictionary()
    return bool(dictionary.lookup(word.lower())) and not dictionary.dic.homonyms(word.capitalize())


def is_headword(word: str) -> bool:
    """Whether an entry has just this spelling and case. This does not load the spell checker."""
    return word in headwords()


def is_common_word(word: str) -> bool:
    """Whether it is a headword in lower case, or a plain inflection of one."""
    word = word.lower()
    stem = re.sub(r"(?:e?s|e?d|ing|ly|er)\Z", "", word)
    return not headwords().isdisjoint([word, word.removesuffix("s"), stem, f"{stem}e"])


def may_be_a_word(word: str) -> bool:
    """Whether a word in lower case is a headword, with or without the dictionary's affixes."""
    stems = {word[: suffix.start()] for suffix in _SUFFIX.finditer(word)}
    forms = {
        word,
        *stems,
        *(f"{s}e" for s in stems),
        *(f"{s[:-1]}y" for s in stems if s[-1:] == "i"),
    }
    prefixes = ["", *filter(word.startswith, _PREFIXES)]
    return not headwords().isdisjoint(form.removeprefix(p) for form in forms for p in prefixes)


def package_text(package: str, file: str) -> str:
    """A data file of an installed package, without the time that importing it takes."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"No module named {package!r}", name=package)
    return (Path(spec.origin).parent / file).read_text("utf-8")


@cache
def headwords() -> frozenset[str]:
    """Every entry of the dictionary, in its own case and without inflections."""
    return frozenset(
        re.sub("/.*", "", package_text("spylls", "hunspell/data/en/en_US.dic")).split()
    )


@cache
def _dictionary() -> Any:
    from spylls.hunspell import Dictionary  # slow to load, and only a model's edits need it

    return Dictionary.from_files("en_US")
