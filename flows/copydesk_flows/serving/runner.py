"""Registers a workspace's deployments, runs them when they are due, and updates the reviews."""

import asyncio
import tempfile
import threading
import time
from uuid import UUID

from prefect.client.schemas.objects import StateType
from prefect.context import SyncClientContext
from prefect.runner import Runner
from prefect.states import Crashed

from copydesk.api import Copydesk, Workspace
from copydesk.core.clock import now
from copydesk_flows.failures import cause, warning_on_failure
from copydesk_flows.nightly import notification_block
from copydesk_flows.review import reconcile
from copydesk_flows.running import lease_name
from copydesk_flows.server import QUEUE, client, deployment, flow_runs, night_after, ui_url
from copydesk_flows.serving.supervisor import Say
from copydesk_flows.settings import home, open_served

_FLOWS_AT_ONCE = 4
_POLL_SECONDS = 2
_UPKEEP_SECONDS = 5
_LONGEST_UPKEEP_SECONDS = 30
# How long a run may show this state with no process: one may be starting, or about to report.
_GRACE_SECONDS = {StateType.PENDING: 180, StateType.RUNNING: 20, StateType.CANCELLING: 20}
_Unleased = dict[UUID | None, float]
"""By the id of a flow run's state: the time when it was first seen with no live process."""


def run_deployments(parameters: dict[str, object], say: Say) -> None:
    """Run until stopped. `parameters` are the `--engine` and `--gates` of `serve`."""
    workspace = open_served().workspace
    # Else the runner makes a folder in /tmp that shuts out the machine's other users.
    tempfile.tempdir = str(home(workspace))
    runner = Runner("copydesk", query_seconds=_POLL_SECONDS, limit=_FLOWS_AT_ONCE)
    runner.add_deployment(deployment(workspace, "nightly", **parameters))
    runner.add_deployment(deployment(workspace, "revise", **parameters))
    runner.add_deployment(deployment(workspace, "review"))  # uses the halted run's parameters

    def once_started() -> None:
        while not runner.started:
            time.sleep(0.05)
        say(f"Prefect is at {ui_url()}")
        say(f"Drafts wait at {ui_url(QUEUE)}")
        say(_next_run(workspace))
        with warning_on_failure("find the notification block", say):
            notification_block(workspace)
        _keep_up(workspace, parameters, say)

    threading.Thread(target=once_started, daemon=True).start()
    asyncio.run(runner.start())


def _keep_up(workspace: Workspace, parameters: dict[str, object], say: Say) -> None:
    """For ever, tell Prefect of a changed schedule, of killed runs and of decisions."""
    trouble = None
    unleased: _Unleased = {}
    while True:
        started = time.monotonic()
        try:
            with open_served() as desk, SyncClientContext.get_or_create():
                old, new = workspace.policy.nightly, desk.workspace.policy.nightly
                if (old.cron, old.timezone) != (new.cron, new.timezone):
                    deployment(desk.workspace, "nightly", **parameters).apply()
                    say(_next_run(desk.workspace))
                workspace = desk.workspace
                unleased = _mark_crashes(desk, unleased)
                if desk.has_store:
                    reconcile(desk, say)
            trouble = None
        except Exception as error:  # whatever it is, it may have passed by the next time
            if cause(error) != trouble:
                say(f"could not update the reviews: {(trouble := cause(error))}")
        # A pass is made less often if the queue is long, or if it has to ask a WordPress site.
        pause = max(_UPKEEP_SECONDS, 2 * (time.monotonic() - started))
        longest = workspace.policy.wordpress or pause > _LONGEST_UPKEEP_SECONDS
        time.sleep(_LONGEST_UPKEEP_SECONDS if longest else pause)


def _mark_crashes(desk: Copydesk, earlier: _Unleased) -> _Unleased:
    """Mark a flow run as crashed once it has been seen without its lease for long enough."""
    unleased = {}
    for run in flow_runs(desk.workspace, _GRACE_SECONDS):
        if run.state_type and not desk.is_leased(lease_name(run.id)):
            since = unleased[run.state_id] = earlier.get(run.state_id, time.monotonic())
            if time.monotonic() - since > _GRACE_SECONDS[run.state_type]:
                why = "Its process is gone. Nothing that it saved is lost."
                client().set_flow_run_state(run.id, Crashed(message=why), force=True)
    return unleased


def _next_run(workspace: Workspace) -> str:
    nightly, due = workspace.policy.nightly, night_after(workspace, now())
    posts = f" and the posts at {site.url}" if (site := workspace.policy.wordpress) else ""
    return f"Next run: {due:%Y-%m-%d %H:%M} {nightly.timezone}, over {nightly.folder}{posts}"
