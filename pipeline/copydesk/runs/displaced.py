"""Save a copy of a delivered file that a person has edited, before a run replaces it."""

from pathlib import Path

from copydesk.article import Draft
from copydesk.article.source import read_bytes
from copydesk.core.files import write_atomically
from copydesk.core.result import Result
from copydesk.files.delivery import is_as_written
from copydesk.policy.workspace import Workspace
from copydesk.store import Run, Store
from copydesk.store.history import ancestry, find_run, finished_runs, kept_version, version_of


def would_displace(store: Store, target: Path, new: Draft, result: Result) -> bool:
    """Whether the file has a person's changes that `new`, the result's kept version, lacks."""
    if target.is_symlink() or not target.is_file():
        return False
    if is_as_written(old := read_bytes(target), new, result.findings):
        return False
    followed = set(ancestry(store, result.parent))
    runs = finished_runs(store, [store.workspace.name_of(new.path)])
    writers = (r for r in runs if is_as_written(old, kept_version(store, r), r.result.findings))
    return all(run.id not in followed and _has_own_words(store, run) for run in writers)


def _has_own_words(store: Store, run: Run) -> bool:
    """Whether a person worded any of the kept text. Undoing and waiving add no words."""
    chosen = (edit for edit in run.result.edits if edit.round == 0)
    return any(edit.by not in ("rule", "model") for edit in chosen) or _was_typed(store, run)


def _was_typed(store: Store, run: Run) -> bool:
    """Whether the text that the run began with holds a person's words."""
    if run.parent is None:
        return False
    given, parent = version_of(store, run).text, find_run(store, run.parent)
    if given == version_of(store, parent).text:
        return _was_typed(store, parent)
    return given != kept_version(store, parent).text or _has_own_words(store, parent)


def set_aside(store: Store, target: Path, new: Draft, result: Result) -> list[str]:
    """Before `new` replaces a person's version, save that. Return the note that says so, if any."""
    if not would_displace(store, target, new, result):
        return []
    copy = _copy_of(store.workspace, result.run_id or "", target.name)
    write_atomically(copy, read_bytes(target))
    return [f"This replaced a person's changes, saved in {store.workspace.name_of(copy)}."]


def displaced_by(workspace: Workspace, result: Result) -> str | None:
    """Where in the workspace the person's version is that this result replaced, if it did."""
    if result.outcome not in ("passed", "approved"):
        return None
    copy = _copy_of(workspace, result.run_id or "", Path(result.output or "").name)
    return workspace.name_of(copy) if copy.is_file() else None


def _copy_of(workspace: Workspace, run_id: str, name: str) -> Path:
    return workspace.run_folder(run_id) / "displaced" / name
