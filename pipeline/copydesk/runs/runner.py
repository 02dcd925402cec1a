"""One article's run: the loop, with the store, the models and the files wired to it."""

import hashlib
import math
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from sqlmodel import Session

from copydesk.article import Draft
from copydesk.article.edits import splice
from copydesk.core.clock import now
from copydesk.core.errors import BadInput, CopydeskError, StoreError
from copydesk.core.result import Decision, Edit, Reason, Result, Round, Usage
from copydesk.core.text import short_path
from copydesk.engine import loop
from copydesk.files.delivery import TO_REVISED, Destination
from copydesk.policy.workspace import STDIN
from copydesk.providers.budget import AllowanceSpent
from copydesk.runs.displaced import set_aside
from copydesk.runs.fingerprint import fingerprint
from copydesk.runs.job import Job
from copydesk.runs.run_files import add_report, refresh_report, save_kept
from copydesk.scoring.gate import Context
from copydesk.scoring.verdict import Version
from copydesk.scoring.waivers import Waiver, Waivers
from copydesk.store import Store, decisions
from copydesk.store.cache import StoredCache
from copydesk.store.history import result_of
from copydesk.store.leases import Lease, hold
from copydesk.store.run_log import RunLog, new_id, open_run
from copydesk.store.tables import RunRow


@dataclass(frozen=True)
class Submission:
    """A text that a person sent in from the review of `parent`, to run in place of the source."""

    parent: RunRow
    draft: Draft
    note: str = ""
    edits: Sequence[Edit] | None = None
    """The edits that the person chose. Given these, the draft is graded with them and no others."""
    waivers: Sequence[Waiver] = ()
    remarks: Sequence[str] = ()
    carried: bool = False
    """Whether it was sent in earlier and is only run again, which is no decision on `parent`."""


def run_article(
    job: Job, store: Store, article: Path | Draft, destination: Destination = TO_REVISED
) -> Result:
    """Revise one article. Whatever goes wrong with it comes back as the outcome `error`."""
    path = article.path if isinstance(article, Draft) else article
    try:
        draft = article if isinstance(article, Draft) else Draft.read(article)
        with _claim(job, store, draft) as lease:
            return run_claimed(job, lease, draft, destination)
    except CopydeskError as error:
        return job.failure(path, error)


def run_claimed(
    job: Job,
    lease: Lease,
    source: Draft,
    destination: Destination = TO_REVISED,
    submission: Submission | None = None,
) -> Result:
    """Revise an article whose lease is held. Raise if no run can be begun or saved."""
    store, draft = lease.store, submission.draft if submission else source
    destination.refuse_overwriting(job.workspace, [source.path])
    job.models(fixing=True)  # with a key missing, no run is begun
    run = _new_run(job, source, draft, submission)
    edits = submission.edits if submission else None
    log = open_run(lease, run, draft.text, trust_parents=edits is not None)
    stored = decisions.waivers_of(store, run.article, run.parent)
    waivers = Waivers([*stored, *(submission.waivers if submission else ())])
    models = job.models(log, fixing=True)
    context = Context(job.workspace, models, cache=StoredCache(store), waived=waivers.cover)

    steps = job.steps(context, log.record_round)
    if edits is None:
        revision = loop.revise(draft, steps, job.workspace.policy.loop)
    else:
        revision = _grade_choices(draft, edits, steps)
    result = _result(job, revision, log.run_id, models.usage if models else Usage())
    if submission:
        result.parent = submission.parent.id
        result.path = result_of(store, submission.parent).path
        result.notes += submission.remarks
    kept = revision.best.draft
    waivers.disclose(result, kept)
    result.output = str(save_kept(job.workspace, log.run_id, kept))
    if result.outcome in ("passed", "approved"):
        _deliver(log, result, draft, kept, destination)
    elif (earlier := destination.target(job.workspace, source.path, log.run_id)).is_file():
        result.notes.append(
            f"This run did not replace the earlier version in {short_path(earlier)}."
        )
    add_report(result, draft, job.workspace)
    _finish(log, run.article, result, submission)
    return result


def source_hash(source: Draft) -> str:
    """A hash of the file's bytes."""
    return hashlib.sha256(source.to_bytes()).hexdigest()


def _claim(job: Job, store: Store, draft: Draft) -> AbstractContextManager[Lease]:
    name = f"-{source_hash(draft)}" if draft.path == STDIN else job.workspace.name_of(draft.path)
    waiting = partial(job.progress, "waiting for another process that is working on it")
    return hold(store, name, patience=math.inf, on_wait=waiting)


def _new_run(job: Job, source: Draft, draft: Draft, submission: Submission | None) -> RunRow:
    return RunRow(
        id=new_id(),
        article=job.workspace.name_of(source.path),
        fingerprint=fingerprint(source, job.workspace, job.gates),
        source_hash=source_hash(source),
        parent=submission.parent.id if submission else None,
        gates=",".join(job.gates),
        codec=draft.encoding.codec,
        bom=draft.encoding.bom,
    )


def _grade_choices(draft: Draft, edits: Sequence[Edit], steps: loop.Steps) -> loop.Revision:
    """Grade without fixing: somebody who has weighed each edit wants no more that are unseen."""
    chosen = draft.with_text(splice(draft.text, edits))
    verdict = steps.grade(chosen, 0)
    round = Round(round=0, score=verdict.score, kept=True, edits=list(edits))
    revision = loop.Revision(Version(chosen, verdict, verdict.score), notes=verdict.notes)
    revision.rounds, revision.scores = [round], [verdict.score]
    steps.record(round, revision.best)
    if verdict.passes and not verdict.halt:
        revision.outcome = "passed"
    else:
        revision.outcome = "error" if verdict.errors else "halted"
        under = Reason(code="nothing_fixable", message="the text as reviewed is under the bar")
        revision.reasons = verdict.reasons() or [under]
    return revision


def _result(job: Job, revision: loop.Revision, run_id: str, usage: Usage) -> Result:
    best, outcome = revision.best, revision.outcome
    if outcome == "halted" and any(isinstance(e, AllowanceSpent) for e in revision.errors):
        outcome = "error"  # it needs another night, not a person
    return job.result(best.draft, best.verdict, outcome, usage).model_copy(
        update={
            "run_id": run_id,
            "reasons": revision.reasons,
            "score": best.score,
            "scores": revision.scores,
            "edits": revision.edits,
            "rounds": revision.rounds,
            "notes": revision.notes,
        }
    )


def _deliver(
    log: RunLog, result: Result, original: Draft, kept: Draft, destination: Destination
) -> None:
    store, notes = log.store, []
    with log.session():  # a process that has been taken over delivers nothing
        try:
            if destination.out or not destination.write:
                target = destination.target(store.workspace, original.path, log.run_id)
                notes = set_aside(store, target, kept, log.run_id, result.parent)
            result.output = str(destination.deliver(store.workspace, original, kept, log.run_id))
            result.notes += notes
        except (BadInput, StoreError) as error:
            result.outcome = "error"
            message = f"{error}; the passed text is in {result.output}"
            result.reasons = [Reason(code="bad_input", message=message)]


def _finish(log: RunLog, article: str, result: Result, submission: Submission | None) -> None:
    """Save the result and, in the same step, close the reviews that it replaces."""
    with log.session() as session:
        settled = result.outcome != "error"  # or else the reviews stay open
        closed = list(_close_earlier(log, session, article, submission)) if settled else []
        log.finish(session, result)
    for run_id in closed:
        refresh_report(log.store, run_id)


def _close_earlier(
    log: RunLog, session: Session, article: str, submission: Submission | None
) -> Iterator[str]:
    if submission and not submission.carried:
        decision = Decision(action="resubmit", note=submission.note, at=now(), next_run=log.run_id)
        parent = session.get_one(RunRow, submission.parent.id)
        decisions.close(log.store, session, parent, "superseded", decision)
        decisions.remember(log.store, session, parent, submission.waivers)
        yield parent.id
    if article != str(STDIN):
        for run in decisions.halted_runs(session, article):
            why = f"Superseded by run {log.run_id}."
            decisions.close(log.store, session, run, "superseded", why=why)
            yield run.id
