"""Take a source apart into sentences that can each be read alone: prose, notes and tables."""

import re
from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

from copydesk.article import Span
from copydesk.english.lexicon import FILLER, HEDGES, NEGATIONS
from copydesk.english.lists import word_list
from copydesk.english.sentences import split_sentences
from copydesk.evidence.notation import has_decimal_commas, respelled
from copydesk.evidence.tables import Table, is_amount, is_date, names_a_unit

_MARKER = re.compile(
    r"[ \t>]*(?:(?P<heading>#{1,6} )|(?P<item>[-*+•] |\d{1,2}[.)] )|(?=(?P<row>\|)))?"
)
_LABELLED = re.compile(r"[A-Z][\w ]{0,30}: ")
_LINK_TARGET = r"(?<=\])(?:\([^()\s]*\)|\[[\w -]*\])"
_NOTE_NUMBER = r"(?:(?<=[\d%.,])(?<!\b10)|(?<=[a-z]{3}))[⁰¹²³⁴-⁹]+"  # but not in "km²" or "10⁶"
MARKUP = re.compile(rf"\[\^?\d+\]|{_LINK_TARGET}|{_NOTE_NUMBER}|[*`\[\]]|(?<!\w)_+|_+(?!\w)")
_WRAPPED_WIDTH = 55
_PIECE = re.compile(r"\S.{0,1200}(?!\S)|\S+", re.DOTALL)
"""Text without full stops is cut into pieces no longer than a long sentence."""
_PERIOD = re.compile(r"(?:last|this|next) (?:year|quarter|month|week|season)", re.IGNORECASE)
_GROUP = re.compile(rf"(?:.* )?({word_list('claims.groups').regex})|(.+ only)", re.IGNORECASE)
_LABEL_WORDS = 4
_CAPTION_WORDS = 12
_RULE = re.compile(r"[|: -]*")
_ENDS_A_SENTENCE = re.compile(r"[.!?:][\"”’')]*\Z")
_OPEN_QUOTATION = re.compile(r'(?:“|(?<!\S)"(?=\w))[^"“”]*\Z')
_SCALE_WORD = re.compile(r"(?:thousand|[mb]illion|trillion|per ?cent)\b")
_OVER_A_RULE = re.compile(r"\s*\|[|: ]*-[|: -]*$", re.MULTILINE)
_WRAPS = re.compile(r"(?m)^(.{20,}[a-z,]) *\n *[a-z]")

_Block = tuple[Span, str | None]
"""A paragraph, or a "heading", an "item" or a "row"."""


class Sentence(NamedTuple):
    """A sentence, list item, table row or table cell of a document."""

    span: Span
    text: str
    """Without markup, with its numbers in English, and with what its heading or labels add."""
    heading: str
    in_table: bool = False
    opens_block: bool = False


def sentences_of(text: str) -> Iterator[Sentence]:
    """Every sentence in order, and none across a list item or a short line."""
    heading = lead_in = caption = ""
    captions: dict[str, str] = {}
    decimal_commas = has_decimal_commas(text)
    for spans, kind in _with_tables_whole(_blocks(text), text):
        start, end = spans[0]
        plain = without_markup(text[start:end])
        if kind not in ("item", "row"):
            lead_in = plain if plain.endswith(":") else ""
        heading = plain if kind == "heading" else heading
        scope = "" if kind == "heading" else _scope(lead_in if kind else "") or _scope(heading)
        if kind == "row":
            # Rows in groups repeat their header, and share the caption over the first group.
            caption = captions[plain] = caption or captions.get(plain, "")
            for span, words in _table(spans, text, caption, decimal_commas):
                yield Sentence(span, _within(scope, words), heading, in_table=True)
            caption = ""
            continue
        if len(plain.split()) > _CAPTION_WORDS:
            caption = ""
        elif names_a_unit(plain):
            caption = plain
        for span in _split(text[start:end], start):
            written = re.sub(r"\s*\n[ \t>]*", " ", text[span.start : span.end])
            words = without_markup(
                respelled(MARKUP.sub("", written), decimal_commas=decimal_commas)
            )
            yield Sentence(span, _within(scope, words), heading, opens_block=span.start == start)


def cells_of(row: str) -> list[str]:
    """The cells of a table's row."""
    cells = re.split(r"(?<!\\)\|", row.strip().removeprefix("|").removesuffix("|"))
    return [without_markup(cell) for cell in cells]


def _with_tables_whole(blocks: list[_Block], text: str) -> list[tuple[list[Span], str | None]]:
    groups: list[tuple[list[Span], str | None]] = []
    for span, kind in blocks:
        spans, before = groups[-1] if groups else ([], None)
        is_next = kind == before == "row"
        if is_next and text.count("\n", spans[-1].end, span.start) > 1:
            is_next = not _OVER_A_RULE.match(text, span.end)  # or it is another table's header
        if is_next:
            spans.append(span)
        else:
            groups.append(([span], kind))
    return groups


def _table(
    spans: list[Span], text: str, caption: str, decimal_commas: bool
) -> Iterator[tuple[Span, str]]:
    lines = [text[start:end] for start, end in spans]
    is_ruled = len(lines) > 1 and _RULE.fullmatch(lines[1]) and "-" in lines[1]
    amounts = [any(map(is_amount, cells_of(line))) for line in lines[:2]]
    has_header = is_ruled or amounts == [False, True]
    body = list(zip(spans, lines, strict=True))[1 if has_header else 0 :]
    rows = [(span, cells_of(line)) for span, line in body if not _RULE.fullmatch(line)]
    if not has_header:
        yield from ((span, respelled(", ".join(cells))) for span, cells in rows)
        return
    table = Table(cells_of(lines[0]), [cells for _, cells in rows], caption, decimal_commas)
    for span, cells in rows:
        yield from ((span, words) for words in table.sentences(cells))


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


def _blocks(text: str) -> list[_Block]:
    blocks: list[_Block] = []
    previous, width = "", _wrapped_width(text)
    for line in re.finditer(r"[^\n\f]*[\n\f]?", text):
        marker = _MARKER.match(line[0])
        assert marker  # every part of the pattern is optional
        words = line[0][marker.end() :].rstrip()
        start = line.start() + marker.end()
        if words and blocks and blocks[-1][1] in (None, "item"):
            # A sentence carries on over a page break, whatever space is left round it.
            last = text[slice(*blocks[-1][0])].rpartition("\n")[2] if not previous else ""
            is_cut = "\f" in text[blocks[-1][0].end : start] or _SCALE_WORD.match(words)
            if is_cut and not _ENDS_A_SENTENCE.search(last):
                previous = previous or last
        if words and not marker.lastgroup and _runs_on(previous, words, width):
            (start_of_block, _), kind = blocks.pop()
            blocks.append((Span(start_of_block, start + len(words)), kind))
        elif words:
            blocks.append((Span(start, start + len(words)), marker.lastgroup))
        previous = "" if marker.lastgroup in ("heading", "row") else words
    return blocks


def _wrapped_width(text: str) -> float:
    """How long a line must be to have been wrapped. A PDF's columns can be narrow."""
    widths = [len(line) for line in _WRAPS.findall(text)]
    return min(_WRAPPED_WIDTH, 0.8 * median(widths)) if len(widths) > 1 else _WRAPPED_WIDTH


def _runs_on(previous: str, line: str, width: float) -> bool:
    """Tell a hard wrap from notes that put one fact on each line."""
    if not previous or _LABELLED.match(line):
        return False
    if _OPEN_QUOTATION.search(previous):
        return True
    first, last = line.partition(" ")[0], previous.rpartition(" ")[2]
    if first.istitle() and first.lower() in FILLER and not last.endswith((":", ",")):
        return False
    if line[0].islower() or last in FILLER or last.endswith(","):
        return True
    return len(previous) >= width or (last[-1].islower() and not line[0].isupper())


def _split(block: str, offset: int) -> Iterator[Span]:
    for sentence in split_sentences(block):
        for piece in _PIECE.finditer(block, *sentence):
            yield Span(offset + piece.start(), offset + piece.end())


def without_markup(text: str) -> str:
    """A source's words on one line, without emphasis, link targets or footnote marks."""
    return " ".join(MARKUP.sub("", re.sub(r"\n[ \t]*>", " ", text)).split())
