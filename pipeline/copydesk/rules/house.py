"""Fit a house's own replacement to the words that it matched. Only capitals and stops change."""

import re
from collections.abc import Iterator

from copydesk.article import WORD, Draft
from copydesk.article.protected import MINOR_WORDS, is_a_headline
from copydesk.english.dictionary import is_common_word
from copydesk.english.lists import word_list
from copydesk.english.sentences import opens_sentence
from copydesk.rules.pack import Form, Pack
from copydesk.rules.place import Place

_JOINING_HYPHEN = re.compile(r"-(?<=\w-)(?=\w)")
_NEXT_WORD = re.compile(r"[\"')\]]* [\"'(]?([A-Z]\w*)")
_TIME_ZONE = re.compile(r"[A-Z]{2,4}|Eastern|Central|Mountain|Pacific")


def in_compounds(draft: Draft, pack: Pack) -> Iterator[tuple[Form, re.Match[str]]]:
    """The house's names and units in "Kiev-based" and "5-kilometer", but no "mail" in "e-mail"."""
    text = draft.prose.text
    if any(rule.own for rule in pack.rules.values()):
        for form, match in pack.matcher.matches(draft.prose, text=_JOINING_HYPHEN.sub("\0", text)):
            before, after = (
                text[max(0, match.start() - 2) : match.start()],
                text[match.end() : match.end() + 1],
            )
            is_a_name = form.rule.in_names and match[0][0].isupper()
            is_joined = "-" in (before[-1:], after) and "\0" not in match[0]
            if form.rule.own and is_joined and (is_a_name or re.fullmatch(r"\d-", before)):
                yield form, match


def is_a_links_label(draft: Draft, at: int) -> bool:
    """Whether a short link starts here, such as "[Kiev office]", whose capital makes no title."""
    links = (link for link in draft.prose.inlines_opening(at, at + 1) if link.kind == "link")
    labels = (draft.prose.text[at : link.end].split() for link in links)
    is_label = any(len(words) <= 3 and all(map(str.islower, words[1:])) for words in labels)
    return is_label and not draft.speech.overlaps(at, at + 1)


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
    text, (start, end) = draft.prose.text, match.span()
    if start and (text[start - 1] + text[end : end + 1].ljust(1) + wording).isalpha():
        return None  # the "&" of "AT&T"
    # "Kyiv (Kiev)" holds the words that it replaces.
    if was != wording and (at := wording.find(was)) >= 0 and text.startswith(wording, start - at):
        return None
    place = placed(draft, start, end, wording, shouted=not avoided.isupper())
    return place and _with_one_full_stop(draft, place)


def _with_one_full_stop(draft: Draft, place: Place) -> Place | None:
    """The last stop of "U.S." or "p.m." may also end the sentence."""
    text, (start, end), wording = draft.prose.text, place[:2], str(place.wording)
    if wording.endswith(".") and text.startswith(".", end):
        wording = wording[:-1]
    elif text[end - 1] == "." and not wording.endswith("."):
        ends = _ends_a_sentence(draft, start, end)
        place, wording = place._replace(certain=ends is not None), wording + "." * bool(ends)
    return None if wording == text[start:end] else place._replace(wording=wording)


def _ends_a_sentence(draft: Draft, start: int, end: int) -> bool | None:
    """None where only a reader can tell, as in "to the U.S. Officials" and "to the U.S. Senate"."""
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
