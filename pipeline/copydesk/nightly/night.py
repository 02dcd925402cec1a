"""One night. Any number of threads, processes or machines may work on it, sharing it by leases.

With `nightly.batches`, the articles take turns with the provider's message batches. In a turn, each
article runs until it needs a reply that is not saved, queues its calls and lets go of its thread.
In its next turn it starts again, replays its saved calls, and so gets a step further.
"""

import json
import math
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain
from pathlib import Path
from typing import Any

from copydesk.core.errors import CopydeskError, LimitReached, StoreError
from copydesk.core.processes import pool_size, process_map
from copydesk.core.records import new_id
from copydesk.core.result import Reason, Result
from copydesk.core.text import short_path
from copydesk.files.origins import (
    Destination,
    Listing,
    Ref,
    clear_unfinished_files,
    list_articles,
)
from copydesk.learning import House
from copydesk.providers.base import Pending
from copydesk.providers.outbox import Outbox, batches_remark
from copydesk.reports.night import Entry, State, Summary, write_index
from copydesk.runs.due import carried_over, read_article, standing_result, unchanged_results
from copydesk.runs.options import RunOptions, ignore
from copydesk.runs.outputs import displaced_by
from copydesk.runs.run import run_held
from copydesk.store import Store, message_batches, nights
from copydesk.store.leases import Held, Lease, held_leases, hold
from copydesk.store.nights import NightBudget
from copydesk.store.runs import find_run, runs_by_id

RunTask = Callable[[str, str, Callable[[], Any]], Any]
"""Runs a step, given its kind and its title, and returns its result. Prefect makes it a task."""

_THREADS = 4
_COMPARED_AT_ONCE = 16
_INVITATION = "night:"
"""The prefix of the lease that invites workers to help. JSON follows, saying what to run."""


def _directly(kind: str, title: str, step: Callable[[], Any]) -> Any:
    return step()


class Night:
    """Processes that give the same `night_id` share its budget, and take each article once."""

    def __init__(
        self,
        options: RunOptions,
        store: Store,
        folder: Path | None = None,
        night_id: str | None = None,
    ) -> None:
        self.id, self._store, self._folder = night_id or new_id(), store, folder
        self._began = nights.begin_night(store, self.id)
        self._workspace, policy = options.workspace, options.workspace.policy
        self._budget = NightBudget(store, self.id, policy.nightly)
        self._options = replace(options, budget=self._budget, progress=ignore)
        self._run_task: RunTask = _directly
        self._entries: dict[str, Entry] = {}
        """The finished articles by name. The store may lack some, as when the disk is full."""
        self._calls_models = policy.engine == "models"
        self._sends_batches = self._calls_models and policy.nightly.batches and not options.adapter
        # A batch that is out is collected even if the policy has since turned batches off.
        is_one_out = self._calls_models and bool(message_batches.open_batches(store))
        self._batched = self._sends_batches or is_one_out
        self.on_entry: Callable[[Entry], None] = ignore
        """Called with each article's entry as it ends."""

    def __reduce__(self) -> tuple[Any, ...]:
        return Night, (replace(self._options, budget=None), self._store, self._folder, self.id)

    @cached_property
    def listing(self) -> Listing:
        """The articles of every origin, or of the folder. Raises if none can be listed."""
        return list_articles(self._workspace, self._folder)

    @property
    def remarks(self) -> list[str]:
        """Warnings to print before the night begins, such as the files that were passed over."""
        about_batches = batches_remark(self._workspace.policy, self._options.gates)
        return [*self.listing.remarks, *filter(None, [about_batches])]

    def run(self, progress: Callable[[str], None] = ignore, task: RunTask = _directly) -> Summary:
        """Work through the articles to the end of the night, and write the index of reports."""
        self._run_task = task
        clear_unfinished_files(self._workspace, [], Destination())
        for origin, error in self.listing.outages.items():
            self._entries[origin] = self._save(
                Entry.of(origin, "ran", self._failure(origin, error))
            )
            self.on_entry(self._entries[origin])
        self._list_unchanged()
        names = self.listing.articles
        for entry in self._in_turns(progress) if self._batched else self._turn(names):
            self.on_entry(entry)
        summary = self.summary()
        with suppress(CopydeskError, OSError):  # it is only news, and the night's work is done
            summary.new_proposals = House(self._workspace).announce() if summary.entries else 0
        index = self._workspace.state / "batches" / f"{self.id}.html"
        try:
            write_index(summary, index)
            progress(f"the reports are listed in {short_path(index)}")
        except StoreError as error:
            progress(f"there is no index of the reports: {error}")
        return summary

    def help(self) -> None:
        """As a worker, run the articles that no process has taken."""
        self._entries = _saved_entries(self._store, self.id)
        list(self._turn(self.listing.articles, invite=False))

    def summary(self) -> Summary:
        """Every process's entries so far, by article."""
        entries = self._entries | _saved_entries(self._store, self.id)
        stop = self._budget.reason_to_stop()
        return Summary(
            night_id=self.id,
            engine=self._workspace.policy.engine,
            entries=[entries[article] for article in sorted(entries)],
            stopped=str(stop) if stop else None,
            remarks=self.remarks,
        )

    def results(self, summary: Summary) -> Iterator[Result]:
        """Each entry's whole result. Only a few are in memory at once."""
        runs = runs_by_id(self._store, [entry.run_id for entry in summary.entries if entry.run_id])
        for entry in summary.entries:
            if entry.run_id is None:
                yield entry.as_result(summary.engine)
            else:
                own = {"path": entry.path, "usage": entry.usage}
                yield next(runs).result.model_copy(update=own)

    def _list_unchanged(self) -> None:
        """Save an entry for each unchanged article. No article runs, so no lease is needed."""
        items, size = list(self.listing.articles.items()), _COMPARED_AT_ONCE
        chunks = [dict(items[at : at + size]) for at in range(0, len(items), size)]
        limit = self._workspace.policy.nightly.concurrency if self._options.is_cpu_bound else 1
        with process_map(self._unchanged, chunks, limit, self._store.disconnect) as found:
            entries = list(chain.from_iterable(found))
        nights.save_entries(self._store, self.id, [e.model_dump(mode="json") for e in entries])
        self._entries |= {entry.article: entry for entry in entries}

    def _unchanged(self, refs: dict[str, Ref]) -> list[Entry]:
        found = unchanged_results(self._options, self._store, refs, self._began)
        return [Entry.of(name, "unchanged", result) for name, result in found]

    def _in_turns(self, progress: Callable[[str], None]) -> Iterator[Entry]:
        from copydesk.nightly.message_batches import BatchPoller  # it loads Anthropic's SDK

        policy, run_wait = self._workspace.policy, partial(self._run_task, "wait")
        poller = BatchPoller(policy, self._store, self._budget, progress, run_wait)
        poller.catch_up()
        left = dict(self.listing.articles)
        while left:
            self._sends_batches &= not (poller.over and policy.nightly.at_deadline == "direct")
            for entry in self._turn(list(left), invite=not poller.over):
                del left[entry.article]
                yield entry
            if poller.over:
                yield from map(self._leave, left)
                return
            if left:
                poller.exchange(left)

    def _turn(self, names: Collection[str], *, invite: bool = True) -> Iterator[Entry]:
        """Run each article and yield its entry. Any that another process holds are tried last.

        An article that stops to wait for a message batch yields nothing yet.
        """
        names, held = self._not_waiting(names), []
        due = {name: self.listing.articles[name] for name in names if name not in self._entries}
        with self._working_on(due) as results, ExitStack() as invitation:
            if invite and due:
                with suppress(StoreError):  # the night can do without help
                    invitation.enter_context(hold(self._store, self._invitation()))
            for name in names:
                if entry := next(results) if name in due else self._entries[name]:
                    self._entries[name] = entry
                    yield entry
                else:
                    held.append(name)
            for name in self._not_waiting(held):
                if entry := self._work(self._run_task, (name, due[name]), wait=True):
                    self._entries[name] = entry
                    yield entry

    @contextmanager
    def _working_on(self, refs: dict[str, Ref]) -> Iterator[Iterator[Entry | None]]:
        """Yield `_work` on each article, in order: in processes if keyless, or else in threads."""
        items, limit = list(refs.items()), self._workspace.policy.nightly.concurrency
        if self._options.is_cpu_bound and pool_size(len(items), limit) > 1:
            work = partial(self._work, _directly)
            with process_map(work, items, limit, self._store.disconnect) as results:
                yield (self._run_task("article", name, partial(next, results)) for name in refs)
            return
        with ThreadPoolExecutor(limit or (1 if self._options.is_cpu_bound else _THREADS)) as pool:
            try:
                yield pool.map(partial(self._work, self._run_task), items)
            except BaseException:  # as on Ctrl-C: this process ends with its calls in flight
                self._budget.stopped = "the batch was stopped"
                pool.shutdown(wait=False, cancel_futures=True)
                raise

    def _work(self, task: RunTask, item: tuple[str, Ref], *, wait: bool = False) -> Entry | None:
        """Claim one article and run it if it is due. Whatever goes wrong is in the entry.

        Returns None if it waits for a message batch, or another process holds it. With `wait`, it
        waits for that process to finish or die.
        """
        name, ref = item
        try:
            with hold(self._store, name, math.inf if wait else 0) as lease:
                if saved := _saved_entries(self._store, self.id, name):
                    return saved[name]
                if self._batched and message_batches.waiting_articles(self._store, self.id, name):
                    return None
                entry: Entry | None = task("article", name, partial(self._attempt, lease, ref))
                return entry and self._save(entry)
        except Held:
            return None
        except Exception as error:
            return Entry.of(name, "ran", self._failure(ref, error))

    def _attempt(self, lease: Lease, ref: Ref) -> Entry | None:
        try:
            state, result = self._result(lease, ref)
        except Pending:
            return None
        except Exception as error:  # even a bug that one article trips must not end the night
            state, result = "ran", self._failure(ref, error)
        entry = Entry.of(lease.name, state, result)
        entry.path = str(ref)
        entry.displaced = displaced_by(self._workspace, result) if state == "ran" else None
        return entry

    def _result(self, lease: Lease, ref: Ref) -> tuple[State, Result]:
        store = self._store
        article, last = read_article(store, ref)
        if result := last and standing_result(self._options, store, last, article):
            return "unchanged", result
        stop = self._budget.reason_to_stop() if self._calls_models else None
        # Even after a stop, resume a part-paid run: it may finish, or at least report its cost.
        if stop and not (self._batched and message_batches.has_unfinished_calls(store, lease.name)):
            return "left_out", self._failure(ref, stop)
        sent = carried_over(store, last, article) if last else None
        run = partial(run_held, lease=lease, article=article, sent=sent)
        if not self._batched:
            return "ran", run(self._options)
        from copydesk.providers.anthropic_api import request_body

        outbox = Outbox(self._workspace.policy, message_batches.take_over(lease), stop)
        try:
            result = run(replace(self._options, outbox=outbox if self._sends_batches else None))
        except Pending:
            calls = [(call, request_body(call.request)) for call in outbox.calls]
            message_batches.enqueue(lease, self.id, outbox.run_id, calls)
            raise
        with suppress(StoreError):  # the result is saved, and must not be lost to this
            message_batches.forget_failures(lease)
        return "ran", result

    def _leave(self, name: str) -> Entry:
        """The entry for an article whose calls are still in a message batch as the night ends."""
        still_out = LimitReached("its calls are in a message batch that has not ended")
        self._budget.end("a message batch had not ended when the night did")
        result = self._failure(self.listing.articles[name], still_out)
        self._entries[name] = self._save(Entry.of(name, "left_out", result))
        return self._entries[name]

    def _failure(self, ref: Ref, error: Exception) -> Result:
        if not isinstance(error, CopydeskError):
            error = CopydeskError(f"unexpected {type(error).__name__}: {error}")
        result = self._options.failure(ref, error)
        if isinstance(error, LimitReached):
            result.reasons = [Reason(code="limit", message=f"left for the next batch: {error}")]
        return result

    def _save(self, entry: Entry) -> Entry:
        nights.save_entries(self._store, self.id, [entry.model_dump(mode="json")])
        return entry

    def _not_waiting(self, names: Iterable[str]) -> list[str]:
        waiting = message_batches.waiting_articles(self._store, self.id) if self._batched else ()
        return [name for name in names if name not in waiting]

    def _invitation(self) -> str:
        folder = self._folder and self._workspace.name_of(self._folder)
        plan = [self.id, folder, self._workspace.policy.engine, self._options.gates, new_id()]
        return _INVITATION + json.dumps(plan)


def open_nights(
    store: Store, load_options: Callable[[], RunOptions], answered: set[str]
) -> Iterator[Night]:
    """The nights that other processes are running now, for a worker to `help`.

    Each turn of a night is offered once, and then noted in `answered`, as helping means listing
    every article again.
    """
    for name in set(held_leases(store, _INVITATION)) - answered:
        answered.add(name)
        night_id, folder, engine, gates, _ = json.loads(name.removeprefix(_INVITATION))
        options = load_options()
        workspace = options.workspace.with_engine(engine)
        own = replace(options, workspace=workspace, gates=tuple(gates))
        yield Night(own, store, folder and Path(short_path(workspace.root / folder)), night_id)


def current_entries(store: Store, night_id: str) -> list[Entry]:
    """Return a night's entries, with each halted one updated to its result after any reviews."""

    def followed(entry: Entry) -> Entry:
        result = find_run(store, entry.run_id or "").result
        while result.decision and result.decision.next_run:
            result = find_run(store, result.decision.next_run).result
        own = {"usage": entry.usage, "displaced": displaced_by(store.workspace, result)}
        return Entry.of(entry.article, entry.state, result).model_copy(update=own)

    entries = sorted(_saved_entries(store, night_id).items())
    return [followed(entry) if entry.outcome == "halted" else entry for _, entry in entries]


def _saved_entries(store: Store, night_id: str, article: str | None = None) -> dict[str, Entry]:
    saved = nights.entries(store, night_id, article)
    return {entry["article"]: Entry.model_validate(entry) for entry in saved}
