"""The processes that `serve` starts: `python -m copydesk_flows.serving NAME ARGUMENT...`.

The name `health` is a container's health check, which exits 0 if the Prefect server answers.
"""

import json
import os
import sys
import time

from copydesk.api import Workspace
from copydesk_flows.serving.supervisor import Say, run_child
from copydesk_flows.settings import API_URL, answers, find_server, open_served


def desk(say: Say, host: str, port: str, parameters: str) -> None:
    """Serve the desk. The runner tells Prefect of each decision."""
    from copydesk_desk.server import serve

    with open_served(**json.loads(parameters)) as api:
        serve(api, host, int(port), say)


def server(say: Say, host: str, port: str) -> None:
    """Serve Prefect's API and UI."""
    import uvicorn
    from prefect.server.api.server import create_app

    async def report_ready() -> None:
        say("")

    app = create_app(final=True)
    config = uvicorn.Config(app, host, int(port), log_level="warning", timeout_graceful_shutdown=3)
    config.callback_notify = report_ready  # called once it listens
    uvicorn.Server(config).run()


def runner(say: Say, parameters: str) -> None:
    """Run the deployments, once the server is up."""
    from copydesk_flows.serving.runner import run_deployments

    while not answers(os.environ[API_URL]):
        time.sleep(0.5)
    run_deployments(json.loads(parameters), say)


if __name__ == "__main__":
    _, name, *arguments = sys.argv
    if name == "health":
        sys.exit(0 if (url := find_server(Workspace.find())) and answers(url) else 1)
    run_child(lambda say: globals()[name](say, *arguments))
