"""`copydesk serve`."""

import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from copydesk.workspace import Workspace
from copydesk_cli.console import say, tell
from copydesk_flows.serving import launch

Port = Annotated[int | None, Parameter(validator=validators.Number(gte=1, lte=65535))]


def command(*, port: Port = None, host: str = launch.LOOPBACK, policy: Path | None = None) -> int:
    """Run the nightly batch on its schedule, and hold halted drafts for review in Prefect's UI.

    Starts a Prefect server for this workspace, unless PREFECT_API_URL names one.

    Args:
        port: The server's port; 4200 by default.
        host: The address to listen on. Beyond loopback, set PREFECT_SERVER_API_AUTH_STRING.
        policy: The policy file. By default, the nearest policy.yaml.
    """
    launch.serve(Workspace.find(policy), host, port, announce, tell)
    return 0


def announce(line: str) -> None:
    """Print a line at once, for whoever is waiting for it at the end of a pipe."""
    say(line)
    sys.stdout.flush()
