"""Bring back any version that a run stored."""

import hashlib
from pathlib import Path

from copydesk.article import Draft
from copydesk.article.source import read_bytes
from copydesk.core.errors import BadInput
from copydesk.core.files import write_atomically
from copydesk.policy.workspace import STDIN, Workspace


def save_copy(version: Draft, data: bytes, file: Path) -> None:
    """Write the version's bytes to a file of its own. Nothing is overwritten."""
    if file.resolve() == version.path.resolve():
        raise BadInput(f"{file}: is the source; --write replaces that")
    if file.exists() and read_bytes(file) != data:
        raise BadInput(f"{file}: already exists; choose another name")
    write_atomically(file, data)


def replace_source(workspace: Workspace, run_id: str, version: Draft, data: bytes) -> Path | None:
    """Write the version's bytes over its source. Return a copy of what was there, if it differs."""
    source, backup = version.path, None
    if source == STDIN:
        raise BadInput(f"run {run_id} read standard input, so there is no source to replace")
    if source.exists() and (old := read_bytes(source)) != data:
        name = f"replaced-{hashlib.sha256(old).hexdigest()[:8]}{source.suffix}"
        backup = workspace.run_folder(run_id) / name
        write_atomically(backup, old)
    write_atomically(source, data)
    return backup
