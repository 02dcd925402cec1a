"""Rows of text as aligned columns."""

from collections.abc import Sequence

from copydesk.core.text import one_line


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """A line for each row, with the first column to the left and the others to the right."""
    cells = [[one_line(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return [
        "  ".join([name.ljust(widths[0]), *map(str.rjust, values, widths[1:])]).rstrip()
        for name, *values in cells
    ]


def figure(value: float | None, spec: str = ".1%") -> str:
    """A cell for a share or another figure, with a dash where there is none."""
    return "-" if value is None else format(value, spec)
