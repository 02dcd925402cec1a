"""The `revise` flow: one article through the loop, each gate and each fix a task."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from uuid import UUID

from prefect import State, flow
from prefect.runtime import flow_run
from prefect.states import Completed, Failed

from copydesk.article import Draft
from copydesk.core.result import Engine, GateName, Result
from copydesk.core.text import one_line
from copydesk.files.delivery import Destination
from copydesk.reports.markdown import escape
from copydesk.reports.summary import headline
from copydesk.runs.job import Job
from copydesk.runs.runner import run_article
from copydesk.store import Store
from copydesk_flows.artifacts import ui_link, ui_url
from copydesk_flows.asking import publish_run
from copydesk_flows.discovery import desk_url
from copydesk_flows.endings import Reviews, review_path, whereabouts
from copydesk_flows.failures import attempt
from copydesk_flows.reconcile import try_to_reconcile
from copydesk_flows.running import FlowRunner, deployed, in_workspace, log, run_name, warn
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
        result = _revise(job, store, in_workspace(job, path), Destination())
        return _conclude(store, result, try_to_reconcile(store))

    return deployed(body, engine, gates)


@contextmanager
def revising(store: Store, destination: Destination) -> Iterator[Callable[[Job, Draft], Result]]:
    """For `copydesk run`: a function that revises each draft as a run of the flow."""
    runner = FlowRunner(store.workspace)

    def run(job: Job, draft: Draft) -> Result:
        name = run_name(job.workspace.name_of(draft.path))
        work = (job, store, draft, destination)

        def in_flow() -> tuple[Result, State]:
            result = _revise(*work)
            return result, _conclude(store, result, {})  # the reviews are opened after the last

        return runner.run(revise, name, in_flow, partial(run_article, *work))

    yield run
    if runner.working:
        try_to_reconcile(store)


def _revise(job: Job, store: Store, article: Path | Draft, destination: Destination) -> Result:
    def progress(message: str) -> None:
        log(message)
        job.progress(message)

    return run_article(with_tasks(replace(job, progress=progress)), store, article, destination)


def _conclude(store: Store, result: Result, reviews: Reviews) -> State:
    """Publish the run's page, and return the state that says the same."""
    name, link = result.outcome.capitalize(), ""
    state: State
    if result.outcome == "error":
        message = one_line("; ".join(reason.message for reason in result.reasons))
        said, state = message, Failed(message=message)
    else:
        said = one_line(whereabouts(store, result))
        message = f"{headline(result)}. {said}"
        if result.outcome == "halted":
            link = f" [Open its review]({ui_link(review_path(result, reviews))})."
            message += f" Its review: {ui_url(review_path(result, reviews))}"
        log(f"run {result.run_id}: {message}")
        state = Completed(name=name, message=message)
    if result.run_id:
        if desk := desk_url(store.workspace, f"/runs/{result.run_id}"):
            log(f"see it at the desk: {desk}")
        status = f"**{name}.** {escape(said)}{link}"
        publish = partial(publish_run, store, result, UUID(flow_run.id), status, message)
        attempt("publish the run's page", publish, warn)
    return state
