"""Fit a rule's wording to the place where it matched, or find that it does not fit."""

import re
from string import capwords

from copydesk.article import WORD, Draft
from copydesk.article.prose import Prose
from copydesk.article.rewrite import Rewrite, rewrite
from copydesk.english.words import is_ordinary
from copydesk.rules.place import Place

_OPENING = re.compile(r"""[,:]? (?P<mark>["'$£€]?)(?P<word>\w[\w'-]*)""")
_WRITTEN_MARK = re.compile(r"[,:]?(?: ?\[\^?\w{1,3}\]|[¹²³⁴-⁹*†‡\ufffc])")


def safe_change(draft: Draft, place: Place) -> Rewrite | None:
    """The change to the source, or None where the finding needs a writer after all."""
    start, end, wording = place[:3]
    prose = draft.prose
    if wording and place.as_written:
        return rewrite(draft, start, end, wording)
    if wording is None or _would_repeat(prose.text, place):
        return None
    if not wording and (_would_leave_a_hole(prose, start, end) or _is_cited(draft, end)):
        return None
    was = prose.text[start:end]
    if not wording and was[0].isupper() and not _can_open_a_sentence(prose.text, end):
        return None
    wording = _in_the_case_of(was, wording, heading=prose.block_at(start).kind == "heading")
    return None if wording == was else rewrite(draft, start, end, wording)


def _can_open_a_sentence(text: str, at: int) -> bool:
    """Whether the word after a cut can come first. A numeral, speech or "npm" cannot."""
    if not (opening := _OPENING.match(text, at)):
        return True
    word = opening["word"]
    if not word.islower():
        return not word[0].isdigit()
    return not opening["mark"] and is_ordinary(word.partition("'")[0])


def _is_cited(draft: Draft, end: int) -> bool:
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
    return is_next or (len(word) > 3 and word in WORD.findall(near))


def _would_leave_a_hole(prose: Prose, start: int, end: int) -> bool:
    """A cut may take a paragraph, but not all of a link, a bold run, an item or the article."""
    if any(inline.end <= end for inline in prose.inlines_opening(start, end)):
        return True
    block = prose.block_at(start)
    return (start, end) == block[:2] and (block.kind != "paragraph" or len(prose.blocks) == 1)


def _in_the_case_of(was: str, wording: str, *, heading: bool) -> str:
    if not wording.islower():
        return wording
    if was.isupper() and len(was) > 4:
        return wording.upper()
    if heading and " " in was and was.split()[-1][0].isupper():
        return capwords(wording)
    return wording[0].upper() + wording[1:] if was[0].isupper() else wording
