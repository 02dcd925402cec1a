"""Known misspellings, from codespell, and British and American spellings, from breame."""

import re
from collections.abc import Mapping
from difflib import SequenceMatcher
from functools import cache, lru_cache
from string import ascii_lowercase
from typing import Literal

from copydesk.english.lists import load, word_list
from copydesk.english.words import common_words, headwords, is_headword, may_be_a_word, package_text

Variety = Literal["british", "american"]
_SHORTEST_GUESSED, _LONGEST_GUESSED = 6, 20


def corrections(word: str) -> tuple[str, ...]:
    """Return the likely corrections of a word in lower case, if it is a known misspelling."""
    if word not in misspellings() or _is_accepted(word):
        return ()
    meant = tuple(filter(None, map(str.strip, misspellings()[word].split(","))))
    if meant[0].replace("-", "") == word:  # a hyphen is a matter of style
        return ()
    # The list mostly answers in American, though the writer may have been nearer the British.
    british = respelled(meant[0], "british")
    if british and british not in meant and _likeness(word, british) >= _likeness(word, meant[0]):
        return (british, *meant)
    return meant


@lru_cache(maxsize=50_000)
def likely_meant(word: str) -> str | None:
    """Correct a swapped, missing or doubled letter. Return None unless exactly one word fits."""
    if not (_SHORTEST_GUESSED <= len(word) <= _LONGEST_GUESSED and word.isalpha()):
        return None
    if word in common_words() or word in spellings_foreign_to("american") or may_be_a_word(word):
        return None
    cuts = [(word[:at], word[at:]) for at in range(1, len(word))]
    near = {head + tail[1::-1] + tail[2:] for head, tail in cuts}
    near |= {head + letter + tail for head, tail in cuts for letter in ascii_lowercase}
    near |= {head + tail[1:] for head, tail in cuts if head[-1] == tail[0]}
    meant = [*near & common_words() | near & headwords()]
    if len(meant) != 1 or _is_accepted(word) or _levelled(word) == _levelled(meant[0]):
        return None
    return meant[0]


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one, other).ratio()


def _is_accepted(word: str) -> bool:
    is_a_variant = word in spellings_foreign_to("british") or respelled(word, "american")
    is_listed = word_list("proofreading.not-misspelt").pattern.fullmatch(word)
    return is_headword(word) or bool(is_a_variant or is_listed)


@cache
def misspellings() -> Mapping[str, str]:
    """codespell's list, which has lines such as "teh->the". None of codespell's code is run."""
    entries = package_text("codespell_lib", "data/dictionary.txt").lower()
    parts = entries.replace("->", "\n").splitlines()
    return dict(zip(parts[::2], parts[1::2], strict=True))


@cache
def spellings_foreign_to(variety: Variety) -> Mapping[str, str]:
    """Map the other variety's spellings to this one's. `respelled` drops the doubtful pairs."""
    from breame.data import spelling_constants as lists

    american: dict[str, str] = lists.AMERICAN_ENGLISH_SPELLINGS
    return american if variety == "british" else lists.BRITISH_ENGLISH_SPELLINGS


def respelled(word: str, variety: Variety) -> str | None:
    """Return the variety's spelling of a word in lower case, or None if the word suits it."""
    other = spellings_foreign_to(variety).get(word)
    if other is None or word_list(f"proofreading.also-{variety}").pattern.fullmatch(word):
        return None
    # The list also pairs words that differ in sense, such as "groyne" and "groin".
    return other if _levelled(word) == _levelled(other) else None


@lru_cache(maxsize=4096)
def _levelled(word: str) -> str:
    """Return the word with every regular British spelling made American, to compare two."""
    for british, american in map(str.split, load("proofreading")["differences"]["same"]):
        word = re.sub(british, american, word)
    return word
