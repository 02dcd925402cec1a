"""Ask for a decision or a run now, and carry it out in the background, once, even after a crash."""

import logging
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from threading import Condition, Event, Thread
from typing import Self, get_args

from copydesk.core.errors import (
    AlreadyDecided,
    BadInput,
    ChangedElsewhere,
    CopydeskError,
    PolicyError,
    StoreError,
)
from copydesk.core.records import ListKind, Run, Task
from copydesk.core.result import TYPED_PICKS, Decision, Result, Verb
from copydesk.core.text import one_line
from copydesk.review import queue, work
from copydesk.review.decide import apply, approve_as_it_is, as_it_was_run, check_open, decide
from copydesk.runs.options import RunOptions
from copydesk.runs.run import run as run_article
from copydesk.store import Store
from copydesk.store.leases import Held, hold
from copydesk.store.runs import find_run, kept_version, last_verdict
from copydesk.store.tasks import add_task, change_task, tasks_by_id, tasks_in
from copydesk.store.work import editors_at_work

MOST_ATTEMPTS = 3
_AT_ONCE = 2
"""Of slow tasks and of quick ones, so that a plain approval never waits behind a model."""
_POLL_SECONDS = 2.0
_INDEXED_AT_ONCE = 20


def submit(store: Store, run: Run, verb: Verb, by: str, seen: str) -> Task:
    """Ask for a decision with the run's saved work. What would plainly fail is refused now."""
    check_open(store, run)
    saved = work.load_work(store, work.load_reviewed(store, run))
    if saved.seen != (seen or "{}"):
        raise ChangedElsewhere(
            "this draft was changed in another window after you opened it."
            " Both sets of changes are saved and shown here; look them over, and decide again"
        )
    made = saved.decision
    for id in made.picked(*TYPED_PICKS):
        if made.choices[id].words is None:  # its box was opened, and nothing was typed
            del made.choices[id]
    decision = made.model_copy(
        update={"verb": verb, "note": made.note.strip(), "by": by, "via": "desk"}
    )
    return _submit(store, run, decision)


def submit_unseen(store: Store, run: Run, verb: Verb, by: str, note: str) -> Task:
    """Ask for a decision from a list. A refusal comes back as a failed task."""
    decision = Decision(verb=verb, note=note, by=by, via="desk", bulk=True)
    try:
        check_open(store, run)
        if editor := editors_at_work(store, [run.article]).get(run.article):
            raise BadInput(f"{editor} has begun to work on it, so open it to decide")
        return _submit(store, run, decision)
    except BadInput as error:
        refusal = {"state": "failed", "message": str(error)}
        return _add(store, _task(store, run, decision).model_copy(update=refusal))


def submit_run(store: Store, article: str, by: str, title: str) -> Task:
    """Ask for a run of the article as it is now."""
    return _add(store, Task(article=article, title=one_line(title or article, 200), editor=by))


def carry_out(options: RunOptions, store: Store, task_id: str) -> bool:
    """Do a pending task and save how it ended. False if another process has it, or had."""
    with suppress(Held), hold(store, f"task/{task_id}"):
        [task] = tasks_by_id(store, [task_id])
        if task.state != "pending":
            return False
        change_task(store, task, attempts=task.attempts + 1, message="grading")
        try:
            result = _attempt(options, store, task)
        except Exception as error:  # whatever it is, the editor must hear, and others' tasks go on
            if not isinstance(error, CopydeskError):
                logging.getLogger(__name__).exception("task %s failed", task.id)
            change_task(store, task, state="failed", message=one_line(str(error) or repr(error)))
        else:
            change_task(store, task, state="done", message=result.outcome, next_run=result.run_id)
        return True
    return False


class Background:
    """Takes up every pending task in the store, those of a desk that was stopped included.

    `load_options` gives the options under the present policy. `after` is called once tasks end.
    """

    def __init__(
        self, store: Store, load_options: Callable[[], RunOptions], after: Callable[[], None]
    ) -> None:
        self._load_options = load_options
        self._store, self._after = store, after
        self._running: dict[str, bool] = {}
        """Whether each task in hand needs grading."""
        self._wake, self._changed, self._stopping = Event(), Event(), Event()
        self._ended = Condition()
        self._last_error = ""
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
        """Begin any new tasks, and wait up to `seconds` for these to end."""
        ids, deadline = [task.id for task in tasks], time.monotonic() + seconds
        self._wake.set()
        with self._ended:
            while any(task.state == "pending" for task in tasks_by_id(self._store, ids)):
                if not self._ended.wait(max(0, deadline - time.monotonic())):
                    return

    def _dispatch(self) -> None:
        while not self._stopping.is_set():
            self._wake.clear()
            with self._logging_errors():
                for task in tasks_in(self._store, "pending"):
                    slow, in_hand = task.is_slow, self._running.copy()
                    if task.id not in in_hand and [*in_hand.values()].count(slow) < _AT_ONCE:
                        self._running[task.id] = slow
                        Thread(target=self._work, args=[task], daemon=True).start()
            self._wake.wait(_POLL_SECONDS)

    def _work(self, task: Task) -> None:
        has_ended = False
        with self._logging_errors():
            try:
                options = self._load_options()
            except PolicyError as error:
                change_task(self._store, task, state="failed", message=str(error))
                has_ended = True
            else:
                with Store(options.workspace) as store:
                    has_ended = carry_out(options, store, task.id)
        del self._running[task.id]
        if has_ended:  # or else it is tried again at the next look
            self._wake.set()
            self._changed.set()
        with self._ended:
            self._ended.notify_all()

    def _keep_up(self) -> None:
        """Call `after` when tasks have ended, and make new runs searchable before anybody asks."""
        is_behind = False
        while not self._stopping.is_set():
            with self._logging_errors():
                if self._changed.is_set():
                    self._changed.clear()
                    self._after()
                queue.summarise(self._store)
                is_behind = any(
                    queue.make_searchable(self._store, kind, _INDEXED_AT_ONCE)
                    for kind in get_args(ListKind)
                )
            self._changed.wait(0.1 if is_behind else 5 * _POLL_SECONDS)
            is_behind = False

    @contextmanager
    def _logging_errors(self) -> Iterator[None]:
        """Say what went wrong, once, and go on: a full disk or a lost database may come back."""
        try:
            yield
        except Exception as error:
            if str(error) != self._last_error:
                self._last_error, is_a_bug = str(error), not isinstance(error, CopydeskError)
                logging.getLogger(__name__).error("copydesk: %s", error, exc_info=is_a_bug)


def _submit(store: Store, run: Run, decision: Decision) -> Task:
    if decision.verb != "grade" and run.result.outcome != "halted" and not decision.makes_a_run:
        raise AlreadyDecided(f"run {run.id} is {run.result.outcome}, and waits for nobody")
    if decision.sent_back and not decision.note:
        raise BadInput("write a note for the writer first")
    apply(store, run, decision)
    return _add(store, _task(store, run, decision))


def _task(store: Store, run: Run, decision: Decision) -> Task:
    title, editor = queue.display_title(kept_version(store, run)), decision.by or ""
    return Task(article=run.article, title=title, run_id=run.id, decision=decision, editor=editor)


def _add(store: Store, task: Task) -> Task:
    if not add_task(store, task):
        raise AlreadyDecided(f"the desk is already at work on {task.article}")
    return task


def _attempt(options: RunOptions, store: Store, task: Task) -> Result:
    def progress(step: str) -> None:
        with suppress(StoreError):
            change_task(store, task, message=step)

    if task.attempts >= MOST_ATTEMPTS:
        raise BadInput(f"the desk stopped {MOST_ATTEMPTS} times while it was at this; ask again")
    options = replace(options, progress=progress)
    if task.decision and task.run_id:
        run = find_run(store, task.run_id)
        options, made = as_it_was_run(options, run), run.result.decision
        if task.attempts and made and (made.by, made.via) == (task.editor, "desk"):
            result = _finish(options, store, run, made)
        else:
            result = decide(options, store, run, task.decision, previewed=True)
    elif (
        task.attempts
        and (latest := last_verdict(store, task.article))
        and latest.started_at >= task.asked_at
    ):
        result = latest.result  # it finished just as the desk stopped
    else:
        result = run_article(options, store, task.article)
    if result.outcome == "error":
        raise CopydeskError("; ".join(reason.message for reason in result.reasons))
    return result


def _finish(options: RunOptions, store: Store, run: Run, made: Decision) -> Result:
    """Complete a decision that was saved just before the desk stopped."""
    last = find_run(store, made.next_run or run.id)
    result = last.result
    if made.verb == "approve" and result.outcome == "halted":
        with hold(store, run.article) as lease:
            check_open(store, last)
            result = approve_as_it_is(options, lease, last, made)
    work.settle(store, apply(store, run, made), is_still_open=result.outcome == "halted")
    return result
