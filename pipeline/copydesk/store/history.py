"""Read finished runs back from the store."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from sqlmodel import Session, col, select
from sqlmodel.sql.expression import SelectOfScalar

from copydesk.article import Draft
from copydesk.article.source import Encoding
from copydesk.core.clock import now
from copydesk.core.errors import BadInput
from copydesk.core.result import Author, Edit, Engine, Result
from copydesk.policy.workspace import STDIN, Workspace
from copydesk.scoring.deductions import MODEL_RULE
from copydesk.store.database import Store
from copydesk.store.tables import OriginalRow, RunRow, VersionRow

_FILES = ("output", "report")


@dataclass(frozen=True)
class Run:
    """A finished run, as it stood when it was read. `RunRow` describes the fields."""

    id: str
    article: str
    source: Path
    """Where the article is now."""
    fingerprint: str
    source_hash: str
    parent: str | None
    gates: list[str]
    started_at: datetime
    result: Result


def finished_runs(
    store: Store, articles: Collection[str] = (), limit: int | None = None
) -> list[Run]:
    """Finished runs, newest first: all of them, or those of these articles and folders."""
    query = select(RunRow).where(col(RunRow.outcome).is_not(None))
    if articles and "." not in articles:
        name = col(RunRow.article)
        wanted = name.in_(articles)
        for folder in articles:
            wanted |= name.startswith(f"{folder}/", autoescape=True)  # type: ignore[assignment]
        query = query.where(wanted)
    return _runs(store, query.order_by(col(RunRow.started_at).desc()).limit(limit))


def halted_runs(store: Store) -> list[Run]:
    """The runs that wait for a person, oldest first."""
    query = select(RunRow).where(RunRow.outcome == "halted")
    return _runs(store, query.order_by(col(RunRow.finished_at)))


def last_verdict(store: Store, article: str) -> Run | None:
    """The article's latest run that ended in something other than an error."""
    query = select(RunRow).where(RunRow.article == article, RunRow.outcome != "error")
    return next(iter(_runs(store, query.order_by(col(RunRow.finished_at).desc()).limit(1))), None)


def find_run(store: Store | None, run_id: str) -> Run:
    """The finished run with this id, or the only one whose id starts or ends so."""
    if store is not None and run_id:
        id = col(RunRow.id)
        like = id.startswith(run_id, autoescape=True) | id.endswith(run_id, autoescape=True)
        with store.session() as session:
            exact = session.get(RunRow, run_id)
            rows = [exact] if exact else session.exec(select(RunRow).where(like).limit(2)).all()
            if rows[1:]:
                raise BadInput(f"several runs match {run_id}; give more of the id")
            if rows and rows[0].outcome is None:
                article = rows[0].article
                raise BadInput(f"run {run_id} has not finished; run {article} again to resume")
            if rows:
                return run_of(store, session, rows[0])
    raise BadInput(f"no run has the id {run_id}; `copydesk history` lists them")


@contextmanager
def opened_run(workspace: Workspace, run_id: str) -> Iterator[tuple[Store, Run]]:
    """The workspace's store, and the finished run in it that `find_run` finds."""
    store = Store.existing(workspace)
    with store or nullcontext():
        run = find_run(store, run_id)
        assert store is not None
        yield store, run


def ancestry(store: Store, run_id: str | None) -> Iterator[str]:
    """A run's id, and those of the reviewed runs that led to it."""
    while run_id:
        yield run_id
        with store.session() as session:
            run_id = session.exec(select(RunRow.parent).where(RunRow.id == run_id)).one()


def neighbours(store: Store, article: str, run_id: str) -> tuple[str | None, str | None]:
    """The ids of the article's verdicts just before and after a run, which may still be open."""
    if article == str(STDIN):  # piped articles share the name, and nothing else
        return None, None
    ended = col(RunRow.finished_at)
    others = select(RunRow.id).where(RunRow.article == article, RunRow.outcome != "error").limit(1)
    with store.session() as session:
        at = session.exec(select(ended).where(RunRow.id == run_id)).one() or now()
        before = session.exec(others.where(ended < at).order_by(ended.desc())).first()
        return before, session.exec(others.where(ended > at).order_by(ended)).first()


def version_of(store: Store, run: Run, round: int = 0) -> Draft:
    """The version that a round produced. Round 0 is the draft as it came."""
    with store.session() as session:
        if session.get(VersionRow, (run.id, round)) is None:
            raise BadInput(f"run {run.id} has no version from round {round}")
        text = session.get_one(VersionRow, (run.id, 0)).text
        original, row = session.get(OriginalRow, run.id), session.get_one(RunRow, run.id)
    if original:
        draft = Draft.from_bytes(original.data, run.source).with_text(text)
        draft = draft.with_sources(run.result.extra_sources)
        with suppress(BadInput):  # a version can be shown or restored without its settings
            draft = draft.with_sidecar()
    else:  # the first release kept only the text and how it was encoded
        encoding = Encoding(row.codec, row.bom)
        draft = Draft(text, run.source, encoding, encoding.encode(text))
    if round == 0:
        return draft
    rounds = (r for r in run.result.rounds[: round + 1] if r.kept or r.round == round)
    return draft.with_edits([edit for r in rounds for edit in r.edits])


def kept_version(store: Store, run: Run) -> Draft:
    """The best version of a finished run."""
    return version_of(store, run).with_edits(run.result.edits)


def _runs(store: Store, query: SelectOfScalar[RunRow]) -> list[Run]:
    with store.session() as session:
        return [run_of(store, session, row) for row in session.exec(query).all()]


def run_of(store: Store, session: Session, row: RunRow) -> Run:
    """A finished run's row as a `Run`, with its files where the workspace is now."""
    result, root = Result.model_validate(row.result), store.workspace.root
    for name in _FILES:
        if file := getattr(result, name):
            setattr(result, name, str(root / file))
    edits = result.edits + [edit for r in result.rounds for edit in r.edits + r.refused]
    if old := [edit for edit in edits if "by" not in edit.model_fields_set]:
        parent = session.get(RunRow, row.parent) if row.parent else None
        offered = run_of(store, session, parent).result.edits if parent else []
        for edit in old:
            edit.by = _author(edit, result.engine, offered)
    source = STDIN if row.article == str(STDIN) else root / row.article
    shared = row.model_dump(include={"id", "article", "fingerprint", "source_hash", "parent"})
    return Run(
        **shared,
        source=source,
        gates=row.gates.split(","),
        started_at=row.started_at,
        result=result,
    )


def _author(edit: Edit, engine: Engine, offered: list[Edit]) -> Author | None:
    """Who wrote an edit that was stored without `by`. `offered` are the reviewed run's edits."""
    if edit.round:
        return "rule" if engine == "rules" else "model" if edit.rule == MODEL_RULE else None
    # Round 0 holds a review's choices. Edits of several rounds may have merged into new words.
    other: Author | None = None if len({e.round for e in offered}) > 1 else "person"
    return next((e.by for e in offered if (e.before, e.after) == (edit.before, edit.after)), other)


def as_stored(store: Store, result: Result) -> dict[str, Any]:
    """A result for its row. Paths are relative, as a workspace may move or be mounted elsewhere."""
    data, root = result.model_dump(mode="json"), store.workspace.root
    for name in _FILES:
        if data[name] and Path(data[name]).is_relative_to(root):
            data[name] = Path(data[name]).relative_to(root).as_posix()
    return data
