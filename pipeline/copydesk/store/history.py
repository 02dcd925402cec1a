"""Read finished runs back from the store."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

from sqlmodel import Session, col, select

from copydesk.article import Draft
from copydesk.article.edits import replay
from copydesk.article.source import Encoding
from copydesk.core.errors import BadInput
from copydesk.core.result import Result
from copydesk.policy.workspace import STDIN, Workspace
from copydesk.store.database import Store
from copydesk.store.tables import RunRow, VersionRow

_FILES = ("output", "report")


def finished_runs(
    store: Store, articles: Collection[str] = (), limit: int | None = None
) -> list[RunRow]:
    """Finished runs, newest first: all of them, or those of these articles and folders."""
    query = select(RunRow).where(col(RunRow.outcome).is_not(None))
    if articles and "." not in articles:
        name = col(RunRow.article)
        wanted = name.in_(articles)
        for folder in articles:
            wanted |= name.startswith(f"{folder}/", autoescape=True)  # type: ignore[assignment]
        query = query.where(wanted)
    with store.session() as session:
        return list(session.exec(query.order_by(col(RunRow.started_at).desc()).limit(limit)))


def last_verdict(store: Store, article: str) -> RunRow | None:
    """The article's latest run that ended in something other than an error."""
    query = select(RunRow).where(RunRow.article == article, RunRow.outcome != "error")
    with store.session() as session:
        return session.exec(query.order_by(col(RunRow.finished_at).desc()).limit(1)).first()


def find_run(store: Store | None, run_id: str) -> RunRow:
    """The finished run with this id, or the only one whose id starts or ends so."""
    matches: list[RunRow] = []
    if store is not None and run_id:
        id = col(RunRow.id)
        like = id.startswith(run_id, autoescape=True) | id.endswith(run_id, autoescape=True)
        with store.session() as session:
            matches = list(session.exec(select(RunRow).where(like).limit(2)))
    if not matches:
        raise BadInput(f"no run has the id {run_id}; `copydesk history` lists them")
    if matches[1:]:
        raise BadInput(f"several runs match {run_id}; give more of the id")
    if matches[0].outcome is None:
        raise BadInput(f"run {run_id} has not finished; run {matches[0].article} again to resume")
    return matches[0]


@contextmanager
def opened_run(workspace: Workspace, run_id: str) -> Iterator[tuple[Store, RunRow]]:
    """The workspace's store, and the finished run in it that `find_run` finds."""
    store = Store.existing(workspace)
    with store or nullcontext():
        run = find_run(store, run_id)
        assert store is not None
        yield store, run


def ancestry(session: Session, run_id: str | None) -> Iterator[str]:
    """A run's id, and those of the reviewed runs that led to it."""
    while run_id:
        yield run_id
        run_id = session.get_one(RunRow, run_id).parent


def result_of(store: Store, run: RunRow) -> Result:
    """A finished run's result, with its files where the workspace is now."""
    result = Result.model_validate(run.result)
    for name in _FILES:
        if file := getattr(result, name):
            setattr(result, name, str(store.workspace.root / file))
    return result


def as_stored(store: Store, result: Result) -> dict[str, Any]:
    """A result for its row. Paths are relative, as a workspace may move or be mounted elsewhere."""
    data, root = result.model_dump(mode="json"), store.workspace.root
    for name in _FILES:
        if data[name] and Path(data[name]).is_relative_to(root):
            data[name] = Path(data[name]).relative_to(root).as_posix()
    return data


def version_of(store: Store, run: RunRow, round: int = 0) -> Draft:
    """The text that a round produced, in the file's own encoding. Round 0 is the draft."""
    with store.session() as session:
        version = session.get(VersionRow, (run.id, round))
    if version is None:
        raise BadInput(f"run {run.id} has no version from round {round}")
    return Draft(version.text, source_of(store, run), Encoding(run.codec, run.bom))


def kept_version(store: Store, run: RunRow) -> Draft:
    """The best version of a finished run."""
    draft = version_of(store, run)
    return draft.with_text(replay(draft.text, result_of(store, run).edits))


def source_of(store: Store, run: RunRow) -> Path:
    """Where the run's article is."""
    return STDIN if run.article == str(STDIN) else store.workspace.root / run.article
