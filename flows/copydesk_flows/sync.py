"""Keep Prefect informed without depending on it.

With no server these calls do nothing, and do not import Prefect. A failure is one line of warning.
"""

import logging
import os
import sys
from collections.abc import Callable

from copydesk.api import Copydesk, Workspace
from copydesk.core.errors import CopydeskError
from copydesk.core.text import one_line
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
    if not connect(workspace):
        return False
    from copydesk_flows.artifacts import publish

    return attempt(f"publish {key}", lambda: publish(key, markdown))


def sync_reviews(desk: Copydesk) -> None:
    """Open and close reviews in Prefect to match the queue."""
    if connect(desk.workspace):
        from copydesk_flows.reconcile import try_to_reconcile

        try_to_reconcile(desk)


def complain(message: str) -> None:
    """Print one line of warning."""
    print(one_line(f"copydesk: {message}"), file=sys.stderr, flush=True)


def cause(error: BaseException) -> str:
    """A one-line reason for an exception from Prefect's client."""
    status = getattr(getattr(error, "response", None), "status_code", None)
    if status in (401, 403):
        return "it refused the credentials; set PREFECT_API_AUTH_STRING or PREFECT_API_KEY"
    if status is not None and status >= 500:
        return f"its server answered with error {status}"
    if error.__cause__ is not None and status is None:
        return cause(error.__cause__)
    return one_line(str(error) or type(error).__name__, 200)


def attempt(
    what: str, action: Callable[[], object], warn: Callable[[str], None] = complain
) -> bool:
    """Run `action`, and return whether it worked. Any exception becomes a warning about `what`."""
    try:
        action()
    except Exception as error:  # Prefect's client raises errors of many unrelated types
        warn(f"could not {what} in Prefect: {cause(error)}")
        return False
    return True
