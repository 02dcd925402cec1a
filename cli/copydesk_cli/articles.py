"""The steps that `check` and `run` share: find the articles, and work through them."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from copydesk.api import (
    STDIN,
    SUFFIXES,
    Article,
    BadInput,
    Copydesk,
    Draft,
    Result,
    Selection,
    pool_size,
    process_map,
)
from copydesk_cli.console import Progress, complain

Work = Callable[[Copydesk, Article], Result]


def select(
    desk: Copydesk, paths: Sequence[Path], *, sift: bool = False, sources: Sequence[str] = ()
) -> Selection:
    """The articles that the paths name. Whatever is passed over is said on stderr."""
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


def work_through(
    desk: Copydesk,
    paths: Sequence[Path],
    work: Work,
    sources: Sequence[str] = (),
    *,
    in_processes: bool = True,
) -> Iterator[tuple[Result, Callable[[], Draft] | None]]:
    """Each article's result, in order, with a way to get its draft if it could be read.

    One bad article stops no other. Many keyless ones are spread over the cores.
    """
    progress = Progress(len(paths), slow=desk.workspace.policy.engine == "models")
    # Standard input and pipes can be read only by this process.
    in_processes &= desk.options.is_cpu_bound and pool_size(len(paths)) > 1
    if in_processes := in_processes and STDIN not in paths and all(map(os.path.isfile, paths)):
        one = partial(_work_in_process, desk, work, sources)
    else:
        one = partial(_work_on, desk.using(progress=progress), work, sources)
    with process_map(one, paths, None if in_processes else 1, desk.close) as results:
        for path in paths:
            with progress.on(str(path)):
                done = next(results)
            yield done


def _work_on(
    desk: Copydesk, work: Work, sources: Sequence[str], path: Path
) -> tuple[Result, Callable[[], Draft] | None]:
    try:
        article = desk.read(path, sources)
    except BadInput as error:
        return desk.options.failure(path, error), None
    return work(desk, article), lambda: article.draft


def _work_in_process(
    desk: Copydesk, work: Work, sources: Sequence[str], path: Path
) -> tuple[Result, Callable[[], Draft] | None]:
    """Few commands need the draft, so only its bytes are sent back."""
    result, draft = _work_on(desk, work, sources, path)
    return result, draft and partial(Draft.from_bytes, draft().original, path)
