"""Take a draft apart into claims: one for every sentence, heading and table cell."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from copydesk.article import OBJECT, Block, Draft, Span
from copydesk.english.lists import word_list
from copydesk.evidence.readers.sheets import is_amount
from copydesk.evidence.sentences import LIST_NUMBER, each_sentence
from copydesk.evidence.sources import is_url
from copydesk.gates.facts.details import find_details
from copydesk.gates.facts.verdict import Cell, Claim

_CALLOUT = re.compile(r"(?:note|tip|warning|update|edit|tl;dr|important)\b[^.]{0,30}:", re.I)
_CREDIT = re.compile(r"(?:\A|(?<=[.!?]) )(?:[—–]|--) ?[A-Z][^—–]{0,80}\Z")
_INNER_QUOTATION = re.compile(r'(?:"(?=\w)|\A(?=[^"]*\S"\W))[^"]+"?')
_SOURCE_TAG = re.compile(r"[(\[][^()\[\]]{1,80}[)\]](?=\.|\Z| [A-Z])|\bSources?: [^.]{1,80}")
_TAG_REACH = 100
_OPENINGS = {"item": "\n- ", "cell": "\n| "}
_CITING, _PRONOUN = (word_list(f"claims.{name}").pattern for name in ("citing", "pronouns"))


class Placed(NamedTuple):
    """A claim and its position in the draft's prose."""

    claim: Claim
    span: Span
    offsets: tuple[int, ...] = ()
    """The prose offset of each character. Set only if the claim has cell labels or inline code."""

    def in_source(self, draft: Draft, part: tuple[int, int] | None = None) -> Span:
        """Return the source span of `part` (offsets into the claim), or of the whole claim."""
        start, end = self.span
        if part and part[0] < part[1]:
            offsets = self.offsets or range(start, end)
            first, last = max(offsets[part[0]], start), offsets[part[1] - 1] + 1
            start, end = (first, last) if first < last else self.span
        return draft.prose.to_source(start, end)


def find_statements(draft: Draft) -> list[Placed]:
    """Return every sentence, heading and table cell that has a word, in order."""
    base = Claim("", topic=draft.title, date=str(draft.front_matter.data.get("date", "")))
    found: list[Placed] = []
    seen: Counter[str] = Counter()
    headings: dict[int, str] = {}
    lead_in = previous = ""
    for span, block, cell in _spans(draft):
        text, offsets = _words(draft, span, cell)
        opens_block = span.start == block.start
        is_a_marker = opens_block and span.end < block.end and LIST_NUMBER.fullmatch(text)
        if is_a_marker or not re.search(r"[^\W_]", text) or _is_a_reference(draft, span, block):
            continue
        opening = _OPENINGS.get(block.kind, "\n\n") if opens_block else " "
        outline = tuple(headings.values())
        claim = replace(base, text=text, repeat=seen[text], outline=outline, opening=opening)
        if block.kind == "heading":
            level, lead_in = block.level or 1, ""
            claim = replace(claim, form="headline", outline=(), opening=f"\n\n{'#' * level} ")
            headings = {n: words for n, words in headings.items() if n < level} | {level: text}
        elif cell:
            claim = replace(claim, form="cell", cell=cell, lead_in=lead_in)
        else:
            claim = replace(
                claim,
                before=previous if _PRONOUN.search(text) else "",
                quotations=_quotations(draft, span, block, offsets),
                cites=tuple(_cited(draft, span, in_words=bool(_CITING.search(text)))),
                lead_in=lead_in,
            )
            previous = text
            lead_in = lead_in if block.kind == "item" and not text.endswith(":") else text
        seen[text] += 1
        claim = replace(claim, is_plain=not find_details(claim))
        if claim.form == "headline" and text == draft.title:  # as a title and again as a heading
            claim = replace(claim, repeat=0)
        found.append(Placed(claim, span, offsets))
    return found


def _is_a_reference(draft: Draft, span: Span, block: Block) -> bool:
    """Whether it is a footnote that holds nothing but a link."""
    if block.kind != "footnote":
        return False
    words = draft.prose.text[span.start : span.end].rstrip(".")
    links = (i for i in draft.prose.inlines_opening(*span) if i.kind == "link")
    return words == OBJECT or any(link.end - link.start >= len(words) for link in links)


def _spans(draft: Draft) -> Iterator[tuple[Span, Block, Cell | None]]:
    """Yield each sentence and each whole table cell, skipping headers and row labels."""
    prose = draft.prose
    cells = sorted(_cells(draft), key=lambda item: item[0])
    for sentence in prose.sentences:
        block = prose.block_at(sentence.start)
        at = bisect_right(cells, sentence.start, key=lambda item: item[0].start) - 1
        if at < 0 or cells[at][0].end <= sentence.start:
            text = prose.text[sentence.start : sentence.end]
            for start, end in each_sentence(text):
                yield Span(sentence.start + start, sentence.start + end), block, None
        elif cells[at][0].start == sentence.start and cells[at][1]:
            yield cells[at][0], block, cells[at][1]


def _cells(draft: Draft) -> Iterator[tuple[Span, Cell | None]]:
    """Yield each cell's place in the prose. A header or a row's first cell comes with None."""
    for header, *rows in _tables(draft):
        headers = tuple(_words(draft, span, None)[0] for span in header)
        if rows:
            yield from ((span, None) for span in header if span.start < span.end)
        for spans in rows:
            row = tuple(_words(draft, span, None)[0] for span in spans)
            columns = (headers + ("",) * len(row))[: len(row)]
            for at, span in enumerate(spans):
                if row[at]:
                    yield span, Cell(columns, row, at) if at or not any(row[1:]) else None


def _tables(draft: Draft) -> list[list[list[Span]]]:
    """Return each table as rows of cells, at prose offsets."""
    if all(block.kind != "cell" for block in draft.prose.blocks):
        return []
    tables: list[list[list[Span]]] = []
    for part in draft.parts:
        if part.kind == "table":
            tables.append([])
        elif part.kind in ("table_head", "row") and tables:
            tables[-1].append([])
        elif part.kind == "cell" and tables and tables[-1]:
            start, end = draft.prose.from_source(part.start, part.end)
            inside = draft.prose.sentences_over(start, end) if start < end else []
            tables[-1][-1].append(Span(inside[0].start, inside[-1].end) if inside else Span(0, 0))
    return [rows for table in tables if (rows := [row for row in table if row])]


def _words(draft: Draft, span: Span, cell: Cell | None) -> tuple[str, tuple[int, ...]]:
    """Return a claim's text, with its labels and inline code, and `Placed.offsets` for it."""
    text = draft.prose.text[span.start : span.end].replace("\n", " ")
    if not cell and OBJECT not in text:
        return text, ()
    pieces = []
    if cell:
        # A cell's labels are its row's first cell, and any in words to its left.
        left = [at for at in range(cell.column) if at == 0 or not is_amount(cell.row[at])]
        named = (f"{cell.headers[at] * bool(at)} {cell.row[at]}".strip() for at in left)
        if prefix := ", ".join(filter(None, (*named, cell.headers[cell.column]))):
            pieces.append((f"{prefix}: ", -1))
    for at, character in enumerate(text, span.start):
        if character == OBJECT:
            written = draft.text[slice(*draft.prose.to_source(at, at + 1))]
            is_shown = written.startswith("`") or is_url(written)
            character = " ".join(written.strip("`").split()) if is_shown else OBJECT
        pieces.append((character, at))
    offsets = tuple(at for words, at in pieces for _ in words)
    return "".join(words for words, _ in pieces), offsets


def _quotations(
    draft: Draft, span: Span, block: Block, offsets: tuple[int, ...]
) -> tuple[tuple[int, int], ...]:
    """Return the parts of a sentence that are quoted speech, as offsets into its claim."""
    text, speech = draft.prose.text[span.start : span.end], draft.speech.overlapping(*span)
    spans = [(start - span.start, end - span.start) for start, end in speech]
    if block.quoted and _CALLOUT.match(draft.prose.text, block.start):
        spans = []
    elif block.quoted and '"' in text:
        spans = [match.span() for match in _INNER_QUOTATION.finditer(text)]
    elif block.quoted:  # all of a block quote is speech, but for a closing "— Name"
        credit = _CREDIT.search(text)
        spans = [(0, credit.start() if credit else len(text))]
    places = offsets or range(*span)
    found = (tuple(bisect_left(places, span.start + at) for at in pair) for pair in spans)
    return tuple((start, end) for start, end in found if start < end)


def _cited(draft: Draft, span: Span, *, in_words: bool) -> Iterator[str]:
    """Yield the targets of the links that a sentence cites as its sources.

    Links count in its footnotes, and in brackets or after "Source:" at its end. Any other link in
    it counts if it leads to a file, or if the sentence cites a source in words (`in_words`).
    """
    prose, layout = draft.prose, draft.layout
    start, end = prose.to_source(*span)
    stretches = [(start, end, in_words)]
    block = prose.block_at(span.start)
    for tag in _SOURCE_TAG.finditer(prose.text, span.start, min(span.end + _TAG_REACH, block.end)):
        if span.start < tag.start() <= span.end + 1:
            stretches.append((*prose.to_source(*tag.span()), True))
    for mark in layout.references_opening(start, end + 2):
        if note := layout.footnotes.get(mark.text.casefold()):
            stretches.append((note.start, note.end, True))
    for first, last, is_citation in stretches:
        after = bisect_left(layout.links, last, key=lambda link: link.start)
        inside = layout.links[bisect_right(layout.links, first, key=lambda link: link.end) : after]
        yield from (link.target for link in inside if is_citation or not is_url(link.target))
