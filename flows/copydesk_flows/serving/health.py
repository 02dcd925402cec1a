"""A container's health check: exits 0 if the workspace's Prefect server answers."""

import sys

from copydesk.api import Workspace
from copydesk_flows.discovery import answers, find_server

if __name__ == "__main__":
    url = find_server(Workspace.find())
    sys.exit(0 if url and answers(url) else 1)
