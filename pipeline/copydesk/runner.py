"""One article's run: the loop, with the store, the models and the files wired to it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from copydesk import loop
from copydesk.article import Draft
from copydesk.delivery import Destination
from copydesk.errors import BadInput, CopydeskError, StoreError
from copydesk.files import write_atomically
from copydesk.fingerprint import fingerprint
from copydesk.fixer import Attempts, Repair, repair
from copydesk.gates import tells
from copydesk.gates.base import Context
from copydesk.grading import grade
from copydesk.job import Job
from copydesk.reports.plain import count, score_text
from copydesk.result import Finding, Reason, Result, Round, Usage
from copydesk.store import Store
from copydesk.store.cache import StoredCache
from copydesk.store.run_log import RunLog, open_run
from copydesk.verdict import Verdict, Version
from copydesk.workspace import STDIN

TO_REVISED = Destination()


def run_article(
    job: Job, store: Store, article: Path | Draft, destination: Destination = TO_REVISED
) -> Result:
    """Revise one article. Whatever goes wrong with it comes back as the outcome `error`."""
    path = article.path if isinstance(article, Draft) else article
    workspace = job.workspace
    try:
        draft = article if isinstance(article, Draft) else Draft.read(article)
        destination.refuse_overwriting(workspace, [path])
        job.models(fixing=True)  # with a key missing, no run is begun
        mark = fingerprint(draft, workspace, job.gates)
        with open_run(store, draft, workspace.name_of(path), mark, job.gates) as log:
            context = Context(workspace, job.models(log, fixing=True), cache=StoredCache(store))
            revision = loop.revise(draft, _steps(job, context, log), workspace.policy.loop)
            usage = context.models.usage if context.models else Usage()
            result = _result(job, revision, log.run_id, usage)
            _write_out(job, result, draft, revision.best.draft, destination)
            log.finish(result)
            return result
    except CopydeskError as error:
        return job.failure(path, error)


def _steps(job: Job, context: Context, log: RunLog) -> loop.Steps:
    find_tells = partial(tells.find, context=context)

    def grade_version(draft: Draft, round: int) -> Verdict:
        return grade(draft, replace(context, round=round), job.gates, job.execute)

    def fix(draft: Draft, findings: Sequence[Finding], attempts: Attempts, round: int) -> Repair:
        job.progress(f"round {round}: fixing {count(len(findings), 'finding')}")
        step = partial(repair, draft, findings, attempts, replace(context, round=round), find_tells)
        return job.execute({"fix": step}, round)["fix"]

    def record(round: Round, version: Version | None) -> None:
        log.record_round(round, version)
        if version and not version.verdict.errors:
            kept = "" if round.kept else ", discarded"
            job.progress(f"round {round.round}: scored {score_text(round.score)}{kept}")

    return loop.Steps(grade_version, fix, record, can_rewrite=context.models is not None)


def _result(job: Job, revision: loop.Revision, run_id: str, usage: Usage) -> Result:
    best = revision.best
    return job.result(best.draft, best.verdict, revision.outcome, usage).model_copy(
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


def _write_out(
    job: Job, result: Result, original: Draft, kept: Draft, destination: Destination
) -> None:
    """Keep the best version in the run's folder, and deliver it if it passed."""
    assert result.run_id is not None
    folder = job.workspace.run_folder(result.run_id)
    output = folder / ("stdin.md" if original.path == STDIN else original.path.name)
    write_atomically(output, kept.to_bytes())
    if result.outcome == "passed":
        try:
            output = destination.deliver(job.workspace, original, kept, result.run_id)
        except (BadInput, StoreError) as error:
            result.outcome = "error"
            message = f"{error}; the passed text is in {output}"
            result.reasons = [Reason(code="bad_input", message=message)]
    result.output = str(output)
