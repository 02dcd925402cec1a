"""Fit a house's own replacement to the words that it matched. Only its capitals are adjusted."""

import re

from copydesk.article import WORD, Draft
from copydesk.article.protected import MINOR_WORDS, is_a_headline
from copydesk.english.dictionary import is_common_word
from copydesk.english.sentences import opens_sentence
from copydesk.rules.place import Place


def house_place(draft: Draft, match: re.Match[str], template: str, avoided: str) -> Place | None:
    """Where the wording goes. None if the words are already right, or are not the ones meant.

    `avoided` is the phrase as the house wrote it, and is empty for a pattern.
    """
    was, wording = match[0], match.expand(template)
    is_recased = was.casefold() == wording.casefold()
    lacks_capitals = was.islower() and avoided != avoided.lower() and not is_recased
    if lacks_capitals and all(map(is_common_word, WORD.findall(was))):
        return None  # "turkey" is not Turkey, nor "us" the US
    names = draft.protected.overlapping(*match.span())
    if wording.islower() and any(name.end - name.start > len(was) for name in names):
        return None  # "Internet Archive" keeps its capital
    return placed(draft, *match.span(), wording, shouted=not avoided.isupper())


def placed(
    draft: Draft, start: int, end: int, wording: str, *, shouted: bool = True
) -> Place | None:
    """The wording in the case that its place calls for. None if that is what stands there.

    With `shouted`, a word in capitals, as in a dateline, is answered in capitals.
    """
    text = draft.prose.text
    was = text[start:end]
    if was == wording:
        return None
    if shouted and was.isupper() and len(was) > 3:
        wording = wording.upper()
    elif was[0].isupper() and wording.partition(" ")[0].islower():
        if in_a_headline(draft, start):
            wording = WORD.sub(_as_in_a_title, wording[0].upper() + wording[1:])
        elif opens_sentence(text, start) or not _only_lowers(was, wording):
            wording = wording[0].upper() + wording[1:]
    return None if was == wording else Place(start, end, wording, as_written=True)


def in_a_headline(draft: Draft, at: int) -> bool:
    """Whether this prose offset is in a heading in Title Case."""
    return is_a_headline(draft.prose, draft.prose.block_at(at))


def _only_lowers(was: str, wording: str) -> bool:
    return was.casefold() == wording.casefold() or not was.istitle()


def _as_in_a_title(word: re.Match[str]) -> str:
    return word[0].capitalize() if word[0].islower() and word[0] not in MINOR_WORDS else word[0]
