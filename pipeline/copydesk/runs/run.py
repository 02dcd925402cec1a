"""One run from start to finish: the loop's steps, wired to the store, the models and the files."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from copydesk.article import Draft
from copydesk.article.discover import has_content
from copydesk.core.errors import BadInput, CopydeskError, StoreError
from copydesk.core.records import Run
from copydesk.core.result import NOT_REPLACED, Reason, Result, Round, Usage, give_ids
from copydesk.core.text import count
from copydesk.engine import loop
from copydesk.files.origins import PIPED, Article, Ref, origin_for, refuse_overwriting
from copydesk.providers.budget import SharedBudgetSpent
from copydesk.providers.gateway import Gateway
from copydesk.reports.summary import decided
from copydesk.runs import outputs
from copydesk.runs.due import evidence_hash, fingerprint, note_unreadable, read_article
from copydesk.runs.options import RunOptions
from copydesk.runs.resubmission import Resubmission
from copydesk.scoring.gate import Context
from copydesk.scoring.verdict import Verdict
from copydesk.scoring.waivers import Waivers
from copydesk.store import Store
from copydesk.store.cache import StoredCache
from copydesk.store.decisions import load_waivers
from copydesk.store.leases import Lease, hold
from copydesk.store.run_log import RunLog
from copydesk.store.runs import find_run, kept_version, neighbours, settled_runs


def run(options: RunOptions, store: Store, given: Article | Ref) -> Result:
    """Revise one article. Whatever goes wrong with it comes back as the outcome `error`."""
    waiting = partial(options.progress, "waiting for another process that is working on it")
    try:
        article, _ = read_article(store, given)
        if not has_content(article.draft):
            return options.passed_over(article.draft)
        name = f"{PIPED}{article.version}" if article.name == PIPED else article.name
        with hold(store, name, math.inf, on_wait=waiting) as lease:
            return run_held(options, lease, article)
    except CopydeskError as error:
        return options.failure(given.draft.path if isinstance(given, Article) else given, error)


def run_held(
    options: RunOptions, lease: Lease, article: Article, sent: Resubmission | None = None
) -> Result:
    """Revise an article whose lease is held, or else the text that a person `sent` in its place.

    Raises if no run can be begun or saved.
    """
    options, store = options.for_article(article.draft.path), lease.store
    refuse_overwriting(options.workspace, [article.draft.path], options.destination)
    options.models(fixing=True)  # with a key missing, no run is begun
    draft, parent = (sent.draft, sent.parent.id) if sent else (article.draft, None)
    answer, chosen = (sent.answer, sent.edits) if sent else (None, None)
    evidence = evidence_hash(options.workspace, article.draft)
    log = RunLog(
        lease,
        draft,
        replay_parents=chosen is not None,
        article=article.name,
        fingerprint=fingerprint(options, article),
        source_hash=article.version,
        evidence_hash=evidence,
        parent=parent,
        gates=",".join(options.gates),
    )
    waivers = Waivers(
        [*load_waivers(store, article.name, evidence, parent), *(answer.waivers if answer else ())]
    )
    models = options.models(log, fixing=True)
    context = Context(options.workspace, models, cache=StoredCache(store), waived=waivers.cover)
    at_the_end: list[Callable[[], None]] = []
    if options.outbox:
        options.outbox.run_id = log.run_id
        context = replace(context, after_replays=at_the_end.append)

    def record(round: Round, version: Verdict | None) -> None:
        give_ids(round.edits + round.refused, parent or "")
        log.record_round(round, version)

    steps = options.steps(context, record)
    if chosen is None:
        revision = loop.revise(draft, steps, options.workspace.policy.loop)
    else:
        revision = loop.grade_choices(draft, chosen, steps)
    result = _result(options, log, revision, models, sent)
    for action in at_the_end:
        action()
    waivers.disclose(result, revision.best.draft)
    settled = settled_runs(store, article.name, article.version)
    decisions = (run.result.decision or run.result.approval for run in settled)
    result.earlier_decisions = [one.without_changes() for one in decisions if one]
    if answer:
        result.approval = answer.decision.without_changes()
        result.approval.next_run = log.run_id
        if answer.decision.verb == "approve" and result.outcome == "halted":
            result.outcome, result.decision = "approved", answer.decision.without_changes()
    else:
        _hold_if_once_rejected(result)
    last = next((run for run in settled if run.article == article.name), None)
    if last and not sent and article.version in (last.source_hash, last.delivered_version):
        _hold_if_changes_are_lost(store, last, result, revision.best.draft)
    version = _write_files(options, log, result, draft, replace(article, draft=revision.best.draft))
    for run_id in log.finish(result, answer, version) or _superseded_before(log, article.name):
        outputs.refresh_report(store, run_id)
    if result.outcome == "error" and not sent and result.reasons[0].code == "bad_input":
        note_unreadable(store, article.name, result.reasons[0].message, log.run_id)
    return result


def _result(
    options: RunOptions,
    log: RunLog,
    revision: loop.Revision,
    models: Gateway | None,
    sent: Resubmission | None,
) -> Result:
    outcome = revision.outcome
    if outcome == "halted" and any(isinstance(e, SharedBudgetSpent) for e in revision.errors):
        outcome = "error"  # it needs another night, not a person
    usage = models.usage if models else Usage()
    if (overtaken := log.overtaken()).calls:
        usage += overtaken
        revision.notes.append(
            "The article or its policy changed while a message batch was out, so"
            f" {count(overtaken.calls, 'paid call')} went unused."
        )
    own = {"notes": revision.notes, "findings": revision.findings}
    return options.result(
        revision.best,
        outcome,
        usage,
        run_id=log.run_id,
        reasons=revision.reasons,
        scores=revision.scores,
        edits=revision.edits,
        rounds=revision.rounds,
        **(sent.link(revision) if sent else own),
    )


def _hold_if_once_rejected(result: Result) -> None:
    """Only a person may deliver an article that a person has ever rejected."""
    rejection = next((decision for decision in result.earlier_decisions if decision.rejects), None)
    if rejection and result.outcome in outputs.CLEARED:
        message = f"it was once {decided(rejection)}, so it waits for a person"
        result.outcome, result.reasons = "halted", [Reason(code="rejected_before", message=message)]


def _hold_if_changes_are_lost(store: Store, last: Run, result: Result, kept: Draft) -> None:
    """Halt the run if it would replace words that a person wrote and approved for this source."""
    note = f"A person already decided this text, in run {last.id}. This run began from the source."
    result.notes.insert(0, note)
    if result.outcome == "error" or last.result.outcome not in outputs.CLEARED:
        return
    if outputs.has_own_words(store, last) and kept_version(store, last).text != kept.text:
        message = f"it would replace the text that a person changed and approved in run {last.id}"
        result.outcome = "halted"
        result.reasons.append(Reason(code="approved_before", message=message))


def _write_files(
    options: RunOptions, log: RunLog, result: Result, original: Draft, kept: Article
) -> str | None:
    """Write the run's files and name them in the result. Returns `Delivered.version`."""
    store, to, version = log.store, options.destination, None
    result.output = str(outputs.write_kept_file(store.workspace, result, kept.draft))
    if result.outcome != "error":
        result.notes += outputs.mark(store.workspace, kept, result.outcome, to)
    if result.outcome in outputs.CLEARED:
        with log.while_held():
            try:
                undoable = result.approval is not None
                (file, version, _), notes = outputs.deliver(
                    store, kept, result, to, undoable=undoable
                )
                result.output, result.notes = str(file or result.output), [*result.notes, *notes]
            except (BadInput, StoreError) as error:
                message = f"{error}; the passed text is in {result.output}"
                result.outcome, result.decision = "error", None
                result.reasons = [Reason(code="bad_input", message=message)]
    else:
        target = origin_for(store.workspace, kept.name).target(kept.name, log.run_id, to)
        if target and target.is_file():
            result.notes.append(f"{NOT_REPLACED} {store.workspace.name_of(target)}.")
    try:
        result.report = str(outputs.draw_report(store, kept.name, result, original))
    except StoreError as error:  # the result is still worth saving
        result.notes.append(f"There is no report: {error}")
    return version


def _superseded_before(log: RunLog, article: str) -> list[str]:
    """The run just before this one if it was superseded, since its report must link here."""
    earlier, _ = neighbours(log.store, article, log.run_id)
    is_superseded = earlier and find_run(log.store, earlier).result.outcome == "superseded"
    return [earlier] if earlier and is_superseded else []
