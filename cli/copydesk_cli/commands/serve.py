"""`copydesk serve`."""

from typing import Annotated

from cyclopts import Parameter, validators

from copydesk_cli.console import announce, tell
from copydesk_cli.options import DEFAULTS, Shared
from copydesk_desk.address import LOOPBACK
from copydesk_flows.serving import serve

Port = Annotated[int | None, Parameter(validator=validators.Number(gte=1, lte=65535))]


def command(
    *, port: Port = None, host: str = LOOPBACK, desk_port: Port = None, shared: Shared = DEFAULTS
) -> int:
    """Run the nightly batch on its schedule, with the review desk and Prefect's UI.

    Starts a Prefect server for this workspace, unless PREFECT_API_URL names one.

    Args:
        port: The server's port; 4200 by default.
        host: The address to listen on. Beyond loopback, set PREFECT_SERVER_API_AUTH_STRING.
        desk_port: The desk's port. By default 100 above the server's, or any that is free.
    """
    parameters = {"engine": shared.engine, "gates": shared.gate_names() if shared.gates else None}
    serve(shared.workspace(), host, port, parameters, announce, tell, desk_port)
    return 0
