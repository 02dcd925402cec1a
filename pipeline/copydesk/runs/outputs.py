"""The files that a run writes: its kept version, its report, and the delivered text."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from copydesk.article import Draft
from copydesk.article.source import read_bytes
from copydesk.core.errors import BadInput, StoreError
from copydesk.core.files import LEFTOVER, has_bytes, write_atomically
from copydesk.core.records import Run
from copydesk.core.result import Finding, Result
from copydesk.files.origins import Article, Delivered, Destination, origin_for
from copydesk.policy.workspace import Workspace
from copydesk.reports.html.report import Neighbours, write_report
from copydesk.reports.summary import left_behind
from copydesk.store import Store
from copydesk.store.decisions import changing
from copydesk.store.leases import hold
from copydesk.store.runs import (
    ancestry,
    find_run,
    finished_runs,
    kept_version,
    load_version,
    neighbours,
)

CLEARED = ("passed", "approved")
"""The outcomes whose text is delivered."""


def as_delivered(workspace: Workspace, kept: Draft, findings: Sequence[Finding]) -> bytes:
    """Return the bytes to deliver for a passed or approved article, given its open findings."""
    word = workspace.for_article(kept.path).policy.word
    container = kept.container if word.clean_copy else None
    return container.clean_copy() if container else kept.to_bytes(findings)


def is_as_written(version: Draft, findings: Sequence[Finding], data: bytes) -> bool:
    """Whether a file holds this version just as copydesk wrote it, under any policy."""
    if data == version.to_bytes(findings):
        return True
    return version.container is not None and data == version.container.clean_copy()


def deliver(
    store: Store, kept: Article, result: Result, to: Destination, *, undoable: bool = False
) -> tuple[Delivered, list[str]]:
    """Deliver a run's kept version, and return what was done with any notes for the result.

    A person's changes to an earlier delivery are saved first. So is anything that an `undoable`
    delivery replaces, for `withdraw` to put back.
    """
    workspace, run_id, notes = store.workspace, result.run_id or "", []
    origin = origin_for(workspace, kept.name)
    target = origin.target(kept.name, run_id, to) if to.out or not to.write else None
    if target and would_displace(store, target, kept, result):
        copy = workspace.run_folder(run_id) / "displaced" / target.name
        write_atomically(copy, read_bytes(target), as_private_as=target)
        notes.append(f"This replaced a person's changes, saved in {workspace.name_of(copy)}.")
    data = as_delivered(workspace, kept.draft, result.findings)
    backup = _backup(workspace, run_id) if undoable else None
    done = origin.deliver(kept, data, run_id, to, backup)
    return done, [*notes, *filter(None, [done.note])]


def deliver_elsewhere(store: Store, run: Run, article: Article, to: Destination) -> Result:
    """Deliver a decided run's text to another destination too, and return its result.

    A write into the source becomes the delivery that reopening undoes.
    """
    kept = replace(article, draft=kept_version(store, run))
    is_first_write = to.write and article.version != run.delivered_version
    with hold(store, run.article, math.inf) as lease:
        if (stored := find_run(store, run.id)).result.outcome not in CLEARED:
            raise BadInput(f"{run.article}: its approval has just been taken back")
        if is_first_write:  # or reopening would put what `revised/` once held into the source
            _backup(store.workspace, run.id).unlink(missing_ok=True)
        (file, version, _), notes = deliver(store, kept, run.result, to, undoable=is_first_write)
        if is_first_write:
            with changing(lease) as change:
                change.set_columns(run, delivered_version=version)
                change.amend(stored, output=str(file))
    return run.result.model_copy(update={"output": str(file), "notes": run.result.notes + notes})


def mark(workspace: Workspace, kept: Article, outcome: str, to: Destination) -> list[str]:
    """Show the outcome where the article lives, and return a note if that could not be done."""
    return [*filter(None, [origin_for(workspace, kept.name).mark(kept, outcome, to)])]


def withdraw(store: Store, run: Run) -> str:
    """Undo the run's delivery, unless somebody has since changed it, and say what was done."""
    origin, backup = origin_for(store.workspace, run.article), _backup(store.workspace, run.id)
    is_ours = partial(is_as_written, kept_version(store, run), run.result.findings)
    done = origin.withdraw(run.article, Path(run.result.output or ""), is_ours, backup)
    backup.unlink(missing_ok=True)
    return done


def would_displace(store: Store, target: Path, kept: Article, result: Result) -> bool:
    """Whether the file has a person's changes that the result's kept version lacks."""
    if target.is_symlink() or not target.is_file():
        return False
    if is_as_written(kept.draft, result.findings, old := read_bytes(target)):
        return False
    followed = set(ancestry(store, result.parent))
    runs = finished_runs(store, [kept.name])
    writers = (r for r in runs if is_as_written(kept_version(store, r), r.result.findings, old))
    return all(run.id not in followed and has_own_words(store, run) for run in writers)


def displaced_by(workspace: Workspace, result: Result) -> str | None:
    """If this delivery overwrote a person's changes, return the name of their backup file."""
    if result.outcome not in CLEARED:
        return None
    copy = workspace.run_folder(result.run_id or "") / "displaced" / Path(result.output or "").name
    return workspace.name_of(copy) if copy.is_file() else None


def delivery_warning(workspace: Workspace, result: Result) -> str | None:
    """What an editor must be told about the files that a result left in `revised/`."""
    if copy := displaced_by(workspace, result):
        return f"It replaced a version with a person's changes, which is saved in {copy}."
    return left_behind(result)


def write_kept_file(workspace: Workspace, result: Result, kept: Draft) -> Path:
    """Write the kept version into the run's folder. Findings' line numbers refer to this file."""
    file = workspace.kept_file(result.run_id or "", kept.path)
    write_atomically(file, kept.to_bytes(result.findings), as_private_as=kept.path, sync=False)
    return file


def restore_files(store: Store, run: Run) -> Result:
    """The run's result, with its kept version and its report written again if they were lost."""
    result = run.result
    with suppress(StoreError, BadInput, OSError):  # the result can be shown without them
        if not has_bytes(store.workspace.kept_file(run.id, run.source)):
            write_kept_file(store.workspace, result, kept_version(store, run))
        if not has_bytes(result.report):
            result.report = str(draw_report(store, run.article, result, load_version(store, run)))
    return result


def holds_a_persons_files(store: Store, run_id: str) -> bool:
    """Whether the run's folder has anything in it that `restore_files` could not write again."""
    try:
        files = [f for f in store.workspace.run_folder(run_id).iterdir() if not f.match(LEFTOVER)]
        if not files:
            return False
        run = find_run(store, run_id)
        kept_file = store.workspace.kept_file(run.id, run.source)
        if {file.name for file in files} - {kept_file.name, Path(run.result.report or "").name}:
            return True
        return kept_file in files and not is_as_written(
            kept_version(store, run), run.result.findings, kept_file.read_bytes()
        )
    except FileNotFoundError:
        return False
    except (OSError, BadInput):  # what cannot be compared may be somebody's
        return True


def refresh_report(store: Store, run_id: str) -> None:
    """Write the report again, now that the run has been decided or superseded."""
    with suppress(StoreError):  # the decision is saved, whatever becomes of the page
        run = find_run(store, run_id)
        draw_report(store, run.article, run.result, load_version(store, run))


def draw_report(store: Store, article: str, result: Result, original: Draft) -> Path:
    """Write a run's report, with links to the article's other runs."""
    links = report_links(store, article, result, original)
    return write_report(result, original, store.workspace, links)


def report_links(store: Store, article: str, result: Result, original: Draft) -> Neighbours:
    """The runs that a run's report leads to."""
    before, after = neighbours(store, article, result.run_id or "")
    parent = find_run(store, result.parent) if result.parent else None
    reviewed = None
    if parent and load_version(store, parent).text != original.text:
        reviewed = kept_version(store, parent)
    return Neighbours(before, after, reviewed)


def _backup(workspace: Workspace, run_id: str) -> Path:
    return workspace.run_folder(run_id) / "before-delivery"


def has_own_words(store: Store, run: Run) -> bool:
    """Whether a person worded any of the kept text. Undoing and waiving add no words."""
    chosen = (edit for edit in run.result.edits if edit.round == 0)
    return any(edit.by not in ("rule", "model") for edit in chosen) or _was_typed(store, run)


def _was_typed(store: Store, run: Run) -> bool:
    """Whether the text that the run began with holds a person's words."""
    if run.parent is None:
        return False
    given, parent = load_version(store, run).text, find_run(store, run.parent)
    if given == load_version(store, parent).text:
        return _was_typed(store, parent)
    return given != kept_version(store, parent).text or has_own_words(store, parent)
