"""Choosing between "a" and "an"."""

import re

from copydesk.english.words import is_ordinary

_SAYABLE = re.compile(r"(?=.{4})(?:[AEIOU]|.[AEIOUY]|(?:[FS][LR]|S[CHKMNPTW]|[LRM]H)[AEIOU])")
_SAID_WITH_A_CONSONANT = re.compile(
    r"uni(?![dmn])|unanim|u[bfkrstv][aeiou]|ukr|eu|ewe|once\b|one\b|u-", re.IGNORECASE
)
_SAID_WITH_A_VOWEL = re.compile(r"[aeiouàáâäéèêíîóôöú]|hour|honest|hono|heir|8|1[18]\b|x-", re.I)


def indefinite_article(word: str) -> str:
    """Whether "a" or "an" goes before the word, judged by how it is said."""
    initials = word.partition("-")[0].rstrip("0123456789")
    # Capitals are spelt out unless they can be said as a word: "an HTML", "an RSPCA", "a NASA".
    is_acronym = initials.isupper() and initials.isalpha()
    if is_acronym and (not _SAYABLE.match(initials) or (word[0] == "U" and not is_ordinary(word))):
        return "an" if initials[0] in "AEFHILMNORSX" else "a"
    vowel = _SAID_WITH_A_VOWEL.match(word) and not _SAID_WITH_A_CONSONANT.match(word)
    return "an" if vowel else "a"
