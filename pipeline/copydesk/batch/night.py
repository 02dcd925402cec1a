"""One batch. Any number of threads, processes or machines may work on the same one.

With `nightly.batches`, the articles take turns with the provider's message batches. In a turn, each
article runs until it needs a reply that is not saved, queues its calls and lets go of its thread.
In its next turn it starts again, replays its saved calls, and so gets a step further.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from copydesk.batch.summary import Entry, State, Summary
from copydesk.core.errors import BadInput, CopydeskError, LimitReached, StoreError
from copydesk.core.records import new_id
from copydesk.core.result import Reason, Result
from copydesk.files.origins import Article, Destination, clear_unfinished_files
from copydesk.files.selection import Selection, select_articles
from copydesk.policy.workspace import Workspace
from copydesk.providers.base import Pending
from copydesk.providers.outbox import Outbox
from copydesk.runs.due import carried_over, read_article, standing_result
from copydesk.runs.options import RunOptions
from copydesk.runs.outputs import displaced_by
from copydesk.runs.run import run_held
from copydesk.store import Store, batch_queue, nights
from copydesk.store.allowance import NightAllowance
from copydesk.store.leases import Held, Lease, hold
from copydesk.store.message_batches import open_batches
from copydesk.store.runs import find_run

Wrap = Callable[[str, Callable[[], Entry | None]], Entry | None]
"""Is given each claimed article's name and the work on it, to run as a Prefect task, say."""


@dataclass(frozen=True)
class Hooks:
    """How a night shows its waits for message batches, and gets help with its turns."""

    say: Callable[[str], None] = lambda message: None
    wrap_wait: Callable[[str, Callable[[], None]], None] = lambda batches, wait: wait()
    """Is given the batches' names and the wait for them."""
    before_turn: Callable[[], object] = lambda: None
    """May have other workers `advance` the articles first."""


def articles_in(folder: Path, workspace: Workspace) -> Selection:
    """The articles that a night takes from a folder, and the files that it passes over."""
    if not folder.exists():
        raise BadInput(f"{folder}: no such folder")
    return select_articles([folder], workspace)


class Night:
    """Workers that give the same `night_id` share its budget, and take each article once."""

    def __init__(
        self, job: RunOptions, store: Store, night_id: str | None = None, wrap: Wrap | None = None
    ) -> None:
        self.id = night_id or new_id()
        self.store = store
        self._wrap: Wrap = wrap or (lambda article, attempt: attempt())
        nights.begin_night(store, self.id)
        self._allowance = NightAllowance(store, self.id, job.workspace.policy.nightly)
        self.job = replace(job, allowance=self._allowance)
        self.selection = Selection()
        """What `articles` found, and passed over."""
        self._unsaved: dict[str, Entry] = {}
        """Entries that the store could not take, as on a full disk."""
        policy = job.workspace.policy
        self._queues = policy.engine == "models" and policy.nightly.batches and not job.adapter
        # A batch that is out is collected even if the policy has since turned batches off.
        self._waits = self._queues or (policy.engine == "models" and bool(open_batches(store)))

    def articles(
        self, folder: Path | None = None, remark: Callable[[str], None] = lambda message: None
    ) -> list[Path]:
        """The articles in a folder, by default the policy's."""
        workspace = self.job.workspace
        folder = folder or workspace.root / workspace.policy.nightly.folder
        self.selection = articles_in(folder, workspace)
        for line in (*self.selection.remarks(), *self.selection.ignored_policy):
            remark(line)
        return self.selection.articles

    def run(self, paths: Sequence[Path], hooks: Hooks | None = None) -> Iterator[Entry]:
        """Work through the articles to the end of the night."""
        hooks = hooks or Hooks()
        clear_unfinished_files(self.job.workspace, list(paths), Destination())
        if self._waits:
            yield from self._in_turns(paths, hooks)
        else:
            hooks.before_turn()
            yield from self.advance(paths)

    def _in_turns(self, paths: Sequence[Path], hooks: Hooks) -> Iterator[Entry]:
        from copydesk.batch.waiting import Waiting  # it loads Anthropic's SDK

        workspace = self.job.workspace
        waiting = Waiting(workspace.policy, self.store, self._allowance, hooks.say, hooks.wrap_wait)
        waiting.catch_up()
        left = {workspace.name_of(path): path for path in paths}
        while left:
            if not waiting.over:
                hooks.before_turn()
            elif workspace.policy.nightly.at_deadline == "direct":
                self._queues = False
            for entry in self.advance(list(left.values())):
                del left[entry.article]
                yield entry
            if waiting.over:
                yield from map(self._leave, left.values())
                return
            if left:
                waiting.exchange(left)

    def advance(self, paths: Sequence[Path]) -> Iterator[Entry]:
        """Give each article a turn, coming back last to any that another process holds.

        One that then waits for a message batch has no entry yet.
        """
        paths, held = self._not_waiting(paths), []
        for path, entry in zip(paths, self._in_threads(self.work, paths), strict=True):
            if entry:
                yield entry
            else:
                held.append(path)
        if held := self._not_waiting(held):
            yield from filter(None, self._in_threads(partial(self.work, wait=True), held))

    def work(self, path: Path, *, wait: bool = False) -> Entry | None:
        """Claim one article and run it if it is due. Whatever goes wrong is in the entry.

        If another process holds it, return None, or with `wait`, wait until it finishes or dies.
        Return None also if it waits for a message batch.
        """
        article = self.job.workspace.name_of(path)
        try:
            with hold(self.store, article, patience=math.inf if wait else 0) as lease:
                if saved := nights.entries(self.store, self.id, article):
                    return Entry.model_validate(saved[0])
                if self._waits and batch_queue.waiting_articles(self.store, self.id, article):
                    return None
                entry = self._wrap(article, partial(self._attempt, lease, path))
                return entry and self._save(entry)
        except Held:
            return None
        except Exception as error:
            entry = self._unsaved[article] = Entry.of(article, "ran", self._failure(path, error))
            return entry

    def summary(self) -> Summary:
        """Every worker's entries so far, by article."""
        saved = {e["article"]: Entry(**e) for e in nights.entries(self.store, self.id)}
        entries = [entry for _, entry in sorted((self._unsaved | saved).items())]
        ending = self._allowance.reason_to_stop()
        return Summary(night_id=self.id, entries=entries, stopped=str(ending) if ending else None)

    def results(self) -> Iterator[Result]:
        """Each entry's whole result, read one at a time."""
        for entry in self.summary().entries:
            if entry.run_id is None:
                yield Result(engine=self.job.workspace.policy.engine, **entry.model_dump())
                continue
            result = find_run(self.store, entry.run_id).result
            yield result.model_copy(update={"path": entry.path, "usage": entry.usage})

    def _not_waiting(self, paths: Sequence[Path]) -> list[Path]:
        if not (self._waits and (waiting := batch_queue.waiting_articles(self.store, self.id))):
            return list(paths)
        return [path for path in paths if self.job.workspace.name_of(path) not in waiting]

    def _save(self, entry: Entry) -> Entry:
        if not nights.save_entry(self.store, self.id, entry.model_dump(mode="json")):
            self._unsaved[entry.article] = entry
        return entry

    def _leave(self, path: Path) -> Entry:
        """The entry for an article whose calls are still in a message batch as the night ends."""
        still_out = LimitReached("its calls are in a message batch that has not ended")
        self._allowance.end("a message batch had not ended when the night did")
        article = self.job.workspace.name_of(path)
        return self._save(Entry.of(article, "left_out", self._failure(path, still_out)))

    def _attempt(self, lease: Lease, path: Path) -> Entry | None:
        try:
            state, result = self._result(lease, read_article(self.store, path))
        except Pending:
            return None
        except Exception as error:  # even a bug that one article trips must not end the night
            state, result = "ran", self._failure(path, error)
        entry = Entry.of(lease.name, state, result)
        entry.path = str(path)
        entry.displaced = displaced_by(self.job.workspace, result) if state == "ran" else None
        return entry

    def _result(self, lease: Lease, article: Article) -> tuple[State, Result]:
        if result := standing_result(self.job, self.store, article):
            return "unchanged", result
        ending = self._allowance.reason_to_stop()
        # An article between turns may have all its replies, and if not, its cost must be shown.
        if ending and not (
            self._waits and batch_queue.has_unfinished_calls(self.store, lease.name)
        ):
            return "left_out", self._failure(article.draft.path, ending)
        with self._job_for(lease, ending) as job:
            return "ran", run_held(job, lease, article, carried_over(self.store, article))

    @contextmanager
    def _job_for(self, lease: Lease, ending: CopydeskError | None) -> Iterator[RunOptions]:
        """The job for one article's turn. The calls that it stops at are queued."""
        if not self._waits:
            yield self.job
            return
        from copydesk.providers.anthropic_api import request_body

        outbox = Outbox(self.job.workspace.policy, batch_queue.take_over(lease), ending)
        try:
            yield replace(self.job, outbox=outbox if self._queues else None)
        except Pending:
            calls = [(call, request_body(call.request)) for call in outbox.calls]
            batch_queue.enqueue(lease, self.id, outbox.run_id, calls)
            raise
        with suppress(StoreError):  # the result is saved, and must not be lost to this
            batch_queue.forget_failures(lease)

    def _failure(self, path: Path, error: Exception) -> Result:
        if not isinstance(error, CopydeskError):
            error = CopydeskError(f"unexpected {type(error).__name__}: {error}")
        result = self.job.failure(path, error)
        if isinstance(error, LimitReached):
            result.reasons = [Reason(code="limit", message=f"left for the next batch: {error}")]
        return result

    def _in_threads(
        self, work: Callable[[Path], Entry | None], paths: Sequence[Path]
    ) -> Iterator[Entry | None]:
        with ThreadPoolExecutor(self.job.workspace.policy.nightly.concurrency) as pool:
            try:
                yield from pool.map(work, paths)
            except BaseException:  # as on Ctrl-C: this worker ends with its calls in flight
                self._allowance.stopped = "the batch was stopped"
                raise
