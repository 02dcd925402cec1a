"""Take over the flow runs that the first release tagged with a hash of the workspace's path.

Two workspaces with one path, as in two containers, had the same tag. So the tag alone does not
make a run this workspace's.
"""

from prefect.client.orchestration import SyncPrefectClient
from prefect.client.schemas.objects import FlowRun, StateType
from prefect.states import Cancelled

from copydesk.core.errors import BadInput
from copydesk.policy.workspace import Workspace
from copydesk.store import Store
from copydesk.store.history import find_run
from copydesk_flows import deployments
from copydesk_flows.home import former_label, label


def adopt_runs(client: SyncPrefectClient, store: Store) -> None:
    """Tag the workspace's open runs anew. A review on another's deployment is closed, to reopen."""
    workspace = store.workspace
    former = former_label(workspace)
    if former is None or not (runs := deployments.open_runs(workspace, tag=former)):
        return
    deployments.claim(workspace, "review")
    own = {deployments.find(workspace, flow) for flow in (*deployments.SERVED, "share")} - {None}
    for run in runs:
        if (run_id := run.parameters.get("run_id")) and not _is_stored(store, run_id):
            continue
        if run.deployment_id in own:
            retag(client, workspace, run)
        elif run_id and run.state_type == StateType.PAUSED:
            why = "This review has moved to its own workspace's deployment."
            client.set_flow_run_state(run.id, Cancelled(message=why), force=True)


def retag(client: SyncPrefectClient, workspace: Workspace, run: FlowRun) -> None:
    """Give a run the workspace's tag in place of the former one."""
    tags = {tag for tag in run.tags if tag != former_label(workspace)} | {label(workspace)}
    if tags != set(run.tags):
        client.update_flow_run(run.id, tags=sorted(tags))


def _is_stored(store: Store, run_id: str) -> bool:
    try:
        find_run(store, run_id)
    except BadInput:
        return False
    return True
