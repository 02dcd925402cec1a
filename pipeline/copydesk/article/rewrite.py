"""Turn new wording into a change of the source that reads right where it meets the old text."""

import re
from typing import NamedTuple

from copydesk.article.draft import LINE_END, Draft
from copydesk.article.prose import OBJECT, WORD
from copydesk.article.prose_builder import straighten

_TOKEN = re.compile(rf"{WORD.pattern}|.")
_WRAP = re.compile(r"[ \t]*(?:\r\n?|\n)[ \t>]*")
_MARKUP = re.compile(r"[*_`~\[\]<>{}\\|]")
_PLAIN = r"[A-Za-z ,'’‑-]"
_EMPHASIS = re.compile(
    rf"(?:{_PLAIN}+ (?P<opens>[*_]{{1,3}})(?=\w))?{_PLAIN}+"
    rf"(?:(?<! )(?P<closes>[*_]{{1,3}})[ ,]{_PLAIN}+)?"
)
_ARTICLE_BEFORE = re.compile(r"(?<![\w'’.-])(?P<article>[Aa]n?)\s+[*_\[\"“]*\Z")
_NEXT_WORD = re.compile(rf"[\s*_\[\"“(]*(?P<word>{WORD.pattern})")
_SYMBOL = re.compile(r"[b-z]|[µμß].*")
_SENTENCE_END = re.compile(r"(?:\A|\n|[.!?:][\"')\]]* )(?:[^\w\s]+ )*\Z")
_SAID_WITH_A_CONSONANT = re.compile(
    r"uni(?![dmn])|unanim|u[bkrstv][aeiou]|ukr|eu|ewe|once\b|one\b|u-", re.IGNORECASE
)
_SAID_WITH_A_VOWEL = re.compile(r"[aeiouàáâäéèêíîóôöú]|hour|honest|hono|heir|8|1[18]\b|x-", re.I)


class Rewrite(NamedTuple):
    """New text for a stretch of source."""

    start: int
    end: int
    text: str


def rewrite(draft: Draft, start: int, end: int, wording: str) -> Rewrite | None:
    """Say `wording` in place of a stretch of prose, keeping its markup and line wraps.

    The answer is widened as `mend_seams` describes. It is None where the change would have to
    cut through markup.
    """
    prose = draft.prose
    old, new = _TOKEN.findall(prose.text[start:end]), _TOKEN.findall(wording)
    head = _shared(old, new)
    tail = _shared(old[head:][::-1], new[head:][::-1])
    if head + tail == len(old):  # nothing is removed, so anchor the addition on a neighbour
        head, tail = (head - 1, tail) if head else (0, tail - 1)
    changed_start = start + len("".join(old[:head]))
    changed_end = end - len("".join(old[len(old) - tail :]))
    whole, changed = prose.to_source(start, end), prose.to_source(changed_start, changed_end)
    removed = draft.text[changed.start : changed.end]
    was = prose.text[changed_start:changed_end]
    added = _keep_wraps(removed, in_house_style(draft, "".join(new[head : len(new) - tail])))
    marked = _keep_markup(_WRAP.sub(" ", removed), was, added)
    if OBJECT in was or marked is None:
        return None
    before, after = draft.text[whole.start : changed.start], draft.text[changed.end : whole.end]
    return mend_seams(draft, Rewrite(whole.start, whole.end, before + marked + after))


def _keep_markup(removed: str, was: str, added: str) -> str | None:
    """The new words, inside any emphasis that began or ended among the old, or else None."""
    if _MARKUP.findall(removed) == _MARKUP.findall(was):
        return added
    emphasis = _EMPHASIS.fullmatch(removed)
    if not emphasis or not added or added != added.strip():
        return None
    if emphasis["opens"] and emphasis["closes"] and not was[0].isupper():
        return None  # in mid-sentence the stress would land on a word that never had it
    return (emphasis["opens"] or "") + added + (emphasis["closes"] or "")


def _shared(first: list[str], second: list[str]) -> int:
    pairs = zip(first, second, strict=False)
    return next((i for i, (a, b) in enumerate(pairs) if a != b), min(len(first), len(second)))


def _keep_wraps(removed: str, added: str) -> str:
    """Break the new words about where the old ones broke, so that lines keep their length."""
    for wrap in reversed(list(_WRAP.finditer(removed))):
        # A line that began with a dash or a number could become a list item.
        spaces = [space.start() for space in re.finditer(r"(?<=\S) (?=[^\W\d]|\Z)", added)]
        if spaces:
            at = min(spaces, key=lambda space: abs(space - wrap.start()))
            added = added[:at] + wrap[0] + added[at + 1 :]
    return added


def in_house_style(draft: Draft, text: str, kept: str = "") -> str:
    """Give new text the file's quote marks and line endings. Words from `kept` stay as they are."""

    def restyle(word: re.Match[str]) -> str:
        if word[0] in kept:
            return word[0]
        straight = straighten(word[0])
        if not draft.curly:
            return straight
        opened = re.sub(r"(?<![^(\[*_—])['\"](?=.)", lambda m: "‘“"[m[0] == '"'], straight)
        return opened.replace("'", "’").replace('"', "”") if straight != "'s" else "’s"

    return LINE_END.sub(draft.newline, re.sub(r"\S+", restyle, text))


def mend_seams(draft: Draft, change: Rewrite) -> Rewrite:
    """Widen a change to take in what it must adjust: spacing, a comma, the next capital, a/an."""
    opens_sentence = _opens_sentence(draft, change)
    ends_block = _at_block_edges(draft, change)[1]
    if not change.text.strip():
        change = _close_gap(draft, change._replace(text=""), opens_sentence)
    if opens_sentence and (change.text or not ends_block):
        change = _capitalise(draft.text, change)
    return _keep_line_break(draft.text, _agree_article(draft.text, change))


def _keep_line_break(text: str, change: Rewrite) -> Rewrite:
    """Where a change would join two wrapped lines into a long one, break beside it instead."""
    wraps = _WRAP.findall(text, change.start, change.end)
    if len(wraps) != 1 or LINE_END.search(change.text) or not change.text[:1].isalpha():
        return change
    lead = LINE_END.split(text[max(0, change.start - 200) : change.start])[-1]
    tail = LINE_END.split(text[change.end : change.end + 200])[0]
    if len(lead + change.text + tail) > 80 and re.search(r"[\w.,!?] \Z", lead):
        return Rewrite(change.start - 1, change.end, wraps[0] + change.text)
    return change


def _opens_sentence(draft: Draft, change: Rewrite) -> bool:
    start, end = draft.prose.from_source(change.start, change.end)
    before = draft.prose.text[max(0, start - 12) : start]
    return draft.prose.text[start:end][:1].isupper() and bool(_SENTENCE_END.search(before))


def _at_block_edges(draft: Draft, change: Rewrite) -> tuple[bool, bool]:
    """Whether a change starts, and whether it ends, a paragraph, heading, item or cell."""
    start, end = draft.prose.from_source(change.start, change.end)
    text = draft.prose.text
    return text[start - 1 : start] in ("", "\n"), text[end : end + 1] in ("", "\n")


def _close_gap(draft: Draft, cut: Rewrite, opens_sentence: bool) -> Rewrite:
    text = draft.text
    start, end = cut.start, cut.end
    if opens_sentence and text[end : end + 1] in (",", ":"):
        end += 1
    lead = text[max(0, start - 200) : start]
    space_before = lead[len(lead.rstrip()) :]
    gap = re.compile(r"\s*").match(text, end)
    space_after = gap[0] if gap else ""
    following = text[end + len(space_after) : end + len(space_after) + 1]
    breaks_before, breaks_after = (len(LINE_END.findall(s)) for s in (space_before, space_after))
    if not lead.strip() or _at_block_edges(draft, cut) == (True, False):
        return Rewrite(start, end + len(space_after), "")
    if not following or following in ".,;:!?)" or breaks_after > breaks_before:
        if following and following in ".,;:!?" and (opener := re.search(r" ?[,—–]\s*\Z", lead)):
            return Rewrite(start - len(opener[0]), end, "")
        return Rewrite(start - len(space_before), end, "")
    if space_before or lead[-1] in '*_[("“—':
        return Rewrite(start, end + len(space_after), "")
    return Rewrite(start, end, "")


def _capitalise(text: str, change: Rewrite) -> Rewrite:
    if change.text:
        first = _NEXT_WORD.match(change.text)
        if not first or not first["word"].islower():
            return change
        at = first.start("word")
        return change._replace(text=change.text[:at] + _upper_first(change.text[at:]))
    following = _NEXT_WORD.match(text, change.end)
    # "iPhone" keeps its shape, and so do a symbol and a bare address such as "example.org".
    if not following or not following["word"].islower():
        return change
    if _SYMBOL.fullmatch(following["word"]):
        return change
    if re.match(r"[.:/@_(]\S", text[following.end() : following.end() + 2]):
        return change
    lead = text[change.end : following.start("word")]
    return Rewrite(change.start, following.end(), lead + _upper_first(following["word"]))


def _upper_first(text: str) -> str:
    return text[:1].upper() + text[1:]


def _agree_article(text: str, change: Rewrite) -> Rewrite:
    reach = max(0, change.start - 30)
    before = _ARTICLE_BEFORE.search(text, reach, change.start)
    new = _NEXT_WORD.match(change.text + text[change.end : change.end + 40])
    old = _NEXT_WORD.match(text, change.start)
    if before and new and old and new["word"] != old["word"]:
        article = before["article"][0] + indefinite_article(new["word"])[1:]
        # "Plan A is" has no article: only one that suited the old word is changed.
        suited = before["article"].lower() == indefinite_article(old["word"])
        named = before["article"] == "A" and re.search(r"\w \Z", text[reach : before.start()])
        if suited and not named and article != before["article"]:
            between = text[before.end("article") : change.start]
            change = Rewrite(before.start(), change.end, article + between + change.text)
    ending = re.search(r"(?<![\w'’-])(an?|\AAn?)\s*\Z", change.text)
    following = _NEXT_WORD.match(text, change.end)
    if ending and following and (ending.end(1) < ending.end() or text[change.end].isspace()):
        article = ending[1][0] + indefinite_article(following["word"])[1:]
        mended = change.text[: ending.start()] + article + change.text[ending.end(1) :]
        change = change._replace(text=mended)
    return change


def indefinite_article(word: str) -> str:
    """Whether "a" or "an" goes before the word, judged by how it is said."""
    initials = word.partition("-")[0]
    if initials.isupper() and initials.isalpha() and len(initials) <= 3:
        return "an" if initials[0] in "AEFHILMNORSX" else "a"
    vowel = _SAID_WITH_A_VOWEL.match(word) and not _SAID_WITH_A_CONSONANT.match(word)
    return "an" if vowel else "a"
