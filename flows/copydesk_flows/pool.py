"""Split a night among the workers that `copydesk worker` has joined to the workspace's pool."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from uuid import UUID

from prefect import get_client
from prefect.client.schemas.actions import WorkPoolCreate
from prefect.client.schemas.objects import FlowRun, StateType, WorkerStatus
from prefect.exceptions import ObjectAlreadyExists, ObjectNotFound, PrefectHTTPStatusError
from prefect.states import Cancelled

from copydesk.core.errors import CopydeskError
from copydesk.core.text import count, one_line
from copydesk.policy.workspace import Workspace
from copydesk_flows import deployments
from copydesk_flows.home import label
from copydesk_flows.liveness import Watch

_PICKUP_SECONDS = 60


def create_pool(workspace: Workspace) -> str:
    """Create the pool and its `share` deployment, unless they exist, and return the pool's name."""
    from prefect.workers.process import ProcessWorker

    name = label(workspace)
    pool = WorkPoolCreate(
        name=name,
        type=ProcessWorker.type,
        base_job_template=ProcessWorker.get_default_base_job_template(),
        description="The workers that share copydesk's nightly batch.",
    )
    try:
        with get_client(sync_client=True) as client, suppress(ObjectAlreadyExists):
            client.create_work_pool(pool)
    except PrefectHTTPStatusError as error:
        if error.response.status_code != 403:
            raise
        raise CopydeskError(
            f"Prefect allows no process work pool here ({one_line(error.response.text, 200)});"
            " Prefect Cloud's Hobby plan has none, and `copydesk serve` needs none"
        ) from None
    # A relative folder, because each worker may have the workspace mounted somewhere else.
    deployments.register(
        workspace, "share", work_pool_name=name, job_variables={"working_dir": "."}
    )
    return name


def share_out(workspace: Workspace, parameters: dict[str, Any], say: Callable[[str], None]) -> None:
    """Give each online worker a `share` run and wait for them. There may be none."""
    workers = _workers_online(workspace)
    deployment = deployments.find(workspace, "share") if workers else None
    if deployment is None:
        return
    say(f"sharing the night among {count(workers, 'worker')}")
    with get_client(sync_client=True) as client:
        shares = [
            client.create_flow_run_from_deployment(
                deployment, parameters=parameters, name=f"share {number} of {workers}"
            ).id
            for number in range(1, workers + 1)
        ]
    _wait_for(workspace, shares)


def _workers_online(workspace: Workspace) -> int:
    with get_client(sync_client=True) as client:
        try:
            pool = client.read_work_pool(label(workspace))
        except ObjectNotFound:
            return 0
        workers = client.read_workers_for_work_pool(pool.name)
    return sum(worker.status == WorkerStatus.ONLINE for worker in workers)


def _wait_for(workspace: Workspace, shares: list[UUID]) -> None:
    """Return when no share is at work. One that no worker picks up is called off."""
    watch, deadline = Watch(workspace), time.monotonic() + _PICKUP_SECONDS
    with get_client(sync_client=True) as client:
        while True:
            runs = [client.read_flow_run(id) for id in shares]
            watch.look_at(runs)
            unclaimed = _in(runs, StateType.SCHEDULED)
            # A share that completed has been through every article.
            needless = _in(runs, StateType.COMPLETED) or time.monotonic() > deadline
            at_work = _in(runs, StateType.PENDING, StateType.RUNNING)
            if not at_work and (needless or not unclaimed):
                break
            time.sleep(1)
        for run in unclaimed:
            client.set_flow_run_state(run.id, Cancelled(message="The night went on without it."))


def _in(runs: list[FlowRun], *states: StateType) -> list[FlowRun]:
    return [run for run in runs if run.state_type in states]
