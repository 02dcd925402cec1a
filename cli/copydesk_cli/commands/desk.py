"""`copydesk desk`."""

from typing import Annotated

from cyclopts import Parameter, validators

from copydesk_cli.console import announce
from copydesk_cli.options import DEFAULTS, Shared
from copydesk_desk.address import DEFAULT_PORT, LOOPBACK
from copydesk_flows.sync import sync_reviews

Port = Annotated[int, Parameter(validator=validators.Number(gte=0, lte=65535))]


def command(*, port: Port = DEFAULT_PORT, host: str = LOOPBACK, shared: Shared = DEFAULTS) -> int:
    """Open the review desk: read, mend and decide on drafts in a browser. It needs no Prefect.

    Args:
        port: The port to listen on. 0 takes any that is free.
        host: The address to listen on. Beyond loopback, set PREFECT_SERVER_API_AUTH_STRING.
    """
    from copydesk_desk.server import serve  # `--help` should not wait for the web server

    api = shared.open()
    serve(api, host, port, announce, after=lambda: sync_reviews(api))
    return 0
