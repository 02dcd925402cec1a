"""`copydesk check` and `copydesk run`, which work through the articles that they are given."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Literal

from copydesk.api import (
    STDIN,
    SUFFIXES,
    Article,
    BadInput,
    Copydesk,
    Destination,
    Draft,
    Result,
    Selection,
    pool_size,
    process_map,
)
from copydesk.core.text import count
from copydesk.reports.annotations import github_commands, github_log, sarif_log
from copydesk_cli.console import Progress, complain, say, tell
from copydesk_cli.options import DEFAULTS, Flags, Paths, Shared, Sources
from copydesk_cli.output import changes_as_diff, conclude, say_json, show_printout, show_result

Work = Callable[[Copydesk, Article], Result]


def check(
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
    desk = shared.open(*paths)
    selection = select(desk, paths, sift=only_articles, sources=source)
    named = selection.articles if only_articles else selection.with_results(paths)
    changes = None if since is None else desk.tools.changes_since(since)
    articles = list(filter(changes.touch, named)) if changes else named
    if unchanged := len(named) - len(articles):
        tell(f"not checked: {count(unchanged, 'article')} unchanged since {since}")
    results, for_sarif = [], []
    for whole, draft in _work_through(desk, articles, Copydesk.check, source):
        result = changes.narrow(whole, draft) if changes and draft else whole
        if format == "github":
            for line in github_commands(result):
                say(line)
            for line in github_log(result):
                tell(line)
        else:
            show_result(result, format)
        results.append(result)
        if format == "sarif":
            for_sarif.append((result, draft))
    if format == "sarif":
        say_json(sarif_log(for_sarif, desk.workspace))
    return conclude(results, format, selection.passed_over)


def run(
    *paths: Paths,
    source: Sources = (),
    diff: bool = False,
    out: Path | None = None,
    write: bool = False,
    estimate: bool = False,
    flags: Flags = DEFAULTS,
) -> int:
    """Revise articles until they pass, or halt them for a person.

    In a folder, an article that a person has decided is not run again until it changes, and
    --out and --write deliver its approved text. To run it again, name its file.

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
    desk = flags.open(*paths).using(destination=Destination(out, write))
    selection = select(desk, paths, sources=source)
    if estimate:
        tools = desk.using(progress=complain).tools
        prices = tools.estimate(selection.articles, lambda path: desk.read(path, source).draft)
        return show_printout(prices, flags.format)
    desk.prepare_destination(selection.articles)
    results, named = [], selection.with_results(paths)
    with desk, _revising(desk) as run:
        work = partial(_unless_decided, run, set(paths))
        for result, draft in _work_through(desk, named, work, source, run is Copydesk.run):
            is_new = not (result.decision or result.approval)
            changes = changes_as_diff(result, draft) if diff and draft and is_new else ()
            show_result(result, flags.format, changes)
            results.append(result)
    return conclude(results, flags.format, selection.passed_over)


def _unless_decided(run: Work, named: set[Path], desk: Copydesk, article: Article) -> Result:
    if article.draft.path in named or not (result := desk.standing_decision(article)):
        return run(desk, article)
    remark = "A person has decided this text, so it was not run again. Name its file to run it."
    return result.model_copy(update={"notes": [*result.notes, remark]})


def _revising(desk: Copydesk) -> AbstractContextManager[Work]:
    """Choose how to revise: by the `revise` flow if a Prefect server is up, or else directly."""
    from copydesk_flows.sync import connect

    if connect(desk.workspace):
        from copydesk_flows.revise import revising

        return revising(desk)
    return nullcontext(Copydesk.run)


def select(
    desk: Copydesk, paths: Sequence[Path], *, sift: bool = False, sources: Sequence[str] = ()
) -> Selection:
    """Return the articles that the paths name, and report any skipped files on stderr."""
    if not paths:
        raise BadInput("name a file, a folder, or - for standard input")
    for path in paths:  # `-` is a path, so the parser lets a mistyped flag through as one too
        if str(path).startswith("-") and path != STDIN and not path.exists():
            raise BadInput(f"unknown option {path}; see --help")
    selection = desk.select(paths, sift=sift)
    local = (s for s in sources if not s.lower().startswith(("http://", "https://")))
    files = {Path(os.path.realpath(source)): source for source in local}
    if missing := [source for file, source in files.items() if not file.is_file()]:
        raise BadInput(f"--source {missing[0]}: no such file")
    if files:  # in a folder, a source is not an article
        others = (path for path in selection.articles if Path(os.path.realpath(path)) not in files)
        selection.articles = list(others)
    for remark in selection.remarks():
        complain(remark)
    if not sift and selection.is_empty_by_mistake(paths):
        raise BadInput(f"{paths[0]}: holds no articles ({', '.join(SUFFIXES)})")
    return selection


def _work_through(
    desk: Copydesk, paths: Sequence[Path], work: Work, sources: Sequence[str], spread: bool = True
) -> Iterator[tuple[Result, Draft | None]]:
    """Yield each article's result, in order, with its draft if it could be read.

    One article's failure does not stop the others. With `spread`, a large set that needs no model
    or network runs on every core.
    """
    progress = Progress(len(paths), slow=desk.workspace.policy.engine == "models")
    spread = spread and desk.options.is_cpu_bound and pool_size(len(paths)) > 1
    # Standard input and pipes can be read only by this process.
    spread = spread and STDIN not in paths and all(map(os.path.isfile, paths))
    one = partial(_work_on, desk if spread else desk.using(progress=progress), work, sources)
    with process_map(one, paths, None if spread else 1, desk.close) as results:
        for path in paths:
            with progress.on(str(path)):
                done = next(results)
            yield done


def _work_on(
    desk: Copydesk, work: Work, sources: Sequence[str], path: Path
) -> tuple[Result, Draft | None]:
    try:
        article = desk.read(path, sources)
    except BadInput as error:
        return desk.options.failure(path, error), None
    # A copy leaves the parse behind, which would be slow to send between processes.
    return work(desk, article), replace(article.draft)
