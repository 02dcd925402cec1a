"""Take out what a source itself says is wrong, so that it neither confirms nor corrects a claim.

Struck and commented-out text is gone before this, since each reader knows its own marks.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from copydesk.english.figures import Figure, relate
from copydesk.english.lists import word_list
from copydesk.english.statement import Statement, read
from copydesk.evidence.documents import Document
from copydesk.evidence.sentences import Sentence

_MARKED, _VOID_HEADING, _TAKES_BACK, _OLD_WORDING, _CORRECTS, _ANY_CUE = (
    word_list(f"sources.{name}").pattern
    for name in ("marked-void", "void-headings", "takes-back", "old-wording", "corrects", "cues")
)
_VOIDS_WHAT_FOLLOWS, _VOIDS_EVERYTHING, _CORRECTIONS = (
    word_list(f"sources.{name}").pattern
    for name in ("voids-what-follows", "voids-everything", "corrections-heading")
)
_VOID, _STALE = (word_list(f"sources.{name}").regex for name in ("void", "stale"))
_BRACKETED = re.compile(rf"(?:\[{_VOID}\b[^\[\]]*\]|{_STALE})(?![(\[])", re.IGNORECASE)
_HEADING = re.compile(r"(#+) \Z")
_DENIED = re.compile(r"\b(?:not|instead of|rather than) \Z", re.IGNORECASE)
_REACH = 200
"""How many sentences away a correction's subject is looked for."""


def without_withdrawn(document: Document) -> Document:
    """The document without those sentences, and with their places. Lines keep their numbers."""
    if not _ANY_CUE.search(document.text):
        return document
    sentences = document.sentences
    spans = sorted({sentences[at].span for at in _withdrawn(document)})
    pieces, at = [], 0
    for start, end in spans:
        # An empty row keeps the rest of its table under the header.
        kept = "|\n\f" if document.text[start] == "|" else "\n\f"
        pieces += [document.text[at:start], *(c for c in document.text[start:end] if c in kept)]
        at = end
    places = dict.fromkeys(document.place(span).removeprefix(document.name) for span in spans)
    withdrawn = (*document.withdrawn, *(place.strip() or "a passage" for place in places))
    return replace(document, text="".join(pieces) + document.text[at:], withdrawn=withdrawn)


def _withdrawn(document: Document) -> Iterator[int]:
    sentences, void_level = document.sentences, 0
    for at, sentence in enumerate(sentences):
        text, (start, end) = sentence.text, sentence.span
        if heading := _HEADING.search(document.text, max(0, start - 7), start):
            level = len(heading[1])
            if not 0 < void_level < level:
                void_level = level if _VOID_HEADING.search(text) else 0
        if void_level:
            yield at
        elif _is_under_corrections(at, sentences) and not _OLD_WORDING.search(text):
            yield from _corrected(at, sentences)
        elif not (_ANY_CUE.search(text) or _BRACKETED.search(document.text, start, end)):
            continue
        elif _VOIDS_EVERYTHING.search(text):
            yield from range(len(sentences))
        elif _VOIDS_WHAT_FOLLOWS.search(text):
            yield from _list_under(at, document)
        elif mark := _MARKED.search(text) or _BRACKETED.search(document.text[start:end]):
            rest = read(mark.string.replace(mark[0], ""))
            if rest.content or rest.figures:
                yield from _same_block(at, sentences) if mark.start() == 0 else [at]
            elif text.endswith(":"):
                yield from _list_under(at, document)
            elif at:  # "It cost £3m. [Withdrawn]". On a line of its own it may point either way.
                yield from (at - 1, at)
                yield from _list_under(at, document) if sentence.opens_block else ()
            else:
                yield from range(len(sentences))
        elif _OLD_WORDING.search(text):
            yield at
            yield from _repeating(read(text).figures, at, sentences)
        elif _CORRECTS.search(text) and read(text).figures:
            yield from _corrected(at, sentences)
        elif _TAKES_BACK.search(text):
            named = list(_repeating(read(text).figures, at, sentences))
            yield from [at, *(named or _just_before(at, sentences))]


def _is_under_corrections(at: int, sentences: Sequence[Sentence]) -> bool:
    labels = (sentences[at].heading, sentences[at - 1].text if at else "")
    return any(map(_CORRECTIONS.search, labels))


def _same_block(at: int, sentences: Sequence[Sentence]) -> Iterator[int]:
    """The sentence and the rest of its paragraph, up to any correction."""
    yield at
    for number in range(at + 1, len(sentences)):
        sentence = sentences[number]
        if sentence.opens_block or sentence.in_table or _CORRECTS.search(sentence.text):
            return
        yield number


def _list_under(at: int, document: Document) -> Iterator[int]:
    """A label on a line of its own, and what follows it up to the next empty line."""
    sentences = document.sentences
    yield from range(at, min(at + 2, len(sentences)))
    for number in range(at + 2, len(sentences)):
        if "\n\n" in document.text[sentences[number - 1].span.end : sentences[number].span.start]:
            return
        yield number


def _just_before(at: int, sentences: Sequence[Sentence]) -> list[int]:
    """What "that figure" or "that" points to: the last figure near by, or the last sentence."""
    near = range(at - 1, max(at - 4, -1), -1)
    return [n for n in near if read(sentences[n].text).figures][:1] or list(near[:1])


def _others(at: int, sentences: Sequence[Sentence]) -> Iterator[tuple[int, Statement]]:
    for other in range(max(0, at - _REACH), min(len(sentences), at + _REACH)):
        if other != at:
            yield other, read(sentences[other].text)


def _repeating(figures: Sequence[Figure], at: int, sentences: Sequence[Sentence]) -> Iterator[int]:
    """The other sentences that give an amount which this one calls wrong."""
    amounts = [figure for figure in figures if figure.kind != "date"] or figures
    for other, said in _others(at, sentences):
        is_a_notice = _CORRECTS.search(said.text) or _OLD_WORDING.search(said.text)
        if not is_a_notice and any(_is_among(figure, said.figures) for figure in amounts[:1]):
            yield other


def _corrected(at: int, sentences: Sequence[Sentence]) -> Iterator[int]:
    """The sentences that a correction overrules: by the old figure, or else by their words."""
    said = read(sentences[at].text)
    if old := [f for f in said.figures if _DENIED.search(said.text, 0, f.span.start)]:
        yield from _repeating(old, at, sentences)
        return
    new = [figure for figure in said.figures if figure.kind != "date"] or said.figures
    rivals = [
        (len(other.stems & said.stems), number < at, -abs(at - number), number)
        for number, other in _others(at, sentences)
        if any(figure.kind == given.kind for figure in new for given in other.figures)
    ]
    if rivals:
        number = max(rivals)[-1]
        # Where the text was mended as well, the notice only repeats it.
        if not all(_is_among(figure, read(sentences[number].text).figures) for figure in new):
            yield number


def _is_among(figure: Figure, figures: Sequence[Figure]) -> bool:
    return any(relate(figure, other) == "agrees" for other in figures)
