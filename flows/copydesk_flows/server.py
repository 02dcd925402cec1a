"""Requests to the Prefect server about deployments, runs, artifacts and logs, and links to them."""

import asyncio
import logging
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any, Literal
from uuid import UUID

from prefect import get_client
from prefect.client.orchestration import SyncPrefectClient
from prefect.client.schemas import filters
from prefect.client.schemas.actions import ArtifactCreate, ArtifactUpdate
from prefect.client.schemas.objects import FlowRun, StateType
from prefect.client.schemas.responses import DeploymentResponse
from prefect.client.schemas.sorting import FlowRunSort
from prefect.deployments.runner import RunnerDeployment
from prefect.exceptions import PrefectHTTPStatusError
from prefect.schedules import Cron
from prefect.settings import get_current_settings

from copydesk.api import Workspace, __version__
from copydesk.core.clock import now
from copydesk_flows.settings import tag, without_password

FlowName = Literal["nightly", "revise", "review"]
QUEUE = "/runs?state=Suspended"
RUN_PAGE = "/runs/flow-run/{}?tab=Artifacts"
ARTIFACT_PAGE = "/artifacts/artifact/{}"
_RUNS_AT_ONCE = 200


def client() -> SyncPrefectClient:
    """The client of the flow run or `SyncClientContext`, or else a new one, which is slow."""
    return get_client(sync_client=True)


def deployment(workspace: Workspace, flow: FlowName, **parameters: Any) -> RunnerDeployment:
    """Build the flow's deployment, ready to `apply`.

    It is named after the flow, with the workspace's tag added if another workspace has that name.
    """
    own, tags = tag(workspace), {found.name: found.tags for found in _deployments(flow)}
    free_name, nightly = f"{flow}-{own}" if flow in tags else flow, workspace.policy.nightly
    return RunnerDeployment.from_entrypoint(
        f"copydesk_flows.{flow}.{flow}",
        name=next((name for name in tags if own in tags[name]), free_name),
        schedule=Cron(nightly.cron, timezone=nightly.timezone) if flow == "nightly" else None,
        parameters=parameters,
        tags=[own],
        version=__version__,
        paused=False,
    )


def review_deployment(workspace: Workspace) -> UUID:
    """The id of the workspace's `review` deployment, which is registered if it is missing."""
    own = (found.id for found in _deployments("review") if tag(workspace) in found.tags)
    return next(own, None) or UUID(str(deployment(workspace, "review").apply()))


def _deployments(flow: FlowName) -> list[DeploymentResponse]:
    """The flow's deployments, of every workspace that shares the server."""
    named = filters.FlowFilter(name=filters.FlowFilterName(any_=[flow]))
    return client().read_deployments(flow_filter=named)


def night_after(workspace: Workspace, moment: datetime) -> datetime:
    """When the schedule next fires, as Prefect reads it."""
    from prefect.server.schemas.schedules import CronSchedule  # slow to import

    nightly = workspace.policy.nightly
    schedule = CronSchedule(cron=nightly.cron, timezone=nightly.timezone)
    [due] = asyncio.run(schedule.get_dates(n=1, start=moment + timedelta(seconds=1)))
    return due


def flow_runs(workspace: Workspace, states: Collection[StateType]) -> list[FlowRun]:
    """All of the workspace's flow runs that are in one of these states."""
    wanted = filters.FlowRunFilter(
        tags=filters.FlowRunFilterTags(all_=[tag(workspace)]),
        state=filters.FlowRunFilterState(type=filters.FlowRunFilterStateType(any_=list(states))),
    )
    runs: list[FlowRun] = []
    while True:
        page = client().read_flow_runs(
            flow_run_filter=wanted, sort=FlowRunSort.ID_DESC, limit=_RUNS_AT_ONCE, offset=len(runs)
        )
        runs += page
        if len(page) < _RUNS_AT_ONCE:
            return runs


def publish(key: str, markdown: str, flow_run_id: UUID | None = None, about: str = "") -> UUID:
    """Add a Markdown artifact, or rewrite the one that the flow run has. Returns its id."""
    if flow_run_id:
        of_run = filters.ArtifactFilterFlowRunId(any_=[flow_run_id])
        wanted = filters.ArtifactFilter(flow_run_id=of_run)
        for page in client().read_artifacts(artifact_filter=wanted, limit=1):
            rewrite(page.id, markdown, about)
            return page.id
    new = ArtifactCreate(
        key=key, type="markdown", data=markdown, flow_run_id=flow_run_id, description=about or None
    )
    return client().create_artifact(new).id


def rewrite(page: UUID, markdown: str, about: str) -> None:
    """Replace an artifact's text, unless somebody has deleted it."""
    try:
        client().update_artifact(page, ArtifactUpdate(data=markdown, description=about or None))
    except PrefectHTTPStatusError as error:
        if error.response.status_code != 404:
            raise


def have_pages(runs: Collection[FlowRun]) -> bool:
    """Whether each flow run has its artifact. They are only counted, as they can be large."""
    of_these = {"artifacts": {"flow_run_id": {"any_": [str(run.id) for run in runs]}}}
    return int(client().request("POST", "/artifacts/count", json=of_these).text) >= len(runs)


def add_log(flow_run_id: UUID, message: str) -> None:
    """Add a line to a flow run's log, from inside the run or outside it."""
    line = {"name": "copydesk", "level": logging.INFO, "timestamp": now().isoformat()}
    client().create_logs([{**line, "flow_run_id": str(flow_run_id), "message": message}])


def ui_url(path: str = "") -> str:
    """The full address of a page of the UI, for a terminal or a notice."""
    settings = get_current_settings()
    root = without_password(settings.ui_url or "").rstrip("/")
    # A server's deep link without /v2 opens the old UI.
    return f"{root}{'/v2' if path and not settings.connected_to_cloud else ''}{path}"


def ui_link(path: str) -> str:
    """A link from one page of the UI to another, which works under any name for the server."""
    return ui_url(path) if get_current_settings().connected_to_cloud else f"/v2{path}"
