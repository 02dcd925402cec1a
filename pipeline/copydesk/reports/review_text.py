"""The redline for Prefect's review page, which has no style sheet and must load nothing."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from copydesk.article import Draft
from copydesk.core.result import Edit
from copydesk.core.text import count
from copydesk.reports.as_read import redline_as_read
from copydesk.reports.html.article import Renderer
from copydesk.reports.html.marks import Marks, Note

_LONGEST_UNCHANGED = 4


class _Marks(Marks):
    def numbers(self, notes: Sequence[Note]) -> str:
        return f"<sup>{','.join(str(note.number) for note in notes)}</sup>" if notes else ""


class _Renderer(Renderer):
    def link(self, target: str) -> tuple[str, str]:
        return "<span>", "</span>"


def review_text(original: Draft, edits: Sequence[Edit]) -> str:
    """The article as one line of HTML, which Markdown leaves alone. Long unchanged runs fold."""
    kept = original.with_edits(edits) if edits else original
    marks = _Marks(redline_as_read(original, edits), {}, [])
    blocks = [_on_one_line(block.html) for block in _Renderer(kept, marks, {}).render()]
    html = "".join(_folded(blocks)).replace("</del><ins>", "</del> <ins>")
    # Prefect strips colours, so an insertion is bold as well as underlined.
    return f"<div>{html}</div>".replace("<ins>", "<ins><b>").replace("</ins>", "</b></ins>")


def _on_one_line(html: str) -> str:
    lines = re.sub(r"(?s)<pre.*?</pre>", lambda pre: pre[0].replace("\n", "<br>"), str(html))
    return lines.replace("\n", " ")


def _folded(blocks: list[str]) -> Iterator[str]:
    for changed, group in groupby(blocks, key=lambda block: "<del>" in block or "<ins>" in block):
        stretch = list(group)
        if changed or len(stretch) <= _LONGEST_UNCHANGED or len(stretch) == len(blocks):
            yield from stretch
        else:
            summary = f"<summary>{count(len(stretch), 'unchanged paragraph')}</summary>"
            yield f"<details>{summary}{''.join(stretch)}</details>"
