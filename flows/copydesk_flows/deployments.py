"""A workspace's deployments, and its runs that have not ended."""

import asyncio
from datetime import datetime, timedelta
from typing import Any, Literal, get_args
from uuid import UUID

from prefect import get_client
from prefect.client.schemas import filters
from prefect.client.schemas.objects import TERMINAL_STATES, FlowRun, StateType
from prefect.client.schemas.responses import DeploymentResponse
from prefect.client.schemas.sorting import FlowRunSort
from prefect.deployments.runner import RunnerDeployment
from prefect.schedules import Cron

from copydesk.api import Workspace, __version__
from copydesk_flows.settings import tag

FlowName = Literal["nightly", "revise", "review"]
FLOWS: tuple[FlowName, ...] = get_args(FlowName)
_PAGE = 200


def describe(workspace: Workspace, flow: FlowName, **options: Any) -> RunnerDeployment:
    """The flow's deployment, ready to be registered."""
    if flow == "nightly":
        nightly = workspace.policy.nightly
        options["schedule"] = Cron(nightly.cron, timezone=nightly.timezone)
    return RunnerDeployment.from_entrypoint(
        f"copydesk_flows.{flow}.{flow}",
        name=_name(workspace, flow),
        tags=[tag(workspace)],
        version=__version__,
        paused=False,
        **options,
    )


def night_after(workspace: Workspace, moment: datetime) -> datetime:
    """When the schedule next fires, as Prefect reads it."""
    from prefect.server.schemas.schedules import CronSchedule  # slow to import

    nightly = workspace.policy.nightly
    schedule = CronSchedule(cron=nightly.cron, timezone=nightly.timezone)
    [due] = asyncio.run(schedule.get_dates(n=1, start=moment + timedelta(seconds=1)))
    return due


def register(workspace: Workspace, flow: FlowName, **options: Any) -> UUID:
    """Create or update the flow's deployment."""
    id = describe(workspace, flow, **options).apply()
    assert isinstance(id, UUID)
    return id


def ensure(workspace: Workspace, flow: FlowName) -> UUID:
    """The id of the flow's deployment, which is registered if it is missing."""
    own = (found.id for found in _deployments(flow) if tag(workspace) in found.tags)
    return next(own, None) or register(workspace, flow)


def open_runs(workspace: Workspace, *, suspended: bool = True) -> list[FlowRun]:
    """The workspace's flow runs that have not ended, with or without the suspended ones."""
    states = set(StateType) - TERMINAL_STATES - (set() if suspended else {StateType.PAUSED})
    unfinished = filters.FlowRunFilterStateType(any_=list(states))
    wanted = filters.FlowRunFilter(
        tags=filters.FlowRunFilterTags(all_=[tag(workspace)]),
        state=filters.FlowRunFilterState(type=unfinished),
    )
    runs: list[FlowRun] = []
    with get_client(sync_client=True) as client:
        while True:
            page = client.read_flow_runs(
                flow_run_filter=wanted, sort=FlowRunSort.ID_DESC, limit=_PAGE, offset=len(runs)
            )
            runs += page
            if len(page) < _PAGE:
                return runs


def _name(workspace: Workspace, flow: FlowName) -> str:
    """The deployment's existing name, or the flow's, suffixed if another workspace has that."""
    tags = {found.name: found.tags for found in _deployments(flow)}
    free = f"{flow}-{tag(workspace)}" if flow in tags else flow
    return next((name for name in tags if tag(workspace) in tags[name]), free)


def _deployments(flow: FlowName) -> list[DeploymentResponse]:
    """The flow's deployments, of every workspace that shares the server."""
    named = filters.FlowFilter(name=filters.FlowFilterName(any_=[flow]))
    with get_client(sync_client=True) as client:
        return client.read_deployments(flow_filter=named)
