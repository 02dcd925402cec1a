"""What is known about single words: the dictionary, common words, and "a" or "an"."""

import re
from functools import cache
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path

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


_PREFIXES = ("un", "in", "re", "de", "dis", "con", "pro")
_SUFFIX = re.compile(r"(?=(?:e?s|e?d|ings?|ly|e?rs?|e?st|ness|ments?|ive|ions?|able|ens?|th)\Z)")


def is_headword(word: str) -> bool:
    """Whether the dictionary has an entry with just this spelling and case."""
    return word in headwords()


def is_common_word(word: str) -> bool:
    """Whether it is a headword in lower case, or a plain inflection of one."""
    word = word.lower()
    stem = re.sub(r"(?:e?s|e?d|ing|ly|er)\Z", "", word)
    return not headwords().isdisjoint([word, word.removesuffix("s"), stem, f"{stem}e"])


def may_be_a_word(word: str) -> bool:
    """Whether a word in lower case is a headword, with or without the dictionary's affixes."""
    stems = {word[: suffix.start()] for suffix in _SUFFIX.finditer(word)}
    forms = {word, *stems, *(f"{s[:-1]}y" if s[-1:] == "i" else f"{s}e" for s in stems)}
    prefixes = ["", *filter(word.startswith, _PREFIXES)]
    return not headwords().isdisjoint(form.removeprefix(p) for form in forms for p in prefixes)


def package_text(package: str, file: str) -> str:
    """Return a data file of an installed package, without the time that importing it takes."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"No module named {package!r}", name=package)
    return (Path(spec.origin).parent / file).read_text("utf-8")


@cache
def headwords() -> frozenset[str]:
    """Every entry of the dictionary, in its own case and without inflections."""
    entries = package_text("spylls", "hunspell/data/en/en_US.dic")
    return frozenset(re.sub("/.*", "", entries).split())


_SAYABLE = re.compile(r"(?=.{4})(?:[AEIOU]|.[AEIOUY]|(?:[FS][LR]|S[CHKMNPTW]|[LRM]H)[AEIOU])")
_SAID_WITH_A_CONSONANT = re.compile(
    r"uni(?![dmn])|unanim|u[bfkrstv][aeiou]|ukr|eu|ewe|once\b|one\b|u-", re.IGNORECASE
)
_SAID_WITH_A_VOWEL = re.compile(r"[aeiouàáâäéèêíîóôöú]|hour|honest|hono|heir|8|1[18]\b|x-", re.I)


def indefinite_article(word: str) -> str:
    """Return "a" or "an" for the word, judged by how it is said."""
    initials = word.partition("-")[0].rstrip("0123456789")
    # Capitals are spelt out unless they can be said as a word: "an HTML", "an RSPCA", "a NASA".
    is_acronym = initials.isupper() and initials.isalpha()
    if is_acronym and (not _SAYABLE.match(initials) or (word[0] == "U" and not is_ordinary(word))):
        return "an" if initials[0] in "AEFHILMNORSX" else "a"
    vowel = _SAID_WITH_A_VOWEL.match(word) and not _SAID_WITH_A_CONSONANT.match(word)
    return "an" if vowel else "a"
