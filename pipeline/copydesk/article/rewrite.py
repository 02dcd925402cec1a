"""Splice new wording into the source, mending the spacing, capitals and a/an around it."""

import re

from copydesk.article.draft import LINE_END, Draft
from copydesk.article.edits import Splice, tokens, trimmed
from copydesk.article.prose import OBJECT, WORD
from copydesk.article.reading import reading_of, to_source
from copydesk.english.lists import word_list
from copydesk.english.quotes import straighten
from copydesk.english.sentences import opens_sentence
from copydesk.english.words import indefinite_article, is_ordinary

_SYMBOL = re.compile(r"[b-z]|[µμß].*")


def rewrite(draft: Draft, start: int, end: int, wording: str) -> Splice | None:
    """The splice that replaces a stretch of prose with `wording`, keeping markup and line wraps.

    It is widened as `mend_joins` describes. It is None where the change would have to
    cut through markup, or where code cannot tell whether an "a" before it should become "an".
    """
    if reading := reading_of(draft, draft.prose.to_source(start, end).start):
        if change := rewrite(reading, start, end, wording):
            change, loses_markup = to_source(draft, change)
        return None if not change or loses_markup else change
    prose = draft.prose
    old = prose.text[start:end]
    changed_start, changed_end, added = trimmed(old, wording, at=start)
    if changed_start == changed_end:  # nothing is removed, so anchor the addition on a neighbour
        if head := tokens(prose.text[start:changed_start])[-1:]:
            changed_start, added = changed_start - len(head[0]), head[0] + added
        else:
            changed_end, added = changed_end + len(tokens(old)[0]), added + tokens(old)[0]
    whole, changed = prose.to_source(start, end), prose.to_source(changed_start, changed_end)
    removed = draft.text[changed.start : changed.end]
    was = prose.text[changed_start:changed_end]
    marked = draft.format.fit(removed, was, in_house_style(draft, added))
    if OBJECT in was or marked is None:
        return None
    before, after = draft.text[whole.start : changed.start], draft.text[changed.end : whole.end]
    change = mend_joins(draft, Splice(whole.start, whole.end, before + marked + after))
    return None if _unsuited_article(draft, change) else change


def in_house_style(draft: Draft, text: str, kept: str = "") -> str:
    """Give new text the file's quote marks and line endings. Words from `kept` stay as they are."""
    opens = rf"(\A|[(—]|{draft.format.opening})(['\"])(?=.)"

    def restyle(word: re.Match[str]) -> str:
        if word[0] in kept:
            return word[0]
        straight = straighten(word[0])
        if not draft.curly:
            return straight
        opened = re.sub(opens, lambda mark: mark[1] + "‘“"[mark[2] == '"'], straight)
        return opened.replace("'", "’").replace('"', "”") if straight != "'s" else "’s"

    return LINE_END.sub(draft.newline, re.sub(r"\S+", restyle, text))


def mend_joins(draft: Draft, change: Splice) -> Splice:
    """Widen a change to take in what it must adjust: spacing, a comma, the next capital, a/an."""
    text, (start, end) = draft.prose.text, draft.prose.from_source(*change.span)
    after_a_stop = opens_sentence(text, start) or text.endswith(": ", 0, start)
    at_start = after_a_stop and text[start:end][:1].isupper()
    starts_block, ends_block = draft.prose.at_block_edges(start, end)
    if not change.text.strip():
        change = _close_gap(draft, change, at_start, starts_block and not ends_block)
    if at_start and (change.text or not ends_block):
        change = _capitalise(draft, change)
    return _keep_line_break(draft, _agree_article(draft, change))


def _keep_line_break(draft: Draft, change: Splice) -> Splice:
    """Keep a line break beside a change that would join two wrapped lines into a long one."""
    text = draft.text
    wraps = draft.format.wrap.findall(text, change.start, change.end)
    if len(wraps) != 1 or LINE_END.search(change.text) or not change.text[:1].isalpha():
        return change
    lead = LINE_END.split(text[max(0, change.start - 200) : change.start])[-1]
    tail = LINE_END.split(text[change.end : change.end + 200])[0]
    if len(lead + change.text + tail) > 80 and re.search(r"[\w.,!?] \Z", lead):
        return Splice(change.start - 1, change.end, wraps[0] + change.text)
    return change


def _close_gap(draft: Draft, cut: Splice, at_start: bool, opens_block: bool) -> Splice:
    """Widen a cut over the space, and any comma or dash, that it would leave with no purpose."""
    text, (start, end) = draft.text, cut.span
    if at_start and text[end : end + 1] in (",", ":"):
        end += 1
    lead = text[max(0, start - 200) : start]
    space_before = lead[len(lead.rstrip()) :]
    gap = re.compile(r"\s*").match(text, end)
    space_after = gap[0] if gap else ""
    following = text[end + len(space_after) : end + len(space_after) + 1]
    breaks_before, breaks_after = (len(LINE_END.findall(s)) for s in (space_before, space_after))
    if not lead.strip() or opens_block:
        return Splice(start, end + len(space_after))
    if not following or following in ".,;:!?)" or breaks_after > breaks_before:
        if following and following in ".,;:!?" and (opener := re.search(r" ?[,—–]\s*\Z", lead)):
            return Splice(start - len(opener[0]), end)
        return Splice(start - len(space_before), end)
    if space_before or re.search(rf'(?:[("“—]|{draft.format.opening})\Z', lead):
        return Splice(start, end + len(space_after))
    return Splice(start, end)


def _next_word(draft: Draft, text: str, at: int = 0) -> re.Match[str] | None:
    marks = rf"{draft.format.opening}|{draft.format.closing}"
    return re.compile(rf"(?:[\s\"“(]|{marks})*(?P<word>{WORD.pattern})").match(text, at)


def _capitalise(draft: Draft, change: Splice) -> Splice:
    """Give a capital to the first new word or, after a cut, to the word that follows."""
    text = change.text or draft.text
    first = _next_word(draft, text, 0 if change.text else change.end)
    if not first or not (word := first["word"]).islower():  # "iPhone" keeps its shape
        return change
    at, capitalised = first.start("word"), word[0].upper() + word[1:]
    if change.text:
        return change._replace(text=text[:at] + capitalised + text[first.end() :])
    is_address = re.match(r"[.:/@_(]\S", text[first.end() : first.end() + 2])
    if is_address or _SYMBOL.fullmatch(word) or not re.search("[aeiouy]", word):  # such as "npm"
        return change
    return Splice(change.start, first.end(), text[change.end : at] + capitalised)


def _agree_article(draft: Draft, change: Splice) -> Splice:
    """Make the "a" or "an" before a change, or at its end, suit the word that now follows."""
    text = draft.text
    if unsuited := _unsuited_article(draft, change):
        before, word = unsuited
        if not _may_be_a_letter(text[max(0, before.start() - 40) : before.end("article")], word):
            article = before["article"][0] + indefinite_article(word)[1:]
            between = text[before.end("article") : change.start]
            change = Splice(before.start(), change.end, article + between + change.text)
    ending = re.search(r"(?<![\w'’-])(an?|\AAn?)\s*\Z", change.text)
    following = _next_word(draft, text, change.end)
    if ending and following and (ending.end(1) < ending.end() or text[change.end].isspace()):
        lead = text[max(0, change.start - 40) : change.start] + change.text[: ending.end(1)]
        if not _may_be_a_letter(lead, following["word"]):
            article = ending[1][0] + indefinite_article(following["word"])[1:]
            mended = change.text[: ending.start()] + article + change.text[ending.end(1) :]
            change = change._replace(text=mended)
    return change


def _unsuited_article(draft: Draft, change: Splice) -> tuple[re.Match[str], str] | None:
    """Return the "a" or "an" that a change makes wrong and the new word after it, or None."""
    text = draft.text
    pattern = rf"(?<![\w'’.-])(?P<article>a|an|An|(?<!\w )A)\s+(?:[\"“]|{draft.format.opening})*\Z"
    before = re.compile(pattern).search(text, max(0, change.start - 30), change.start)
    new = _next_word(draft, change.text + text[change.end : change.end + 40])
    old = _next_word(draft, text, change.start)
    if not (before and new and old):
        return None
    was, now = indefinite_article(old["word"]), indefinite_article(new["word"])
    return (before, new["word"]) if before["article"].lower() == was != now else None


def _may_be_a_letter(lead: str, following: str) -> bool:
    """Whether the "a" that ends `lead` may be a letter, as in "chlorophyll a absorbs"."""
    if not (found := re.search(r"(?:(?P<noun>\w+)\s+)?\b[Aa]\Z", lead)):
        return False
    noun = found["noun"]
    is_label = noun and (word_list("meaning.lettered").pattern.match(noun) or not is_ordinary(noun))
    return bool(is_label or word_list("meaning.after-a-letter").pattern.fullmatch(following))
