"""Whether an article must be run again, from which text, and what stands for it if not."""

from pathlib import Path

from copydesk.article import Draft
from copydesk.core.errors import BadInput
from copydesk.core.result import Result, Usage
from copydesk.files.delivery import TO_REVISED
from copydesk.runs.displaced import would_displace
from copydesk.runs.fingerprint import fingerprint, source_hash
from copydesk.runs.job import Job
from copydesk.runs.run_files import restore_files
from copydesk.runs.submission import Submission, moved_findings
from copydesk.store import Store
from copydesk.store.decisions import amend
from copydesk.store.history import Run, ancestry, find_run, kept_version, last_verdict, version_of


def standing_result(job: Job, store: Store, draft: Draft) -> Result | None:
    """The article's last result, at no cost, if nothing that it depends on has changed."""
    if (run := _standing_run(job, store, draft)) is None:
        return None
    result = restore_files(store, run).model_copy(
        update={"path": str(draft.path), "usage": Usage()}
    )
    if result.outcome in ("passed", "approved") and (output := _redeliver(store, run, draft.path)):
        amend(store, run, output=output)
        result.output = output
    return result


def is_due(job: Job, store: Store, path: Path) -> bool:
    """Whether the next night would run the article, or try to. Nothing is written."""
    try:
        return _standing_run(job, store, Draft.read(path)) is None
    except BadInput:
        return True


def _standing_run(job: Job, store: Store, draft: Draft) -> Run | None:
    run = last_verdict(store, job.workspace.name_of(draft.path))
    if run is None or run.result.outcome == "superseded":
        return None
    return run if run.fingerprint == fingerprint(draft, job.workspace, job.gates) else None


def carried_over(store: Store, source: Draft) -> Submission | None:
    """The text that a person resubmitted or reworded, to run unless the source has changed."""
    run = last_verdict(store, store.workspace.name_of(source.path))
    if run is None or run.parent is None or run.result.outcome == "rejected":
        return None
    if run.source_hash != source_hash(source.original):
        return None
    *_, first = ancestry(store, run.id)
    offered = {(e.before, e.after) for e in find_run(store, first).result.edits}
    chosen = [edit for edit in run.result.edits if edit.round == 0]
    given = version_of(store, run)
    is_source = given.text == source.text and given.original == source.original
    if is_source and all((edit.before, edit.after) in offered for edit in chosen):
        return None  # they only undid and waived, which is remembered anyway
    remark = f"This began with a person's text from run {run.id}, as the source has not changed."
    edited = source.with_file(given.original).with_text(given.text).with_edits(chosen)
    draft = edited.with_text(edited.text)  # a run begins with no edits
    findings = moved_findings(run.result.findings, kept_version(store, run).text, draft.text)
    return Submission(run, draft, findings, remarks=[remark])


def _redeliver(store: Store, run: Run, source: Path) -> str | None:
    """Write the output again if it was deleted or went elsewhere. An edited one is left alone."""
    target = TO_REVISED.target(store.workspace, source)
    if target.exists() and Path(run.result.output or "") == target:
        return None
    TO_REVISED.refuse_overwriting(store.workspace, [source])
    kept = kept_version(store, run)
    if would_displace(store, target, kept, run.result):
        return None
    return str(TO_REVISED.deliver(store.workspace, kept, run.id, run.result.findings))
