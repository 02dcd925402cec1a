"""Keep Prefect informed without depending on it.

With no server these calls do nothing, and do not import Prefect. A failure is one line of warning.
"""

import logging
import os

from copydesk.api import Copydesk, Workspace
from copydesk.core.errors import CopydeskError
from copydesk_flows.failures import complain, warning_on_failure
from copydesk_flows.settings import (
    answers,
    client_environment,
    find_server,
    served_url,
    without_password,
)

# In a command, Prefect must not log to the terminal, or keep the user waiting on retries.
_QUIET_AND_QUICK = {
    "PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL": "CRITICAL",
    "PREFECT_LOGGING_HANDLERS_DEBUG_LEVEL": "CRITICAL",
    "PREFECT_LOGGING_TO_API_WHEN_MISSING_FLOW": "ignore",
    "PREFECT_CLIENT_MAX_RETRIES": "3",
}


def connect(workspace: Workspace) -> bool:
    """Whether a server is up for this workspace. If so, Prefect may now be imported."""
    try:
        if (url := find_server(workspace)) is None:
            return False
        if not answers(url):
            raise CopydeskError(f"no Prefect server answers at {without_password(url)}")
        os.environ.update(_QUIET_AND_QUICK | client_environment(workspace, url))
    except CopydeskError as error:
        complain(f"{error}; carrying on without it")
        return False
    if url == served_url(workspace):  # `serve` has made this check
        os.environ.setdefault("PREFECT_CLIENT_SERVER_VERSION_CHECK_ENABLED", "false")
    logging.raiseExceptions = False  # or Prefect prints each log line that it could not send
    return True


def publish_markdown(workspace: Workspace, key: str, markdown: str) -> bool:
    """Publish an artifact, and say whether that was done. A key is lower case, with dashes."""
    if connect(workspace):
        from copydesk_flows.server import publish

        with warning_on_failure(f"publish {key}"):
            publish(key, markdown)
            return True
    return False


def sync_reviews(desk: Copydesk) -> None:
    """Open and close reviews in Prefect to match the queue."""
    if connect(desk.workspace):
        from copydesk_flows.review import try_to_reconcile

        try_to_reconcile(desk)
