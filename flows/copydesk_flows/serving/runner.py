"""Registers a workspace's deployments, runs them when they are due, and updates the reviews."""

import asyncio
import json
import sys
import tempfile
import threading
import time
from uuid import UUID

from prefect import get_client
from prefect.client.schemas.objects import StateType
from prefect.runner import Runner
from prefect.states import Crashed

from copydesk.api import Copydesk, Workspace
from copydesk.core.clock import now
from copydesk_flows import deployments
from copydesk_flows.artifacts import QUEUE, ui_url
from copydesk_flows.failures import attempt, cause
from copydesk_flows.nightly import notification_block
from copydesk_flows.reconcile import reconcile
from copydesk_flows.running import lease_name
from copydesk_flows.serving.supervisor import Say, run_child, wait_for_server
from copydesk_flows.settings import home, open_served

_FLOWS_AT_ONCE = 4
_POLL_SECONDS = 2
_UPKEEP_SECONDS = 5
# How long a run may show this state with no process: one may be starting, or about to report.
_GRACE_SECONDS = {StateType.PENDING: 180, StateType.RUNNING: 20, StateType.CANCELLING: 20}


def main(say: Say) -> None:
    """Run until stopped."""
    workspace = open_served().workspace
    wait_for_server()
    # Else the runner makes a folder in /tmp that shuts out the machine's other users.
    tempfile.tempdir = str(home(workspace))
    runner = Runner("copydesk", query_seconds=_POLL_SECONDS, limit=_FLOWS_AT_ONCE)
    for flow in deployments.FLOWS:
        runner.add_deployment(deployments.describe(workspace, flow, parameters=_overrides(flow)))
    threading.Thread(target=_once_started, args=[runner, workspace, say], daemon=True).start()
    asyncio.run(runner.start())


def _once_started(runner: Runner, workspace: Workspace, say: Say) -> None:
    while not runner.started:
        time.sleep(0.05)
    say(f"Prefect is at {ui_url()}")
    say(f"Drafts wait at {ui_url(QUEUE)}")
    say(_next_run(workspace))
    attempt("find the notification block", lambda: notification_block(workspace), say)
    _Upkeep(workspace, say).forever()


def _next_run(workspace: Workspace) -> str:
    nightly, due = workspace.policy.nightly, deployments.night_after(workspace, now())
    return f"Next run: {due:%Y-%m-%d %H:%M} {nightly.timezone}, over {nightly.folder}"


def _overrides(flow: deployments.FlowName) -> object:
    """The `--engine` and `--gates` of `serve`. A review keeps those of the run that it is about."""
    return {} if flow == "review" else json.loads(sys.argv[1])


class _Upkeep:
    """Follows what happens outside Prefect: decisions, edits, the schedule and killed runs."""

    def __init__(self, workspace: Workspace, say: Say) -> None:
        self._nightly = workspace.policy.nightly
        self._missing_since: dict[UUID | None, float] = {}
        self._say = say

    def forever(self) -> None:
        trouble = None
        while True:
            started = time.monotonic()
            try:
                with open_served() as desk:
                    self._once(desk)
                trouble = None
            except Exception as error:  # whatever it is, it may have passed by the next time
                if cause(error) != trouble:
                    self._say(f"could not update the reviews: {(trouble := cause(error))}")
            # A long queue takes longer to go through, so it is gone through less often.
            time.sleep(min(30, max(_UPKEEP_SECONDS, 2 * (time.monotonic() - started))))

    def _once(self, desk: Copydesk) -> None:
        nightly = desk.workspace.policy.nightly
        if (nightly.cron, nightly.timezone) != (self._nightly.cron, self._nightly.timezone):
            deployments.register(desk.workspace, "nightly", parameters=_overrides("nightly"))
            self._nightly = nightly
            self._say(_next_run(desk.workspace))
        self._mark_crashes(desk)
        if desk.has_store:
            reconcile(desk, self._say)

    def _mark_crashes(self, desk: Copydesk) -> None:
        """Mark a flow run as crashed once it has been seen without its lease for long enough."""
        earlier, self._missing_since = self._missing_since, {}
        for run in deployments.open_runs(desk.workspace, suspended=False):
            grace = _GRACE_SECONDS.get(run.state_type) if run.state_type else None
            if grace is None or desk.is_leased(lease_name(run.id)):
                continue
            since = self._missing_since[run.state_id] = earlier.get(run.state_id, time.monotonic())
            if time.monotonic() - since > grace:
                with get_client(sync_client=True) as client:
                    why = "Its process is gone. Nothing that it saved is lost."
                    client.set_flow_run_state(run.id, Crashed(message=why), force=True)


if __name__ == "__main__":
    run_child(main)
