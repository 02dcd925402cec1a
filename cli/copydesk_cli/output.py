"""Print results in the format that was asked for, and choose the exit code."""

import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic_core import to_jsonable_python

from copydesk.api import Draft
from copydesk.core.result import Result
from copydesk.core.text import printable, short_path
from copydesk.reports.summary import SCHEMA, results_json
from copydesk.reports.terminal import Line, diff_lines, result_lines, total_line
from copydesk.tools.printout import Printout
from copydesk_cli.console import complain, say

if TYPE_CHECKING:
    from copydesk.reports.night import Entry


def say_json(data: dict[str, Any]) -> None:
    """Print JSON in ASCII, which any terminal or pipe carries unchanged.

    It is indented only on a terminal, because indenting makes it several times slower to write.
    """
    print(json.dumps(data, indent=2 if sys.stdout.isatty() else None, default=to_jsonable_python))


def show_lines(lines: Iterable[Line]) -> None:
    """Print lines, in colour on a terminal."""
    if not sys.stdout.isatty():
        for line in lines:
            say(line.text)
        return
    from rich.console import Console

    console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
    for line in lines:
        console.print(printable(line.text), style=line.style)


def show_printout(printout: Printout, format: str) -> int:
    """Print a tool's result as text or JSON, and return its exit code."""
    for problem in printout.problems:
        complain(problem)
    if format == "json":
        say_json({"schema": SCHEMA, **printout.data})
    else:
        show_lines(Line(*line) for line in printout.styled_lines())
    return 2 if printout.problems else int(printout.failed)


def show_result(result: Result, format: str, extra: Iterable[Line] = ()) -> None:
    """Print what can be shown as soon as one article is done. An error is one line on stderr."""
    if result.outcome == "error":
        causes = ("gate_error", "bad_input", "limit")
        message = next(reason.message for reason in result.reasons if reason.code in causes)
        complain(message if message.startswith(f"{result.path}:") else f"{result.path}: {message}")
    if format == "text" and (result.outcome != "error" or result.findings or result.edits):
        show_lines([*extra, *result_lines(result), Line("")])


def changes_as_diff(result: Result, draft: Draft) -> list[Line]:
    """The kept edits, as a diff against the draft."""
    revised = draft.with_edits(result.edits).text
    lines = list(diff_lines(draft.text, revised, result.path, short_path(result.output or "")))
    return [*lines, Line("")] if lines else []


def conclude(
    results: Sequence[Result], format: str, passed_over: Mapping[Path, str] | None = None
) -> int:
    """Print the JSON, or the totals line for several articles, and return the exit code."""
    if format == "json":
        say_json(results_json(results, passed_over))
    elif format == "text" and results[1:]:
        show_lines([total_line(results)])
    return exit_code(results)


def exit_code(results: "Iterable[Result | Entry]") -> int:
    """2 if anything could not be run, 1 if anything failed or needs a person, else 0."""
    outcomes = {result.outcome for result in results}
    return 2 if "error" in outcomes else 0 if outcomes <= {"passed", "approved", "skipped"} else 1
