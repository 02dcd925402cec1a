"""Markdown pages and log lines in the Prefect UI, and links into it."""

import logging
from collections.abc import Collection
from uuid import UUID

from prefect import get_client
from prefect.client.schemas.actions import ArtifactCreate, ArtifactUpdate
from prefect.client.schemas.filters import ArtifactFilter, ArtifactFilterFlowRunId
from prefect.exceptions import PrefectHTTPStatusError
from prefect.settings import get_current_settings

from copydesk.core.clock import now
from copydesk_flows.settings import without_password

QUEUE = "/runs?state=Suspended"
"""The path of the list of waiting reviews in the UI."""


def publish(key: str, markdown: str, flow_run_id: UUID | None = None, about: str = "") -> UUID:
    """Add a page. A flow run has one, so a flow that is resumed rewrites its page."""
    with get_client(sync_client=True) as client:
        if flow_run_id:
            of_this_run = ArtifactFilter(flow_run_id=ArtifactFilterFlowRunId(any_=[flow_run_id]))
            for page in client.read_artifacts(artifact_filter=of_this_run, limit=1):
                rewrite(page.id, markdown, about)
                return page.id
        new = ArtifactCreate(
            key=key,
            type="markdown",
            data=markdown,
            flow_run_id=flow_run_id,
            description=about or None,
        )
        return client.create_artifact(new).id


def rewrite(page: UUID, markdown: str, about: str) -> None:
    """Replace a page's text, unless somebody has deleted the page."""
    try:
        with get_client(sync_client=True) as client:
            client.update_artifact(page, ArtifactUpdate(data=markdown, description=about or None))
    except PrefectHTTPStatusError as error:
        if error.response.status_code != 404:
            raise


def have_pages(flow_runs: Collection[UUID]) -> bool:
    """Whether each of the flow runs has a page. Pages are only counted, as they can be large."""
    of_these = {"artifacts": {"flow_run_id": {"any_": [*map(str, flow_runs)]}}}
    with get_client(sync_client=True) as client:
        return int(client.request("POST", "/artifacts/count", json=of_these).text) >= len(flow_runs)


def add_log(flow_run_id: UUID, message: str) -> None:
    """Add a line to a flow run's log, from inside the run or outside it."""
    line = {"name": "copydesk", "level": logging.INFO, "message": message}
    with get_client(sync_client=True) as client:
        client.create_logs(
            [{**line, "flow_run_id": str(flow_run_id), "timestamp": now().isoformat()}]
        )


def ui_url(path: str = "") -> str:
    """The full address of a page of the UI, for a terminal or a notice."""
    settings = get_current_settings()
    root = without_password(settings.ui_url or "").rstrip("/")
    # A server's deep link without /v2 opens the old UI.
    return f"{root}{'/v2' if path and not settings.connected_to_cloud else ''}{path}"


def ui_link(path: str) -> str:
    """A link from one page of the UI to another, which works under any name for the server."""
    return ui_url(path) if get_current_settings().connected_to_cloud else f"/v2{path}"


def run_page(flow_run_id: UUID) -> str:
    """The path of a flow run in the UI."""
    return f"/runs/flow-run/{flow_run_id}?tab=Artifacts"


def artifact_page(artifact_id: UUID) -> str:
    """The path of an artifact in the UI."""
    return f"/artifacts/artifact/{artifact_id}"
