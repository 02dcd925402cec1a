"""Whether an article must be run again, and what stands for it if not."""

from pathlib import Path

from sqlmodel import update

from copydesk.article import Draft
from copydesk.delivery import TO_REVISED
from copydesk.fingerprint import fingerprint
from copydesk.job import Job
from copydesk.result import Result, Usage
from copydesk.store import Store
from copydesk.store.history import as_stored, kept_version, last_verdict, result_of
from copydesk.store.tables import RunRow


def standing_result(job: Job, store: Store, draft: Draft) -> Result | None:
    """The article's last result, at no cost, if nothing that it depends on has changed."""
    run = last_verdict(store, job.workspace.name_of(draft.path))
    if run is None or run.outcome == "superseded":
        return None
    if run.fingerprint != fingerprint(draft, job.workspace, job.gates):
        return None
    result = result_of(store, run)
    if result.outcome in ("passed", "approved"):
        _ensure_delivered(store, run, result, draft)
    if result != result_of(store, run):
        with store.session() as session:
            as_read = update(RunRow).filter_by(id=run.id, outcome=run.outcome)
            session.exec(as_read.values(result=as_stored(store, result)))
    return result.model_copy(update={"path": str(draft.path), "usage": Usage()})


def _ensure_delivered(store: Store, run: RunRow, result: Result, source: Draft) -> None:
    """Write the output again if it was deleted or went elsewhere. An edited one is left alone."""
    target = TO_REVISED.target(store.workspace, source.path)
    if target.exists() and Path(result.output or "") == target:
        return
    TO_REVISED.refuse_overwriting(store.workspace, [source.path])
    kept = kept_version(store, run)
    result.output = str(TO_REVISED.deliver(store.workspace, source, kept, run.id))
