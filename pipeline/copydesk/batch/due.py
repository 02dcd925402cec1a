"""Whether an article must be run again, from which text, and what stands for it if not."""

from pathlib import Path

from sqlmodel import update

from copydesk.article import Draft
from copydesk.article.edits import splice
from copydesk.core.result import Result, Usage
from copydesk.files.delivery import TO_REVISED
from copydesk.runs.displaced import would_displace
from copydesk.runs.fingerprint import fingerprint
from copydesk.runs.job import Job
from copydesk.runs.runner import Submission, source_hash
from copydesk.store import Store
from copydesk.store.history import (
    ancestry,
    as_stored,
    find_run,
    kept_version,
    last_verdict,
    result_of,
    version_of,
)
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


def carried_over(store: Store, source: Draft) -> Submission | None:
    """The text that a person resubmitted or reworded, to run unless the source has changed."""
    run = last_verdict(store, store.workspace.name_of(source.path))
    if run is None or run.parent is None or run.outcome == "rejected":
        return None
    if run.source_hash != source_hash(source):
        return None
    with store.session() as session:
        *_, first = ancestry(session, run.id)
    offered = {(e.before, e.after) for e in result_of(store, find_run(store, first)).edits}
    chosen = [edit for edit in result_of(store, run).edits if edit.round == 0]
    given = version_of(store, run).text
    if given == source.text and all((edit.before, edit.after) in offered for edit in chosen):
        return None  # they only undid and waived, which is remembered anyway
    remark = f"This began with a person's text from run {run.id}, as the source has not changed."
    return Submission(run, source.with_text(splice(given, chosen)), remarks=[remark], carried=True)


def _ensure_delivered(store: Store, run: RunRow, result: Result, source: Draft) -> None:
    """Write the output again if it was deleted or went elsewhere. An edited one is left alone."""
    target = TO_REVISED.target(store.workspace, source.path)
    if target.exists() and Path(result.output or "") == target:
        return
    TO_REVISED.refuse_overwriting(store.workspace, [source.path])
    kept = kept_version(store, run)
    if not would_displace(store, target, kept, run.parent):
        result.output = str(TO_REVISED.deliver(store.workspace, source, kept, run.id))
