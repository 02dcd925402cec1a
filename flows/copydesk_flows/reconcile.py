"""Make Prefect's suspended runs match the store, which alone knows what is waiting.

Every step can be repeated, so whatever a crash leaves half done is finished the next time.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from uuid import UUID

from filelock import FileLock
from prefect import State
from prefect.client.orchestration import SyncPrefectClient
from prefect.client.schemas.objects import FlowRun, StateType
from prefect.context import SyncClientContext
from prefect.states import Cancelled, Running

from copydesk.core.errors import BadInput
from copydesk.core.result import Result
from copydesk.review import current, waiting
from copydesk.store import Store
from copydesk.store.history import find_run
from copydesk_flows import deployments
from copydesk_flows.adoption import adopt_runs, retag
from copydesk_flows.artifacts import add_log, without_a_page
from copydesk_flows.asking import publish_again, suspend
from copydesk_flows.discovery import desk_url
from copydesk_flows.endings import Reviews, close
from copydesk_flows.failures import attempt
from copydesk_flows.form import exchange_of
from copydesk_flows.home import make_home
from copydesk_flows.running import run_name
from copydesk_flows.summaries import update_summaries

_OPENING = "Opening"
_DIRECTIONS = (
    "This draft is waiting for you. Its findings and redline are under Artifacts."
    " To answer, press ⋮ at the top right and choose Resume."
)


def try_to_reconcile(store: Store) -> dict[str, UUID]:
    """Reconcile, or say in one line why that failed. `serve` will catch up."""
    reviews: dict[str, UUID] = {}
    attempt("update the reviews", lambda: reviews.update(reconcile(store)))
    return reviews


def reconcile(store: Store, tell: Callable[[str], None] = lambda line: None) -> dict[str, UUID]:
    """Open the missing reviews and close the settled ones. Return the flow run of each open one."""
    workspace = store.workspace
    # Within this context every `get_client` gives the same client; a new one is slow to make.
    with FileLock(make_home(workspace) / "reviews.lock"), SyncClientContext.get_or_create() as one:
        client = one.client
        adopt_runs(client, store)
        # Prefect is read first: a draft that still waits after its run has ended was not decided.
        runs = [run for run in deployments.open_runs(workspace) if _is_review(run)]
        halted = {result.run_id: result for result in waiting(store) if result.run_id}
        opened = {run.parameters["run_id"]: run.id for run in runs if run.state_name != _OPENING}
        reviews = {run_id: review for run_id, review in opened.items() if run_id in halted}
        if missing := [run_id for run_id in halted if run_id not in reviews]:
            deployment = deployments.claim(workspace, "review")
            for run_id in missing:
                run = _open(client, store, deployment, halted[run_id])
                reviews[run_id] = run.id
                tell(f"{run.name} is waiting for review")
        for run in runs:  # after the opening, since a review that closes links to the next
            idle = run.state_type == StateType.PAUSED or run.state_name == _OPENING
            if idle and run.parameters["run_id"] not in halted:
                _close(client, store, run, reviews)
        _renew_pages(client, store, runs, halted)
        update_summaries(store, reviews)
        return reviews


def _is_review(run: FlowRun) -> bool:
    return run.deployment_id is not None and "run_id" in run.parameters


def _open(client: SyncPrefectClient, store: Store, deployment: UUID, result: Result) -> FlowRun:
    """Put a run straight into the suspended state. No process starts until somebody answers."""
    assert result.run_id is not None
    create = partial(
        client.create_flow_run_from_deployment,
        deployment,
        parameters={"run_id": result.run_id},
        name=run_name(find_run(store, result.run_id).article),
        state=Running(name=_OPENING),  # the UI calls a run that never started late
    )
    run = first = create(idempotency_key=result.run_id)
    if first.deployment_id != deployment:  # an answer there would reach another workspace, or none
        run = create(idempotency_key=f"{result.run_id}-{deployment}")
    retag(client, store.workspace, run)
    ended = run.state is not None and run.state.is_final()
    if not ended and run.state_name != _OPENING:
        return run  # it was open all along, and moved while the list was being read
    exchange = exchange_of(run.id)
    if run is not first and not exchange.entries:
        exchange = replace(exchange, entries=exchange_of(first.id).entries)
    problem = None
    if ended and exchange.answered:
        problem = "its run was interrupted. What you entered is still in the form"
    suspend(store, result, run.id, exchange, problem)
    if not ended:  # a run's page opens on its log, which would be empty
        if desk := desk_url(store.workspace, f"/runs/{result.run_id}"):
            add_log(run.id, f"Review it at the desk: {desk}")
        add_log(run.id, _DIRECTIONS)
    return run


def _renew_pages(
    client: SyncPrefectClient, store: Store, runs: list[FlowRun], halted: Mapping[str, Result]
) -> None:
    """Prefect Cloud deletes artifacts after some days, whether or not their run still waits."""
    paused = {run.id: run for run in runs if run.state_type == StateType.PAUSED}
    for id in without_a_page(client, list(paused)):
        if result := halted.get(paused[id].parameters["run_id"]):
            publish_again(store, result, paused[id])


def _close(client: SyncPrefectClient, store: Store, run: FlowRun, reviews: Reviews) -> None:
    try:
        result = current(store, run.parameters["run_id"])
    except BadInput:
        state: State = Cancelled(message="The store no longer holds this run.")
    else:
        if result.outcome == "halted":
            return
        state = close(store, result, run.id, reviews)
    client.set_flow_run_state(run.id, state, force=True)
