"""Carry out the loop's steps as Prefect tasks."""

from collections.abc import Callable, Mapping
from contextvars import copy_context
from dataclasses import replace
from functools import cache, partial
from typing import Any, TypeVar

from prefect import Task
from prefect.cache_policies import NO_CACHE

from copydesk.runs.job import Job

T = TypeVar("T")


def as_task(name: str, run_name: str, step: Callable[[], T]) -> Callable[[], T]:
    """The step as a task of the current flow run, to be called in any thread."""
    return partial(copy_context().run, _task(name), run_name, step)


def with_tasks(job: Job) -> Job:
    """The same job, with each gate and each fix a task."""

    def execute(steps: Mapping[str, Callable[[], T]], round: int) -> dict[str, T]:
        # The job's own executor still decides what runs side by side.
        tasks = {name: as_task(name, f"{name}, round {round}", steps[name]) for name in steps}
        return job.execute(tasks, round)

    return replace(job, executor=execute)


@cache
def _task(name: str) -> Callable[..., Any]:
    def run(run_name: str, step: Callable[[], Any]) -> Any:
        return step()

    # The store keeps the results; Prefect only shows the work.
    task = Task(
        run, name=name, task_run_name="{run_name}", cache_policy=NO_CACHE, persist_result=False
    )
    task.task_key = f"copydesk-{name}"
    return task
