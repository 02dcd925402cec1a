"""One name or term that is spelled in two ways. Only a person knows which is right."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations

from copydesk.article import Draft, Span
from copydesk.english.dictionary import is_common_word, is_headword
from copydesk.english.lists import word_list
from copydesk.english.spelling import respelled, spellings_foreign_to
from copydesk.english.words import is_ordinary
from copydesk.rules.place import Place
from copydesk.rules.proofreading.words import Words, words_of

_INNER_CAPITAL = re.compile(r"(?:[A-Z][a-z]+){2,3}")
_SHORTEST_NAME, _LONGEST_NAME = 4, 24
_LONGEST_GROUP = 4
"""More names than this that differ by one letter are a series, and no slip."""


def names_spelled_two_ways(draft: Draft) -> Iterator[Place]:
    """Capitalised words that differ by one letter, and are used as one name."""
    words = words_of(draft)
    names = (
        word
        for word in filter(str.istitle, words.written)
        if _SHORTEST_NAME <= len(word) <= _LONGEST_NAME
        and word.isalpha()
        and word.lower() not in words.written
    )
    for one, other in _alike(names):
        if not draft.names.isdisjoint((one, other)) and _are_one_name(words, one, other):
            yield from _the_rarer(words, one, other)


def terms_spelled_two_ways(draft: Draft) -> Iterator[Place]:
    """With and without a hyphen, or with and without a capital inside."""
    words = words_of(draft)
    for word in sorted(word for word in words.written if "-" in word or not word[1:].islower()):
        head, hyphen, tail = word.partition("-")
        if hyphen and word.islower() and head.isalpha() and tail.isalpha():
            # "re-sign" is not "resign", and a "follow-up" may be a "followup".
            if head + tail in words.written and head != "re":
                yield from _the_rarer(words, word, head + tail)
        elif _INNER_CAPITAL.fullmatch(word) and word.capitalize() in words.written:
            yield from _the_rarer(words, word.capitalize(), word, first_is_wrong=True)


def mixed_spellings(draft: Draft) -> Iterator[Place]:
    """The British and the American spelling of one word."""
    words = words_of(draft)
    for british in sorted(words.written & spellings_foreign_to("american").keys()):
        american = respelled(british, "american")
        if american and american in words.written and respelled(american, "british"):
            yield from _the_rarer(words, british, american)


def _alike(names: Iterable[str]) -> list[tuple[str, str]]:
    """The pairs that are the same once each has lost at most one letter."""
    groups: dict[str, set[str]] = defaultdict(set)
    for name in names:
        for at in range(len(name) + 1):
            groups[name[:at] + name[at + 1 :]].add(name)
    small = (group for group in groups.values() if 1 < len(group) <= _LONGEST_GROUP)
    return sorted({pair for group in small for pair in combinations(sorted(group), 2)})


def _are_one_name(words: Words, one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    if long in (f"{short}s", f"{short}n", f"{short}i", f"{short}a"):  # a plural, or a people
        return False
    (firsts, lasts), (other_firsts, other_lasts) = (_company(words, n) for n in (one, other))
    if other in firsts | lasts:  # "Galileo Galilei"
        return False
    if firsts & other_firsts or lasts & other_lasts:
        differ_in_gender = one[:-1] == other[:-1] and "a" in (one[-1], other[-1])
        return not differ_in_gender and not (is_common_word(one) and is_common_word(other))
    if (firsts and other_firsts) or (lasts and other_lasts):  # two people
        return False
    if len(short) < 6 or one[0] != other[0] or not (firsts or other_firsts or one[-1] == other[-1]):
        return False
    is_word = is_common_word(one) or is_common_word(other)
    return not is_word and not (is_headword(one) and is_headword(other))


def _company(words: Words, name: str) -> tuple[set[str], set[str]]:
    """The other parts of the name, before it and after it."""
    titles = word_list("proofreading.titles").single_words
    beside = [words.beside(*place) for place in words.places(name)]
    before, after = (
        {
            word.removesuffix("'s")
            for word in (pair[side] for pair in beside)
            if word[:1].isupper() and word.lower() not in titles and not is_ordinary(word)
        }
        for side in (0, 1)
    )
    return before, after


def _the_rarer(
    words: Words, one: str, other: str, *, first_is_wrong: bool = False
) -> Iterator[Place]:
    """The first use of the rarer spelling, or of the later, with the other as a suggestion."""
    uses: dict[str, list[Span]] = {word: list(words.places(word)) for word in (one, other)}
    if all(uses.values()):
        if not first_is_wrong:
            one, other = sorted(uses, key=lambda word: (len(uses[word]), -uses[word][0].start))
        why = f"The article has both “{one}” and “{other}”."
        yield Place(*uses[one][0], other, certain=False, why=why, as_written=True)
