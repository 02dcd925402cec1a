"""Save a copy of a delivered file that a person has edited, before a run replaces it."""

from pathlib import Path

from copydesk.article import Draft
from copydesk.article.source import read_bytes
from copydesk.core.files import write_atomically
from copydesk.core.result import Result
from copydesk.core.text import short_path
from copydesk.files.delivery import is_as_written
from copydesk.policy.workspace import Workspace
from copydesk.store import Store
from copydesk.store.history import ancestry, finished_runs, kept_version


def would_displace(store: Store, target: Path, new: Draft, result: Result) -> bool:
    """Whether the file has a person's changes that `new`, the result's kept version, lacks."""
    if target.is_symlink() or not target.is_file():
        return False
    if is_as_written(old := read_bytes(target), new, result.findings):
        return False
    followed = set(ancestry(store, result.parent))
    runs = finished_runs(store, [store.workspace.name_of(new.path)])
    known = (run for run in runs if run.parent is None or run.id in followed)
    return not any(is_as_written(old, kept_version(store, r), r.result.findings) for r in known)


def set_aside(store: Store, target: Path, new: Draft, result: Result) -> list[str]:
    """Before `new` replaces a person's version, save that. Return the note that says so, if any."""
    if not would_displace(store, target, new, result):
        return []
    copy = _copy_of(store.workspace, result.run_id or "", target.name)
    write_atomically(copy, read_bytes(target))
    return [f"This replaced a person's changes, saved in {short_path(copy)}."]


def displaced_by(workspace: Workspace, result: Result) -> str | None:
    """Where in the workspace the person's version is that this result replaced, if it did."""
    if result.outcome not in ("passed", "approved"):
        return None
    copy = _copy_of(workspace, result.run_id or "", Path(result.output or "").name)
    return workspace.name_of(copy) if copy.is_file() else None


def _copy_of(workspace: Workspace, run_id: str, name: str) -> Path:
    return workspace.run_folder(run_id) / "displaced" / name
