"""The two ways that a flow comes to run: from a deployment, or inside a command."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from prefect import Flow, State, get_run_logger, tags
from prefect.context import TagsContext
from prefect.exceptions import CancelledRun, FailedRun
from prefect.states import Failed

from copydesk.core.errors import CopydeskError
from copydesk.core.result import Engine, GateName
from copydesk.core.text import one_line, short_path
from copydesk.gates import GATES
from copydesk.policy.workspace import Workspace
from copydesk.runs.job import Job
from copydesk.store import Store
from copydesk_flows.failures import cause, notice
from copydesk_flows.home import label
from copydesk_flows.liveness import alive
from copydesk_flows.settings import served_workspace

T = TypeVar("T")


def deployed(
    body: Callable[[Job, Store], State],
    engine: Engine | None = None,
    gates: list[GateName] | None = None,
) -> State:
    """Run a deployment's flow. What its user can mend fails the run with one line."""
    logging.getLogger("prefect.flow_runs").addFilter(_is_no_echo)
    try:
        workspace = served_workspace().with_engine(engine)
        job = Job(workspace, tuple(name for name in GATES if name in (gates or GATES)))
        with alive(workspace), Store(workspace) as store:
            return body(job, store)
    except CopydeskError as error:
        return Failed(message=one_line(str(error)))


def _is_no_echo(record: logging.LogRecord) -> bool:
    """Prefect raises a state that a flow returned, and logs the traceback as if it had crashed."""
    return not (record.exc_info and isinstance(record.exc_info[1], FailedRun | CancelledRun))


def in_workspace(job: Job, name: str) -> Path:
    """A path from a flow's parameters, spelled as it would be on the command line."""
    return Path(short_path(job.workspace.root / name))


def log(message: str) -> None:
    """Add a line to the flow run's log."""
    get_run_logger().info("%s", one_line(message))


def warn(message: str) -> None:
    """Add a warning to the flow run's log, and tell the user of a command."""
    get_run_logger().warning("%s", one_line(message))
    notice(message)


class FlowRunner:
    """Runs a command's work as flow runs, and without them once Prefect has failed."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.working = True

    def run(
        self,
        flow: Flow[..., Any],
        run_name: str,
        in_flow: Callable[[], tuple[T, State]],
        directly: Callable[[], T],
    ) -> T:
        """Do the work once: under this flow's name if Prefect lets it start, else directly."""
        ends: list[T] = []
        errors: list[Exception] = []

        def body() -> State:
            # A task that inherited the tag would ask the server for a slot, and so depend on it.
            with alive(self.workspace), TagsContext(current_tags=set()):
                try:
                    value, state = in_flow()
                except Exception as error:
                    errors.append(error)
                    raise
            ends.append(value)
            return state

        if self.working:
            with self._surviving_prefect():
                twin = Flow(body, flow.name, flow_run_name=lambda: run_name, persist_result=False)
                twin(return_state=True)
        if errors:
            raise errors[0]
        return ends[0] if ends else directly()

    @contextmanager
    def _surviving_prefect(self) -> Iterator[None]:
        try:
            with tags(label(self.workspace)):
                yield
        except Exception as error:  # Prefect's client raises errors of many unrelated types
            self.working = False
            notice(f"Prefect failed: {cause(error)}; carrying on without it")


def run_name(article: str) -> str:
    """An article's name as the name of a flow run."""
    return one_line(article, 200)
