"""Apply a person's decision to a run, once."""

import hashlib
from contextlib import suppress
from pathlib import Path

from copydesk.article import Draft
from copydesk.article.source import read_bytes
from copydesk.core.errors import BadInput, CopydeskError, StoreError
from copydesk.core.files import write_atomically
from copydesk.core.result import Decision, Outcome, Result
from copydesk.engine.grading import Executor
from copydesk.files.delivery import TO_REVISED, is_as_written
from copydesk.gates import GATES
from copydesk.policy.workspace import STDIN
from copydesk.review.answer import Answer
from copydesk.review.queue import close_if_stale, staleness
from copydesk.review.submission import submission_of
from copydesk.runs.displaced import set_aside
from copydesk.runs.job import Job
from copydesk.runs.run_files import refresh_report
from copydesk.runs.runner import run_choices, run_text
from copydesk.runs.submission import Choices
from copydesk.store import Store
from copydesk.store.decisions import deciding
from copydesk.store.history import Run, find_run, kept_version, last_verdict, version_of
from copydesk.store.leases import Lease, hold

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
        raise type(error)(f"{error}{_save_unsent(store, run, answer)}") from None


def job_of(store: Store, run: Run, executor: Executor | None = None) -> Job:
    """A job with the gates and the engine that the run had."""
    gates = tuple(gate for gate in GATES if gate in run.gates)
    return Job(store.workspace.with_engine(run.result.engine), gates, executor)


def check_open(store: Store, run: Run) -> None:
    """Raise unless the run may still be reviewed: it is the latest, and has no decision."""
    result = run.result
    if result.outcome == "error":
        raise BadInput(f"run {run.id} ended in an error, so there is nothing to review")
    if result.decision and result.decision.next_run:
        raise AlreadyDecided(f"run {run.id} was already resubmitted as {result.decision.next_run}")
    if result.decision:
        raise AlreadyDecided(f"run {run.id} was already {result.outcome}")
    latest = run if run.source == STDIN else last_verdict(store, run.article)
    if latest and latest.id != run.id:
        raise AlreadyDecided(f"run {run.id} was superseded by run {latest.id}")
    if (why := staleness(store, run)) or result.outcome == "superseded":
        close_if_stale(store, run)
        if Path(result.output or "") == run.source:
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
    if answer.makes_a_run:
        original = version_of(store, run)
        source = original if original.path == STDIN else Draft.read(original.path)
        submission = submission_of(run, original, answer)
        if isinstance(submission, Choices):
            result = run_choices(job, lease, source, submission, _resubmitting(run, answer))
        else:
            result = run_text(job, lease, source, submission, _resubmitting(run, answer))
        if result.outcome == "error":
            result.notes.append(f"Run {run.id} is still open{_save_unsent(store, run, answer)}.")
        if answer.action == "resubmit" or result.outcome != "halted":
            return result
        run = find_run(store, result.run_id or "")
    elif run.result.outcome != "halted":
        fate = "passed" if run.result.outcome == "passed" else "was already approved"
        raise AlreadyDecided(f"run {run.id} {fate}, so there is nothing to {answer.action}")
    return _close(lease, run, answer)


def _resubmitting(run: Run, answer: Answer) -> Decision:
    decision = answer.decision("resubmit")
    decision.approving = answer.action == "approve"
    decision.undone = [run.result.edits[n - 1].id for n in sorted(set(answer.undo))]
    decision.waived = [run.result.findings[n - 1].id for n in sorted(set(answer.waive))]
    return decision


def _is_edited_source(store: Store, run: Run, answer: Answer) -> bool:
    """Whether the person mended the source itself, and sends that in. Nothing is stale then."""
    if answer.action != "resubmit" or answer.as_written or not staleness(store, run):
        return False
    # `serve` closes the review within seconds of the file being saved.
    undecided = run.result.outcome in ("halted", "superseded") and run.result.decision is None
    if not undecided or (last_verdict(store, run.article) or run).id != run.id:
        return False
    with suppress(BadInput):
        return Draft.read(run.source).text == answer.text
    return False


def _close(lease: Lease, run: Run, answer: Answer) -> Result:
    store, approved = lease.store, answer.action == "approve"
    kept, output, note = kept_version(store, run), run.result.output, ""
    target = TO_REVISED.target(store.workspace, kept.path, run.id)
    decision = answer.decision(answer.action)
    if approved:
        if kept.path != STDIN:
            read_bytes(kept.path)  # a source that cannot be read is not known to be unchanged
        _refuse_if_edited(Path(output or ""), kept, run)
        TO_REVISED.refuse_overwriting(store.workspace, [kept.path])
        output, note = str(target), "".join(set_aside(store, target, kept, run.result))
    elif target.is_file():
        decision.earlier_version = store.workspace.name_of(target)
    outcome: Outcome = "approved" if approved else "rejected"
    with deciding(lease, run, note, outcome=outcome, decision=decision, output=output) as result:
        if result is None:
            raise AlreadyDecided(f"run {run.id} has just been superseded")
        if approved:  # if this fails, the decision is not saved
            TO_REVISED.deliver(store.workspace, kept, run.id, run.result.findings)
    refresh_report(store, run.id)
    return result


def _refuse_if_edited(output: Path, kept: Draft, run: Run) -> None:
    if output.is_file() and not is_as_written(read_bytes(output), kept, run.result.findings):
        raise BadInput(
            f"{output}: was edited after the run; send it in with"
            f" `copydesk review {run.id} --resubmit`, or delete it to approve the text as it was"
        )


def _save_unsent(store: Store, run: Run, answer: Answer) -> str:
    """Save a text that could not be used, since a form keeps no copy, and say where it is."""
    if answer.text is None or not answer.text.strip():
        return ""
    data, suffix = answer.file or answer.text.encode(errors="replace"), Path(run.article).suffix
    if answer.file or suffix.lower() == ".docx":
        suffix = ".docx" if answer.file else ".txt"
    name = f"unsent-{hashlib.sha256(data).hexdigest()[:8]}{suffix}"
    file = store.workspace.run_folder(run.id) / name
    try:
        write_atomically(file, data)
    except StoreError:
        return ""
    return f" (your text is saved in {file})"
