"""One name or term that is spelled in two ways. Only a person knows which is right."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations, pairwise
from operator import ne

from copydesk.article import Draft, Span
from copydesk.english.dictionary import is_common_word, is_headword
from copydesk.english.lists import word_list
from copydesk.english.spelling import respelled, spellings_foreign_to
from copydesk.english.words import is_ordinary
from copydesk.rules.place import Place
from copydesk.rules.proofreading.words import Words, words_of

_INNER_CAPITAL = re.compile(r"(?:[A-Z][a-z]+){2,3}")
_NAME = re.compile(r"(?:Ma?c|O')?[A-ZÀ-Þ][a-zß-ɏ]+")
_SPEAKS = frozenset("said says told added adds asked wrote argued replied explained who".split())
_SHORTEST_NAME, _LONGEST_NAME = 4, 24
_LONGEST_GROUP = 4
"""More names than this that differ by one letter are a series, and no slip."""


def names_spelled_two_ways(draft: Draft) -> Iterator[Place]:
    """Capitalised words that differ by one letter, and are used as one name."""
    words = words_of(draft)
    names = (
        word
        for word in filter(
            _NAME.fullmatch, [*words.written, *re.findall(r"O'\w+", draft.prose.text)]
        )
        if _SHORTEST_NAME <= len(word) <= _LONGEST_NAME and word.lower() not in words.written
    )
    for one, other in _alike(names):
        if _are_one_name(draft, one, other):
            yield from _the_rarer(words, one, other)


def terms_spelled_two_ways(draft: Draft) -> Iterator[Place]:
    """With and without a hyphen or a space, or with and without a capital inside."""
    words = words_of(draft)
    for word in sorted(word for word in words.written if "-" in word or not word[1:].islower()):
        head, hyphen, tail = word.partition("-")
        if hyphen and head.isalpha() and tail.isalpha():
            # "re-sign" is not "resign", nor a "co-op" a "coop".
            if head + tail in words.written and head not in ("re", "un") and word != "co-op":
                yield from _the_rarer(words, word, head + tail)
        elif _INNER_CAPITAL.fullmatch(word) and word.capitalize() in words.written:
            yield from _the_rarer(words, word.capitalize(), word, first_is_wrong=True)
    for head, tail in sorted({p for p in pairwise(words.in_order) if p[0] + p[1] in words.written}):
        is_sound = any(part.lower() in _small_words() or len(part) < 3 for part in (head, tail))
        if not is_sound and (head + tail).isalpha() and tail.islower():
            yield from _the_rarer(words, f"{head} {tail}", head + tail)


def mixed_spellings(draft: Draft) -> Iterator[Place]:
    """The British and the American spelling of one word."""
    words = words_of(draft)
    for british in sorted(words.written & spellings_foreign_to("american").keys()):
        american = respelled(british, "american")
        if american and american in words.written and respelled(american, "british"):
            yield from _the_rarer(words, british, american)


@cache
def _small_words() -> frozenset[str]:
    """Words with which a phrase and a compound differ in sense: "every day", "set up"."""
    lists = (
        "grammar.prepositions",
        "grammar.pronouns",
        "grammar.auxiliaries",
        "proofreading.loose",
    )
    return frozenset().union(*(word_list(name).single_words for name in lists))


def _alike(names: Iterable[str]) -> list[tuple[str, str]]:
    """The pairs that are the same once each has lost at most one letter."""
    groups: dict[str, set[str]] = defaultdict(set)
    for name in names:
        for at in range(len(name) + 1):
            groups[name[:at] + name[at + 1 :]].add(name)
    small = (group for group in groups.values() if 1 < len(group) <= _LONGEST_GROUP)
    return sorted({pair for group in small for pair in combinations(sorted(group), 2)})


def _are_one_name(draft: Draft, one: str, other: str) -> bool:
    words = words_of(draft)
    short, long = sorted((one, other), key=len)
    if long in (*(short + end for end in "sniao"), f"{short[:-1]}ns"):  # a plural, or a people
        return False
    if one[:-1] == other[:-1] and {one[-1], other[-1]} in ({"s", "n"}, {"a", "o"}, {"a", "e"}):
        return False  # "Americas" and "American", "Mario" and "Maria"
    if len(one) == len(other) and not _is_one_slip(one, other):
        return False
    (firsts, lasts), (other_firsts, other_lasts) = (_company(words, n) for n in (one, other))
    if other in firsts | lasts:  # "Galileo Galilei"
        return False
    if firsts & other_firsts or lasts & other_lasts:
        return not (is_common_word(one) and is_common_word(other))
    if (firsts and other_firsts) or (lasts and other_lasts):  # two people
        return False
    if one[0] != other[0]:
        return False
    bare, its_lasts = (other, other_lasts) if firsts else (one, lasts)
    if (firsts or other_firsts) and not its_lasts:  # a surname that nobody was introduced by
        is_known = is_headword(bare) or is_common_word(bare)
        if _is_a_person(words, bare) or (
            not is_ordinary(bare) and (len(short) > 5 or not is_known)
        ):
            return True
    if len(short) < 6 or one[-1] != other[-1] or draft.names.isdisjoint((one, other)):
        return False
    is_word = is_common_word(one) or is_common_word(other)
    return not is_word and not (is_headword(one) and is_headword(other))


def _is_one_slip(one: str, other: str) -> bool:
    """Whether names of one length differ in one letter, or in the order of two."""
    return sum(map(ne, one, other)) == (2 if sorted(one) == sorted(other) else 1)


def _is_a_person(words: Words, name: str) -> bool:
    titles = word_list("proofreading.titles").single_words
    beside = (words.beside(*place) for place in words.places(name))
    return any(before.lower() in titles or after in _SPEAKS for before, after in beside)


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
