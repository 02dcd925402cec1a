"""What editors have asked for, kept until it is done so that a restart loses none of it."""

from collections.abc import Collection
from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, Field
from sqlalchemy import ColumnElement
from sqlalchemy.exc import IntegrityError
from sqlmodel import col, select, update

from copydesk.core.clock import now
from copydesk.policy.workspace import STDIN
from copydesk.store.database import Store
from copydesk.store.run_log import new_id
from copydesk.store.tables import TaskRow

Verb = Literal["approve", "reject", "send-back", "grade"]


class Asked(BaseModel):
    """A decision, with the review's fields as they stood when it was made."""

    verb: Verb
    fields: dict[str, str] = {}


class Task(BaseModel):
    """An answer to the review of `run_id`, or with neither, a run of the article."""

    id: str = Field(default_factory=new_id)
    article: str
    title: str
    run_id: str | None = None
    answer: Asked | None = None
    editor: str
    state: Literal["pending", "done", "failed", "dismissed"] = "pending"
    message: str = ""
    """The step that it has reached, the outcome that it came to, or why it failed."""
    attempts: int = 0
    next_run: str | None = None
    """The run that stands for the article once it is done."""
    asked_at: datetime = Field(default_factory=now)


def add_task(store: Store, task: Task) -> bool:
    """Save it, unless the article has one pending. It replaces the article's failed ones."""
    subject = task.run_id if task.article == str(STDIN) else task.article
    try:
        with store.session() as session:
            failed = update(TaskRow).filter_by(article=task.article, state="failed")
            session.exec(failed.values(state="dismissed"))
            claim = subject if task.state == "pending" else None
            session.add(TaskRow(**task.model_dump(), claim=claim))
    except IntegrityError:
        return False
    return True


def change_task(store: Store, task: Task, **changes: Any) -> None:
    """Change a task, unless its state has moved on since it was read."""
    freed = {"claim": None} if "state" in changes else {}
    with store.session() as session:
        as_read = update(TaskRow).filter_by(id=task.id, state=task.state)
        session.exec(as_read.values(**changes, **freed))


def tasks_by_id(store: Store, ids: Collection[str]) -> list[Task]:
    """Those of these tasks that exist, oldest first."""
    return _tasks(store, col(TaskRow.id).in_(ids)) if ids else []


def tasks_in(store: Store, *states: str) -> list[Task]:
    """The tasks in these states, oldest first."""
    return _tasks(store, col(TaskRow.state).in_(states))


def tasks_of(store: Store, run_id: str) -> list[Task]:
    """The answers that were given to a run's review, oldest first."""
    return _tasks(store, col(TaskRow.run_id) == run_id)


def _tasks(store: Store, wanted: ColumnElement[bool]) -> list[Task]:
    with store.session() as session:
        rows = session.exec(select(TaskRow).where(wanted).order_by(col(TaskRow.asked_at)))
        return [Task.model_validate(row, from_attributes=True) for row in rows]
