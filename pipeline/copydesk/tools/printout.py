"""What a tool has to show: data for `--format json`, and sections of text and tables for people."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from copydesk.core.text import one_line


@dataclass
class Section:
    """An optional title, then a table whose first row is its header, then lines of text."""

    title: str = ""
    style: str = "bold"
    """A Rich style for the title."""
    table: Sequence[Sequence[str]] = ()
    lines: Sequence[str] = ()


@dataclass
class Printout:
    """One tool's result, in both forms, with its exit code."""

    data: dict[str, Any]
    sections: list[Section] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    """What could not be done. Any problem makes the exit code 2."""
    failed: bool = False
    """Whether the tool ran, and what it tested fell short. The exit code is then 1."""

    @property
    def markdown(self) -> str:
        """The sections as Markdown, for a tool that also publishes to Prefect."""
        from copydesk.reports.markdown import escape, table

        blocks = []
        for section in self.sections:
            head, *rows = [list(map(escape, row)) for row in section.table] or [[]]
            items = "\n".join(f"- {escape(line)}" for line in section.lines)
            blocks += [section.title and f"### {escape(section.title)}", table(head, rows), items]
        return "\n\n".join(filter(None, blocks))

    @property
    def exit_code(self) -> int:
        """2 if something could not be done, 1 if the result is a failure, and else 0."""
        return 2 if self.problems else int(self.failed)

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


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """A line for each row, with the first column to the left and the others to the right."""
    cells = [[one_line(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return [
        "  ".join([name.ljust(widths[0]), *map(str.rjust, values, widths[1:])]).rstrip()
        for name, *values in cells
    ]


def figure(value: float | None, spec: str = ".1%") -> str:
    """A table cell for a share or another figure, with a dash where there is none."""
    return "-" if value is None else format(value, spec)


class Diagnosis(NamedTuple):
    """One line of the doctor's report. `skipped` is for a part that is not in use."""

    topic: Literal[
        "wordpress",
        "policy",
        "key",
        "model",
        "search",
        "verifier",
        "prefect",
        "limits",
        "store",
        "live",
        "cost",
    ]
    status: Literal["ok", "warning", "failed", "skipped"]
    detail: str


def diagnoses(checks: Sequence[Diagnosis]) -> Printout:
    """A line for each check. Any failed check makes the exit code 1."""
    lines = [f"{check.status:<8} {check.topic:<8} {check.detail}" for check in checks]
    failed = any(check.status == "failed" for check in checks)
    data = {"checks": [check._asdict() for check in checks]}
    return Printout(data, [Section(lines=lines)], failed=failed)
