"""What editors have asked for, kept until it is done so that a restart loses none of it."""

from collections.abc import Collection
from typing import Any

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


def find_tasks(store: Store, **wanted: Collection[str]) -> list[Task]:
    """The tasks with one of these values in each field, oldest first."""
    matches = (getattr(TaskRow, field).in_(values) for field, values in wanted.items())
    rows = store.rows(select(TaskRow).where(*matches).order_by(col(TaskRow.asked_at)))
    return [Task(**row._asdict()) for row in rows]
