"""Where a rule matched, and how its wording is fitted to that place."""

import re
from typing import NamedTuple

from copydesk.article import WORD, Draft, Span
from copydesk.article.edits import Splice
from copydesk.article.prose import Prose
from copydesk.article.protected import is_a_headline
from copydesk.article.rewrite import rewrite
from copydesk.english.lists import word_list
from copydesk.english.names import MINOR_WORDS
from copydesk.english.quotes import find_whole
from copydesk.english.sentences import opens_sentence
from copydesk.english.words import is_common_word, is_ordinary

_OPENING = re.compile(r"""[,:]? (?P<mark>["'$£€]?)(?P<word>\w[\w'-]*)""")
_WRITTEN_MARK = re.compile(r"[,:]?(?: ?\[\^?\w{1,3}\]|[¹²³⁴-⁹*†‡\ufffc])")
_NEXT_WORD = re.compile(r"[\"')\]]* [\"'(]?([A-Z]\w*)")
_TIME_ZONE = re.compile(r"[A-Z]{2,4}|Eastern|Central|Mountain|Pacific")


class Place(NamedTuple):
    """A stretch of prose where a rule matched."""

    start: int
    end: int
    wording: str | None = None
    """The replacement, if there is one. Empty text cuts the stretch."""
    source: Span | None = None
    """What to quote, where that is not prose, as with part of a link's address."""
    certain: bool = False
    """Whether the wording is safe to apply unreviewed. Otherwise it is a suggestion."""
    reach: Span | None = None
    """The span of the whole tell, if it is longer than the quoted part."""
    why: str | None = None
    """A reason that is more exact than the rule's."""
    as_written: bool = False
    """Whether the wording already has its capitals, and may repeat a word close by."""
    doubtful: bool = False
    """Whether the match may be a false alarm. It is listed, but does not block the article."""

    @property
    def extent(self) -> Span:
        """The span of the whole tell: `reach`, or else the match itself."""
        return self.reach or Span(self.start, self.end)


def source_change(draft: Draft, place: Place) -> Splice | None:
    """The splice that puts the place's wording into the source, or None if it would not fit."""
    start, end, wording = place[:3]
    prose = draft.prose
    if wording and place.as_written:
        return rewrite(draft, start, end, wording)
    if wording is None or _would_repeat(prose.text, place):
        return None
    if wording:
        fitted = recased(draft, start, end, wording)
        return fitted and rewrite(draft, start, end, str(fitted.wording))
    if _would_leave_a_hole(prose, start, end) or _has_a_footnote(draft, end):
        return None
    if prose.text[start].isupper() and not _can_open_a_sentence(prose.text, end):
        return None
    return rewrite(draft, start, end, "")


def _can_open_a_sentence(text: str, at: int) -> bool:
    """Whether the word after a cut can come first. A numeral, speech or "npm" cannot."""
    if not (opening := _OPENING.match(text, at)):
        return True
    word = opening["word"]
    if not word.islower():
        return not word[0].isdigit()
    return not opening["mark"] and is_ordinary(word.partition("'")[0])


def _has_a_footnote(draft: Draft, end: int) -> bool:
    """Whether a footnote mark hangs on the words that end here, so that a cut would strand it."""
    at = draft.prose.to_source(end - 1, end).end
    near = draft.layout.references_opening(at, at + 4)
    return bool(_WRITTEN_MARK.match(draft.prose.text, end)) or any(
        not WORD.search(draft.text, at, mark.start) for mark in near
    )


def _would_repeat(text: str, place: Place) -> bool:
    """Whether a one-word swap would say the same word twice, as in "careful and careful"."""
    near = text[max(0, place.start - 60) : place.start] + text[place.end : place.end + 60]
    word = place.wording or ""
    is_next = bool(word) and text.startswith(f" {word} ", place.end)
    return is_next or (len(word) > 3 and word in near and word in WORD.findall(near))


def _would_leave_a_hole(prose: Prose, start: int, end: int) -> bool:
    """Whether a cut would take all of a link, a bold run, a list item or the article."""
    if any(inline.end <= end for inline in prose.inlines_opening(start, end)):
        return True
    block = prose.block_at(start)
    return (start, end) == block[:2] and (block.kind != "paragraph" or len(prose.body) == 1)


def house_place(draft: Draft, match: re.Match[str], template: str, avoided: str) -> Place | None:
    """A match of a house rule, with its replacement. Only capitals and a full stop are adjusted.

    `avoided` is the phrase as the house wrote it, and is empty for a pattern. Returns None if the
    words are already right, or are not the ones meant.
    """
    was, wording = match[0], match.expand(template)
    is_recased = was.casefold() == wording.casefold()
    lacks_capitals = was.islower() and avoided != avoided.lower() and not is_recased
    if lacks_capitals and all(map(is_common_word, WORD.findall(was))):
        return None  # "turkey" is not Turkey, nor "us" the US
    names = draft.protected.overlapping(*match.span())
    if wording.islower() and any(name.end - name.start > len(was) for name in names):
        return None  # "Internet Archive" keeps its capital
    text, (start, end) = draft.prose.text, match.span()
    if start and (text[start - 1] + text[end : end + 1].ljust(1) + wording).isalpha():
        return None  # the "&" of "AT&T"
    # "Kyiv (Kiev)" holds the words that it replaces.
    if was != wording and (at := wording.find(was)) >= 0 and text.startswith(wording, start - at):
        return None
    if not (place := recased(draft, start, end, wording, shouted=not avoided.isupper())):
        return None
    is_compared = bool(avoided) and _sentence_has(draft.prose, place, wording, is_recased)
    return _with_one_full_stop(draft, place._replace(certain=not is_compared))


def sentence_around(prose: Prose, start: int, end: int) -> Span:
    """The sentences that hold this stretch of prose, up to 300 characters on each side."""
    sentences = prose.sentences_over(start, end) or [Span(start, end)]
    return Span(max(sentences[0].start, start - 300), min(sentences[-1].end, end + 300))


def _sentence_has(prose: Prose, place: Place, wording: str, exact_case: bool) -> bool:
    """Whether the sentence also holds the preferred form, as in "Kyiv, once known as Kiev"."""
    start, end = sentence_around(prose, place.start, place.end)
    rest = f"{prose.text[start : place.start]}\n{prose.text[place.end : end]}"
    found = find_whole(rest, wording, any_case="none" if exact_case else "first letter")
    return wording not in MINOR_WORDS and any(found)


def _with_one_full_stop(draft: Draft, place: Place) -> Place | None:
    """Add or drop a full stop, since the last of "U.S." or "p.m." may also end the sentence."""
    text, (start, end), wording = draft.prose.text, place[:2], str(place.wording)
    if wording.endswith(".") and text.startswith(".", end):
        wording = wording[:-1]
    elif text[end - 1] == "." and not wording.endswith("."):
        ends = _ends_a_sentence(draft, start, end)
        place = place._replace(certain=place.certain and ends is not None)
        wording += "." * bool(ends)
    return None if wording == text[start:end] else place._replace(wording=wording)


def _ends_a_sentence(draft: Draft, start: int, end: int) -> bool | None:
    """Whether an abbreviation's stop also ends its sentence.

    None where only a reader can tell, as in "to the U.S. Officials" and "to the U.S. Senate".
    """
    text, block = draft.prose.text, draft.prose.block_at(start)
    if not text[end : block.end].strip("\"')]\ufffc"):
        return block.kind not in ("heading", "cell")
    if not (following := _NEXT_WORD.match(text, end)):
        return False
    was, word = text[start : end - 1], following[1]
    if was.lower() in word_list("proofreading.titles").single_words:
        return False
    if word.lower() in word_list("proofreading.openers").single_words:
        return True
    if was.endswith("m"):  # a time of day
        return not (word_list("dates.named").pattern.fullmatch(word) or _TIME_ZONE.fullmatch(word))
    lead = start - 4 if text.endswith("The ", 0, start) else start
    return False if opens_sentence(text, lead) or block.kind == "heading" else None


def recased(
    draft: Draft, start: int, end: int, wording: str, *, shouted: bool = True
) -> Place | None:
    """A place with the wording, capitalised to suit its position. None if nothing would change.

    With `shouted`, a word in capitals, as in a dateline, is replaced in capitals.
    """
    text = draft.prose.text
    was = text[start:end]
    if was == wording:
        return None
    if shouted and was.isupper() and len(was) > 3:
        wording = wording.upper()
    elif was[0].isupper() and wording.partition(" ")[0].islower():
        only_lowers = was.casefold() == wording.casefold() or not was.istitle()
        if in_a_headline(draft, start):
            wording = WORD.sub(_as_in_a_title, wording[0].upper() + wording[1:])
        elif opens_sentence(text, start) or not only_lowers:
            wording = wording[0].upper() + wording[1:]
    return None if was == wording else Place(start, end, wording, as_written=True)


def in_a_headline(draft: Draft, at: int) -> bool:
    """Whether this prose offset is in a heading in Title Case."""
    return is_a_headline(draft.prose, draft.prose.block_at(at))


def _as_in_a_title(word: re.Match[str]) -> str:
    return word[0].capitalize() if word[0].islower() and word[0] not in MINOR_WORDS else word[0]
