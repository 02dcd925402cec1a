"""`copydesk check`."""

from typing import Literal

from copydesk.api import Copydesk
from copydesk.core.result import Result
from copydesk.core.text import count
from copydesk.reports.annotations import github_commands, github_log, sarif_log
from copydesk_cli.articles import select, work_through
from copydesk_cli.console import say, say_json, tell
from copydesk_cli.options import DEFAULTS, Paths, Shared, Sources
from copydesk_cli.output import conclude, show_result


def command(
    *paths: Paths,
    source: Sources = (),
    since: str | None = None,
    only_articles: bool = False,
    format: Literal["text", "json", "github", "sarif"] = "text",
    shared: Shared = DEFAULTS,
) -> int:
    """Grade articles. Nothing is changed or stored.

    Args:
        since: Report only the lines that changed since this git branch, tag or commit.
        only_articles: Pass over named files that a folder would not give, such as templates.
        format: How to print the result.
    """
    desk = shared.open(near=paths[0] if paths else None)
    selection = select(desk, paths, sift=only_articles, sources=source)
    named = selection.articles if only_articles else selection.with_results(paths)
    changes = None if since is None else desk.tools.changes_since(since)
    articles = list(filter(changes.touch, named)) if changes else named
    if unchanged := len(named) - len(articles):
        tell(f"not checked: {count(unchanged, 'article')} unchanged since {since}")
    results, for_sarif = [], []
    for whole, draft in work_through(desk, articles, Copydesk.check, source):
        result = changes.narrow(whole, draft()) if changes and draft else whole
        _show(result, format)
        results.append(result)
        if format == "sarif":
            for_sarif.append((result, draft() if draft else None))
    if format == "sarif":
        say_json(sarif_log(for_sarif, desk.workspace))
    return conclude(results, format, selection.passed_over)


def _show(result: Result, format: str) -> None:
    if format != "github":
        show_result(result, format)
        return
    for line in github_commands(result):
        say(line)
    for line in github_log(result):
        tell(line)
