"""Known misspellings, from codespell, and British and American spellings, from breame."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Literal

from copydesk.english.dictionary import package_text
from copydesk.english.lists import load, word_list

Variety = Literal["british", "american"]


@cache
def misspellings() -> Mapping[str, str]:
    """What stands after each misspelling in codespell's list. `corrections` reads it."""
    text = package_text("codespell_lib", "data/dictionary.txt")
    lines = text.lower().replace("->", "\n").splitlines()
    return dict(zip(lines[::2], lines[1::2], strict=True))


def corrections(word: str) -> list[str]:
    """What a word in lower case was likely meant to be. Nothing if it is not a known slip."""
    is_a_variant = word in spellings_foreign_to("british") or respelled(word, "american")
    if is_a_variant or word in word_list("proofreading.not-misspelt").single_words:
        return []
    return [meant.strip() for meant in misspellings().get(word, "").split(",") if meant.strip()]


@cache
def spellings_foreign_to(variety: Variety) -> Mapping[str, str]:
    """The other variety's words, unsifted. `respelled` sifts them."""
    from breame.data import spelling_constants as lists

    words: dict[str, str] = (
        lists.AMERICAN_ENGLISH_SPELLINGS
        if variety == "british"
        else lists.BRITISH_ENGLISH_SPELLINGS
    )
    return words


def respelled(word: str, variety: Variety) -> str | None:
    """The variety's spelling of a word in lower case, if it never spells it as given."""
    other = spellings_foreign_to(variety).get(word)
    if other is None or word_list(f"proofreading.also-{variety}").pattern.fullmatch(word):
        return None
    # The list also pairs words that differ in sense, such as "groyne" and "groin".
    return other if _levelled(word) == _levelled(other) else None


def _levelled(word: str) -> str:
    for british, american in map(str.split, load("proofreading")["differences"]["same"]):
        word = re.sub(british, american, word)
    return word
