"""`copydesk run`."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from copydesk.api import STDIN, Article, BadInput, Copydesk, Destination, Result
from copydesk_cli.articles import select, work_through
from copydesk_cli.console import complain
from copydesk_cli.options import DEFAULTS, Format, Paths, Shared, Sources
from copydesk_cli.output import changes_as_diff, conclude, show_printout, show_result
from copydesk_flows.sync import connect


def command(
    *paths: Paths,
    source: Sources = (),
    diff: bool = False,
    out: Path | None = None,
    write: bool = False,
    estimate: bool = False,
    format: Format = "text",
    shared: Shared = DEFAULTS,
) -> int:
    """Revise articles until they pass, or halt them for a person.

    Args:
        diff: Show the changes as a diff.
        out: Put passed articles in this folder, not in revised/.
        write: Replace the source of a passed article, unless it changed meanwhile.
        estimate: Price the run without making it.
    """
    if write and STDIN in paths:
        raise BadInput("--write has no file to replace when the article comes from standard input")
    if out and out.is_file():
        raise BadInput(f"{out}: is a file; --out takes a folder")
    desk = shared.open(near=paths[0] if paths else None).using(destination=Destination(out, write))
    selection = select(desk, paths, sources=source)
    if estimate:
        tools = desk.using(progress=complain).tools
        prices = tools.estimate(selection.articles, lambda path: desk.read(path).draft)
        return show_printout(prices, format)
    desk.prepare_destination(selection.articles)
    results, named = [], selection.with_results(paths)
    with desk, _revising(desk) as run:
        for result, draft in work_through(
            desk, named, run, source, in_processes=run is Copydesk.run
        ):
            show_result(result, format, changes_as_diff(result, draft()) if diff and draft else ())
            results.append(result)
    return conclude(results, format, selection.passed_over)


def _revising(desk: Copydesk) -> AbstractContextManager[Callable[[Copydesk, Article], Result]]:
    """Through the `revise` flow if there is a Prefect server, and else the loop itself."""
    if connect(desk.workspace):
        from copydesk_flows.revise import revising

        return revising(desk)
    return nullcontext(Copydesk.run)
