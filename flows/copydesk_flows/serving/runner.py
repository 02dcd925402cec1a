"""Registers a workspace's deployments, runs them when they are due, and updates the reviews."""

import asyncio
import json
import sys
import tempfile
import threading
import time

from prefect.runner import Runner

from copydesk.core.clock import now
from copydesk.policy.nightly import NightlyPolicy
from copydesk.policy.workspace import Workspace
from copydesk.store import Store
from copydesk_flows import deployments
from copydesk_flows.artifacts import ui_url
from copydesk_flows.failures import attempt, cause
from copydesk_flows.home import home
from copydesk_flows.liveness import Watch
from copydesk_flows.notices import notification_block
from copydesk_flows.reconcile import reconcile
from copydesk_flows.serving.child import run_child, wait_for_server
from copydesk_flows.serving.supervisor import Say
from copydesk_flows.settings import served_workspace

_FLOWS_AT_ONCE = 4
_POLL_SECONDS = 2
_UPKEEP_SECONDS = 5


def main(say: Say) -> None:
    """Run until stopped."""
    workspace = served_workspace()
    wait_for_server()
    # Else the runner makes a folder in /tmp that shuts out the machine's other users.
    tempfile.tempdir = str(home(workspace))
    runner = Runner("copydesk", query_seconds=_POLL_SECONDS, limit=_FLOWS_AT_ONCE)
    for flow in deployments.SERVED:
        runner.add_deployment(deployments.describe(workspace, flow, parameters=_overrides(flow)))
    threading.Thread(target=_once_started, args=[runner, workspace, say], daemon=True).start()
    asyncio.run(runner.start())


def _once_started(runner: Runner, workspace: Workspace, say: Say) -> None:
    while not runner.started:
        time.sleep(0.05)
    say(f"Prefect is at {ui_url()}")
    say(f"Drafts wait at {ui_url('/runs?state=Suspended')}")
    say(_next_run(workspace.policy.nightly))
    attempt("find the notification block", lambda: notification_block(workspace), say)
    _Upkeep(workspace, say).forever()


def _next_run(nightly: NightlyPolicy) -> str:
    """When the next batch is due."""
    due = deployments.night_after(nightly, now())
    return f"Next run: {due:%Y-%m-%d %H:%M} {nightly.timezone}, over {nightly.folder}"


def _overrides(flow: deployments.FlowName) -> object:
    """The `--engine` and `--gates` of `serve`. A review keeps those of the run that it is about."""
    return {} if flow == "review" else json.loads(sys.argv[1])


class _Upkeep:
    """Follows what happens outside Prefect: decisions, edited sources and a changed schedule."""

    def __init__(self, workspace: Workspace, say: Say) -> None:
        self._nightly = workspace.policy.nightly
        self._watch = Watch(workspace)
        self._say = say

    def forever(self) -> None:
        trouble = None
        while True:
            started = time.monotonic()
            try:
                self._once()
                trouble = None
            except Exception as error:  # whatever it is, it may have passed by the next time
                if cause(error) != trouble:
                    self._say(f"could not update the reviews: {(trouble := cause(error))}")
            # A long queue takes longer to go through, so it is gone through less often.
            time.sleep(min(30, max(_UPKEEP_SECONDS, 2 * (time.monotonic() - started))))

    def _once(self) -> None:
        workspace = served_workspace()
        nightly = workspace.policy.nightly
        if (nightly.cron, nightly.timezone) != (self._nightly.cron, self._nightly.timezone):
            deployments.register(workspace, "nightly", parameters=_overrides("nightly"))
            self._nightly = nightly
            self._say(_next_run(nightly))
        self._watch.look_at(deployments.open_runs(workspace, suspended=False))
        if store := Store.existing(workspace):
            with store:
                reconcile(store, self._say)


if __name__ == "__main__":
    run_child(main)
