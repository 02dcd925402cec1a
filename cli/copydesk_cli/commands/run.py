"""`copydesk run`."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from copydesk.article import Draft
from copydesk.core.errors import BadInput
from copydesk.core.result import Result
from copydesk.core.text import short_path
from copydesk.files.delivery import Destination
from copydesk.policy.workspace import STDIN
from copydesk.reports.terminal import Line, diff_lines
from copydesk.runs.job import Job
from copydesk.runs.runner import run_article
from copydesk.store import Store
from copydesk_cli.articles import plan, read_article, work_through
from copydesk_cli.console import complain
from copydesk_cli.options import DEFAULTS, Format, Paths, Shared, Sources
from copydesk_cli.output import conclude, show_printout, show_result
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
    job, selection = plan(paths, shared, out, sources=source)
    articles = selection.articles
    if estimate:
        from copydesk.tools.estimate import price_articles  # it loads every gate

        prices = price_articles(articles, read_article, job.workspace, job.gates, complain)
        return show_printout(prices, format)
    destination = Destination(out, write)
    destination.refuse_overwriting(job.workspace, articles)
    destination.clear_leftovers(job.workspace, articles)
    results = []
    with Store(job.workspace) as store, _revising(store, destination) as run:
        for result, draft in work_through(job, selection.with_results(paths), run, source):
            show_result(result, format, diff_of(result, draft) if diff and draft else ())
            results.append(result)
    return conclude(results, format, selection.passed_over)


def _revising(
    store: Store, destination: Destination
) -> AbstractContextManager[Callable[[Job, Draft], Result]]:
    """Through the `revise` flow if there is a Prefect server, and else the loop itself."""
    if connect(store.workspace):
        from copydesk_flows.revise import revising

        return revising(store, destination)
    return nullcontext(lambda job, draft: run_article(job, store, draft, destination))


def diff_of(result: Result, draft: Draft) -> Iterable[Line]:
    """The kept edits, as a diff against the draft."""
    revised = draft.with_edits(result.edits).text
    lines = list(diff_lines(draft.text, revised, result.path, short_path(result.output or "")))
    return [*lines, Line("")] if lines else []
