"""Find a model's quote in a draft: exactly, or else normalised, but never by a fuzzy match."""

import re
from collections.abc import Iterator
from enum import Enum
from functools import lru_cache
from itertools import islice

from copydesk.article.draft import Draft
from copydesk.article.prose import OBJECT
from copydesk.article.reading import readable, reading_of, shown, without_marks
from copydesk.core.spans import Span
from copydesk.english.quotes import Folded, find_whole

MAX_SENTENCES = 4
MAX_CHARACTERS = 1500
_MAX_PLACES = 200

_EMPHASIS = re.compile(r"[*_`~\\]")
_LABEL = re.compile(r"\A(?:title|description): ", re.IGNORECASE)


class Miss(Enum):
    """Why a quote has no place in the draft. The value is worded for the model that gave it."""

    ABSENT = "is not in the article"
    AMBIGUOUS = "occurs more than once, and the context does not say which is meant"
    TOO_LONG = "is longer than a few sentences"


def locate(draft: Draft, quote: str | None, context: str | None = None) -> Span | Miss:
    """The one stretch of source that the quote means, with `context` to choose among repeats."""
    if not quote or not quote.strip():
        return Miss.ABSENT
    if len(quote) > MAX_CHARACTERS:
        return Miss.TOO_LONG
    places = _exact(draft, quote) or _exact(draft, quote.strip()) or _normalised(draft, quote)
    if reading_of(draft):  # the model was shown words, so a match in an attribute is by chance
        places = _merge([p for p in places if is_prose(draft, p)], _normalised(draft, quote))
    if context and context.strip():
        around = occurrences(draft, context)
        candidates = _merge(places, _normalised(draft, quote))
        chosen = [place for place in candidates if any(map(place.overlaps, around))]
        places = chosen if len(chosen) == 1 else places
    places = [_within_its_field(draft, place) for place in places]
    if len(places) > 1:  # a title or description often repeats the body, or another field
        places = [place for place in places if is_prose(draft, place)] or places
        in_body = [place for place in places if not draft.layout.field_at(place.start)]
        is_meant = len(in_body) == 1 or (
            not in_body and len({fold(shown(draft, *p)) for p in places}) == 1
        )
        places = (in_body or places)[:1] if is_meant else places
    if len(places) != 1:
        return Miss.AMBIGUOUS if places else Miss.ABSENT
    sentences = draft.prose.sentences_over(*draft.prose.from_source(*places[0]))
    return Miss.TOO_LONG if len(sentences) > MAX_SENTENCES else places[0]


def _within_its_field(draft: Draft, place: Span) -> Span:
    """A quote of a field without the key, quote marks or brackets around its words."""
    words = draft.prose.from_source(*place)
    if not is_prose(draft, place) or not (block := draft.prose.block_at(words.start)).field:
        return place
    is_front = place.start < draft.front_matter.end
    if words.end > block.end and not is_front:
        return place
    return draft.prose.to_source(words.start, min(words.end, block.end))


def twins(draft: Draft, span: Span) -> list[Span]:
    """Return the other copies of the span's words, where a field repeats their whole sentence.

    A title repeats the main heading or `og:title`, and a description often the first sentence.
    """
    prose = draft.prose
    start, end = prose.from_source(*span)
    if not draft.layout.fields or not (own := prose.sentences_over(start, end)):
        return []
    first, last = own[0].start, own[-1].end
    start, end = max(start, first) - first, min(end, last) - first
    found = (match.span() for match in re.finditer(re.escape(prose.text[first:last]), prose.text))
    copies = [
        a for a, b in found if (s := prose.sentences_over(a, b)) and (s[0][0], s[-1][1]) == (a, b)
    ]
    in_fields = [at for at in copies if prose.block_at(at).field]
    if len(copies) > len(in_fields) + 1:  # the body repeats itself, which is another matter
        copies = in_fields if first in in_fields else []
    return [prose.to_source(at + start, at + end) for at in copies if at != first and start < end]


def occurrences(draft: Draft, quote: str) -> list[Span]:
    """Every place that holds the quote, however it is wrapped or marked up."""
    return _merge(_exact(draft, quote), _normalised(draft, quote))


def find_again(draft: Draft, quote: str) -> list[Span]:
    """Find a quote in a later version, where an edit may have changed its comma or capital."""
    words = quote.strip(" ,.;:—–")
    found = occurrences(draft, quote)
    if len(words.split()) > 2 or words[:1].islower():  # "Of course," is not every "of course"
        for variant in (words, words[0].swapcase() + words[1:]):
            found = _merge(found, occurrences(draft, variant))
    return found


def is_prose(draft: Draft, span: Span) -> bool:
    """Whether a stretch of source holds any of the article's words."""
    start, end = draft.prose.from_source(*span)
    return bool(draft.prose.text[start:end].strip(f"{OBJECT} \n"))


def fold(text: str) -> str:
    """Text as it is compared: white space, quote marks, dashes, emphasis and accents normalised."""
    return Folded(text, _EMPHASIS).text.strip()


def _merge(exact: list[Span], normalised: list[Span]) -> list[Span]:
    others = (n for n in normalised if not any(map(n.overlaps, exact)))
    return sorted([*exact, *others])


def _exact(draft: Draft, quote: str) -> list[Span]:
    return list(islice(find_whole(draft.text, quote), _MAX_PLACES))


def _normalised(draft: Draft, quote: str) -> list[Span]:
    as_read = fold(draft.format.plain(quote))
    is_redrawn = reading_of(draft) or draft.container  # a model was shown it as Markdown
    as_shown = [(fold(without_marks(quote)), _in_prose)] if is_redrawn else []
    for words, search in (
        *as_shown,
        (as_read, _in_prose),
        (quote, _in_source),
        (as_read.strip("'"), _in_prose),  # the model put its quote in quote marks
        (_LABEL.sub("", as_read).strip("'"), _in_prose),
    ):
        if found := list(islice(search(draft, words), _MAX_PLACES)):
            return [balanced(draft, span) for span in found]
    return []


def balanced(draft: Draft, span: Span) -> Span:
    """Widen a span over the marks of emphasis or a link at its edge, so that they stay paired."""
    words, (start, end) = draft.prose.from_source(*span), span
    for inline in draft.prose.inlines:
        if words.start == inline.start < inline.end < words.end:
            opening = re.compile(rf"(?:{draft.format.opening})*\Z")
            start -= len(opening.findall(draft.text, max(0, start - 200), start)[0])
        elif words.start < inline.start < inline.end == words.end:
            closing = re.compile(rf"(?:{draft.format.closing})*").match(draft.text, end)
            end = closing.end() if closing else end
            end = next((k.end for k in draft.layout.links if start <= k.start < end < k.end), end)
    return Span(start, end)


def _in_source(draft: Draft, words: str) -> Iterator[Span]:
    return _folded_source(draft).find(words)


def _in_prose(draft: Draft, words: str) -> Iterator[Span]:
    folded, sources = _folded_prose(draft)
    return (Span(sources[start].start, sources[end - 1].end) for start, end in folded.find(words))


@lru_cache(maxsize=4)
def _folded_source(draft: Draft) -> Folded:
    return Folded(draft.text, _EMPHASIS)


@lru_cache(maxsize=4)
def _folded_prose(draft: Draft) -> tuple[Folded, list[Span]]:
    """The prose as a model would quote it, with code and URLs, and each letter's source."""
    read, source, sources = [], Span(0, 0), []
    for at, character in enumerate(draft.prose.text):
        if character != "\n":
            source = draft.prose.to_source(at, at + 1)
        is_object = character == OBJECT
        read.append(readable(draft, draft.text[slice(*source)]) if is_object else character)
        sources += [source] * len(read[-1])
    return Folded("".join(read), _EMPHASIS), sources
