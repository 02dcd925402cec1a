"""A publication's voice: learned from its own articles, and kept in a file that people can read."""

from pathlib import Path
from typing import TYPE_CHECKING

from copydesk.policy.workspace import Workspace

if TYPE_CHECKING:
    from copydesk.rules.voice.profile import Voice


def voice_file(workspace: Workspace) -> Path:
    """Where the profile is, whether or not there is one."""
    return workspace.root / "voice.yaml"


def load_voice(workspace: Workspace) -> "Voice | None":
    """The workspace's profile, if it has one."""
    if not (path := voice_file(workspace)).is_file():
        return None
    from copydesk.rules.voice.profile import read_voice  # most workspaces never need it

    status = path.stat()
    return read_voice(path, status.st_mtime_ns, status.st_size)
