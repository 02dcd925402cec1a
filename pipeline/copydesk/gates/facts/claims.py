"""Take a draft apart into claims: its title, its sentences and its tables' cells."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from copydesk.article import Block, Draft, Span
from copydesk.english.names import names_in
from copydesk.english.statement import Statement, read
from copydesk.gates.facts.cells import labelled_cells
from copydesk.gates.facts.kinds import Kind, is_cited, kind_of
from copydesk.gates.facts.quotations import frame_of
from copydesk.gates.facts.verdict import Claim
from copydesk.gates.facts.wording import blank_opener

_CALLOUT = re.compile(r"(?:note|tip|warning|update|edit|tl;dr|important)\b[^.]{0,30}:", re.I)
_SOURCE_TAG = re.compile(r"[(\[][^()\[\]]{1,80}[)\]](?=\.|\Z| [A-Z])|\bSources?: [^.]{1,80}")
_TAG_REACH = 100
_OPENINGS = {"item": "\n- ", "cell": "\n| "}
_LOOK_BACK = 4
_NAME_REACH = 3000


class Placed(NamedTuple):
    """A claim, and where its draft has it."""

    claim: Claim
    span: Span
    """In the prose. A title from the front matter is not prose, so its span is in the source."""
    kind: Kind
    labels: int = 0
    """How many characters of a cell's claim come before the cell's own words."""
    is_prose: bool = True

    def in_source(self, draft: Draft, part: tuple[int, int] | None = None) -> Span:
        """Where the source has a part of the claim's text, or else all of the claim."""
        start, end = self.span
        if part:
            first, last = (start + at - self.labels for at in part)
            if max(first, start) < min(last, end):
                start, end = max(first, start), min(last, end)
        return draft.prose.to_source(start, end) if self.is_prose else Span(start, end)


def find_claims(draft: Draft) -> list[Placed]:
    """The sentences that have a figure, a name, a quotation or a citation to check."""
    return [placed for placed in find_statements(draft) if not placed.claim.is_plain]


def find_statements(draft: Draft) -> list[Placed]:
    """All that asserts anything, in order. A quotation of several sentences is one statement."""
    reader = _Reader(draft)
    return [placed for placed in (reader.title(), *map(reader.read, _claim_spans(draft))) if placed]


class _Reader:
    """Goes through a draft in order, and remembers what later sentences may refer to."""

    def __init__(self, draft: Draft) -> None:
        self._draft, self._title = draft, draft.title
        self._base = Claim("", date=str(draft.front_matter.data.get("date", "")))
        prose = draft.prose
        running = (prose.text[b.start : b.end] for b in prose.blocks if b.kind != "heading")
        # A sentence's first word is a name only if it has its capital in mid-sentence too.
        self._names = {name.lower() for name in names_in("\n".join(running))}
        self._cells = labelled_cells(draft)
        self._earlier: list[Statement] = []
        self._section = self._speaker = ""

    def title(self) -> Placed | None:
        """The title in the front matter, if it stands there as it reads."""
        title, draft = self._title, self._draft
        start = draft.text.find(title, 0, draft.front_matter.end) if title.strip() else -1
        kind = start >= 0 and kind_of(read(title), Block(0, 0, "heading"), (), self._names)
        if not kind:
            return None
        claim = replace(self._base, text=title, form="headline", is_plain=kind == "statement")
        span = Span(start, start + len(title))
        return Placed(replace(claim, opening="# "), span, kind, is_prose=False)

    def read(self, span: Span) -> Placed | None:
        """The next sentence, unless it asserts nothing."""
        block = self._draft.prose.block_at(span.start)
        text = self._draft.prose.text[span.start : span.end]
        said = read(text)
        if block.kind == "cell" and span == block[:2]:
            return self._cell(span, said, block)
        quotations = _quotations(self._draft, span, block)
        kind = kind_of(said, block, quotations, self._names)
        opening = _OPENINGS.get(block.kind, "\n\n") if span.start == block.start else " "
        claim = replace(self._base, text=text, is_plain=kind == "statement", opening=opening)
        if block.kind == "heading":
            named = (text[w.start : w.end] for w in said.content if w.text in self._names)
            self._section = " ".join(named) if block.level > 1 else ""
            claim = replace(claim, form="headline", opening=f"\n\n{'#' * block.level} ")
        else:
            claim = self._in_context(replace(claim, quotations=quotations), said, span, block)
        self._earlier = [said, *self._earlier[: _LOOK_BACK - 1]]
        return Placed(claim, span, kind) if kind else None

    def _cell(self, span: Span, said: Statement, block: Block) -> Placed | None:
        if span.start not in self._cells:
            return None  # a label
        text, labels = self._cells[span.start]
        kind = "figure" if said.figures else kind_of(said, block, (), self._names) or "statement"
        claim = replace(self._base, text=text, topic=self._title, section=self._section)
        claim = replace(claim, form="cell", is_plain=kind == "statement", opening="\n| ")
        return Placed(claim, span, kind, labels)

    def _in_context(self, claim: Claim, said: Statement, span: Span, block: Block) -> Claim:
        last_named = _last_named(self._earlier)
        lead_in = self._draft.prose.text[max(0, span.start - _NAME_REACH) : span.start]
        frame = frame_of(claim).strip(" ,.") if claim.quotations else ""
        is_second_half = claim.quotations and not frame and span.start > block.start
        speaker = self._speaker if is_second_half else ""
        self._speaker = speaker or (claim.text if frame else "")
        return replace(
            claim,
            before=_antecedent(said, self._earlier),
            topic=" | ".join(filter(None, (self._title, last_named))),
            subject_name=_name_of_subject(said, lead_in) if said.subject else last_named,
            section=self._section,
            speaker=speaker,
            cites=tuple(_cited(self._draft, span, in_words=is_cited(claim.text))),
        )


def _cited(draft: Draft, span: Span, *, in_words: bool) -> Iterator[str]:
    """The links in a sentence's footnotes, and in brackets or after "Source:" at its end.

    Its other links count only if it cites a source `in_words`.
    """
    prose, layout = draft.prose, draft.layout
    start, end = prose.to_source(*span)
    stretches = [(start, end)] if in_words else []
    block = prose.block_at(span.start)
    for tag in _SOURCE_TAG.finditer(prose.text, span.start, min(span.end + _TAG_REACH, block.end)):
        if span.start < tag.start() <= span.end + 1:
            stretches.append(prose.to_source(*tag.span()))
    for mark in layout.references_opening(start, end + 2):
        if note := layout.footnotes.get(mark.text.casefold()):
            stretches.append((note.start, note.end))
    for first, last in stretches:
        yield from (link.target for link in layout.links if link.start < last and first < link.end)


def _claim_spans(draft: Draft) -> Iterator[Span]:
    start = None
    for sentence in draft.prose.sentences:
        start = sentence.start if start is None else start
        block = draft.prose.block_at(sentence.start)
        runs_on = draft.speech.covers(sentence.end - 1, sentence.end + 1)
        if not runs_on or sentence.end >= block.end:
            yield Span(start, sentence.end)
            start = None


def _quotations(draft: Draft, span: Span, block: Block) -> tuple[tuple[int, int], ...]:
    text = draft.prose.text[span.start : span.end]
    if block.quoted and _CALLOUT.match(draft.prose.text, block.start):
        return ()
    if block.quoted:
        # Without marks of its own, all of a block quote is quoted but a closing "— Name".
        marked = tuple(match.span() for match in re.finditer('"[^"]+"', text))
        credit = re.search(r"(?:\A|(?<=[.!?]) )(?:[—–]|--) ?[A-Z][^—–]{0,80}\Z", text)
        end = credit.start() if credit else len(text)
        return marked if text.startswith('"') else ((0, end),) if end else ()
    spans = draft.speech.overlapping(*span)
    return tuple((max(start - span.start, 0), end - span.start) for start, end in spans)


def _last_named(earlier: list[Statement]) -> str:
    return ", ".join(next((said.full_names for said in earlier if said.names), []))


def _name_of_subject(said: Statement, earlier: str) -> str:
    """The last name that the article gave to a subject such as "the bridge"."""
    if any(word.capital for word in said.subject):
        return ""
    named = re.findall(
        rf"\b((?:[A-Z]\w+ ){{1,4}})(?i:{re.escape(said.subject[-1].text)})\b", earlier
    )
    return next((name.strip() for name in reversed(named) if read(name).content), "")


def _antecedent(said: Statement, earlier: list[Statement]) -> str:
    if not said.refers_back:
        return ""
    return next(
        (other.text for other in earlier if not read(blank_opener(other.text)).refers_back), ""
    )
