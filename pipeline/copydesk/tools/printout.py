"""A tool's output: data for `--format json`, and sections of text and tables for people."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from copydesk.core.text import one_line

Table = Sequence[Sequence[str | int]]


@dataclass
class Section:
    """An optional title, then a table whose first row is its header, then lines of text."""

    title: str = ""
    style: str = "bold"
    """A Rich style for the title."""
    table: Table = ()
    lines: Sequence[str] = ()


@dataclass
class Printout:
    """One tool's result, in both forms."""

    data: dict[str, Any]
    """Its values may hold models."""
    sections: Sequence[Section]
    problems: Sequence[str] = ()
    """What could not be done. Any problem makes the exit code 2."""
    failed: bool = False
    """Whether the tool ran, and what it tested fell short. The exit code is then 1."""

    @property
    def markdown(self) -> str:
        """The sections as Markdown, for a tool that also publishes to Prefect."""
        from copydesk.reports.markdown import escape, table

        blocks = []
        for section in self.sections:
            head, *rows = [list(map(escape, row)) for row in _as_text(section.table)] or [[]]
            items = "\n".join(f"- {escape(line)}" for line in section.lines)
            blocks += [section.title and f"### {escape(section.title)}", table(head, rows), items]
        return "\n\n".join(filter(None, blocks))

    def styled_lines(self) -> Iterator[tuple[str, str]]:
        """Each line for a terminal, with its Rich style. Lines under a title are indented."""
        for number, section in enumerate(self.sections):
            if number:
                yield "", ""
            if section.title:
                yield one_line(section.title), section.style
            indent = "  " if section.title else ""
            for line in (*aligned(section.table), *map(one_line, section.lines)):
                yield indent + line, ""


def _as_text(table: Table) -> list[list[str]]:
    return [[one_line(c) if isinstance(c, str) else f"{c:,}" for c in row] for row in table]


def aligned(table: Table) -> list[str]:
    """A line for each row, with the first column to the left and the others to the right."""
    cells = _as_text(table)
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return [
        "  ".join([name.ljust(widths[0]), *map(str.rjust, values, widths[1:])]).rstrip()
        for name, *values in cells
    ]


def figure(value: float | None, spec: str = ".1%") -> str:
    """A table cell for a share or another figure, with a dash where there is none."""
    return "-" if value is None else format(value, spec)
