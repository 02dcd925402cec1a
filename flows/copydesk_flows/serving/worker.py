"""Joins the workspace's work pool, and takes one share of a night at a time."""

import asyncio
import signal

from prefect.workers.process import ProcessWorker

from copydesk.store import Store
from copydesk_flows.artifacts import ui_url
from copydesk_flows.pool import create_pool
from copydesk_flows.serving.child import run_child, wait_for_server
from copydesk_flows.serving.supervisor import Say
from copydesk_flows.settings import served_workspace


def main(say: Say) -> None:
    """Run until stopped."""
    workspace = served_workspace()
    with Store(workspace):  # a store that cannot be reached is better known now than at night
        pass
    wait_for_server()
    pool = create_pool(workspace)

    def printer(line: str = "", *_: object, **__: object) -> None:
        if line.endswith("started!"):
            say(f"Joined the work pool {pool} at {ui_url()}")

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    worker = ProcessWorker(pool, limit=1, heartbeat_interval_seconds=10)
    asyncio.run(worker.start(printer=printer))


if __name__ == "__main__":
    run_child(main)
