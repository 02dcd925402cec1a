"""The `share` flow: one worker's part of a night."""

from collections.abc import Callable
from contextvars import copy_context

from prefect import State, flow
from prefect.states import Completed

from copydesk.batch import Entry, Night
from copydesk.core.result import Engine, GateName
from copydesk.core.text import count
from copydesk.runs.job import Job
from copydesk.store import Store
from copydesk_flows.running import deployed, in_workspace, run_name
from copydesk_flows.steps import as_task


def night_of_tasks(job: Job, store: Store, night_id: str, claimed: list[str]) -> Night:
    """A night in which each article that this process claims is a task, and joins `claimed`."""
    flow_context = copy_context()  # the night's threads do not inherit it

    def as_article_task(article: str, work: Callable[[], Entry | None]) -> Entry | None:
        claimed.append(article)
        return flow_context.copy().run(as_task, "article", run_name(article), work)()

    return Night(job, store, night_id, as_article_task)


@flow(persist_result=False)
def share(
    night_id: str,
    folder: str | None = None,
    engine: Engine | None = None,
    gates: list[GateName] | None = None,
) -> State:
    """Claim and revise a night's articles until none is left. The `nightly` flow starts this.

    In a night of message batches it gives each article one turn, and never waits for a batch.
    """

    def body(job: Job, store: Store) -> State:
        claimed: list[str] = []
        night = night_of_tasks(job, store, night_id, claimed)
        top = in_workspace(job, folder or job.workspace.policy.nightly.folder)
        for _ in night.advance(night.articles(top)):
            pass
        return Completed(message=f"took {count(len(claimed), 'article')}")

    return deployed(body, engine, gates)
