"""Read each cell of an article's tables as a claim, with its row's and its column's labels."""

from collections.abc import Iterator

from copydesk.article import Draft, Span
from copydesk.evidence.tables import Table


def labelled_cells(draft: Draft) -> dict[int, tuple[str, int]]:
    """By each cell's place in the prose: its claim, and where its own words start in that.

    The first row and the first column are labels, and have no entry.
    """
    claims = {}
    for header, *rows in _tables(draft):
        columns = [draft.prose.text[start:end] for start, end in header]
        for row in rows:
            label, *cells = (draft.prose.text[start:end] for start, end in row)
            for column, cell, span in zip(columns[1:], cells, row[1:], strict=False):
                claims[span.start] = _labelled(cell, label, column, corner=columns[0])
    return claims


def _labelled(cell: str, row: str, column: str, corner: str) -> tuple[str, int]:
    """The cell as a source's would be read, so long as that leaves its own words as they are."""
    table = Table([corner, column], [[row, cell]], caption="", decimal_commas=False)
    text = next(table.sentences([row, cell]))
    if (start := text.find(cell, text.find(": ") + 1)) > 0:
        return text, start
    labels = f"{row} {column}: ".lstrip()
    return labels + cell, len(labels)


def _tables(draft: Draft) -> Iterator[list[list[Span]]]:
    """Each table as rows of cells, at prose offsets."""
    if all(block.kind != "cell" for block in draft.prose.blocks):
        return
    tables: list[list[list[Span]]] = []
    for part in draft.format.parts(draft.text, draft.front_matter.end, draft.layout):
        if part.kind == "table":
            tables.append([])
        elif part.kind in ("table_head", "row") and tables:
            tables[-1].append([])
        elif part.kind == "cell" and tables and tables[-1]:
            start, end = draft.prose.from_source(part.start, part.end)
            blocks = draft.prose.sentences_over(start, end) if start < end else []
            tables[-1][-1].append(Span(blocks[0].start, blocks[-1].end) if blocks else Span(-1, -1))
    yield from filter(None, ([row for row in table if row] for table in tables))
