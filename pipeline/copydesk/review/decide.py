"""Apply a person's decision to a run, once."""

import hashlib
from contextlib import suppress
from pathlib import Path

from copydesk.article import Draft
from copydesk.article.source import read_bytes
from copydesk.core.clock import now
from copydesk.core.errors import BadInput, CopydeskError, StoreError
from copydesk.core.files import write_atomically
from copydesk.core.result import Decision, Outcome, Result
from copydesk.engine.grading import Executor
from copydesk.files.delivery import TO_REVISED
from copydesk.gates import GATES
from copydesk.policy.workspace import STDIN
from copydesk.review.answer import Answer
from copydesk.review.queue import close_if_stale, staleness
from copydesk.review.submission import submission_of
from copydesk.runs.displaced import set_aside
from copydesk.runs.job import Job
from copydesk.runs.run_files import refresh_report
from copydesk.runs.runner import run_claimed
from copydesk.store import Store, decisions
from copydesk.store.history import (
    find_run,
    kept_version,
    last_verdict,
    result_of,
    source_of,
    version_of,
)
from copydesk.store.leases import Lease, hold
from copydesk.store.tables import RunRow

_PATIENCE_SECONDS = 15.0


class AlreadyDecided(BadInput):
    """The review is closed: somebody has decided it, or it was superseded."""


def decide(
    store: Store,
    run_id: str,
    answer: Answer,
    job: Job | None = None,
    executor: Executor | None = None,
) -> Result:
    """Apply the answer, and return the result that now stands for the article.

    New text makes a new run, by default with the gates and engine of the one under review. If that
    ends in an error, or anything but `AlreadyDecided` is raised, the review stays open.
    """
    run = find_run(store, run_id)
    try:
        answer.check()
        with hold(store, run.article, _PATIENCE_SECONDS) as lease:
            return _decide(job or job_of(store, run, executor), lease, run.id, answer)
    except CopydeskError as error:
        raise type(error)(f"{error}{_rescue(store, run, answer)}") from None


def job_of(store: Store, run: RunRow, executor: Executor | None = None) -> Job:
    """A job with the gates and the engine that the run had."""
    gates = tuple(gate for gate in GATES if gate in run.gates.split(","))
    return Job(store.workspace.with_engine(result_of(store, run).engine), gates, executor)


def check_open(store: Store, run: RunRow) -> None:
    """Raise unless the run may still be reviewed: it is the latest, and has no decision."""
    result = result_of(store, run)
    if result.outcome == "error":
        raise BadInput(f"run {run.id} ended in an error, so there is nothing to review")
    if result.decision and result.decision.next_run:
        raise AlreadyDecided(f"run {run.id} was already resubmitted as {result.decision.next_run}")
    if result.decision:
        raise AlreadyDecided(f"run {run.id} was already {result.outcome}")
    latest = run if source_of(store, run) == STDIN else last_verdict(store, run.article)
    if latest and latest.id != run.id:
        raise AlreadyDecided(f"run {run.id} was superseded by run {latest.id}")
    if (why := staleness(store, run)) or result.outcome == "superseded":
        close_if_stale(store, run)
        if Path(result.output or "") == source_of(store, run):
            raise AlreadyDecided(
                f"run {run.id} was written over its source; to review it, first put the draft"
                f" back with `copydesk restore {run.id} --round 0 --write`"
            )
        why = why or f"{run.article} has changed"
        raise AlreadyDecided(f"run {run.id} was superseded, as {why}; run the article again")


def _decide(job: Job, lease: Lease, run_id: str, answer: Answer) -> Result:
    store = lease.store
    run = find_run(store, run_id)  # as it stands now that nobody else can change it
    if not _is_edited_source(store, run, answer):
        check_open(store, run)
    if answer.action == "resubmit" or answer.has_choices:
        original = version_of(store, run)
        source = original if original.path == STDIN else Draft.read(original.path)
        submission = submission_of(store, run, original, answer)
        result = run_claimed(job, lease, source, submission=submission)
        if result.outcome == "error":
            result.notes.append(f"Run {run.id} is still open{_rescue(store, run, answer)}.")
        if answer.action == "resubmit" or result.outcome != "halted":
            return result
        run = find_run(store, result.run_id or "")
    elif run.outcome != "halted":
        fate = "passed" if run.outcome == "passed" else "was already approved"
        raise AlreadyDecided(f"run {run.id} {fate}, so there is nothing to {answer.action}")
    return _close(lease, run, answer)


def _is_edited_source(store: Store, run: RunRow, answer: Answer) -> bool:
    """Whether the person mended the source itself, and sends that in. Nothing is stale then."""
    if answer.action != "resubmit" or not staleness(store, run):
        return False
    # `serve` closes the review within seconds of the file being saved.
    undecided = run.outcome in ("halted", "superseded") and result_of(store, run).decision is None
    if not undecided or (last_verdict(store, run.article) or run).id != run.id:
        return False
    with suppress(BadInput):
        return Draft.read(source_of(store, run)).text == answer.text
    return False


def _close(lease: Lease, run: RunRow, answer: Answer) -> Result:
    store, approved = lease.store, answer.action == "approve"
    kept, output, note = kept_version(store, run), result_of(store, run).output, ""
    if approved:
        if kept.path != STDIN:
            read_bytes(kept.path)  # a source that cannot be read is not known to be unchanged
        _refuse_if_edited(Path(output or ""), kept, run)
        TO_REVISED.refuse_overwriting(store.workspace, [kept.path])
        target = TO_REVISED.target(store.workspace, kept.path, run.id)
        output, note = str(target), "".join(set_aside(store, target, kept, run.id, run.parent))
    decision = Decision(action=answer.action, note=answer.note, at=now())
    with store.session() as session:
        lease.renew(session)
        outcome: Outcome = "approved" if approved else "rejected"
        result = decisions.close(store, session, run, outcome, decision, note, output)
        if result is None:
            raise AlreadyDecided(f"run {run.id} has just been superseded")
        if approved:  # if this fails, the decision is not saved
            TO_REVISED.deliver(store.workspace, kept, kept, run.id)
    refresh_report(store, run.id)
    return result


def _refuse_if_edited(output: Path, kept: Draft, run: RunRow) -> None:
    if output.is_file() and read_bytes(output) != kept.to_bytes():
        raise BadInput(
            f"{output}: was edited after the run; send it in with"
            f" `copydesk review {run.id} --resubmit`, or delete it to approve the text as it was"
        )


def _rescue(store: Store, run: RunRow, answer: Answer) -> str:
    """Save a text that could not be used, since a form keeps no copy, and say where it is."""
    if answer.text is None or not answer.text.strip():
        return ""
    data = answer.text.encode(errors="replace")
    name = f"unsent-{hashlib.sha256(data).hexdigest()[:8]}{Path(run.article).suffix}"
    file = store.workspace.run_folder(run.id) / name
    try:
        write_atomically(file, data)
    except StoreError:
        return ""
    return f" (your text is saved in {file})"
