"""`copydesk init`."""

from pathlib import Path

from copydesk.scaffold import create_workspace
from copydesk_cli.console import say


def command(folder: Path = Path(), /) -> int:
    """Start a workspace: a commented policy.yaml and sample articles. No file is overwritten.

    Args:
        folder: Where to start it.
    """
    for path, created in create_workspace(folder):
        say(f"{'created' if created else 'kept   '} {path}")
    there = "" if folder == Path() else f"cd {folder} && "
    say(f"\nNext: {there}copydesk run articles")
    return 0
