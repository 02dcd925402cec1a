"""The steps that `check` and `run` share: find the articles, and work through them."""

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from copydesk.api import STDIN, SUFFIXES, Article, BadInput, Copydesk, Draft, Selection
from copydesk.core.result import Result
from copydesk_cli.console import Progress, complain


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
    work: Callable[[Copydesk, Article], Result],
    sources: Sequence[str] = (),
) -> Iterator[tuple[Result, Draft | None]]:
    """Each article's result, with its draft if it could be read. One bad article stops no other."""
    progress = Progress(len(paths), slow=desk.workspace.policy.engine == "models")
    desk = desk.using(progress=progress)
    for path in paths:
        try:
            article = desk.read(path, sources)
        except BadInput as error:
            yield desk.options.failure(path, error), None
            continue
        with progress.on(str(path)):
            result = work(desk, article)
        yield result, article.draft
