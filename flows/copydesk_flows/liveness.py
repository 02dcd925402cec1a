"""Tell a running flow from one that was killed, which Prefect goes on showing as running."""

import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from uuid import UUID

from prefect import get_client
from prefect.client.schemas.objects import FlowRun, StateType
from prefect.runtime import flow_run
from prefect.states import Crashed

from copydesk.core.locks import is_locked, locked_while_alive
from copydesk.policy.workspace import Workspace
from copydesk_flows.home import home

# How long a run may show this state with no process: one may be starting, or about to report.
_GRACE_SECONDS = {StateType.PENDING: 180, StateType.RUNNING: 20, StateType.CANCELLING: 20}


@contextmanager
def alive(workspace: Workspace) -> Iterator[None]:
    """Hold the current flow run's lock. The system frees it if the process is killed."""
    with ExitStack() as held:
        with suppress(OSError):  # a full disk is for the work itself to report
            held.enter_context(locked_while_alive(_lock_file(workspace, flow_run.id)))
        yield


class Watch:
    """Marks flow runs as crashed once they have been seen without a process for long enough."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._missing_since: dict[UUID | None, float] = {}

    def look_at(self, runs: Iterable[FlowRun]) -> None:
        """Look at these runs again."""
        earlier, self._missing_since = self._missing_since, {}
        for run in runs:
            grace = _GRACE_SECONDS.get(run.state_type) if run.state_type else None
            if grace is None or is_locked(_lock_file(self._workspace, run.id)):
                continue
            since = self._missing_since[run.state_id] = earlier.get(run.state_id, time.monotonic())
            if time.monotonic() - since > grace:
                with get_client(sync_client=True) as client:
                    why = "Its process is gone. Nothing that it saved is lost."
                    client.set_flow_run_state(run.id, Crashed(message=why), force=True)
                _lock_file(self._workspace, run.id).unlink(missing_ok=True)


def _lock_file(workspace: Workspace, flow_run_id: object) -> Path:
    return home(workspace) / "running" / f"{flow_run_id}.lock"
