"""`copydesk init`."""

from pathlib import Path

from copydesk.api import Preset, start_workspace
from copydesk_cli.console import say


def command(folder: Path = Path(), /, *, preset: Preset | None = None) -> int:
    """Start a workspace: a commented policy.yaml and sample articles. No file is overwritten.

    Args:
        folder: Where to start it.
        preset: Turn on a set of house checks.
    """
    for line in start_workspace(folder, preset):
        say(line)
    return 0
