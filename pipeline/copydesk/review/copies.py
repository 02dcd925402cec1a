"""A run as files to hand on. Each is made from the store, so no path is ever opened for one."""

from pathlib import Path

from copydesk.core.errors import BadInput
from copydesk.core.result import Decision, Finding
from copydesk.files.delivery import as_delivered
from copydesk.policy.workspace import STDIN
from copydesk.reports.html.letter import letter
from copydesk.review.preview import Preview, preview_of
from copydesk.review.uploads import File
from copydesk.review.work import answer_of
from copydesk.store import Run, Store
from copydesk.store.history import kept_version, version_of
from copydesk.store.tasks import tasks_of


def article_copy(store: Store, run: Run) -> File:
    """The kept version in its own format. In Word, findings and the note are comments."""
    result = run.result
    if result.decision and result.decision.sent_back:
        decision, preview = _as_sent_back(store, run)
        why = f"{decision.by} writes: {decision.note}"
        note = Finding(gate="judge", rule="editors-note", category="note", why=why, fix="")
        return _name(run), preview.draft.to_bytes([note, *preview.findings.values()])
    kept = kept_version(store, run)
    if result.outcome in ("passed", "approved"):
        return _name(run), as_delivered(store.workspace, kept, result.findings)
    return _name(run), kept.to_bytes(result.findings)


def writers_page(store: Store, run: Run) -> File:
    """The page for the writer of a draft that was sent back."""
    decision, preview = _as_sent_back(store, run)
    page = letter(run.result, decision, preview.draft, preview.pieces, [*preview.findings.values()])
    return f"{Path(_name(run)).stem}-notes.html", page.encode()


def _as_sent_back(store: Store, run: Run) -> tuple[Decision, Preview]:
    """The draft with the editor's choices made, and without the findings that they waived."""
    if not (decision := run.result.decision) or not decision.sent_back:
        raise BadInput(f"run {run.id} was not sent back to its writer")
    tasks = (task for task in tasks_of(store, run.id) if task.state in ("done", "pending"))
    fields = next((task.answer.fields for task in tasks if task.answer), {})
    return decision, preview_of(run, version_of(store, run), answer_of(run.result, fields))


def _name(run: Run) -> str:
    return "stdin.md" if run.source == STDIN else run.source.name
