"""What the flows share: starting from a deployment or a command, their tasks, and their log."""

import logging
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from contextvars import ContextVar, copy_context
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, TypeVar

from prefect import Flow, State, Task, get_run_logger, tags
from prefect.cache_policies import NO_CACHE
from prefect.context import TagsContext
from prefect.exceptions import CancelledRun, FailedRun
from prefect.runtime import flow_run
from prefect.states import Failed

from copydesk.api import Copydesk
from copydesk.core.errors import CopydeskError, StoreError
from copydesk.core.result import Engine, GateName
from copydesk.core.text import one_line
from copydesk_flows.failures import cause, complain
from copydesk_flows.settings import open_served, tag

T = TypeVar("T")


@dataclass
class Command:
    """Objects passed between a CLI command and its flow, whose parameters must be plain data."""

    desk: Copydesk
    subject: Any
    """The article or the night, as the command has read it."""
    result: Any = None
    error: Exception | None = None


COMMAND: ContextVar[Command | None] = ContextVar("command", default=None)
"""Set while a command, and not a deployment, runs a flow."""


def call(flow: Flow[..., Any], name: str, command: Command, **parameters: Any) -> bool:
    """Run a flow in this process. Returns False if Prefect failed; copydesk's errors are raised."""
    token = COMMAND.set(command)
    workspace, gates = command.desk.workspace, list(command.desk.options.gates)
    try:
        with tags(tag(workspace)):
            named = flow.with_options(flow_run_name=lambda: run_name(name))
            named(**parameters, engine=workspace.policy.engine, gates=gates, return_state=True)
    except Exception as error:  # Prefect's client raises errors of many unrelated types
        complain(f"Prefect failed: {cause(error)}; carrying on without it")
        return False
    finally:
        COMMAND.reset(token)
        if command.error:
            raise command.error
    return True


def with_desk(
    body: Callable[[Copydesk], State],
    engine: Engine | None = None,
    gates: list[GateName] | None = None,
) -> State:
    """Run a flow's body in its workspace. A `CopydeskError` fails the run, with no traceback."""
    logging.getLogger("prefect.flow_runs").addFilter(_is_worth_logging)
    command = COMMAND.get()
    try:
        # A task that inherited the tag would ask the server for a slot, and so depend on it.
        with ExitStack() as held, TagsContext(current_tags=set()):
            desk = command.desk if command else held.enter_context(open_served(engine, gates))
            with suppress(StoreError):  # a full disk is for the work itself to report
                held.enter_context(desk.lease(lease_name(flow_run.id)))
            return body(desk.using(progress=partial(_log_and_show, desk.options.progress)))
    except Exception as error:
        if command:
            command.error = error
        if not isinstance(error, CopydeskError):
            raise
        return Failed(message=one_line(str(error)))


def _log_and_show(show: Callable[[str], None], message: str) -> None:
    log(message)
    show(message)


def lease_name(flow_run_id: object) -> str:
    """The name of the lease by which `serve` can tell that a flow run's process is alive."""
    return f"flow-run:{flow_run_id}"


def as_task(name: str, title: str, step: Callable[[], T]) -> Callable[[], T]:
    """The step as a task of the current flow run, to be called in any thread."""
    return partial(copy_context().run, _task(name), run_name(title), step)


def with_tasks(desk: Copydesk) -> Copydesk:
    """The workspace with each gate and each fix run as a task."""

    def execute(steps: Mapping[str, Callable[[], T]], round: int) -> dict[str, T]:
        # The usual executor still decides what runs side by side.
        tasks = {name: as_task(name, f"{name}, round {round}", steps[name]) for name in steps}
        return desk.options.execute(tasks, round)

    return desk.using(executor=execute)


def log(message: str) -> None:
    """Add a line to the flow run's log."""
    get_run_logger().info("%s", one_line(message))


def warn(message: str) -> None:
    """Add a warning to the flow run's log, and tell the user of a command."""
    get_run_logger().warning("%s", one_line(message))
    complain(message)


def run_name(title: str) -> str:
    """An article's name, or any other text, as the name of a flow run or a task run."""
    return one_line(title, 200)


@cache
def _task(name: str) -> Callable[..., Any]:
    def run(title: str, step: Callable[[], Any]) -> Any:
        return step()

    # The store keeps the results; Prefect only shows the work.
    return Task(run, name, task_run_name="{title}", cache_policy=NO_CACHE, persist_result=False)


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """A log filter that drops the traceback which Prefect logs when a flow returns `Failed`."""
    return not (record.exc_info and isinstance(record.exc_info[1], FailedRun | CancelledRun))
