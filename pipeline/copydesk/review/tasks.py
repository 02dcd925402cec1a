"""Ask for a decision or a run now, and carry it out in the background, once, even after a crash."""

import logging
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from threading import Event, Thread
from typing import Any, get_args

from copydesk.core.errors import AlreadyDecided, BadInput, CopydeskError, StoreError
from copydesk.core.records import ListKind, Run, Task
from copydesk.core.result import TYPED_PICKS, Decision, Result, Verb
from copydesk.core.text import one_line
from copydesk.files.origins import origin_for
from copydesk.reports.html.report import display_title
from copydesk.review import queue, work
from copydesk.review.choices import Reviewed
from copydesk.review.decide import apply, as_it_was_run, check_open, decide
from copydesk.runs.options import RunOptions
from copydesk.runs.run import run as run_article
from copydesk.store import Store
from copydesk.store.leases import Held, hold
from copydesk.store.runs import find_run, kept_version, last_verdict
from copydesk.store.tasks import add_task, change_task, find_tasks
from copydesk.store.work import editors_at_work

MOST_ATTEMPTS = 3
_AT_ONCE = 2
"""The limit on slow tasks and, separately, on quick ones, so no approval waits behind a model."""
_POLL_SECONDS = 2.0
_INDEXED_AT_ONCE = 20


class Tasks:
    """The store's tasks. Reach it as `Copydesk.tasks`.

    `load_options` gives the options under the present policy.
    """

    def __init__(self, store: Store, load_options: Callable[[], RunOptions]) -> None:
        self._store, self._load_options = store, load_options
        self._running: dict[str, bool] = {}
        """For each running task, by id, whether it needs grading and so is slow."""
        self._wake, self._changed, self._stopping = Event(), Event(), Event()
        self._last_error = ""

    def submit(self, run_id: str, verb: Verb, *, by: str, seen: str) -> Task:
        """Queue a decision that is made of the saved work.

        `seen` is the page's `Review.seen`. Raises `BadInput` if the work has changed since.
        """
        check_open(self._store, run := find_run(self._store, run_id))
        saved = work.Work(self._store, Reviewed(self._store, run))
        if saved.seen != (seen or "{}"):
            raise BadInput(
                "this draft was changed in another window after you opened it."
                " Both sets of changes are saved and shown here; look them over, and decide again"
            )
        made = saved.decision
        for id in made.picked(*TYPED_PICKS):
            if made.choices[id].words is None:  # its box was opened, and nothing was typed
                del made.choices[id]
        made.verb, made.note, made.by, made.via = verb, made.note.strip(), by, "desk"
        return self._submit(run, made)

    def submit_unseen(self, run_id: str, verb: Verb, *, by: str, note: str = "") -> Task:
        """Ask for a decision from a list. A refusal comes back as a failed task."""
        run = find_run(self._store, run_id)
        decision = Decision(verb=verb, note=note, by=by, via="desk", bulk=True)
        try:
            check_open(self._store, run)
            if editor := editors_at_work(self._store, [run.article]).get(run.article):
                raise BadInput(f"{editor} has begun to work on it, so open it to decide")
            return self._submit(run, decision)
        except BadInput as error:
            return self._add_decision(run, decision, state="failed", message=str(error))

    def submit_run(self, article: str, *, by: str, title: str = "") -> Task:
        """Ask for a run of the article with this name."""
        with suppress(BadInput):  # the task will say why it cannot be read
            origin = origin_for(self._store.workspace, article)
            title = title or display_title(origin.read(article).draft)
        return self._add(Task(article=article, title=one_line(title or article, 200), editor=by))

    def by_id(self, ids: Collection[str]) -> list[Task]:
        """Those of these tasks that exist, oldest first."""
        return find_tasks(self._store, id=ids) if ids else []

    def unfinished(self) -> list[Task]:
        """The pending tasks and the failed ones, oldest first."""
        return find_tasks(self._store, state=["pending", "failed"])

    def dismiss(self, task: Task) -> None:
        """Stop showing a task that failed."""
        if task.state == "failed":
            change_task(self._store, task, state="dismissed")

    def wait(self, tasks: Collection[Task], seconds: float) -> None:
        """Wait for these tasks to end, but no longer than this."""
        ids, deadline = [task.id for task in tasks], time.monotonic() + seconds
        while time.monotonic() < deadline and find_tasks(self._store, id=ids, state=["pending"]):
            time.sleep(0.02)

    @property
    def is_busy(self) -> bool:
        """Whether a task is being carried out in this process."""
        return bool(self._running)

    @contextmanager
    def running(self, after: Callable[[], None] = lambda: None) -> Iterator[None]:
        """Carry out pending tasks in threads, and call `after` whenever some have ended.

        A task that is in hand when the block ends stays pending, and resumes at the next start.
        """
        self._stopping.clear()
        loops = self._dispatch, lambda: self._keep_up(after)
        threads = [Thread(target=loop, daemon=True) for loop in loops]
        for thread in threads:
            thread.start()
        try:
            yield
        finally:
            for event in (self._stopping, self._wake, self._changed):
                event.set()
            for thread in threads:
                thread.join(_POLL_SECONDS)

    def _submit(self, run: Run, decision: Decision) -> Task:
        """Save the task, unless it would plainly fail."""
        if run.result.outcome != "halted" and not decision.makes_a_run:
            raise AlreadyDecided(f"run {run.id} is {run.result.outcome}, and waits for nobody")
        if decision.sent_back and not decision.note:
            raise BadInput("write a note for the writer first")
        apply(self._store, run, decision)
        return self._add_decision(run, decision)

    def _add_decision(self, run: Run, decision: Decision, **fields: Any) -> Task:
        title, editor = display_title(kept_version(self._store, run)), decision.by or ""
        fields |= {"run_id": run.id, "decision": decision}
        return self._add(Task(article=run.article, title=title, editor=editor, **fields))

    def _add(self, task: Task) -> Task:
        if not add_task(self._store, task):
            raise AlreadyDecided(f"the desk is already at work on {task.article}")
        self._wake.set()
        return task

    def _dispatch(self) -> None:
        while not self._stopping.is_set():
            self._wake.clear()
            with self._logging_errors():
                for task in find_tasks(self._store, state=["pending"]):
                    slow, in_hand = task.is_slow, self._running.copy()
                    if task.id not in in_hand and [*in_hand.values()].count(slow) < _AT_ONCE:
                        self._running[task.id] = slow
                        Thread(target=self._work, args=[task], daemon=True).start()
            self._wake.wait(_POLL_SECONDS)

    def _work(self, task: Task) -> None:
        has_ended = False
        with self._logging_errors():
            has_ended = self._carry_out(task.id)
        del self._running[task.id]
        if has_ended:  # or else it is tried again at the next look
            self._wake.set()
            self._changed.set()

    def _carry_out(self, task_id: str) -> bool:
        """Run a pending task and save its outcome. False if another process got to it first."""
        with suppress(Held), hold(self._store, f"task/{task_id}"):
            [task] = self.by_id([task_id])
            if task.state != "pending":
                return False
            change_task(self._store, task, attempts=task.attempts + 1, message="grading")
            try:
                options = self._load_options()
                with Store(options.workspace) as store:
                    result = _attempt(options, store, task)
                end = {"state": "done", "message": result.outcome, "next_run": result.run_id}
            except Exception as error:  # whatever it is, the editor must hear
                if not isinstance(error, CopydeskError):
                    logging.getLogger(__name__).exception("task %s failed", task.id)
                end = {"state": "failed", "message": one_line(str(error) or repr(error))}
            change_task(self._store, task, **end)
            return True
        return False

    def _keep_up(self, after: Callable[[], None]) -> None:
        """Call `after` when tasks have ended, and make new runs searchable before anybody asks."""
        while not self._stopping.is_set():
            is_behind = False
            with self._logging_errors():
                if self._changed.is_set():
                    self._changed.clear()
                    after()
                queue.summarise(self._store)
                is_behind = any(
                    queue.make_searchable(self._store, kind, _INDEXED_AT_ONCE)
                    for kind in get_args(ListKind)
                )
            self._changed.wait(0.1 if is_behind else 5 * _POLL_SECONDS)

    @contextmanager
    def _logging_errors(self) -> Iterator[None]:
        """Log each error once and carry on, since a full disk or a lost database may recover."""
        try:
            yield
        except Exception as error:
            if str(error) != self._last_error:
                self._last_error, is_a_bug = str(error), not isinstance(error, CopydeskError)
                logging.getLogger(__name__).error("copydesk: %s", error, exc_info=is_a_bug)


def _attempt(options: RunOptions, store: Store, task: Task) -> Result:
    """Do the task, or whatever an interrupted attempt left undone."""

    def progress(step: str) -> None:
        with suppress(StoreError):
            change_task(store, task, message=step)

    if task.attempts >= MOST_ATTEMPTS:
        raise BadInput(f"the desk stopped {MOST_ATTEMPTS} times while it was at this; ask again")
    options = replace(options, progress=progress)
    latest = last_verdict(store, task.article) if task.attempts else None
    if task.decision and task.run_id:
        run = find_run(store, task.run_id)
        made = run.result.decision
        if task.attempts and made and (made.by, made.via) == (task.editor, "desk"):
            result = find_run(store, made.next_run or run.id).result  # saved as the desk stopped
            work.settle(store, apply(store, run, made), is_still_open=result.outcome == "halted")
        else:
            result = decide(as_it_was_run(options, run), store, run, task.decision, previewed=True)
    elif latest and latest.started_at >= task.asked_at:
        result = latest.result  # it finished just as the desk stopped
    else:
        result = run_article(options, store, task.article)
    if result.outcome == "error":
        raise CopydeskError("; ".join(reason.message for reason in result.reasons))
    return result
