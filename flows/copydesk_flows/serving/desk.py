"""The desk beside Prefect: `python -m copydesk_flows.serving.desk HOST PORT PARAMETERS`."""

import json
import sys

from copydesk.gates import GATES
from copydesk.runs.job import Job
from copydesk_desk.server import serve
from copydesk_flows.serving.child import run_child
from copydesk_flows.serving.supervisor import Say
from copydesk_flows.settings import served_workspace


def main(say: Say) -> None:
    """Run until stopped. The runner tells Prefect of each decision."""
    host, port, flags = sys.argv[1], int(sys.argv[2]), json.loads(sys.argv[3])

    def today() -> Job:
        return Job(served_workspace().with_engine(flags["engine"]), tuple(flags["gates"] or GATES))

    serve(today, host, port, say)


if __name__ == "__main__":
    run_child(main)
