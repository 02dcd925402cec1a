"""The commands that keep running: `serve`, `worker`, `desk`, `mcp` and `lsp`.

Each imports its server when it starts, so that none waits for the others' libraries.
"""

import signal
import time
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from copydesk.api import Copydesk, CopydeskError
from copydesk_cli.console import announce, complain, tell
from copydesk_cli.options import DEFAULTS, Shared
from copydesk_desk.address import DEFAULT_PORT, LOOPBACK

Port = Annotated[int | None, Parameter(validator=validators.Number(gte=1, lte=65535))]
PortOrZero = Annotated[int, Parameter(validator=validators.Number(gte=0, lte=65535))]
_POLL_SECONDS = 1.0


def serve(
    *, port: Port = None, host: str = LOOPBACK, desk_port: Port = None, shared: Shared = DEFAULTS
) -> int:
    """Run the nightly batch on its schedule, with the review desk and Prefect's UI.

    Starts a Prefect server for this workspace, unless PREFECT_API_URL names one.

    Args:
        port: The server's port; 4200 by default.
        host: The address to listen on. Beyond loopback, set PREFECT_SERVER_API_AUTH_STRING.
        desk_port: The desk's port. By default 100 above the server's, or any that is free.
    """
    from copydesk_flows.serving import serve

    parameters = {"engine": shared.engine, "gates": shared.gate_names() if shared.gates else None}
    serve(shared.open().workspace, host, port, parameters, announce, tell, desk_port)
    return 0


def worker(*, policy: Path | None = None) -> int:
    """Take a share of each batch, from any machine that has the workspace and its store.

    Args:
        policy: The policy file. By default, the nearest policy.yaml.
    """
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with Copydesk.open(policy) as desk, suppress(KeyboardInterrupt):
        desk.open_nights(set())  # a store that cannot be reached is better known now than at night
        announce(f"Joined the workspace at {desk.workspace.root}; waiting for a batch")
        answered: set[str] = set()
        last_error = None
        while True:
            try:
                for night in desk.open_nights(answered):
                    announce(f"batch {night.id}: taking a share")
                    night.help()
                last_error = None
            except CopydeskError as error:  # the policy or the store may be mended meanwhile
                if str(error) != last_error:
                    complain(last_error := str(error))
            time.sleep(_POLL_SECONDS)
    return 0


def desk(
    *, port: PortOrZero = DEFAULT_PORT, host: str = LOOPBACK, shared: Shared = DEFAULTS
) -> int:
    """Open the review desk: read, mend and decide on drafts in a browser. It needs no Prefect.

    Args:
        port: The port to listen on. 0 takes any that is free.
        host: The address to listen on. Beyond loopback, set PREFECT_SERVER_API_AUTH_STRING.
    """
    from copydesk_desk.server import serve
    from copydesk_flows.sync import sync_reviews

    api = shared.open()
    serve(api, host, port, announce, after=lambda: sync_reviews(api))
    return 0


def mcp(*, shared: Shared = DEFAULTS) -> int:
    """Serve writing agents over MCP, on stdio. It spends money only with --engine models."""
    from copydesk_cli.mcp_server import create_server

    create_server(shared.policy, shared.engine, shared.gates).run()
    return 0


def lsp(*, stdio: bool = False, shared: Shared = DEFAULTS) -> int:
    """Serve text editors over LSP, on stdio. It never calls a model or the network.

    Args:
        stdio: Has no effect; some editors always pass it.
    """
    from copydesk_cli.language_server import Server

    Server(shared.policy, shared.gate_names()).start_io()
    return 0
