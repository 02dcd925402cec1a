"""Check that runs can be saved and delivered."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from copydesk.core.errors import StoreError
from copydesk.policy.workspace import Workspace
from copydesk.store import Store
from copydesk.store.soundness import damage_in
from copydesk.tools.doctor.diagnosis import Diagnosis

_WAY_OUT = (
    "If it is damaged, restore it from a backup, or move it aside to start with no history;"
    " articles and revised/ are not in it"
)


def check_storage(workspace: Workspace) -> Iterator[Diagnosis]:
    """The store, the folders that a run writes to, and the night's folder."""
    yield _store(workspace)
    for folder in (workspace.state, workspace.state / "runs", workspace.revised):
        if why := _why_not_writable(folder):
            detail = f"nothing can be written to {folder}: {why}"
            yield Diagnosis(topic="store", status="failed", detail=detail)
            break
    nightly = workspace.policy.nightly
    # Somebody who only runs single articles has no use for the default folder.
    if nightly.folder != type(nightly)().folder and not (workspace.root / nightly.folder).exists():
        detail = f"nightly.folder is {nightly.folder}, but there is no such folder"
        yield Diagnosis(topic="store", status="failed", detail=detail)


def _store(workspace: Workspace) -> Diagnosis:
    try:
        if (store := Store.existing(workspace)) is None:
            return Diagnosis(topic="store", status="ok", detail="the first run will create it")
        with store:
            if damage := damage_in(store):
                raise StoreError(f"{store.name}: {damage}")
    except StoreError as error:
        return Diagnosis(topic="store", status="failed", detail=f"{error}. {_WAY_OUT}")
    return Diagnosis(topic="store", status="ok", detail=f"{store.name} is sound")


def _why_not_writable(folder: Path) -> str | None:
    """Try a file in the folder, or in the one that it would be made in."""
    nearest = next(p for p in (folder, *folder.parents) if p.is_symlink() or p.exists())
    try:
        with tempfile.TemporaryFile(dir=nearest, buffering=0) as file:
            file.write(b"x")
    except OSError as error:
        return error.strerror
    return None
