"""`copydesk serve`."""

from typing import Annotated

from cyclopts import Parameter, validators

from copydesk_cli.console import announce, tell
from copydesk_cli.options import DEFAULTS, Shared
from copydesk_flows.serving import launch

Port = Annotated[int | None, Parameter(validator=validators.Number(gte=1, lte=65535))]


def command(*, port: Port = None, host: str = launch.LOOPBACK, shared: Shared = DEFAULTS) -> int:
    """Run the nightly batch on its schedule, and hold halted drafts for review in Prefect's UI.

    Starts a Prefect server for this workspace, unless PREFECT_API_URL names one.

    Args:
        port: The server's port; 4200 by default.
        host: The address to listen on. Beyond loopback, set PREFECT_SERVER_API_AUTH_STRING.
    """
    parameters = {"engine": shared.engine, "gates": shared.gate_names() if shared.gates else None}
    launch.serve(shared.workspace(), host, port, parameters, announce, tell)
    return 0
