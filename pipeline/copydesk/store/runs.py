"""Read finished runs back from the store."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import fields
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import Executable
from sqlmodel import and_, bindparam, col, func, select

from copydesk.article import Draft
from copydesk.article.source import Encoding
from copydesk.core.errors import BadInput, NoSuchRun
from copydesk.core.records import Run
from copydesk.core.result import Author, Edit, Engine, Result, Usage
from copydesk.files.origins import PIPED, origin_for
from copydesk.scoring.deductions import MODEL_RULE
from copydesk.store.database import Store
from copydesk.store.tables import CallRow, OriginalRow, RunRow, VersionRow

_READ_AT_ONCE = 100
_FILES = ("output", "report")
_IS_A_VERDICT = and_(RunRow.outcome != "error", ~col(RunRow.taken_back))
_IS_OF_THE_ARTICLE = col(RunRow.article) == bindparam("article")
_NEWEST_FIRST = col(RunRow.finished_at).desc().nulls_first()
_BY_ID = select(RunRow).filter_by(id=bindparam("id"))
_LAST_VERDICT = (
    select(RunRow).where(_IS_OF_THE_ARTICLE, _IS_A_VERDICT).order_by(_NEWEST_FIRST).limit(1)
)
_HISTORY = select(RunRow.id, _IS_A_VERDICT).where(_IS_OF_THE_ARTICLE).order_by(_NEWEST_FIRST)
_IS_SENT_IN = and_(RunRow.outcome == "passed", col(RunRow.parent).is_not(None))
_IS_SETTLED = col(RunRow.outcome).in_(["approved", "rejected"]) | _IS_SENT_IN
_SETTLED = (
    select(RunRow)
    .where(
        and_(_IS_OF_THE_ARTICLE, RunRow.article != PIPED, _IS_SETTLED)
        | and_(RunRow.outcome == "rejected", col(RunRow.source_hash) == bindparam("hash"))
    )
    .order_by(_NEWEST_FIRST)
)
_VERSIONS = (
    select(VersionRow, OriginalRow.data, RunRow.codec, RunRow.bom)
    .join_from(RunRow, VersionRow)
    .outerjoin(OriginalRow)
    .where(col(RunRow.id) == bindparam("id"), col(VersionRow.round).in_([0, bindparam("round")]))
)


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


def source_hashes(store: Store) -> dict[str, str]:
    """Every article that has a run, with the hash of one of its versions."""
    query = select(RunRow.article, func.min(RunRow.source_hash)).group_by(RunRow.article)
    return dict(store.rows(query))


def last_verdict(store: Store, article: str) -> Run | None:
    """The article's latest run that did not end in an error, and was not taken back."""
    return next(iter(_runs(store, _LAST_VERDICT, article=article)), None)


def last_verdicts(store: Store, articles: Sequence[str]) -> Iterator[Run]:
    """The `last_verdict` of each of these articles that has one, read in bulk."""
    wanted = col(RunRow.article).in_(articles)
    query = select(RunRow.article, RunRow.id).where(_IS_A_VERDICT, wanted)
    latest = dict(store.rows(query.order_by(col(RunRow.finished_at))))
    return runs_by_id(store, [latest[article] for article in articles if article in latest])


def runs_by_id(store: Store, ids: Sequence[str]) -> Iterator[Run]:
    """These finished runs, in this order. Only a few are in memory at once."""
    for at in range(0, len(ids), _READ_AT_ONCE):
        some = ids[at : at + _READ_AT_ONCE]
        query = select(RunRow).where(col(RunRow.id).in_(some))
        runs = {run.id: run for run in _runs(store, query)}
        yield from (runs.get(id) or find_run(store, id) for id in some)


def find_run(store: Store | None, run_id: str) -> Run:
    """The finished run with this id, or the only one whose id starts or ends so."""
    rows = store.rows(_BY_ID, id=run_id) if store else []
    if store and run_id and not rows:
        id = col(RunRow.id)
        like = id.startswith(run_id, autoescape=True) | id.endswith(run_id, autoescape=True)
        rows = store.rows(select(RunRow).where(like).limit(2))
    if not (store and rows):
        raise NoSuchRun(f"no run has the id {run_id}; `copydesk history` lists them")
    if rows[1:]:
        raise NoSuchRun(f"several runs match {run_id}; give more of the id")
    if rows[0].outcome is None:
        raise NoSuchRun(f"run {run_id} has not finished; run {rows[0].article} again to resume")
    return row_to_run(store, rows[0])


def settled_runs(store: Store, article: str, version: str) -> list[Run]:
    """Return the article's runs that a person approved or rejected, newest first.

    Rejections of this `version` under any other name are included, so renaming a file does not
    clear one.
    """
    runs = _runs(store, _SETTLED, article=article, hash=version)
    return [run for run in runs if run.result.decision or run.result.approval]


def ancestry(store: Store, run_id: str | None) -> Iterator[str]:
    """A run's id, and those of the reviewed runs that led to it."""
    while run_id:
        yield run_id
        [run_id] = store.column(select(RunRow.parent).where(RunRow.id == run_id))


def neighbours(store: Store, article: str, run_id: str) -> tuple[str | None, str | None]:
    """The ids of the article's verdicts just before and after a run, which may still be open."""
    if article == PIPED:  # piped articles share the name, and nothing else
        return None, None
    rows = store.rows(_HISTORY, article=article)
    ids = [None, *(id for id, is_a_verdict in rows if is_a_verdict or id == run_id), None]
    return ids[ids.index(run_id) + 1], ids[ids.index(run_id) - 1]


def load_version(store: Store, run: Run, round: int = 0) -> Draft:
    """The version that a round produced. Round 0 is the draft as it came."""
    versions = {row.round: row for row in store.rows(_VERSIONS, id=run.id, round=round)}
    if round not in versions:
        raise BadInput(f"run {run.id} has no version from round {round}")
    first = versions[0]
    if first.data is not None:
        draft = Draft.from_bytes(first.data, run.source).with_text(first.text)
        draft = draft.with_sources(run.result.extra_sources)
        with suppress(BadInput):  # a version can be shown or restored without its settings
            draft = draft.with_sidecar()
    else:  # the first release kept only the text and how it was encoded
        encoding = Encoding(first.codec, first.bom)
        draft = Draft(first.text, run.source, encoding, encoding.encode(first.text))
    draft = origin_for(store.workspace, run.article).with_attachments(draft)
    if round == 0:
        return draft
    rounds = (r for r in run.result.rounds[: round + 1] if r.kept or r.round == round)
    return draft.with_edits([edit for r in rounds for edit in r.edits])


def kept_version(store: Store, run: Run) -> Draft:
    """The best version of a finished run."""
    return load_version(store, run).with_edits(run.result.edits)


def _runs(store: Store, query: Executable, **values: Any) -> list[Run]:
    return [row_to_run(store, row) for row in store.rows(query, **values)]


def row_to_run(store: Store, row: Any) -> Run:
    """A finished `RunRow` as a `Run`, with its files where the workspace is now."""
    result, root = Result.model_validate(row.result), store.workspace.root
    for name in _FILES:
        if file := getattr(result, name):
            setattr(result, name, str(root / file))
    edits = result.edits + [edit for r in result.rounds for edit in r.edits + r.refused]
    if old := [edit for edit in edits if "by" not in edit.model_fields_set]:
        offered = find_run(store, row.parent).result.edits if row.parent else []
        for edit in old:
            edit.by = _author(edit, result.engine, offered)
    source = origin_for(store.workspace, row.article).path(row.article)
    values = row._asdict() | {"source": source, "gates": row.gates.split(","), "result": result}
    return Run(**{field.name: values[field.name] for field in fields(Run)})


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


class PastRun(NamedTuple):
    """The length of a run's draft, and each call's model and usage."""

    characters: int
    calls: list[tuple[str, Usage]]


def latest_paid_runs(store: Store, gates: Collection[str], limit: int) -> list[PastRun]:
    """Return the latest runs with these gates that called a model, newest first.

    Runs that ended in an error, or began from a review, are left out.
    """
    made_calls = select(CallRow.id).where(CallRow.run_id == RunRow.id).exists()
    runs = (
        select(RunRow.id, func.length(VersionRow.text))
        .join(VersionRow, and_(VersionRow.run_id == RunRow.id, VersionRow.round == 0))
        .where(col(RunRow.outcome) != "error", col(RunRow.parent).is_(None), made_calls)
        .where(col(RunRow.gates) == ",".join(gates))
        .order_by(col(RunRow.finished_at).desc())
        .limit(limit)
    )
    call = col(CallRow.call)
    calls = select(CallRow.run_id, call["model"], call[("reply", "usage")])
    past = {run_id: PastRun(characters, []) for run_id, characters in store.rows(runs)}
    for run_id, model, usage in store.rows(calls.where(col(CallRow.run_id).in_(past))):
        past[run_id].calls.append((model, Usage.model_validate(usage)))
    return list(past.values())
