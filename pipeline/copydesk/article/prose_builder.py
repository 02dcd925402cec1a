"""Assemble `Prose` piece by piece, remembering where in the source each piece came from."""

import re
from typing import Literal

from copydesk.article.prose import Block, BlockKind, FieldName, Inline, Prose, Script, in_script
from copydesk.core.spans import Span
from copydesk.english.quotes import INVISIBLE, straighten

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
        """Add source text that means just what it says."""
        words, at = source[start:end], 0
        plain = words.isprintable() and "  " not in f" {words} "  # far quicker than the pattern
        for gap in () if plain else _GAP.finditer(words):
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

    def close_inline(self, kind: Literal["emphasis", "strong", "link"]) -> None:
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

    def _mark(self, start: int, kind: Literal["emphasis", "strong", "link", "quotation"]) -> None:
        if start < self._length:
            self._prose.inlines.append(Inline(start, self._length, kind))

    @property
    def is_between_sentences(self) -> bool:
        """Whether a new block could start here without cutting a sentence in two."""
        if self._length == self._block_start:
            return True
        ends = self._pieces[-1].rstrip("\"'”’)").endswith((".", "!", "?", ":"))
        return ends and self.kind != "heading"

    def end_block(self) -> None:
        """End the current block, if it has any text."""
        self._space = None
        if self._length > self._block_start:
            block = Block(
                self._block_start,
                self._length,
                self.kind,
                self.level,
                self.in_block_quote,
                self.field,
            )
            self._prose.blocks.append(block)
            self._pieces.append("\n")
            self._block_start = self._length = self._length + 1

    def finish(self) -> Prose:
        """The prose built so far."""
        self._prose.written = "".join(self._pieces)
        self._prose.text = straighten(self._prose.written)
        self._prose.inlines.sort()
        return self._prose
