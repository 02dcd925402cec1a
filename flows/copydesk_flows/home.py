"""Where a workspace keeps what it needs for Prefect, and what the server calls the workspace."""

import secrets
from pathlib import Path

from filelock import FileLock

from copydesk.core.errors import StoreError
from copydesk.core.files import write_atomically
from copydesk.policy.workspace import Workspace


def home(workspace: Workspace) -> Path:
    """The folder of the workspace's own server, its logs and its locks. It may not exist yet."""
    return workspace.state / "prefect"


def make_home(workspace: Workspace) -> Path:
    """The same folder, created, and out of version control."""
    workspace.made_state()
    try:
        home(workspace).mkdir(exist_ok=True)
    except OSError as error:
        raise StoreError(f"{home(workspace)}: cannot be written: {error.strerror}") from None
    return home(workspace)


def label(workspace: Workspace) -> str:
    """The tag on this workspace's runs and deployments, and the name of its work pool.

    It is random, as in Docker every workspace has the same path. It is saved, so it stays the
    same when the folder is moved or is mounted elsewhere.
    """
    file = home(workspace) / "identity"
    if not file.is_file():
        with FileLock(make_home(workspace) / "identity.lock"):  # workers may start together
            if not file.is_file():
                write_atomically(file, f"copydesk-{secrets.token_hex(5)}".encode())
    return file.read_text().strip()


def former_label(workspace: Workspace) -> str | None:
    """The tag that the first release gave this workspace, and perhaps another, if it gave one."""
    file = home(workspace) / "label"
    return file.read_text().strip() if file.is_file() else None
