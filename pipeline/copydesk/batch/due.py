"""Whether an article must be run again, and what stands for it if not."""

from pathlib import Path

from sqlmodel import update

from copydesk.article import Draft
from copydesk.delivery import TO_REVISED
from copydesk.fingerprint import fingerprint
from copydesk.job import Job
from copydesk.result import Result, Usage
from copydesk.store import Store
from copydesk.store.history import kept_version, last_verdict, result_of
from copydesk.store.tables import RunRow
from copydesk.workspace import Workspace


def standing_result(job: Job, store: Store, draft: Draft) -> Result | None:
    """The article's last result, at no cost, if nothing that it depends on has changed."""
    run = last_verdict(store, job.workspace.name_of(draft.path))
    if run is None or run.outcome == "superseded":
        return None
    if run.fingerprint != fingerprint(draft, job.workspace, job.gates):
        return None
    result = result_of(run)
    _follow_move(store.workspace, result)
    if result.outcome in ("passed", "approved"):
        _ensure_delivered(store, run, result, draft)
    if result != result_of(run):
        with store.session() as session:
            as_read = update(RunRow).filter_by(id=run.id, outcome=run.outcome)
            session.exec(as_read.values(result=result.model_dump(mode="json")))
    return result.model_copy(update={"path": str(draft.path), "usage": Usage()})


def _follow_move(workspace: Workspace, result: Result) -> None:
    """Point the result at its files, if the workspace has moved or is mounted elsewhere."""
    if result.report is None:
        return
    report = Path(result.report)
    here = workspace.run_folder(result.run_id or "") / report.name
    old_root = report.parents[len(here.relative_to(workspace.root).parts) - 1]
    result.report = str(here)
    if result.output and Path(result.output).is_relative_to(old_root):
        result.output = str(workspace.root / Path(result.output).relative_to(old_root))


def _ensure_delivered(store: Store, run: RunRow, result: Result, source: Draft) -> None:
    """Write the output again if it was deleted or went elsewhere. An edited one is left alone."""
    target = TO_REVISED.target(store.workspace, source.path)
    if target.exists() and Path(result.output or "") == target:
        return
    TO_REVISED.refuse_overwriting(store.workspace, [source.path])
    kept = kept_version(store, run)
    result.output = str(TO_REVISED.deliver(store.workspace, source, kept, run.id))
