"""`copydesk worker`."""

from pathlib import Path

from copydesk.runs.options import open_workspace
from copydesk_cli.console import announce
from copydesk_flows.serving import launch


def command(*, policy: Path | None = None) -> int:
    """Join the workspace's work pool, and take a share of each batch.

    Args:
        policy: The policy file. By default, the nearest policy.yaml.
    """
    launch.work(open_workspace(policy), announce)
    return 0
