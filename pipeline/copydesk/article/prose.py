"""An article's prose as a reader sees it, with the way back to exact source offsets."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import filterfalse
from operator import itemgetter
from typing import Literal, NamedTuple

from copydesk.core.spans import Span, Spans, starting_in, touching
from copydesk.english.quotes import INVISIBLE, straighten
from copydesk.english.sentences import split_sentences
from copydesk.english.words import WORD as WORD

OBJECT = "\ufffc"
"""Stands in the prose for inline code, a URL, maths or a template tag."""

BlockKind = Literal["paragraph", "heading", "item", "cell", "footnote", "caption"]
InlineKind = Literal["emphasis", "strong", "link", "quotation"]
FieldName = Literal["title", "description", "alt"]
Script = Literal["sup", "sub"]
_START, _END = itemgetter(0), itemgetter(1)
_WORDS_FOR_AN_ICON = 2
_RAISED = str.maketrans("0123456789-−+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁺")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Block(NamedTuple):
    """A paragraph or the like, at prose offsets."""

    start: int
    end: int
    kind: BlockKind
    level: int = 0
    """A heading's level."""
    quoted: bool = False
    """Whether it stands in a block quote."""
    field: FieldName | Literal[""] = ""
    """Set if it is published beside the body. A title is a heading of level 0."""


class Inline(NamedTuple):
    """A stretch of inline markup, at prose offsets."""

    start: int
    end: int
    kind: InlineKind


@dataclass
class Prose:
    """The words of a draft with the markup taken out.

    Each block is one line of `text`. Wraps and runs of white space are one space, and quote
    marks are straight, so a pattern needs to know none of that.
    """

    text: str = ""
    written: str = ""
    """`text` with the quote marks that the author used."""
    blocks: list[Block] = field(default_factory=list)
    inlines: list[Inline] = field(default_factory=list)
    unproofed: list[Span] = field(default_factory=list)
    """Stretches that their own markup says are not English, or are not to be proofed."""
    pieces: list[tuple[int, int]] = field(default_factory=list)
    """The spans that make up `text`. A piece as long as its source maps to it character by
    character; any other, such as an entity, maps only as a whole."""
    sources: list[tuple[int, int]] = field(default_factory=list)
    """Where each piece stands in the source."""
    _sentences: dict[Block, list[Span]] = field(default_factory=dict, compare=False, repr=False)

    def to_source(self, start: int, end: int) -> Span:
        """The source offsets of a non-empty stretch of prose."""
        return _mapped(start, end, self.pieces, self.sources)

    def from_source(self, start: int, end: int) -> Span:
        """The prose inside a stretch of source; an empty span if it holds none."""
        following = bisect_right(self.sources, start, key=_END)
        if following == len(self.sources):
            return Span(len(self.text), len(self.text))
        if end <= self.sources[following][0]:
            return Span(self.pieces[following][0], self.pieces[following][0])
        return _mapped(start, end, self.sources, self.pieces)

    def block_at(self, offset: int) -> Block:
        """The block that holds this prose offset."""
        return self.blocks[max(0, bisect_right(self.blocks, offset, key=_START) - 1)]

    def at_block_edges(self, start: int, end: int) -> tuple[bool, bool]:
        """Whether a stretch of prose starts a block, and whether it ends one."""
        return self.text[start - 1 : start] in ("", "\n"), self.text[end : end + 1] in ("", "\n")

    def inlines_opening(self, start: int, end: int) -> Sequence[Inline]:
        """The inline markup that opens within a stretch of prose."""
        return starting_in(self.inlines, start, end)

    @cached_property
    def italics(self) -> Spans:
        """The prose that is set in italics."""
        return Spans((start, end) for start, end, kind in self.inlines if kind == "emphasis")

    @cached_property
    def sentences(self) -> list[Span]:
        """Every sentence in order, without the space after it. None crosses a block."""
        return self.sentences_over(0, len(self.text))

    def sentences_over(self, start: int, end: int) -> list[Span]:
        """The sentences that a stretch of prose touches. Only its own blocks are split."""
        found: list[Span] = []
        for block in touching(self.blocks, start, end):
            if block not in self._sentences:
                spans = split_sentences(self.text[block.start : block.end])
                self._sentences[block] = [Span(block.start + a, block.start + b) for a, b in spans]
            found += touching(self._sentences[block], start, end)
        return found

    @cached_property
    def body(self) -> list[Block]:
        """The blocks without the title, description and alt text."""
        return [block for block in self.blocks if not block.field]

    @cached_property
    def word_count(self) -> int:
        """The number of words in the body. A footnote counts once, though it may be copied."""
        notes = {self.text[b.start : b.end] for b in self.body if b.kind == "footnote"}
        others = (self.text[b.start : b.end] for b in self.body if b.kind != "footnote")
        tokens = "\n".join([*others, *notes]).split()
        marked = list(filterfalse(str.isalnum, tokens))  # only these need the slower pattern
        return len(tokens) - len(marked) + len(WORD.findall(" ".join(marked)))


def _mapped(
    start: int, end: int, origins: list[tuple[int, int]], targets: list[tuple[int, int]]
) -> Span:
    """Map a range from the `origins` pieces to the matching `targets`, such as prose to source."""
    first, last = bisect_right(origins, start, key=_END), bisect_left(origins, end, key=_START) - 1
    (a, b), (c, d) = origins[first], targets[first]
    new_start = c + max(0, start - a) if b - a == d - c else c
    (a, b), (c, d) = origins[last], targets[last]
    return Span(new_start, d - max(0, b - end) if b - a == d - c else d)


def in_script(text: str, script: Script | None, before: str = "") -> str:
    """Write digits as Unicode superscripts or subscripts, so that 10⁶ is never read as 106.

    A subscript stays plain unless `before` ends in a figure or a slash, as CO2 is often typed so.
    """
    if script == "sup":
        is_number = re.search(r"\d", text) or text in ("-", "−")
        return text.translate(_RAISED) if is_number else text
    return text.translate(_LOWERED) if script and re.search(r"[\d/⁄]\Z", before) else text


def is_foreign(language: str) -> bool:
    """Whether a tag such as `fr` or `pt_BR` names a language other than English."""
    code = re.match(r"([a-z]{2,3})(?:[-_]|\Z)", language.strip().lower())
    return bool(code and code[1] not in ("en", "eng", "und", "mul"))


_WORDS_OR_GAP = re.compile(rf"[^\s{INVISIBLE}]++(?:[ \n][^\s{INVISIBLE}]++)*+|\s+")


class ProseBuilder:
    """Collects the blocks of one source. Set `kind` and its neighbours before adding words."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.kind: BlockKind = "paragraph"
        self.level = 0
        self.field: FieldName | Literal[""] = ""
        self.in_block_quote = False
        self.unproofed = False
        self.script: Script | None = None
        self._prose = Prose()
        self._texts: list[str] = []
        self._length = self._block_start = 0
        self._space: tuple[int, int] | None = None

    def add_words(self, start: int, end: int) -> None:
        """Add source text that holds no markup, entities or escapes."""
        for found in _WORDS_OR_GAP.finditer(self.source, start, end):
            self.add(found[0].replace("\n", " "), *found.span())

    def add(self, text: str, start: int, end: int) -> None:
        """Add text that stands for this stretch of source."""
        if text.isspace():  # held back, so that none is doubled or ends a block
            if self._space and self._space[1] == start:
                self._space = self._space[0], end
            elif self._length > self._block_start:
                self._space = start, end
        elif text.strip(INVISIBLE):
            if self._space:
                self._append(" ", *self._space)
                self._space = None
            if self.script:
                text = in_script(text, self.script, "".join(self._texts[-1:]))
            if self.unproofed:
                marked, first = self._prose.unproofed, self._length
                first = marked.pop().start if marked and marked[-1].end + 1 >= first else first
                marked.append(Span(first, self._length + len(text)))
            self._append(text, start, end)

    def _append(self, text: str, start: int, end: int) -> None:
        self._prose.pieces.append((self._length, self._length + len(text)))
        self._prose.sources.append((start, end))
        self._texts.append(text)
        self._length += len(text)

    @property
    def offset(self) -> int:
        """Where in the prose the next word will start."""
        return self._length + (self._space is not None)

    def mark(self, start: int, kind: InlineKind) -> None:
        """Mark all that was added since the `offset` was `start` as emphasis, a link or a quote."""
        if start < self._length:
            self._prose.inlines.append(Inline(start, self._length, kind))

    def can_break_for(self, alt: str = "") -> bool:
        """Whether alt text may start a block here. An icon's is too short to split a sentence."""
        if self._length == self._block_start:
            return True
        ends_sentence = self._texts[-1].rstrip("\"'”’)").endswith((".", "!", "?", ":"))
        return self.kind != "heading" and (ends_sentence or len(alt.split()) > _WORDS_FOR_AN_ICON)

    def end_block(self) -> None:
        """End the current block, if it has any text."""
        self._space = None
        if self._length > self._block_start:
            role = self.kind, self.level, self.in_block_quote, self.field
            self._prose.blocks.append(Block(self._block_start, self._length, *role))
            self._texts.append("\n")
            self._block_start = self._length = self._length + 1

    def finish(self) -> Prose:
        """End the last block, and return the prose."""
        self.end_block()
        self._prose.written = "".join(self._texts)
        self._prose.text = straighten(self._prose.written)
        self._prose.inlines.sort()
        return self._prose
