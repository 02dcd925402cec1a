"""Known misspellings, and spellings from the other side of the Atlantic."""

import re
from collections.abc import Iterator
from itertools import filterfalse

from copydesk.article import Draft, Span
from copydesk.english.dictionary import is_common_word, is_headword, may_be_a_word
from copydesk.english.lists import word_list
from copydesk.english.sentences import opens_sentence
from copydesk.english.spelling import (
    Variety,
    corrections,
    likely_meant,
    respelled,
    spellings_foreign_to,
)
from copydesk.rules.house import in_a_headline, placed
from copydesk.rules.place import Place
from copydesk.rules.proofreading.words import words_of

_SIC = re.compile(r"[^.\n]{0,30}\bsic\b")
_NO_NAME_ENDS_SO = re.compile(
    r"(?:[^l]ly|ally|ed|ing|ions?|ments?|ever|ough|ause|[cizv]es|ous|ary|ness|able|ive|ful|ity)\Z"
)
_AS_A_NAME = re.compile(r"'s\b|, \d| (?:said|says|told|who|won|wins|\w+ed)\b")
_NOT_ENGLISH = re.compile(r"(?:us|um|ae|[aio])\Z")
_LONGEST_PART = 7
_SHORTEST_SURE = 5
"""A shorter word may be an abbreviation, unless it is a common word with its letters swapped."""


def misspelt_words(draft: Draft) -> Iterator[Place]:
    """Words in codespell's list, and common words with a letter astray, which are only offered."""
    words, text = words_of(draft), draft.prose.text
    for word in sorted(filterfalse(is_headword, words.folded)):
        meant = corrections(word)
        is_sure = len(meant) == 1 and _is_the_only_reading(word, meant[0])
        # A word that the article repeats is a term of its own.
        if not meant and word in words.written and (guess := likely_meant(word)):
            meant = (guess,) if text.count(word) == 1 else ()
        if not meant or (len(word) < 4 and not _is_jumbled(word, meant[0])):
            continue
        for place in _respellings(draft, word, meant[0]):
            is_dialect = meant[0] == f"{word}g" and text.startswith("'", place.end)
            if not is_dialect and not _is_a_part(draft, place):
                either = "” or “".join(meant[:3]) if meant[1:] else place.wording
                why = f"“{text[place.start : place.end]}” looks like a slip for “{either}”."
                yield place._replace(certain=place.certain and is_sure, why=why)


def not_british(draft: Draft) -> Iterator[Place]:
    """Words that only American English spells so."""
    return _foreign_to("british", draft)


def not_american(draft: Draft) -> Iterator[Place]:
    """Words that only British English spells so."""
    return _foreign_to("american", draft)


def _foreign_to(variety: Variety, draft: Draft) -> Iterator[Place]:
    for word in sorted(words_of(draft).folded & spellings_foreign_to(variety).keys()):
        if wording := respelled(word, variety):
            for place in _respellings(draft, word, wording):
                # "Labour" and "Pearl Harbor" are spelled rightly, even in a headline.
                is_plain = draft.prose.text[place.start].islower()
                if place.certain:
                    yield place._replace(certain=is_plain or bool(_NO_NAME_ENDS_SO.search(word)))


def _respellings(draft: Draft, word: str, wording: str) -> Iterator[Place]:
    """Where the word is no name. A place is uncertain if its capital leaves a doubt."""
    words, text = words_of(draft), draft.prose.text
    foreign = word_list("proofreading.foreign").single_words
    for span in words.places(word, any_case=True):
        if _SIC.match(text, span.end) or foreign.intersection(words.beside(*span)):
            continue
        was = text[span.start : span.end]
        if (
            was.istitle()
            and was[_SHORTEST_SURE:]
            and word_list("dates.named").pattern.fullmatch(wording.title())
        ):
            yield Place(*span, wording.title(), certain=False, as_written=True)  # "Febuary"
        elif (was.islower() or not _is_a_name(draft, span)) and (
            place := placed(draft, *span, wording)
        ):
            yield place._replace(certain=_is_surely_a_word(draft, span, wording))


def _is_a_name(draft: Draft, span: Span) -> bool:
    text = draft.prose.text
    word = text[span.start : span.end]
    if not word.istitle() or word in draft.names or is_headword(word):
        return True
    if in_a_headline(draft, span.start):
        words = words_of(draft)
        before, _ = words.beside(*span)
        after_a_name = is_headword(before) and not is_common_word(before)
        return after_a_name or len(list(words.places(word))) > 1
    if draft.protected.overlaps(*span) or not opens_sentence(text, span.start):
        return True
    return bool(_AS_A_NAME.match(text, span.end))


def _is_surely_a_word(draft: Draft, span: Span, meant: str) -> bool:
    word = draft.prose.text[span.start : span.end]
    if word.islower():  # italics may mark a foreign word
        return not draft.prose.italics.overlaps(span.start, span.start + 1)
    written = words_of(draft).written
    is_used = word.lower() in written or (meant in written and len(word) >= _SHORTEST_SURE)
    return is_used or bool(_NO_NAME_ENDS_SO.search(word))


def _is_jumbled(word: str, meant: str) -> bool:
    return sorted(word) == sorted(meant) and (
        len(word) > 3 or meant in ("the", "and", "was", "you")
    )


def _is_the_only_reading(word: str, meant: str) -> bool:
    """Whether it can be no abbreviation, dialect, rare word, foreign word or name."""
    is_short = len(word) < _SHORTEST_SURE and not _is_jumbled(word, meant)
    is_foreign = _NOT_ENGLISH.search(word) and word[-2:] != meant[-2:]
    is_rare = word_list("proofreading.seldom-meant").pattern.fullmatch(word)
    is_plain = all(map(may_be_a_word, meant.replace("'", " ").split())) or respelled(
        meant, "american"
    )
    return bool(is_plain) and not (is_short or is_foreign or is_rare or meant == f"{word}g")


def _is_a_part(draft: Draft, place: Place) -> bool:
    """Whether it is a short part of a compound, as in "mis-sold" or "left-hander"."""
    around = draft.prose.text[max(0, place.start - 1) : place.end + 1]
    return "-" in around and place.end - place.start <= _LONGEST_PART
