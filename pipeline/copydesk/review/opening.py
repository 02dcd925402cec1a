"""Open a run for a person: its review, and the files that can be made from it."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from copydesk.article.source import read_bytes
from copydesk.core.errors import BadInput
from copydesk.core.files import write_atomically
from copydesk.core.records import Run, new_id
from copydesk.core.result import Choice, Decision, Edit, Finding, Result
from copydesk.evidence.sources import listed
from copydesk.files.origins import (
    PIPED,
    UPLOADS,
    Uploads,
    describe_change,
    is_gone,
    origin_for,
)
from copydesk.files.uploads import File, save_files
from copydesk.policy.workspace import Workspace
from copydesk.reports import as_read, left_behind
from copydesk.reports.html import letter, report_page
from copydesk.review import queue
from copydesk.review.choices import Applied, offered_wording, options_for
from copydesk.review.decide import check_open, later_run, runs_to_reopen, why_closed
from copydesk.review.view import Item, Preview, Review, finding_kind
from copydesk.review.work import Work, discarded_words, load_reviewed, load_work, unused_words
from copydesk.runs import outputs
from copydesk.store import Store
from copydesk.store.decisions import tidying
from copydesk.store.runs import find_run, kept_version, load_version
from copydesk.store.tasks import tasks_in
from copydesk.store.work import TEXT


def open_review(store: Store, run: Run) -> Review:
    """The run as it stands now, with the work that is saved on it."""
    run, workspace = queue.current(store, run), store.workspace
    reviewed, result, closed_because = load_reviewed(store, run), run.result, why_closed(store, run)
    work = load_work(store, reviewed, is_open=closed_because is None)
    made, problem = result.decision, None
    # A resubmitted text went on to be revised, and a rejected one was dropped.
    is_shown = made and made.verb != "reject" and not (made.verb == "resubmit" and made.text)
    shown = made if made and is_shown else work.decision
    try:
        applied = Applied(reviewed, shown)
    except BadInput as error:
        applied, problem = Applied(reviewed, Decision()), str(error)
    preview = applied.preview()
    pending = (task for task in tasks_in(store, "pending") if task.run_id == run.id)
    unsent = (field for field in (*work.active.values(), *work.others) if field.state == "open")
    return Review(
        run_id=run.id,
        article=run.article,
        link=origin_for(workspace, run.article).link(run.article),
        result=result,
        original=reviewed.original,
        title=queue.display_title(preview.draft),
        author=queue.byline(preview.draft),
        flaws=queue.count_flaws(result),
        why=queue.why_stopped(result),
        sources=listed(preview.draft),
        closed_because=closed_because,
        stale=_staleness(workspace, run) if closed_because else None,
        latest=later_run(store, run) if closed_because else None,
        can_run=run.article != PIPED and not is_gone(workspace, run.article),
        can_reopen=_can_reopen(store, run),
        decision=result.decision or (None if run.taken_back else result.approval),
        task=next(pending, None),
        warning=delivery_warning(workspace, result),
        work=work.decision,
        seen=work.seen,
        editors=list(dict.fromkeys(field.editor for field in unsent)),
        text_id=work.active[TEXT].id if TEXT in work.active else None,
        items=_items(run, made or shown, work, preview),
        preview=preview,
        problem=problem,
        unused=unused_words(store, run, work, None if problem else applied),
        discarded=discarded_words(store, work),
    )


def delivery_warning(workspace: Workspace, result: Result) -> str | None:
    """What an editor must be told about the files that a result left in `revised/`."""
    if copy := outputs.displaced_by(workspace, result):
        return f"It replaced a version with a person's changes, which is saved in {copy}."
    return left_behind(result)


def add_sources(store: Store, run: Run, files: Sequence[File]) -> None:
    """Keep these files as sources of the run's article, for its next grading and all later ones."""
    check_open(store, run)
    if isinstance(origin_for(store.workspace, run.article), Uploads):
        save_files(run.source.parent, files)
        return
    saved = save_files(store.workspace.root / UPLOADS / new_id(), files)
    added = [origin_for(store.workspace, run.article).cite(run.source, file) for file in saved]
    with tidying(store) as change:
        change.amend(run, extra_sources=[*run.result.extra_sources, *added])


def article_file(store: Store, run: Run) -> File:
    """The text that the run's review shows, in the article's own format.

    In Word, the open findings and a note to the writer are comments.
    """
    decision = run.result.decision
    if decision and decision.next_run and decision.verb != "resubmit":
        run = find_run(store, decision.next_run)
        kept, name = kept_version(store, run), _file_name(store, run)
        return name, outputs.as_delivered(store.workspace, kept, run.result.findings)
    preview = open_review(store, run).preview
    findings = [f for id in (f.id for f in run.result.findings) if (f := preview.findings.get(id))]
    if decision and decision.sent_back:
        why = f"{decision.by} writes: {decision.note}"
        note = Finding(gate="judge", rule="editors-note", category="note", why=why, fix="")
        findings.insert(0, note)
    if run.result.outcome in outputs.CLEARED:
        return _file_name(store, run), outputs.as_delivered(
            store.workspace, preview.draft, findings
        )
    return _file_name(store, run), preview.draft.to_bytes(findings)


def writers_page(store: Store, run: Run) -> File:
    """The page for the writer of a draft that was sent back."""
    if not (decision := run.result.decision) or not decision.sent_back:
        raise BadInput(f"run {run.id} was not sent back to its writer")
    preview = open_review(store, run).preview
    page = letter(run.result, decision, preview.draft, preview.pieces, [*preview.findings.values()])
    return f"{Path(_file_name(store, run)).stem}-notes.html", page.encode()


def served_report(store: Store, run: Run) -> str:
    """The run's full report, with links that work at the desk."""
    outputs.restore_files(store, run)  # the page names the kept file
    original = load_version(store, run)
    links = outputs.report_links(store, run.article, run.result, original)
    return report_page(run.result, original, store.workspace, links._replace(page="report"))


def restore_version(workspace: Workspace, run: Run, data: bytes, out: Path | None) -> Path | None:
    """Write a version to a new file, or else over its source, whose saved copy is returned."""
    source = run.source
    if out and out.resolve() == source.resolve():
        raise BadInput(f"{out}: is the source; --write replaces that")
    if out and out.exists() and read_bytes(out) != data:
        raise BadInput(f"{out}: already exists; choose another name")
    if not out and run.article == PIPED:
        raise BadInput(f"run {run.id} read standard input, so there is no source to replace")
    if not out:
        folder = workspace.run_folder(run.id)
        return origin_for(workspace, run.article).overwrite(run.article, data, folder)
    write_atomically(out, data, as_private_as=source)
    return None


def _items(run: Run, decision: Decision, work: Work, preview: Preview) -> list[Item]:
    shown = as_read(run.result)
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
            offered=None if isinstance(subject, Edit) else offered_wording(subject),
            overridden=subject.id in preview.overridden,
            carried=subject.id in work.active and work.active[subject.id].run_id != run.id,
        )
        for number, subject in (*subjects, *enumerate(shown.findings, 1))
    ]


def _staleness(workspace: Workspace, run: Run) -> str | None:
    return describe_change(workspace, run.article, run.delivered_version or run.source_hash)


def _can_reopen(store: Store, run: Run) -> bool:
    with suppress(BadInput):
        return bool(runs_to_reopen(store, run))
    return False


def _file_name(store: Store, run: Run) -> str:
    return store.workspace.kept_file(run.id, run.source).name
