"""Misspellings, British and American spellings, and one name or term spelled in two ways."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import compress, filterfalse, pairwise
from operator import add, ne

from copydesk.article import Draft, Span
from copydesk.english.lexicon import FILLER
from copydesk.english.lists import word_list
from copydesk.english.names import opens_as_a_name
from copydesk.english.sentences import opens_sentence
from copydesk.english.spelling import (
    Variety,
    corrections,
    likely_meant,
    misspellings,
    respelled,
    spellings_foreign_to,
)
from copydesk.english.words import common_words, headwords, is_common_word, is_headword, is_ordinary
from copydesk.rules.fitting import Place, in_a_headline, recased
from copydesk.rules.proofreading.words import Words, draft_words, folded, is_listed

_SIC = re.compile(r"[^.\n]{0,30}\bsic\b")
_ELIDED = re.compile(r"[dl]'\w")
_NO_NAME_ENDS_SO = re.compile(
    r"(?:[^l]ly|ally|ed|ing|ions?|ments?|ever|ough|ause|[cizv]es|ous|ary|ness|able|ive|ful|ity)\Z"
)
_NOT_ENGLISH = re.compile(r"(?:us|um|ae|[aio])\Z")
_LONGEST_PART = 7
_SHORTEST_SURE = 5
"""A shorter word may be an abbreviation, unless it is a common word with its letters swapped."""

_SMALL = FILLER | word_list("proofreading.loose").single_words
_INNER_CAPITAL = re.compile(r"(?:[A-Z][a-z]+){2,3}")
_NAME = re.compile(r"(?=.{4,24}\Z)(?:Ma?c|O')?[A-ZÀ-Þ][a-zß-ɏ]+")
_IRISH_NAME = re.compile(r"O'\w+")
_SPEAKS = frozenset("said says told added adds asked wrote argued replied explained who".split())
_INFLECTED = re.compile(r"(\w+) \1[sniaod]|(\w+)(?:ns? \2s|a \2[oes])")
"""Two forms in alphabetical order that are no slip: "Korea Korean", "Maria Mario"."""


def misspelt_words(draft: Draft) -> Iterator[Place]:
    """Words in codespell's list, and words with one swapped, missing or doubled letter."""
    words, text = draft_words(draft), draft.prose.text
    unknown = folded(words.written - headwords()) - headwords()
    rare = (unknown - common_words()) & words.written
    suspects = {*filter(misspellings().__contains__, unknown), *filter(likely_meant, rare)}
    for word in sorted(suspects):
        meant = corrections(word)
        # A word that the article repeats is a term of its own.
        if not meant and text.count(word) == 1 and (guess := likely_meant(word)):
            meant = (guess,)
        if not meant or (len(word) < 4 and not _is_jumbled(word, meant[0])):
            continue
        for place in _respellings(draft, word, meant[0]):
            around = text[max(0, place.start - 1) : place.end + 1]
            is_dialect = meant[0] == f"{word}g" and text.startswith("'", place.end)
            is_a_part = "-" in around and len(word) <= _LONGEST_PART  # "mis-sold", "left-hander"
            if not is_dialect and not is_a_part:
                either = "” or “".join(meant[:3]) if meant[1:] else place.wording
                why = f"“{text[place.start : place.end]}” looks like a slip for “{either}”."
                doubtful = place.doubtful or _may_be_meant(word, meant[0])
                yield place._replace(why=why, doubtful=doubtful)


def _foreign_to(variety: Variety, draft: Draft) -> Iterator[Place]:
    """Words that only the other variety of English spells so."""
    for word in sorted(folded(draft_words(draft).written) & spellings_foreign_to(variety).keys()):
        if wording := respelled(word, variety):
            for place in _respellings(draft, word, wording):
                # "Labour" and "Pearl Harbor" are spelled rightly, even in a headline.
                is_plain = draft.prose.text[place.start].islower()
                if not place.doubtful:
                    yield place._replace(certain=is_plain or bool(_NO_NAME_ENDS_SO.search(word)))


not_british, not_american = partial(_foreign_to, "british"), partial(_foreign_to, "american")


def _respellings(draft: Draft, word: str, wording: str) -> Iterator[Place]:
    """Each use of the word that is not a name, with the new spelling. Doubtful if it may be one."""
    words, text = draft_words(draft), draft.prose.text
    for span in words.places(word, any_case=True):
        beside = words.beside(*span)
        is_foreign = any(is_listed(other, "foreign") for other in beside)
        if is_foreign or _ELIDED.match(beside[1]) or _SIC.match(text, span.end):
            continue
        was = text[span.start : span.end]
        is_a_date = word_list("dates.named").pattern.fullmatch(wording.title())
        if is_a_date and was.istitle() and len(was) > _SHORTEST_SURE:
            yield Place(*span, wording.title(), as_written=True)  # "Febuary"
        elif not _is_a_name(draft, span) and (place := recased(draft, *span, wording)):
            yield place._replace(doubtful=not _is_surely_a_word(draft, span, wording))


def _is_a_name(draft: Draft, span: Span) -> bool:
    text = draft.prose.text
    word = text[span.start : span.end]
    if not word.istitle() or word in draft.names or is_headword(word):
        return not word.islower()
    if in_a_headline(draft, span.start):
        words = draft_words(draft)
        before, _ = words.beside(*span)
        after_a_name = is_headword(before) and not is_common_word(before)
        return after_a_name or len(list(words.places(word))) > 1
    is_first = opens_sentence(text, span.start) and not draft.protected.overlaps(*span)
    return not is_first or opens_as_a_name(text, *span, draft.names)


def _is_surely_a_word(draft: Draft, span: Span, meant: str) -> bool:
    word = draft.prose.text[span.start : span.end]
    if word.islower():  # italics may mark a foreign word
        return not draft.prose.italics.overlaps(span.start, span.start + 1)
    written = draft_words(draft).written
    is_used = word.lower() in written or (meant in written and len(word) >= _SHORTEST_SURE)
    return is_used or bool(_NO_NAME_ENDS_SO.search(word))


def _is_jumbled(word: str, meant: str) -> bool:
    is_plain = len(word) > 3 or meant in ("the", "and", "was", "you")
    return is_plain and sorted(word) == sorted(meant)


def _may_be_meant(word: str, meant: str) -> bool:
    """Whether a supposed slip could be an abbreviation, dialect, or a rare or foreign word."""
    is_short = len(word) < _SHORTEST_SURE and not _is_jumbled(word, meant)
    is_foreign = _NOT_ENGLISH.search(word) and word[-2:] != meant[-2:]
    is_rare = word_list("proofreading.seldom-meant").pattern.fullmatch(word)
    return bool(is_short or is_foreign or is_rare or meant == f"{word}g")


def names_spelled_two_ways(draft: Draft) -> Iterator[Place]:
    """Capitalised words that differ by one letter, and are used as one name."""
    words = draft_words(draft)
    capitalised = [*words.with_capitals, *_IRISH_NAME.findall(draft.prose.text)]
    names = (w for w in capitalised if _NAME.fullmatch(w) and w.lower() not in words.written)
    for one, other in _alike(names):
        if _are_one_name(draft, one, other):
            # "México" may be meant beside "Mexico", and italics may mark a title or a foreign word.
            for place in _the_rarer(words, one, other):
                in_italics = draft.prose.italics.overlaps(place.start, place.end)
                yield place._replace(doubtful=in_italics or one.isascii() != other.isascii())


def terms_spelled_two_ways(draft: Draft) -> Iterator[Place]:
    """With and without a hyphen or a space, or with and without a capital inside."""
    words = draft_words(draft)
    hyphenated = [word for word in words.written if "-" in word]
    for word in sorted({*hyphenated, *filter(_INNER_CAPITAL.fullmatch, words.with_capitals)}):
        head, hyphen, tail = word.partition("-")
        if hyphen and head.isalpha() and tail.isalpha():
            # "re-sign" is not "resign", nor a "co-op" a "coop".
            if head + tail in words.written and head not in ("re", "un") and word != "co-op":
                yield from _the_rarer(words, word, head + tail)
        elif not hyphen and word.capitalize() in words.written:
            yield from _the_rarer(words, word.capitalize(), word, first_is_wrong=True)
    # With a small word, a phrase differs in sense from the compound: "every day", "set up".
    large = list(filterfalse(_SMALL.__contains__, words.in_order))
    is_joined = map(words.written.__contains__, map(add, large, large[1:]))
    for head, tail in sorted(set(compress(pairwise(large), is_joined))):
        is_small = min(len(head), len(tail)) < 3 or head.lower() in _SMALL
        if (head + tail).isalpha() and tail.islower() and not is_small:
            yield from _the_rarer(words, f"{head} {tail}", head + tail)


def mixed_spellings(draft: Draft) -> Iterator[Place]:
    """The British and the American spelling of one word."""
    words = draft_words(draft)
    for british in sorted(filter(spellings_foreign_to("american").__contains__, words.written)):
        american = respelled(british, "american")
        if american and american in words.written and respelled(american, "british"):
            yield from _the_rarer(words, british, american)


def _alike(names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Yield pairs of names that become equal when at most one letter is deleted from each."""
    seen: dict[str, str] = {}
    for name in sorted(set(names)):
        shorter = _less_a_letter(name)
        if shared := shorter.keys() & seen.keys():
            yield from ((other, name) for other in sorted({seen[key] for key in shared}))
        seen.update(shorter)


@lru_cache(maxsize=20_000)
def _less_a_letter(name: str) -> dict[str, str]:
    return {name[:at] + name[at + 1 :]: name for at in range(len(name) + 1)}


def _are_one_name(draft: Draft, one: str, other: str) -> bool:
    """Whether two similar names are probably one name spelled in two ways.

    The signs are a shared first name or surname, or that they are long and not dictionary words.
    """
    words = draft_words(draft)
    is_one_slip = sum(map(ne, one, other)) == (2 if sorted(one) == sorted(other) else 1)
    if (len(one) == len(other) and not is_one_slip) or _INFLECTED.fullmatch(f"{one} {other}"):
        return False
    (firsts, lasts), (other_firsts, other_lasts) = (_other_names(words, n) for n in (one, other))
    if other in firsts | lasts:  # "Galileo Galilei"
        return False
    if firsts & other_firsts or lasts & other_lasts:
        return not (is_common_word(one) and is_common_word(other))
    if (firsts and other_firsts) or (lasts and other_lasts) or one[0] != other[0]:  # two people
        return False
    bare, its_lasts = (other, other_lasts) if firsts else (one, lasts)
    is_a_surname = bool(firsts or other_firsts) and not its_lasts
    is_long = min(len(one), len(other)) > 5
    if is_a_surname and (_is_a_person(words, bare) or (is_long and not is_ordinary(bare))):
        return True
    is_known = any(map(is_common_word, (one, other))) or all(map(is_headword, (one, other)))
    return is_long and one[-1] == other[-1] and not is_known and bool(draft.names & {one, other})


def _is_a_person(words: Words, name: str) -> bool:
    beside = (words.beside(*place) for place in words.places(name))
    return any(is_listed(before, "titles") or after in _SPEAKS for before, after in beside)


def _other_names(words: Words, name: str) -> tuple[set[str], set[str]]:
    """The first names that stand before a name, and the surnames that stand after it."""
    sides: tuple[set[str], set[str]] = set(), set()
    for place in words.places(name):
        for side, word in zip(sides, words.beside(*place), strict=True):
            if word[:1].isupper() and not is_listed(word, "titles") and not is_ordinary(word):
                side.add(word.removesuffix("'s"))
    return sides


def _the_rarer(
    words: Words, one: str, other: str, *, first_is_wrong: bool = False
) -> Iterator[Place]:
    """Yield the first use of the rarer of two spellings, suggesting the other.

    In a tie, the one that appears later is flagged. With `first_is_wrong`, `one` always is.
    """
    uses: dict[str, list[Span]] = {word: list(words.places(word)) for word in (one, other)}
    if all(uses.values()):
        if not first_is_wrong:
            one, other = sorted(uses, key=lambda word: (len(uses[word]), -uses[word][0].start))
        why = f"The article has both “{one}” and “{other}”."
        yield Place(*uses[one][0], other, why=why, as_written=True)
