"""The desk beside Prefect: `python -m copydesk_flows.serving.desk HOST PORT PARAMETERS`."""

import json
import sys

from copydesk_desk.server import serve
from copydesk_flows.serving.supervisor import Say, run_child
from copydesk_flows.settings import open_served


def main(say: Say) -> None:
    """Run until stopped. The runner tells Prefect of each decision."""
    with open_served(**json.loads(sys.argv[3])) as desk:
        serve(desk, sys.argv[1], int(sys.argv[2]), say)


if __name__ == "__main__":
    run_child(main)
