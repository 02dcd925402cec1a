"""The steps that `check` and `run` share: find the articles, and work through them."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from copydesk.article import Draft
from copydesk.article.discover import SUFFIXES
from copydesk.article.source import read_stream
from copydesk.core.errors import BadInput
from copydesk.core.result import Result
from copydesk.evidence.sources import is_url
from copydesk.files.selection import NO_PROSE, Selection, select_articles
from copydesk.policy.workspace import STDIN
from copydesk.providers.budget import Allowance
from copydesk.runs.job import Job
from copydesk_cli.console import complain
from copydesk_cli.options import Shared
from copydesk_cli.progress import Progress

T = TypeVar("T")


def plan(
    paths: Sequence[Path],
    shared: Shared,
    out: Path | None = None,
    *,
    sift: bool = False,
    sources: Sequence[str] = (),
) -> tuple[Job, Selection]:
    """The job that the flags describe, and the articles that the paths name."""
    if not paths:
        raise BadInput("name a file, a folder, or - for standard input")
    for path in paths:  # `-` is a path, so the parser lets a mistyped flag through as one too
        if str(path).startswith("-") and path != STDIN and not path.exists():
            raise BadInput(f"unknown option {path}; see --help")
    job = Job(shared.workspace(near=paths[0]), shared.gate_names())
    selection = select_articles(paths, job.workspace, out, sift=sift)
    files = {Path(os.path.realpath(s)): s for s in sources if not is_url(s)}
    if missing := [source for file, source in files.items() if not file.is_file()]:
        raise BadInput(f"--source {missing[0]}: no such file")
    if files:  # in a folder, a source is not an article
        others = (path for path in selection.articles if Path(os.path.realpath(path)) not in files)
        selection.articles = list(others)
    for remark in selection.remarks():
        complain(remark)
    # A named file that needs no check is no mistake, but a folder with no article in it may be.
    needless = (path in paths or why == NO_PROSE for path, why in selection.passed_over.items())
    if not selection.articles and not sift and not any(needless):
        raise BadInput(f"{paths[0]}: holds no articles ({', '.join(SUFFIXES)})")
    if job.workspace.policy.engine == "models":
        # Shared, so that a refused key is not tried again for every article.
        job = replace(job, allowance=Allowance(max_calls=32, max_cost_usd=None, max_tokens=None))
    return job, selection


def work_through(
    job: Job,
    paths: Sequence[Path],
    work: Callable[[Job, Draft], Result],
    sources: Sequence[str] = (),
) -> Iterator[tuple[Result, Draft | None]]:
    """Each article's result, with its draft if it could be read. One bad article stops no other."""
    progress = Progress(len(paths), slow=job.workspace.policy.engine == "models")
    job = replace(job, progress=progress)
    for path in paths:
        try:
            draft = read_article(path, sources)
        except BadInput as error:
            yield job.failure(path, error), None
            continue
        with progress.on(str(path)):
            result = work(job, draft)
        yield result, draft


def read_each(paths: Sequence[Path], read: Callable[[Path], T]) -> list[T]:
    """What `read` makes of each path. One that cannot be read is reported and left out."""
    results = []
    for path in paths:
        try:
            results.append(read(path))
        except BadInput as error:
            complain(str(error))
    return results


def read_article(path: Path, sources: Sequence[str] = ()) -> Draft:
    """The article in a file, or on standard input, with the sources given by `--source`."""
    if path == STDIN:
        draft = Draft.from_bytes(read_stream(sys.stdin.buffer, str(path)), path)
    else:
        draft = Draft.read(path)
    folder = os.path.realpath(path.parent)
    named = [s if is_url(s) else os.path.relpath(os.path.realpath(s), folder) for s in sources]
    return draft.with_sources(named)
