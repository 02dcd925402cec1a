"""`copydesk worker`."""

from pathlib import Path

from copydesk.workspace import Workspace
from copydesk_cli.commands.serve import announce
from copydesk_flows.serving import launch


def command(*, policy: Path | None = None) -> int:
    """Join the workspace's work pool, and take a share of each batch.

    Args:
        policy: The policy file. By default, the nearest policy.yaml.
    """
    launch.work(Workspace.find(policy), announce)
    return 0
