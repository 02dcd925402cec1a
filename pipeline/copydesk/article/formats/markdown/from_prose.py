"""Write any format's prose as Markdown, for a program that cannot read the format itself."""

import re
from bisect import bisect_right

from copydesk.article.prose import OBJECT, Block, Prose

_MARKUP = re.compile(r"[*_`<\[\\]")


class ProseAsMarkdown:
    """The text, a line for each block, and the way back from it to prose offsets."""

    def __init__(self, prose: Prose) -> None:
        self._blocks = prose.blocks
        self._starts: list[int] = []
        pieces, length = [], 0
        for block in prose.blocks:
            # Masked and not escaped, so that every character keeps its place.
            words = _MARKUP.sub(OBJECT, prose.written[block.start : block.end])
            pieces.append(f"{_mark(block)}{words}\n\n")
            self._starts.append(length + len(_mark(block)))
            length += len(pieces[-1])
        self.text = "".join(pieces)

    def to_prose(self, offset: int) -> int:
        """The nearest prose offset."""
        number = max(0, bisect_right(self._starts, offset) - 1)
        block = self._blocks[number]
        return min(block.end, block.start + max(0, offset - self._starts[number]))


def _mark(block: Block) -> str:
    if block.kind == "heading":
        return "#" * min(6, block.level or 1) + " "
    return "> " if block.quoted else "- " if block.kind == "item" else ""
