"""Take a source apart into sentences that can each be read alone: prose, notes and tables."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from copydesk.article import Span
from copydesk.english.lexicon import FILLER, HEDGES, NEGATIONS
from copydesk.english.lists import word_list
from copydesk.english.sentences import split_sentences
from copydesk.evidence.tables import is_date, row_sentences

_MARKER = re.compile(
    r"[ \t>]*(?:(?P<heading>#{1,6} )|(?P<item>[-*+•] |\d{1,2}[.)] )|(?=(?P<row>\|)))?"
)
_LABELLED = re.compile(r"[A-Z][\w ]{0,30}: ")
_LINK_TARGET = r"(?<=\])(?:\([^()\s]*\)|\[[\w -]*\])"
MARKUP = re.compile(rf"\[\^?\d+\]|{_LINK_TARGET}|[*`\[\]]|(?<!\w)_+|_+(?!\w)")
_WRAPPED_WIDTH = 55
_PIECE = re.compile(r"\S.{0,1200}(?!\S)|\S+", re.DOTALL)
"""Text without full stops is cut into pieces no longer than a long sentence."""
_PERIOD = re.compile(r"(?:last|this|next) (?:year|quarter|month|week|season)", re.IGNORECASE)
_GROUP = re.compile(rf"(?:.* )?({word_list('claims.groups').regex})|(.+ only)", re.IGNORECASE)
_LABEL_WORDS = 4


class Sentence(NamedTuple):
    """A sentence, list item, table row or table cell of a document."""

    span: Span
    text: str
    """Without markup, and with what its heading or its table's labels add to it."""
    heading: str
    in_table: bool = False


def sentences_of(text: str) -> Iterator[Sentence]:
    """Every sentence in order, and none across a list item or a short line."""
    heading, lead_in, columns = "", "", None
    for (start, end), kind in _blocks(text):
        block = text[start:end]
        plain = without_markup(block)
        cells = [
            without_markup(cell) for cell in block.removeprefix("|").removesuffix("|").split("|")
        ]
        if kind not in ("item", "row"):
            lead_in = plain if plain.endswith(":") else ""
        heading = plain if kind == "heading" else heading
        scope = "" if kind == "heading" else _scope(lead_in if kind else "") or _scope(heading)
        if kind != "row":
            columns = None
            for span in _split(block, start):
                words = without_markup(text[span.start : span.end])
                yield Sentence(span, _within(scope, words), heading)
        elif re.fullmatch(r"[|: -]*", block):
            continue
        elif columns is None and re.match(r"\s*\|[|: -]*-", text[end : end + 20]):
            columns = cells
        else:
            for words in row_sentences(columns, cells):
                yield Sentence(Span(start, end), _within(scope, words), heading, in_table=True)


def _scope(label: str) -> str:
    """The time or the group to which a heading, or the lead-in to a list, confines what follows."""
    label = label.rstrip(":")
    if len(label.split()) > _LABEL_WORDS:
        return ""
    if is_date(label):
        return f"In {label}"
    if group := _GROUP.fullmatch(label):
        return (group[1] or f"for {group[2]}").capitalize()
    return label if _PERIOD.fullmatch(label) else ""


def _within(scope: str, sentence: str) -> str:
    first = sentence.partition(" ")[0].lower()
    if not scope or (scope[-1].isdigit() and re.search(r"\b(?:19|20)\d\d\b", sentence)):
        return sentence
    is_common = first in FILLER or first in NEGATIONS or first in HEDGES
    return f"{scope}, {first + sentence[len(first) :] if is_common else sentence}"


def _blocks(text: str) -> list[tuple[Span, str | None]]:
    blocks: list[tuple[Span, str | None]] = []
    previous = ""
    for line in re.finditer(r"[^\n\f]*[\n\f]?", text):
        marker = _MARKER.match(line[0])
        assert marker  # every part of the pattern is optional
        words = line[0][marker.end() :].rstrip()
        start = line.start() + marker.end()
        if words and not marker.lastgroup and _runs_on(previous, words):
            (start_of_block, _), kind = blocks.pop()
            blocks.append((Span(start_of_block, start + len(words)), kind))
        elif words:
            blocks.append((Span(start, start + len(words)), marker.lastgroup))
        previous = "" if marker.lastgroup in ("heading", "row") else words
    return blocks


def _runs_on(previous: str, line: str) -> bool:
    """Tell a hard wrap from notes that put one fact on each line."""
    if not previous or _LABELLED.match(line):
        return False
    first, last = line.partition(" ")[0], previous.rpartition(" ")[2]
    if first.istitle() and first.lower() in FILLER and not last.endswith((":", ",")):
        return False
    if line[0].islower() or last in FILLER or last.endswith(","):
        return True
    return len(previous) >= _WRAPPED_WIDTH or (last[-1].islower() and not line[0].isupper())


def _split(block: str, offset: int) -> Iterator[Span]:
    for sentence in split_sentences(block):
        for piece in _PIECE.finditer(block, *sentence):
            yield Span(offset + piece.start(), offset + piece.end())


def without_markup(text: str) -> str:
    """A source's words on one line, without emphasis, link targets or footnote marks."""
    return " ".join(MARKUP.sub("", re.sub(r"\n[ \t]*>", " ", text)).split())
