"""The workspace's own Prefect server: `python -m copydesk_flows.serving.server HOST PORT`."""

import sys
import threading

from copydesk_flows.serving.supervisor import Say, run_child, wait_for_server


def main(say: Say) -> None:
    """Serve the API and the UI."""
    import uvicorn
    from prefect.server.api.server import create_app

    def report_ready() -> None:
        wait_for_server()
        say("")

    host, port = sys.argv[1:]
    app = create_app(final=True)
    threading.Thread(target=report_ready, daemon=True).start()
    uvicorn.run(app, host=host, port=int(port), log_level="warning", timeout_graceful_shutdown=3)


if __name__ == "__main__":
    run_child(main)
