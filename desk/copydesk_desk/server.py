"""Run the desk until it is told to stop."""

import os
import signal
import sys
from collections.abc import Callable

import uvicorn

from copydesk.review.background import Background
from copydesk.runs.job import Job
from copydesk.store import Store
from copydesk_desk.address import Access, listen, url_of
from copydesk_desk.app import create_app


def serve(
    today: Callable[[], Job],
    host: str,
    port: int,
    say: Callable[[str], None],
    after: Callable[[], None] = lambda: None,
) -> None:
    """Listen until Ctrl-C or SIGTERM. `today` and `after` are as for `Background`."""
    access = Access.for_host(host)
    with (
        listen(host, port) as socket,
        Store(today().workspace) as store,
        Background(store, today, after) as background,
    ):
        app = create_app(store, background, access)
        config = uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=3)
        server = uvicorn.Server(config)
        for number in (signal.SIGINT, signal.SIGTERM):  # or uvicorn would die of it once stopped
            signal.signal(number, server.handle_exit)
        say(f"The desk is at {access.public_url or url_of(host, socket.getsockname()[1])}")
        server.run([socket])
    if background.is_busy:  # a normal exit would wait for threads that are still spending
        print("The desk will finish its grading when it is next started.", file=sys.stderr)
        os._exit(0)
