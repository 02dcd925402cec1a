"""The `share` flow: one worker's part of a night."""

from contextvars import copy_context
from functools import partial
from pathlib import Path

from prefect import State, flow
from prefect.states import Completed

from copydesk.batch import Entry, Night
from copydesk.core.result import Engine, GateName
from copydesk.core.text import count
from copydesk.runs.job import Job
from copydesk.store import Store
from copydesk.store.leases import Lease
from copydesk_flows.running import deployed, in_workspace, run_name
from copydesk_flows.steps import as_task


class NightOfTasks(Night):
    """A night in which each article that this process claims is a task of the current flow run."""

    def __init__(self, job: Job, store: Store, night_id: str) -> None:
        super().__init__(job, store, night_id)
        self._flow_context = copy_context()  # the night's threads do not inherit it
        self.claimed: list[str] = []

    def _attempt(self, lease: Lease, path: Path) -> Entry:
        self.claimed.append(lease.name)
        step = partial(super()._attempt, lease, path)
        return self._flow_context.copy().run(as_task, "article", run_name(lease.name), step)()


@flow(persist_result=False)
def share(
    night_id: str,
    folder: str | None = None,
    engine: Engine | None = None,
    gates: list[GateName] | None = None,
) -> State:
    """Claim and revise a night's articles until none is left. The `nightly` flow starts this."""

    def body(job: Job, store: Store) -> State:
        night = NightOfTasks(job, store, night_id)
        top = in_workspace(job, folder or job.workspace.policy.nightly.folder)
        for _ in night.run(night.articles(top)):
            pass
        return Completed(message=f"took {count(len(night.claimed), 'article')}")

    return deployed(body, engine, gates)
