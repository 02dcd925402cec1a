"""Fit new wording into its sentence: spaces, capitals and punctuation at either end."""

import re

from copydesk.article import Draft, Span
from copydesk.article.edits import Splice
from copydesk.article.reading import as_words, in_source, reading_of, shown, without_marks
from copydesk.article.rewrite import in_house_style, mend_joins, rewrite
from copydesk.core.result import Edit

_DETERMINER = r"(?:an?|the|its|their|our|your)"
# Patterns for the text before and after a cut, such as two commas, that are removed with it.
_FRAMES = [
    (re.compile(before), re.compile(after))
    for before, after in (
        (r",\s*\Z", r","),
        (r"\s*[—–]\s*\Z", r"\s*[—–](?=\s)"),
        (r"\s*\(\Z", r"\)"),
        (r"(?<=\b[Aa] )\Z|(?<=\b[Aa]n )\Z|(?<=\b[Tt]he )\Z", r","),
    )
]
_FAULTS = {
    "repeats words": r"(?i)\b(\w+(?:\s+\w+){0,3})\s+\1\b",
    "strands punctuation": (
        r"[,;:]\s*[,;:.]|(?<!\.)\.\s*[,;]|(?<!\.)\.\.(?!\.)|\A\s*[,;.]|\w\s+[,;]|[a-z][,;][A-Za-z]"
        r"|[—–]\s*[—–.,]|\(\s*\)|\w-\s+(?!and\b|or\b)\w|\s-\w"
    ),
    "strands a word": (
        rf"\b{_DETERMINER}\s+{_DETERMINER}\b|\b(?:an|the|their|our|your|and|or|but)[.;!?]"
        rf"|\b(?:an?|the),|\b(?:an?|the)\s+\w+,\s+\w+[.!?]"
    ),
}


def fitted(draft: Draft, start: int, end: int, wording: str) -> Splice:
    """The change that puts a model's wording in place of a stretch of source."""
    quote = draft.text[start:end]
    if wording == quote:
        return Splice(start, end, wording)
    span = draft.prose.from_source(start, end)
    if (reading := reading_of(draft, start)) and span.start < span.end:
        words = as_words(draft, start, end, without_marks(wording, shown(draft, start, end)))
        return in_source(draft, *fitted(reading, *span, words))
    wording = without_marks(wording, quote) if draft.container else wording
    if not wording.strip():  # the spaces around a cut are tidied below
        if quote.strip():
            start, end = end - len(quote.lstrip()), start + len(quote.rstrip())
        return mend_joins(draft, _cut(draft, Splice(start, end, "")))
    if draft.format.plain(quote) != quote and draft.format.plain(wording) == wording:
        # The model answered in plain words, so keep the markup around those that it left alone.
        plain = " ".join(wording.split())
        if plain != draft.prose.text[slice(*span)] and (change := rewrite(draft, *span, plain)):
            return change
    wording = _cased_like(quote, _spaced_like(quote, wording))
    change = Splice(start, end, in_house_style(draft, wording, kept=quote))
    return mend_joins(draft, _punctuated(draft, change))


def as_read(draft: Draft, passage: Span, edit: Edit, new: str) -> str:
    """Return the passage as a reader would see it if the edit's new source text were `new`."""
    start, end = min(passage.start, edit.start), max(passage.end, edit.end)
    if not draft.layout.field_at(edit.start):
        return draft.format.plain(draft.text[start : edit.start] + new + draft.text[edit.end : end])
    change = edit.model_copy(update={"after": new})
    edited = draft if new == edit.before else draft.with_edits([change])
    return shown(edited, start, end + len(new) - len(edit.before)) if start < end else new


def broken_join(lead: str, before: str, after: str, tail: str) -> str | None:
    """Return the fault, such as repeated words, that changing `before` to `after` adds, or None."""
    for fault, pattern in _FAULTS.items():
        old, new = (len(re.findall(pattern, lead + words + tail)) for words in (before, after))
        if new > old:
            return fault
    was = (lead[-1:] + before[:1], before[-1:] + tail[:1])
    now = (lead[-1:] + after[:1], after[-1:] + tail[:1]) if after else (lead[-1:] + tail[:1],)
    if any(map(_in_one_word, now)) and not any(map(_in_one_word, was)):
        return "runs two words together"
    return None


def _in_one_word(pair: str) -> bool:
    return len(pair) == 2 and pair.isalnum() and pair.isascii()


def _spaced_like(quote: str, wording: str) -> str:
    """Give the wording the quote's outer white space, which a model tends to lose or add."""
    words = wording.strip()
    lead, tail = quote[: len(quote) - len(quote.lstrip())], quote[len(quote.rstrip()) :]
    if words[0] in ",.;:!?":
        lead = ""
    elif not lead and quote[0] in ",;:—–" and words[0] not in "—–":
        lead = " "
    if not tail and quote[-1] in "—–" and words[-1] not in "—–":
        tail = " "
    return lead + words + tail


def _cased_like(quote: str, wording: str) -> str:
    """Undo the capital that a model gives to the quote's own first word, as if it began a line."""
    first = re.match(r"\s*[a-z]+\b", quote)
    if first and re.match(rf"{first[0].title()}\b", wording):
        return first[0] + wording[first.end() :]
    return wording


def _punctuated(draft: Draft, change: Splice) -> Splice:
    """Keep the sentence's full stop, and space and capitalise around new punctuation."""
    text, (start, end, words) = draft.text, change
    if text[end - 1] in ".!?" and re.search(rf"(?:[\w)]|{draft.format.closing})\Z", words):
        words += text[end - 1]
    elif words[1:] and words[-1] in ".," and text[end : end + 1] == words[-1]:
        words = words[:-1]
    if words[0] in " ,.;:!?" and text[start - 1 : start] == " ":
        start -= 1
    if text[end : end + 1].isspace() and not text[end - 1].isspace():
        words = words.rstrip(" ")
    following = re.compile(r"\s*[a-z]+\b").match(text, end)
    if following and words.rstrip()[-1] in ".!?" and text[:end].rstrip()[-1] not in ".!?":
        words, end = words + following[0].title(), following.end()
    return Splice(start, end, words)


def _cut(draft: Draft, cut: Splice) -> Splice:
    """Adjust a cut so that it leaves correct punctuation.

    Cutting a whole sentence removes its full stop, but cutting only its end does not. Cutting an
    aside removes the commas, dashes or brackets around it.
    """
    text, (start, end, _) = draft.text, cut
    words = draft.prose.from_source(start, end)
    opens = any(sentence.start == words.start for sentence in draft.prose.sentences_over(*words))
    if opens:
        return cut._replace(end=end + 1) if text[end : end + 1] in (".", "!", "?") else cut
    if text[end - 1] in ".!?" and end - start > 1:
        return cut._replace(end=end - 1)
    reach = max(0, start - 20)
    for before, after in _FRAMES:
        opening = before.search(text, reach, start)
        closing = after.match(text, end) or (text[end - 1] == "," and after.match(text, end - 1))
        if opening and closing:
            return Splice(opening.start(), closing.end(), "")
    return cut
