"""The threads that carry out editors' tasks while the desk goes on answering."""

import logging
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from threading import Condition, Event, Thread
from typing import Self

from copydesk.core.errors import CopydeskError, PolicyError
from copydesk.review.lists import catch_up
from copydesk.review.tasks import carry_out, needs_grading
from copydesk.runs.job import Job
from copydesk.store import Store
from copydesk.store.listings import SHELVES
from copydesk.store.tasks import Task, change_task, tasks_by_id, tasks_in

_AT_ONCE = 2
"""Of each kind, so that a plain approval never waits behind a model."""
_POLL_SECONDS = 2.0
_LISTED_AT_ONCE = 20


class Background:
    """Takes up every pending task in the store, those of a desk that was stopped included.

    `today` gives a job under the policy as it is now. `after` is called once tasks have ended.
    """

    def __init__(
        self, store: Store, today: Callable[[], Job], after: Callable[[], None] = lambda: None
    ) -> None:
        self.today = today
        self._store, self._after = store, after
        self._running: dict[str, bool] = {}
        """Whether each task in hand needs grading."""
        self._wake, self._changed, self._stopping = Event(), Event(), Event()
        self._ended = Condition()
        self._trouble = ""
        self._threads = [Thread(target=f, daemon=True) for f in (self._dispatch, self._keep_up)]

    def __enter__(self) -> Self:
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *error: object) -> None:
        """Begin nothing more. A task in hand stays pending, and is resumed at the next start."""
        for event in (self._stopping, self._wake, self._changed):
            event.set()
        for thread in self._threads:
            thread.join(_POLL_SECONDS)

    @property
    def is_busy(self) -> bool:
        """Whether a task is in hand."""
        return bool(self._running)

    def wait_for(self, tasks: Collection[Task], seconds: float) -> None:
        """Begin these new tasks, and wait a little, since most are done in a moment."""
        ids, deadline = [task.id for task in tasks], time.monotonic() + seconds
        self._wake.set()
        with self._ended:
            while any(task.state == "pending" for task in tasks_by_id(self._store, ids)):
                if not self._ended.wait(max(0, deadline - time.monotonic())):
                    return

    def _dispatch(self) -> None:
        while not self._stopping.is_set():
            self._wake.clear()
            with self._surviving():
                for task in tasks_in(self._store, "pending"):
                    slow, in_hand = needs_grading(task), self._running.copy()
                    if task.id not in in_hand and [*in_hand.values()].count(slow) < _AT_ONCE:
                        self._running[task.id] = slow
                        Thread(target=self._work, args=[task], daemon=True).start()
            self._wake.wait(_POLL_SECONDS)

    def _work(self, task: Task) -> None:
        has_ended = False
        with self._surviving():
            try:
                job = self.today()
            except PolicyError as error:
                change_task(self._store, task, state="failed", message=str(error))
                has_ended = True
            else:
                with Store(job.workspace) as store:
                    has_ended = carry_out(job, store, task.id)
        del self._running[task.id]
        if has_ended:  # or else it is tried again at the next look
            self._wake.set()
            self._changed.set()
        with self._ended:
            self._ended.notify_all()

    def _keep_up(self) -> None:
        """List new runs before anybody asks for them, and pass on word of decisions."""
        is_behind = False
        while not self._stopping.is_set():
            with self._surviving():
                if self._changed.is_set():
                    self._changed.clear()
                    self._after()
                is_behind = any(catch_up(self._store, s, _LISTED_AT_ONCE) for s in SHELVES)
            self._changed.wait(0.1 if is_behind else 5 * _POLL_SECONDS)
            is_behind = False

    @contextmanager
    def _surviving(self) -> Iterator[None]:
        """Say what went wrong, once, and go on: a full disk or a lost database may come back."""
        try:
            yield
        except Exception as error:
            if str(error) != self._trouble:
                self._trouble, is_a_bug = str(error), not isinstance(error, CopydeskError)
                logging.getLogger(__name__).error("copydesk: %s", error, exc_info=is_a_bug)
