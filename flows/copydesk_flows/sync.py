"""What commands ask of Prefect. Without a server each is a no-op, and Prefect is not imported."""

import logging
import os
import sys
from collections.abc import Callable

from copydesk.errors import CopydeskError
from copydesk.reports.plain import one_line
from copydesk.workspace import Workspace
from copydesk_flows.discovery import answers, find_server, without_password
from copydesk_flows.settings import command_environment


def notice(message: str) -> None:
    """Say in one line that Prefect is being done without."""
    print(one_line(f"copydesk: {message}"), file=sys.stderr, flush=True)


def cause(error: BaseException) -> str:
    """A failure of Prefect's in a few words."""
    status = getattr(getattr(error, "response", None), "status_code", None)
    if status in (401, 403):
        return "it refused the credentials; set PREFECT_API_AUTH_STRING or PREFECT_API_KEY"
    if status is not None and status >= 500:
        return f"its server answered with error {status}"
    if error.__cause__ is not None and status is None:
        return cause(error.__cause__)
    return one_line(str(error) or type(error).__name__, 200)


def connect(workspace: Workspace) -> bool:
    """Whether a server is up for this workspace. If so, Prefect may now be imported."""
    url = find_server(workspace)
    if url is None:
        return False
    if not answers(url):
        notice(f"no Prefect server answers at {without_password(url)}; carrying on without it")
        return False
    try:
        os.environ.update(command_environment(workspace, url))
    except CopydeskError as error:
        notice(f"{error}; carrying on without Prefect")
        return False
    logging.raiseExceptions = False  # or Prefect prints each log line that it could not send
    return True


def attempt(what: str, action: Callable[[], object], warn: Callable[[str], None] = notice) -> bool:
    """Do something that only keeps Prefect informed, so its failure must not undo the work."""
    try:
        action()
    except Exception as error:  # Prefect's client raises errors of many unrelated types
        warn(f"could not {what} in Prefect: {cause(error)}")
        return False
    return True


def publish_markdown(workspace: Workspace, key: str, markdown: str) -> bool:
    """Publish an artifact, and say whether that was done. A key is lower case, with dashes."""
    if not connect(workspace):
        return False
    from copydesk_flows.artifacts import publish

    return attempt(f"publish {key}", lambda: publish(key, markdown))


def sync_reviews(workspace: Workspace) -> None:
    """Open and close reviews in Prefect to match the store."""
    if connect(workspace):
        attempt("update the reviews", lambda: _reconcile(workspace))


def _reconcile(workspace: Workspace) -> None:
    from copydesk.store import Store
    from copydesk_flows.reconcile import reconcile

    with Store(workspace) as store:
        reconcile(store)
