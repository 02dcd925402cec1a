"""The `revise` flow: one article through the loop, each gate and each fix a task."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from uuid import UUID

from prefect import State, flow
from prefect.runtime import flow_run
from prefect.states import Completed, Failed

from copydesk.api import Article, Copydesk
from copydesk.core.result import Engine, GateName, Result
from copydesk.core.text import one_line
from copydesk.reports.markdown import escape
from copydesk.reports.summary import headline
from copydesk_flows.failures import warning_on_failure
from copydesk_flows.pages import Reviews, publish_run, whereabouts
from copydesk_flows.review import try_to_reconcile
from copydesk_flows.running import COMMAND, Command, call, log, warn, with_desk, with_tasks
from copydesk_flows.server import QUEUE, ui_link, ui_url
from copydesk_flows.settings import desk_url


@flow(flow_run_name="{path}", persist_result=False)
def revise(path: str, engine: Engine | None = None, gates: list[GateName] | None = None) -> State:
    """Revise one article. If it halts, it waits for a person as a `review` run.

    Args:
        path: The article's path in the workspace, such as articles/news.md.
        engine: Overrides the policy's engine.
        gates: Run only these gates.
    """
    return with_desk(partial(_revise, path), engine, gates)


@contextmanager
def revising(desk: Copydesk) -> Iterator[Callable[[Copydesk, Article], Result]]:
    """For `copydesk run`: revises each article as a run of the flow, until Prefect fails."""
    working = True

    def run(desk: Copydesk, article: Article) -> Result:
        nonlocal working
        command = Command(desk, article)
        working = working and call(revise, article.name, command, path=article.name)
        return command.result or desk.run(article)

    yield run
    if working:
        try_to_reconcile(desk)


def _revise(path: str, desk: Copydesk) -> State:
    run = with_tasks(desk).run
    if command := COMMAND.get():
        command.result = run(command.subject)
        return _conclude(desk, command.result, {})  # the command opens the reviews at its end
    result = run(desk.locate(path))
    return _conclude(desk, result, try_to_reconcile(desk))


def _conclude(desk: Copydesk, result: Result, reviews: Reviews) -> State:
    """Publish the run's page, and return its final state."""
    name, link = result.outcome.capitalize(), ""
    state: State
    if result.outcome == "error":
        message = one_line("; ".join(reason.message for reason in result.reasons))
        where, state = message, Failed(message=message)
    else:
        where = one_line(whereabouts(desk, result))
        message = f"{headline(result)}. {where}"
        if result.outcome == "halted":
            path = reviews.get(result.run_id or "", QUEUE)
            link = f" [Open its review]({ui_link(path)})."
            message += f" Its review: {ui_url(path)}"
        log(f"run {result.run_id}: {message}")
        state = Completed(name=name, message=message)
    if result.run_id:
        if url := desk_url(desk.workspace, f"/runs/{result.run_id}"):
            log(f"see it at the desk: {url}")
        with warning_on_failure("publish the run's page", warn):
            status = f"**{name}.** {escape(where)}{link}"
            publish_run(desk, result, UUID(flow_run.id), status, message)
    return state
