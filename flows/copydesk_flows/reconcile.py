"""Make Prefect's suspended runs match the store's queue, which is the source of truth.

Every step can be repeated, so whatever a crash leaves half done is finished the next time.
"""

from collections.abc import Callable
from contextlib import suppress
from uuid import UUID

from filelock import FileLock
from prefect import State
from prefect.client.orchestration import SyncPrefectClient
from prefect.client.schemas.objects import FlowRun, StateType
from prefect.context import SyncClientContext
from prefect.states import Cancelled, Running

from copydesk.api import Copydesk, NoSuchRun
from copydesk.core.result import Result
from copydesk_flows import deployments, pages
from copydesk_flows.artifacts import add_log, have_pages
from copydesk_flows.failures import attempt
from copydesk_flows.form import read_exchange
from copydesk_flows.running import run_name
from copydesk_flows.settings import desk_url, make_home
from copydesk_flows.summaries import update_summaries

_OPENING = "Opening"
_DECIDED = ("Approved", "Rejected", "Resubmitted")
_DIRECTIONS = (
    "This draft is waiting for you. Its findings and redline are under Artifacts."
    " To answer, press ⋮ at the top right and choose Resume."
)


def try_to_reconcile(desk: Copydesk) -> pages.Reviews:
    """Like `reconcile`, but a failure only prints a warning, as `serve` will try again."""
    reviews: dict[str, UUID] = {}
    attempt("update the reviews", lambda: reviews.update(reconcile(desk)))
    return reviews


def reconcile(desk: Copydesk, report: Callable[[str], None] = lambda line: None) -> pages.Reviews:
    """Open the missing reviews and close the settled ones. Return the flow run of each open one."""
    workspace = desk.workspace
    # Within this context every `get_client` gives the same client; a new one is slow to make.
    with FileLock(make_home(workspace) / "reviews.lock"), SyncClientContext.get_or_create() as one:
        client = one.client
        # Prefect is read first: a draft that still waits after its run has ended was not decided.
        runs = [run for run in deployments.open_runs(workspace) if _run_id(run)]
        halted = {result.run_id: result for result in desk.queue() if result.run_id}
        opened = {_run_id(run): run.id for run in runs if run.state_name != _OPENING}
        reviews = {run_id: review for run_id, review in opened.items() if run_id in halted}
        if missing := [run_id for run_id in halted if run_id not in reviews]:
            deployment = deployments.ensure(workspace, "review")
            for run_id in missing:
                run = _open(client, desk, deployment, halted[run_id])
                reviews[run_id] = run.id
                report(f"{run.name} is waiting for review")
        for run in runs:  # after the opening, since a review that closes links to the next
            idle = run.state_type == StateType.PAUSED or run.state_name == _OPENING
            if idle and _run_id(run) not in halted:
                _close(client, desk, run, reviews)
        # Prefect Cloud deletes artifacts after some days, whether or not their run still waits.
        paused = {run.id: run for run in runs if run.state_type == StateType.PAUSED}
        for run in () if have_pages(paused) else paused.values():
            if (result := halted.get(_run_id(run))) and not have_pages([run.id]):
                pages.publish_again(desk, result, run)
        update_summaries(desk, reviews)
        return reviews


def _run_id(run: FlowRun) -> str:
    """The id of the run that a review is about, or "" for any other flow run."""
    return str(run.parameters.get("run_id", "")) if run.deployment_id else ""


def _open(client: SyncPrefectClient, desk: Copydesk, deployment: UUID, result: Result) -> FlowRun:
    """Put a run straight into the suspended state. No process starts until somebody answers."""
    assert result.run_id is not None
    run = client.create_flow_run_from_deployment(
        deployment,
        parameters={"run_id": result.run_id},
        name=run_name(desk.find(result.run_id).article),
        state=Running(name=_OPENING),  # the UI calls a run that never started late
        idempotency_key=f"{result.run_id}-{deployment}",  # an ended run comes back, to be reused
    )
    ended = run.state is not None and run.state.is_final()
    if not ended and run.state_name != _OPENING:
        return run  # it was open all along, and moved while the list was being read
    exchange, problem = read_exchange(run.id), None
    if run.state_name in _DECIDED:
        add_log(run.id, "The decision was taken back, so this draft is waiting again.")
    elif ended and exchange.answered:
        problem = "its run was interrupted. What you entered is still in the form"
    pages.suspend(desk, result, run.id, exchange, problem)
    if not ended:  # a run's page opens on its log, which would be empty
        if url := desk_url(desk.workspace, f"/runs/{result.run_id}"):
            add_log(run.id, f"Review it at the desk: {url}")
        add_log(run.id, _DIRECTIONS)
    return run


def _close(client: SyncPrefectClient, desk: Copydesk, run: FlowRun, reviews: pages.Reviews) -> None:
    state: State = Cancelled(message="The store no longer holds this run.")
    with suppress(NoSuchRun):
        if (result := desk.result(_run_id(run))).outcome == "halted":
            return
        state = pages.close(desk, result, run.id, reviews)
    client.set_flow_run_state(run.id, state, force=True)
