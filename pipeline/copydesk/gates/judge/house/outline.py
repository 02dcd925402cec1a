"""An article's sections: each heading, with all that stands under it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from copydesk.article import Block, Draft, Span
from copydesk.gates.judge.house.phrases import tokens

_NUMBERING = re.compile(r"\A\W*(?:\d+(?:\.\d+)*[.):]?|[IVX]+[.)]|[A-Z][.)]) ")
_SUBTITLE = re.compile(r"[:(–—]| - ")


class HeadedSection(NamedTuple):
    """A heading, and what follows it up to the next heading of its level or above."""

    title: str
    heading: Span
    """At source offsets, like `body`."""
    body: Span
    blocks: list[Block]
    """The body's prose, without its subheadings."""

    def is_named(self, name: str) -> bool:
        """Whether the title is this name, give or take a number before it or a subtitle after."""
        bare = _NUMBERING.sub("", self.title)
        return _words(name) in map(_words, (self.title, bare, _SUBTITLE.split(bare)[0]))


def sections_of(draft: Draft) -> Iterator[HeadedSection]:
    """Every section, in order."""
    prose = draft.prose
    levels = [0 if block.quoted else block.level for block in prose.body]
    for at, (block, level) in enumerate(zip(prose.body, levels, strict=True)):
        if not level:
            continue
        after = range(at + 1, len(levels))
        stop = next((n for n in after if 0 < levels[n] <= level), len(levels))
        heading = prose.to_source(block.start, block.end)
        end = prose.to_source(*prose.body[stop][:2]).start if stop in after else len(draft.text)
        blocks = [prose.body[n] for n in range(at + 1, stop) if not levels[n]]
        yield HeadedSection(
            prose.text[block.start : block.end], heading, Span(heading.end, end), blocks
        )


def _words(title: str) -> list[str]:
    return [token for token in tokens(title) if token[:1].isalnum()]
