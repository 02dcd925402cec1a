"""Gather everything that a front end shows of one run into a `Review`."""

from contextlib import suppress

from copydesk.core.errors import BadInput
from copydesk.core.records import TEXT, Run
from copydesk.core.result import Choice, Decision, Edit, Finding
from copydesk.evidence.sources import listed
from copydesk.files.origins import PIPED, describe_change, is_gone, origin_for
from copydesk.reports.html.report import display_title
from copydesk.reports.summary import as_read
from copydesk.review import queue
from copydesk.review.choices import Applied, Reviewed, options_for
from copydesk.review.decide import later_run, runs_to_reopen, why_closed
from copydesk.review.view import Item, Preview, Review, finding_kind
from copydesk.review.work import Work
from copydesk.runs import outputs
from copydesk.store import Store
from copydesk.store.tasks import find_tasks


def open_review(store: Store, run: Run) -> Review:
    """The run as it stands now, with the work that is saved on it."""
    run, workspace = queue.current(store, run), store.workspace
    reviewed, result, closed_because = Reviewed(store, run), run.result, why_closed(store, run)
    work = Work(store, reviewed, is_open=closed_because is None)
    made, problem = result.decision, None
    # A resubmitted text went on to be revised, and a rejected one was dropped.
    is_shown = made and made.verb != "reject" and not (made.verb == "resubmit" and made.text)
    shown = made if made and is_shown else work.decision
    try:
        applied = Applied(reviewed, shown)
    except BadInput as error:
        applied, problem = Applied(reviewed, Decision()), str(error)
    preview = applied.preview()
    pending = find_tasks(store, run_id=[run.id], state=["pending"])
    unsent = (*work.active.values(), *(field for field in work.fields if field.state == "open"))
    version = run.delivered_version or run.source_hash
    return Review(
        run_id=run.id,
        article=run.article,
        link=origin_for(workspace, run.article).link(run.article),
        result=result,
        original=reviewed.original,
        title=display_title(preview.draft),
        author=queue.byline(preview.draft),
        flaws=queue.count_flaws(result),
        why=queue.why_stopped(result),
        sources=listed(preview.draft),
        closed_because=closed_because,
        stale=describe_change(workspace, run.article, version) if closed_because else None,
        latest=later_run(store, run) if closed_because else None,
        can_run=run.article != PIPED and not is_gone(workspace, run.article),
        can_reopen=_can_reopen(store, run),
        decision=result.decision or (None if run.taken_back else result.approval),
        task=pending[0] if pending else None,
        warning=outputs.delivery_warning(workspace, result),
        work=work.decision,
        seen=work.seen,
        editors=list(dict.fromkeys(field.editor for field in unsent)),
        is_restored=work.is_restored,
        text_id=work.active[TEXT].id if TEXT in work.active else None,
        items=_items(reviewed, made or shown, work, preview),
        preview=preview,
        problem=problem,
        unused=work.unused(None if problem else applied),
        discarded=work.discarded(),
    )


def _items(reviewed: Reviewed, decision: Decision, work: Work, preview: Preview) -> list[Item]:
    run, shown = reviewed.run, as_read(reviewed.result)
    subjects: list[tuple[int, Edit | Finding]] = [*enumerate(shown.edits, 1)]
    return [
        Item(
            id=subject.id,
            number=number,
            subject=subject,
            kind="edit" if isinstance(subject, Edit) else finding_kind(subject),
            options=options_for(subject),
            choice=decision.choices.get(subject.id, Choice()),
            opening=preview.openings[subject.id],
            passage=reviewed.openings[subject.id],
            offered=None if isinstance(subject, Edit) else subject.offered,
            overridden=subject.id in preview.overridden,
            carried=subject.id in work.active and work.active[subject.id].run_id != run.id,
        )
        for number, subject in (*subjects, *enumerate(shown.findings, 1))
    ]


def _can_reopen(store: Store, run: Run) -> bool:
    with suppress(BadInput):
        return bool(runs_to_reopen(store, run))
    return False
