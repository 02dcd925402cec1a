"""An article's prose as a reader sees it, with the way back to exact source offsets."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from itertools import filterfalse
from typing import Literal, NamedTuple, TypeVar

from copydesk.core.spans import Span, Spans
from copydesk.english.quotes import INVISIBLE, straighten
from copydesk.english.sentences import split_sentences
from copydesk.english.words import WORD as WORD

OBJECT = "\ufffc"
"""Stands in the prose for inline code, a URL, maths or a template tag."""

BlockKind = Literal["paragraph", "heading", "item", "cell", "footnote", "caption"]
InlineKind = Literal["emphasis", "strong", "link", "quotation"]
FieldName = Literal["title", "description", "alt"]
Script = Literal["sup", "sub"]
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


Stretch = TypeVar("Stretch", Block, Span)


def _touching(ordered: list[Stretch], start: int, end: int) -> list[Stretch]:
    first = bisect_right(ordered, start, key=lambda stretch: stretch.end)
    return ordered[first : bisect_left(ordered, end, key=lambda stretch: stretch.start)]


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
    # The text in pieces. A piece maps one to one where it is as long as its source, else whole.
    starts: list[int] = field(default_factory=list)
    ends: list[int] = field(default_factory=list)
    source_starts: list[int] = field(default_factory=list)
    source_ends: list[int] = field(default_factory=list)
    _sentences: dict[Block, list[Span]] = field(default_factory=dict, compare=False, repr=False)

    def to_source(self, start: int, end: int) -> Span:
        """The source offsets of a non-empty stretch of prose."""
        first, last = bisect_right(self.ends, start), bisect_left(self.starts, end) - 1
        source_start, source_end = self.source_starts[first], self.source_ends[last]
        if self._one_to_one(first):
            source_start += max(0, start - self.starts[first])
        if self._one_to_one(last):
            source_end -= max(0, self.ends[last] - end)
        return Span(source_start, source_end)

    def from_source(self, start: int, end: int) -> Span:
        """The prose inside a stretch of source; an empty span if it holds none."""
        first = bisect_right(self.source_ends, start)
        last = bisect_left(self.source_starts, end) - 1
        if first > last:
            at = self.starts[first] if first < len(self.starts) else len(self.text)
            return Span(at, at)
        prose_start, prose_end = self.starts[first], self.ends[last]
        if self._one_to_one(first):
            prose_start += max(0, start - self.source_starts[first])
        if self._one_to_one(last):
            prose_end -= max(0, self.source_ends[last] - end)
        return Span(prose_start, prose_end)

    def _one_to_one(self, piece: int) -> bool:
        length = self.ends[piece] - self.starts[piece]
        return length == self.source_ends[piece] - self.source_starts[piece]

    def block_at(self, offset: int) -> Block:
        """The block that holds this prose offset."""
        return self.blocks[max(0, bisect_right(self.blocks, offset, key=lambda b: b.start) - 1)]

    def inlines_opening(self, start: int, end: int) -> list[Inline]:
        """The inline markup that opens within a stretch of prose."""
        return self.inlines[bisect_left(self.inlines, (start,)) : bisect_left(self.inlines, (end,))]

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
        found = []
        for block in _touching(self.blocks, start, end):
            if block not in self._sentences:
                spans = split_sentences(self.text[block.start : block.end])
                self._sentences[block] = [Span(block.start + a, block.start + b) for a, b in spans]
            found += _touching(self._sentences[block], start, end)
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


# White space other than one inner space, and characters that nobody can see.
_GAP = re.compile(rf"(?P<space>\s{{2,}}|[^\S ]|\A | \Z)|[{INVISIBLE}]+")


class ProseBuilder:
    """Collects the blocks of one draft. Set `kind` and its neighbours before adding words."""

    def __init__(self) -> None:
        self.kind: BlockKind = "paragraph"
        self.level = 0
        self.field: FieldName | Literal[""] = ""
        self.in_block_quote = False
        self.unproofed = False
        self.script: Script | None = None
        self._prose = Prose()
        self._pieces: list[str] = []
        self._length = 0
        self._block_start = 0
        self._space: tuple[int, int] | None = None
        self._inline_starts: list[int] = []
        self._quotation_starts: list[int] = []

    def add_words(self, source: str, start: int, end: int) -> None:
        """Add source text that holds no markup, entities or escapes."""
        words, at = source[start:end], 0
        plain = words.isprintable() and "  " not in words  # then only its ends need the pattern
        ends = (_GAP.match(words), _GAP.match(words, max(1, len(words) - 1)))
        for gap in filter(None, ends) if plain else _GAP.finditer(words):
            self.add(words[at : gap.start()], start + at, start + gap.start())
            if gap["space"]:
                self.add_space(start + gap.start(), start + gap.end())
            at = gap.end()
        self.add(words[at:], start + at, end)

    def add_space(self, start: int, end: int) -> None:
        """Add white space. It is held back, so that none is doubled or ends a block."""
        if self._length > self._block_start:
            follows = self._space is not None and self._space[1] == start
            self._space = (self._space[0], end) if follows and self._space else (start, end)

    def add(self, text: str, start: int, end: int) -> None:
        """Add text that stands for this stretch of source."""
        if text.isspace():
            self.add_space(start, end)
        elif text.strip(INVISIBLE):
            if self._space:
                self._append(" ", *self._space)
                self._space = None
            if self.script:
                text = in_script(text, self.script, "".join(self._pieces[-1:]))
            self._append(text, start, end)
            if self.unproofed:
                marked, first = self._prose.unproofed, self._prose.starts[-1]
                first = marked.pop().start if marked and marked[-1].end + 1 >= first else first
                marked.append(Span(first, self._length))

    def _append(self, text: str, start: int, end: int) -> None:
        self._prose.starts.append(self._length)
        self._length += len(text)
        self._prose.ends.append(self._length)
        self._prose.source_starts.append(start)
        self._prose.source_ends.append(end)
        self._pieces.append(text)

    def open_inline(self) -> None:
        """Begin emphasis or a link."""
        self._inline_starts.append(self._next_offset())

    def close_inline(self, kind: InlineKind) -> None:
        """End the innermost emphasis or link."""
        self._mark(self._inline_starts.pop(), kind)

    def quotation(self, *, opens: bool) -> None:
        """Begin or end text between quoting tags, which may hold several blocks."""
        if opens:
            self._quotation_starts.append(self._next_offset())
        elif self._quotation_starts:
            self._mark(self._quotation_starts.pop(), "quotation")

    def _next_offset(self) -> int:
        return self._length + (self._space is not None)

    def _mark(self, start: int, kind: InlineKind) -> None:
        if start < self._length:
            self._prose.inlines.append(Inline(start, self._length, kind))

    def can_break_for(self, alt: str = "") -> bool:
        """Whether alt text may start a block here. An icon's is too short to split a sentence."""
        if self._length == self._block_start:
            return True
        ends_sentence = self._pieces[-1].rstrip("\"'”’)").endswith((".", "!", "?", ":"))
        return self.kind != "heading" and (ends_sentence or len(alt.split()) > _WORDS_FOR_AN_ICON)

    def end_block(self) -> None:
        """End the current block, if it has any text."""
        self._space = None
        if self._length > self._block_start:
            role = self.kind, self.level, self.in_block_quote, self.field
            self._prose.blocks.append(Block(self._block_start, self._length, *role))
            self._pieces.append("\n")
            self._block_start = self._length = self._length + 1

    def finish(self) -> Prose:
        """The prose built so far."""
        self._prose.written = "".join(self._pieces)
        self._prose.text = straighten(self._prose.written)
        self._prose.inlines.sort()
        return self._prose
