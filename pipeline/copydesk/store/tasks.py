"""What editors have asked for, kept until it is done so that a restart loses none of it."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement
from sqlalchemy.exc import IntegrityError
from sqlmodel import col, select, update

from copydesk.core.records import Task
from copydesk.files.origins import PIPED
from copydesk.store.database import Store
from copydesk.store.tables import TaskRow


def add_task(store: Store, task: Task) -> bool:
    """Save the task in place of the article's failed ones. False if the article has one pending."""
    subject = task.run_id if task.article == PIPED else task.article
    try:
        with store.session() as session:
            failed = update(TaskRow).filter_by(article=task.article, state="failed")
            session.exec(failed.values(state="dismissed"))
            claim = subject if task.state == "pending" else None
            fields = task.model_dump() | task.model_dump(mode="json", include={"decision"})
            session.add(TaskRow(**fields, claim=claim))
    except IntegrityError:
        return False
    return True


def change_task(store: Store, task: Task, **changes: Any) -> None:
    """Change a task, unless its state has moved on since it was read."""
    freed = {"claim": None} if "state" in changes else {}
    store.write(update(TaskRow).filter_by(id=task.id, state=task.state).values(**changes, **freed))


def tasks_by_id(store: Store, ids: Collection[str]) -> list[Task]:
    """Those of these tasks that exist, oldest first."""
    return _tasks(store, col(TaskRow.id).in_(ids)) if ids else []


def tasks_in(store: Store, *states: str) -> list[Task]:
    """The tasks in these states, oldest first."""
    return _tasks(store, col(TaskRow.state).in_(states))


def _tasks(store: Store, wanted: ColumnElement[bool]) -> list[Task]:
    rows = store.rows(select(TaskRow).where(wanted).order_by(col(TaskRow.asked_at)))
    return [Task.model_validate(row, from_attributes=True) for row in rows]
