"""What commands ask of Prefect. Without a server each is a no-op, and Prefect is not imported."""

import logging
import os

from copydesk.core.errors import CopydeskError
from copydesk.policy.workspace import Workspace
from copydesk.store import Store
from copydesk_flows.discovery import answers, find_server, without_password
from copydesk_flows.failures import attempt, notice
from copydesk_flows.settings import command_environment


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
    from copydesk_flows.reconcile import reconcile

    with Store(workspace) as store:
        reconcile(store)
