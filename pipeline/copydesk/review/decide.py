"""Carry out a person's decision on a run, once, and take it back."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from copydesk.article.source import read_bytes
from copydesk.core.clock import now
from copydesk.core.errors import AlreadyDecided, BadInput, CopydeskError, StoreError
from copydesk.core.files import write_atomically
from copydesk.core.records import Run
from copydesk.core.result import TYPED_PICKS, Decision, Result
from copydesk.files.origins import (
    PIPED,
    Article,
    Destination,
    content_hash,
    describe_change,
    origin_for,
    refuse_overwriting,
)
from copydesk.gates import GATES
from copydesk.reports.summary import decided
from copydesk.review import work
from copydesk.review.choices import Applied, Reviewed
from copydesk.review.queue import close_if_stale
from copydesk.runs import outputs
from copydesk.runs.options import RunOptions
from copydesk.runs.run import run_held
from copydesk.store import Store
from copydesk.store.decisions import Answer, changing
from copydesk.store.leases import Lease, hold
from copydesk.store.runs import find_run, kept_version, last_verdict, load_version

_LEASE_TIMEOUT = 15.0


def as_it_was_run(options: RunOptions, run: Run) -> RunOptions:
    """The options with the gates and the engine that the run had."""
    gates = tuple(gate for gate in GATES if gate in run.gates)
    return replace(options, workspace=options.workspace.with_engine(run.result.engine), gates=gates)


def decide(
    options: RunOptions, store: Store, run: Run, decision: Decision, *, previewed: bool = False
) -> Result:
    """Carry out the decision, and return the result that now stands for the article.

    A changed text makes a new run. If that ends in an error, or anything but `AlreadyDecided` is
    raised, the review stays open. Choices that clash are refused, unless the person has
    `previewed` what comes of them.
    """
    try:
        with hold(store, run.article, _LEASE_TIMEOUT) as lease:
            run = find_run(store, run.id)  # as it stands now that nobody else can change it
            if not _is_edited_source(store, run, decision):
                check_open(store, run)
            made = decision.model_copy(update={"at": now(), "next_run": None})
            applied = apply(store, run, made)
            if not previewed:
                _refuse_what_would_be_dropped(applied)
            result = _carry_out(options, lease, applied)
    except CopydeskError as error:
        raise type(error)(f"{error}{_save_unsent(store, run, decision)}") from None
    if result.outcome == "error":
        result.notes.append(f"Run {run.id} is still open{_save_unsent(store, run, decision)}.")
    else:
        work.settle(store, applied, is_still_open=result.outcome == "halted")
    return result


def apply(store: Store, run: Run, decision: Decision) -> Applied:
    """The decision applied to the run. Work that cannot be applied does not stop a rejection."""
    reviewed = Reviewed(store, run)
    reviewed.check(decision)
    try:
        return Applied(reviewed, decision)
    except BadInput:
        if decision.verb != "reject":
            raise
        return Applied(reviewed, decision.without_changes())


def why_closed(store: Store, run: Run) -> str | None:
    """Why the run cannot be decided, or None if it is the article's latest and has no decision."""
    result = run.result
    if result.outcome == "error":
        return f"run {run.id} ended in an error, so there is nothing to review"
    if result.decision and result.decision.next_run:
        return f"run {run.id} was already resubmitted as {result.decision.next_run}"
    if result.decision:
        return f"run {run.id} was already {result.outcome}"
    if run.taken_back:
        return f"run {run.id} came of a decision on run {run.parent}, which was taken back"
    if latest := later_run(store, run):
        return f"run {run.id} was superseded by run {latest}"
    why = describe_change(store.workspace, run.article, run.source_hash)
    if why and (run.delivered_version or Path(result.output or "") == run.source):
        return (
            f"run {run.id} was written over its source; to review it, first put the draft"
            f" back with `copydesk restore {run.id} --round 0 --write`"
        )
    if why or result.outcome == "superseded":
        why = why or f"{run.article} has changed"
        return f"run {run.id} was superseded, as {why}; run the article again"
    return None


def check_open(store: Store, run: Run) -> None:
    """Raise unless the run can still be decided."""
    if why := why_closed(store, run):
        close_if_stale(store, run)
        raise BadInput(why) if run.result.outcome == "error" else AlreadyDecided(why)


def later_run(store: Store, run: Run) -> str | None:
    """Return the id of the article's latest run with a verdict, or None if it is this run."""
    latest = None if run.article == PIPED else last_verdict(store, run.article)
    return latest.id if latest and latest.id != run.id else None


def reopen(store: Store, run: Run, by: str) -> Result:
    """Take back a decision, and return the reopened run.

    `run` is the run that was decided, or the follow-up run that the decision started. Any delivered
    text is withdrawn, and the decision's choices become unfinished work again.
    """
    with hold(store, run.article, _LEASE_TIMEOUT) as lease:
        run, last = runs_to_reopen(store, find_run(store, run.id))
        decision = run.result.decision
        assert decision is not None
        # This comes first, so that a crash cannot lose the choices.
        work.restore(store, run, decision)
        note = f"{by} reopened this after it was {decided(decision)}."
        kept_file = store.workspace.kept_file(run.id, run.source)
        is_overruled = any(gate.metrics.get("overruled") for gate in run.result.gates.values())
        outcome = "halted" if run.result.reasons else "approved" if is_overruled else "passed"
        with changing(lease) as change:
            if last.result.outcome in outputs.CLEARED:
                note += f" {outputs.withdraw(store, last)}"
            if last is not run:
                output = str(store.workspace.kept_file(last.id, last.source))
                closed = {"outcome": "superseded", "decision": None, "output": output}
                change.amend(last, f"{by} took back the decision that began this run.", **closed)
                change.set_columns(last, taken_back=True)
            change.forget(run)
            change.set_columns(run, delivered_version=None)
            output = str(kept_file) if outcome == "halted" else run.result.output or ""
            change.amend(run, note, outcome=outcome, decision=None, output=output)
        kept = Article(run.article, kept_version(store, run), run.source_hash)
        outputs.mark(store.workspace, kept, outcome, Destination())
    for run_id in {run.id, last.id}:
        outputs.refresh_report(store, run_id)
    return find_run(store, run.id).result


def runs_to_reopen(store: Store, run: Run) -> tuple[Run, Run]:
    """Return the decided run and its follow-up run, or the decided run twice if it has none.

    Raises `BadInput` if there is no decision that can be taken back.
    """
    own, began = run.result.decision, run.result.approval
    if run.parent and began and not run.taken_back and (own is None or _is_second_step(run)):
        run = find_run(store, run.parent)
    if not (decision := run.result.decision):
        raise BadInput(f"run {run.id} has no decision to take back")
    last = find_run(store, decision.next_run) if decision.next_run else run
    if last is not run and last.result.decision and not _is_second_step(last):
        raise BadInput(f"run {last.id} followed, and was decided; reopen that one first")
    if latest := later_run(store, last):
        raise BadInput(f"run {latest} has followed this decision, so it cannot be taken back")
    return run, last


def _is_second_step(run: Run) -> bool:
    """Whether the run came from an approval with changes, and was then approved as it stood.

    The two approvals count as one decision, and are taken back together.
    """
    own, began = run.result.decision, run.result.approval
    return bool(own and began and began.verb == own.verb == "approve" and not own.next_run)


def _refuse_what_would_be_dropped(applied: Applied) -> None:
    reviewed, decision = applied.reviewed, applied.decision
    if decision.verb == "resubmit" and not decision.has_changes:
        raise BadInput("there is nothing to resubmit: give a text, or an edit to undo")
    for id in decision.picked(*TYPED_PICKS):
        if decision.choices[id].words is None:
            raise BadInput(f"{reviewed.label(id)} needs your words")
        if id in applied.replaced and not applied.uses(id):
            other = reviewed.label(applied.replaced[id])
            raise BadInput(f"{reviewed.label(id)} is in the sentence that {other} rewrites")
    if applied.clashes:
        raise BadInput("; ".join(applied.clashes.values()))


def _carry_out(options: RunOptions, lease: Lease, applied: Applied) -> Result:
    store, run, decision = lease.store, applied.reviewed.run, applied.decision
    if options.destination.write and run.article == PIPED:
        raise BadInput(f"run {run.id} read standard input, so there is no source to replace")
    if decision.makes_a_run:
        return run_held(options, lease, _read_source(store, run), applied.resubmission())
    if run.result.outcome != "halted":
        fate = "passed" if run.result.outcome == "passed" else "was already approved"
        raise AlreadyDecided(f"run {run.id} {fate}, so there is nothing to {decision.action}")
    return _close(options, lease, run, applied.answer())


def _read_source(store: Store, run: Run) -> Article:
    """Read the article again, with the run's extra sources. Raises `BadInput` if it cannot."""
    if run.article == PIPED:
        return Article(PIPED, load_version(store, run), run.source_hash)
    article = origin_for(store.workspace, run.article).read(run.article)
    sources = dict.fromkeys([*run.result.extra_sources, *article.draft.extra_sources])
    return replace(article, draft=article.draft.with_sources(list(sources)))


def _is_edited_source(store: Store, run: Run, decision: Decision) -> bool:
    """Whether the resubmitted text is the source file itself, edited since the run."""
    # `serve` closes the review within seconds of the file being saved.
    undecided = run.result.outcome in ("halted", "superseded") and run.result.decision is None
    if decision.verb != "resubmit" or not undecided or later_run(store, run):
        return False
    with suppress(BadInput):
        source = _read_source(store, run)
        return source.version != run.source_hash and source.draft.text == decision.text
    return False


def _close(options: RunOptions, lease: Lease, run: Run, answer: Answer) -> Result:
    """Approve or reject the run's kept version as it is."""
    store, decision, to = lease.store, answer.decision, options.destination
    kept = Article(run.article, kept_version(store, run), run.source_hash)
    target = origin_for(store.workspace, run.article).target(run.article, run.id, to)
    if not decision.rejects:
        _read_source(store, run)
        _refuse_if_edited(run, kept)
        refuse_overwriting(store.workspace, [run.source], to)
    elif target and target.is_file():
        decision.earlier_version = store.workspace.name_of(target)
    outcome = "rejected" if decision.rejects else "approved"
    unmarked = outputs.mark(store.workspace, kept, outcome, to)
    with changing(lease) as change:  # if the delivery fails, the decision is not saved
        result = change.amend(run, *unmarked, outcome=outcome, decision=decision)
        change.record(run, answer)
        if not decision.rejects:
            (file, version, _), notes = outputs.deliver(store, kept, result, to, undoable=True)
            change.set_columns(run, delivered_version=version)
            result = change.amend(
                replace(run, result=result), *notes, output=str(file or result.output)
            )
    outputs.refresh_report(store, run.id)
    return result


def _refuse_if_edited(run: Run, kept: Article) -> None:
    file = Path(run.result.output or "")
    if file.is_file() and not outputs.is_as_written(
        kept.draft, run.result.findings, read_bytes(file)
    ):
        raise BadInput(
            f"{file}: was edited after the run; send it in with"
            f" `copydesk review {run.id} --resubmit`, or delete it to approve the text as it was"
        )


def _save_unsent(store: Store, run: Run, decision: Decision) -> str:
    """Save a text that could not be used, since a form keeps no copy, and say where it is."""
    if decision.text is None or not decision.text.strip():
        return ""
    data, suffix = decision.file or decision.text.encode(errors="replace"), run.source.suffix
    if decision.file or suffix.lower() == ".docx":
        suffix = ".docx" if decision.file else ".txt"
    file = store.workspace.run_folder(run.id) / f"unsent-{content_hash(data)[:8]}{suffix}"
    try:
        write_atomically(file, data, as_private_as=run.source)
    except StoreError:
        return ""
    return f" (your text is saved in {file})"
