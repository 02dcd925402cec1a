"""Results as GitHub Actions workflow commands, which show as annotations on a pull request."""

from collections.abc import Iterator
from pathlib import Path

from copydesk.article.git import name_in_repository
from copydesk.core.result import Result
from copydesk.core.text import one_line
from copydesk.reports.annotations import failures_of, gaps_of, level_of, message_of, region_of
from copydesk.reports.summary import headline

_IN_MESSAGE = {"%": "%25", "\r": "%0D", "\n": "%0A"}
_IN_PROPERTY = {**_IN_MESSAGE, ":": "%3A", ",": "%2C"}


def commands(result: Result) -> Iterator[str]:
    """One line for each finding, and for each failure that has none."""
    file = name_in_repository(Path(result.path)).as_posix()
    for finding in result.findings:
        properties: dict[str, object] = {"file": file}
        if region := region_of(finding):
            properties |= {"line": region.line, "endLine": region.end_line}
            if region.line == region.end_line:  # GitHub refuses columns on several lines
                properties |= {"col": region.column, "endColumn": region.end_column}
        properties["title"] = one_line(f"copydesk {finding.gate}/{finding.rule}")
        yield _command(level_of(finding, result), properties, message_of(finding))
    for failure in failures_of(result):
        yield _command("error", {"file": file, "title": "copydesk"}, failure)


def log_lines(result: Result) -> Iterator[str]:
    """The outcome and what was not checked, for the job's log."""
    if result.outcome == "error":
        remarks = [failure.removeprefix(f"{result.path}: ") for failure in failures_of(result)]
    else:
        remarks = [headline(result), *gaps_of(result), *result.notes]
    for remark in remarks:
        # The runner obeys `::` at the start of a line, and the older `##[` anywhere in one.
        yield one_line(f"copydesk: {result.path}: {remark}").replace("##[", "## [")


def _command(level: str, properties: dict[str, object], message: str) -> str:
    listed = ",".join(f"{key}={_escaped(value, _IN_PROPERTY)}" for key, value in properties.items())
    return f"::{level} {listed}::{_escaped(message, _IN_MESSAGE)}"


def _escaped(value: object, escapes: dict[str, str]) -> str:
    return str(value).translate(str.maketrans(escapes))
