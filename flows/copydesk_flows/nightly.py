"""The `nightly` flow: each article that is due as a task, then the reviews, summary and notice."""

from contextvars import copy_context
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING
from uuid import UUID

from prefect import State, flow
from prefect.blocks.abstract import NotificationBlock
from prefect.blocks.core import Block
from prefect.context import FlowRunContext
from prefect.runtime import flow_run
from prefect.states import Completed

from copydesk.api import Copydesk, Workspace
from copydesk.core.clock import now
from copydesk.core.errors import PolicyError
from copydesk.core.result import Engine, GateName
from copydesk.reports.night import Summary, night_line
from copydesk_flows.failures import warning_on_failure
from copydesk_flows.pages import publish_summary
from copydesk_flows.review import try_to_reconcile
from copydesk_flows.running import COMMAND, Command, as_task, call, log, warn, with_desk
from copydesk_flows.server import ARTIFACT_PAGE, night_after, ui_url
from copydesk_flows.settings import desk_url, open_served

if TYPE_CHECKING:
    from copydesk.api import Night


@flow(persist_result=False)
def nightly(
    folder: str | None = None, engine: Engine | None = None, gates: list[GateName] | None = None
) -> State:
    """Revise every article that is new or has changed, and open a review for each that halts.

    Args:
        folder: A folder in the workspace. By default, the policy's `nightly.folder`.
        engine: Overrides the policy's engine.
        gates: Run only these gates.
    """
    state = with_desk(partial(_nightly, folder), engine, gates)
    if state.is_failed() and not COMMAND.get():  # or the failure would go unnoticed
        with warning_on_failure("send the notice", warn):
            _notify(open_served().workspace, f"The batch could not run: {state.message}")
    return state


def run_night(desk: Copydesk, night: "Night", folder: Path | None) -> Summary | None:
    """Run `copydesk batch` as the `nightly` flow. Returns None if Prefect failed to run it."""
    command, name = Command(desk, night), folder and desk.workspace.name_of(folder)
    call(nightly, f"batch {night.id}", command, folder=name)
    summary: Summary | None = command.result
    return summary


def notification_block(workspace: Workspace) -> NotificationBlock | None:
    """The block under `nightly.notify`, if one is named."""
    name = workspace.policy.nightly.notify
    if name is None:
        return None
    try:
        block = Block.load(name)
    except (ValueError, KeyError):
        raise PolicyError(f"nightly.notify: Prefect has no block called {name}") from None
    if not isinstance(block, NotificationBlock):
        raise PolicyError(f"nightly.notify: {name} is not a notification block")
    return block


def _nightly(folder: str | None, desk: Copydesk) -> State:
    if _is_overtaken(desk.workspace):
        return Completed(name="Skipped", message="A later night takes this one's articles.")
    command = COMMAND.get()
    night = command.subject if command else desk.night(desk.locate(folder) if folder else None)
    context = copy_context()  # the night's threads do not inherit it
    for remark in night.remarks:
        log(remark)
    summary = night.run(desk.options.progress, lambda *task: context.copy().run(as_task, *task)())
    if command:
        command.result = summary
    elif pruned := desk.apply_retention():
        log(pruned)
    _publish_and_notify(desk, summary)
    return Completed(message=night_line(summary))


def _is_overtaken(workspace: Workspace) -> bool:
    """Whether the next night fell due before this one began.

    After a crash or a long sleep, Prefect starts every missed night at once, each with a budget.
    """
    run = (context := FlowRunContext.get()) and context.flow_run
    if not (run and run.auto_scheduled and run.expected_start_time):
        return False
    return night_after(workspace, run.expected_start_time) <= now()


def _publish_and_notify(desk: Copydesk, summary: Summary) -> None:
    reviews = try_to_reconcile(desk)
    lines = [night_line(summary), *filter(None, [summary.stopped])]
    if url := desk_url(desk.workspace):
        log(f"the desk is at {url}")
    with warning_on_failure("publish the summary", warn):
        page = publish_summary(desk, summary, UUID(flow_run.id), reviews)
        lines.append(ui_url(ARTIFACT_PAGE.format(page)))
        desk.options.progress(f"the summary is at {lines[-1]}")
    with warning_on_failure("send the notice", warn):
        _notify(desk.workspace, "\n".join(lines))


def _notify(workspace: Workspace, body: str) -> None:
    if block := notification_block(workspace):
        subject = f"copydesk: {workspace.root.name}"
        with block.raise_on_failure():
            block.notify(body, subject=subject)  # type: ignore[unused-coroutine]  # sync here
