"""`copydesk init`."""

import shlex
from pathlib import Path

from copydesk.policy.facts import NLI_ADVICE
from copydesk.policy.workspace import POLICY_FILE
from copydesk.tools.scaffold import Preset, create_workspace, preset_checks
from copydesk_cli.console import say


def command(folder: Path = Path(), /, *, preset: Preset | None = None) -> int:
    """Start a workspace: a commented policy.yaml and sample articles. No file is overwritten.

    Args:
        folder: Where to start it.
        preset: Turn on a set of house checks.
    """
    files = dict(create_workspace(folder, preset))
    for path, created in files.items():
        say(f"{'created' if created else 'kept   '} {path}")
    policy = folder / POLICY_FILE
    if preset and files[policy]:
        say(f"\nThe {preset} house checks are on. Change them under `checks` in {policy}.")
        say("A sample that falls short of them will halt, and say what it lacks.")
    elif preset:
        say(f"\n{policy} was already there, so the preset is not in it. Its `checks` would be:\n")
        say(preset_checks(preset).rstrip())
    say(f"\n{NLI_ADVICE}")
    there = "" if folder == Path() else f"cd {shlex.quote(str(folder))} && "
    say(f"\nNext: {there}copydesk run articles")
    return 0
