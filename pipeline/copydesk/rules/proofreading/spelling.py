"""Known misspellings, and spellings from the other side of the Atlantic."""

import re
from collections.abc import Iterator

from copydesk.article import Draft, Span
from copydesk.english.dictionary import is_common_word, is_headword
from copydesk.english.lists import word_list
from copydesk.english.sentences import opens_sentence
from copydesk.english.spelling import (
    Variety,
    corrections,
    misspellings,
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
    """Words in codespell's list. One is fixed if it has one correction and can be no name."""
    words = words_of(draft)
    for word in sorted(words.folded & misspellings().keys()):
        if not (meant := corrections(word)) or (len(word) < 4 and not _is_jumbled(word, meant[0])):
            continue
        is_sure = len(meant) == 1 and (len(word) >= _SHORTEST_SURE or _is_jumbled(word, meant[0]))
        is_sure = is_sure and not _may_be_meant(word, meant[0])
        for place in _respellings(draft, word, meant[0]):
            if not is_headword(word) and not _is_a_part(draft, place):
                was = draft.prose.text[place.start : place.end]
                either = "” or “".join([str(place.wording), *meant[1:]])
                why = f"“{was}” is a misspelling of “{either}”."
                is_proper = is_headword(meant[0].title()) and not is_common_word(meant[0])
                yield place._replace(certain=place.certain and is_sure and not is_proper, why=why)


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
        inlines = draft.prose.inlines
        return not any(i.kind == "emphasis" and i.start <= span.start < i.end for i in inlines)
    written = words_of(draft).written
    is_used = word.lower() in written or (meant in written and len(word) >= _SHORTEST_SURE)
    return is_used or bool(_NO_NAME_ENDS_SO.search(word))


def _is_jumbled(word: str, meant: str) -> bool:
    return sorted(word) == sorted(meant) and (
        len(word) > 3 or meant in ("the", "and", "was", "you")
    )


def _may_be_meant(word: str, meant: str) -> bool:
    """Whether it could be dialect, as in "somethin", or another language's word."""
    return meant == f"{word}g" or (bool(_NOT_ENGLISH.search(word)) and word[-2:] != meant[-2:])


def _is_a_part(draft: Draft, place: Place) -> bool:
    """Whether it is a short part of a compound, as in "mis-sold" or "left-hander"."""
    around = draft.prose.text[max(0, place.start - 1) : place.end + 1]
    return "-" in around and place.end - place.start <= _LONGEST_PART
