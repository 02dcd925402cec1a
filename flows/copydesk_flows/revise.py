"""The `revise` flow: one article through the loop, each gate and each fix a task."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from prefect import State, flow
from prefect.states import Completed, Failed

from copydesk.article import Draft
from copydesk.core.result import Engine, GateName, Result
from copydesk.core.text import one_line
from copydesk.files.delivery import Destination
from copydesk.reports.summary import headline
from copydesk.runs.job import Job
from copydesk.runs.runner import run_article
from copydesk.store import Store
from copydesk_flows.reconcile import try_to_reconcile
from copydesk_flows.running import FlowRunner, deployed, in_workspace, log, run_name
from copydesk_flows.steps import with_tasks


@flow(flow_run_name="{path}", persist_result=False)
def revise(path: str, engine: Engine | None = None, gates: list[GateName] | None = None) -> State:
    """Revise one article. If it halts, it waits for a person as a `review` run.

    Args:
        path: The article's path in the workspace, such as articles/news.md.
        engine: Overrides the policy's engine.
        gates: Run only these gates.
    """

    def body(job: Job, store: Store) -> State:
        _, state = _revise(job, store, in_workspace(job, path), Destination())
        try_to_reconcile(store)
        return state

    return deployed(body, engine, gates)


@contextmanager
def revising(store: Store, destination: Destination) -> Iterator[Callable[[Job, Draft], Result]]:
    """For `copydesk run`: a function that revises each draft as a run of the flow."""
    runner = FlowRunner(store.workspace)

    def run(job: Job, draft: Draft) -> Result:
        name = run_name(job.workspace.name_of(draft.path))
        work = (job, store, draft, destination)
        return runner.run(revise, name, partial(_revise, *work), partial(run_article, *work))

    yield run
    if runner.working:
        try_to_reconcile(store)


def _revise(
    job: Job, store: Store, article: Path | Draft, destination: Destination
) -> tuple[Result, State]:
    def progress(message: str) -> None:
        log(message)
        job.progress(message)

    result = run_article(with_tasks(replace(job, progress=progress)), store, article, destination)
    if result.outcome == "error":
        return result, Failed(message=one_line("; ".join(r.message for r in result.reasons)))
    log(f"run {result.run_id}: {headline(result)}; the text is in {result.output}")
    return result, Completed(name=result.outcome.capitalize(), message=headline(result))
