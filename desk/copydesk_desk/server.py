"""Run the desk until it is told to stop."""

import signal
from collections.abc import Callable

import uvicorn

from copydesk.policy.workspace import Workspace
from copydesk.store import Store
from copydesk_desk.address import Access, listen, url_of
from copydesk_desk.app import create_app


def serve(workspace: Workspace, host: str, port: int, say: Callable[[str], None]) -> None:
    """Listen until Ctrl-C or SIGTERM."""
    access = Access.for_host(host)
    with listen(host, port) as socket, Store(workspace) as store:
        config = uvicorn.Config(
            create_app(store, access), log_level="warning", ws="none", timeout_graceful_shutdown=3
        )
        server = uvicorn.Server(config)
        for number in (signal.SIGINT, signal.SIGTERM):  # or uvicorn would die of it once stopped
            signal.signal(number, server.handle_exit)
        say(f"The desk is at {access.public_url or url_of(host, socket.getsockname()[1])}")
        server.run([socket])
