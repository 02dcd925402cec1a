"""One batch. Any number of threads, processes or machines may work on the same one."""

import math
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

from copydesk.article import Draft
from copydesk.batch.due import carried_over, standing_result
from copydesk.batch.summary import Entry, State, Summary
from copydesk.core.errors import BadInput, CopydeskError, LimitReached
from copydesk.core.result import Reason, Result
from copydesk.files.selection import Selection, select_articles
from copydesk.runs.displaced import displaced_by
from copydesk.runs.job import Job
from copydesk.runs.runner import run_again, run_source
from copydesk.store import Store, nights
from copydesk.store.allowance import NightAllowance
from copydesk.store.history import find_run
from copydesk.store.leases import Held, Lease, hold
from copydesk.store.run_log import new_id

Wrap = Callable[[str, Callable[[], Entry]], Entry]
"""Is given each claimed article's name and the work on it, to run as a Prefect task, say."""


class Night:
    """Workers that give the same `night_id` share its budget, and take each article once."""

    def __init__(
        self, job: Job, store: Store, night_id: str | None = None, wrap: Wrap | None = None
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

    def articles(
        self, folder: Path | None = None, remark: Callable[[str], None] = lambda message: None
    ) -> list[Path]:
        """The articles in a folder, by default the policy's."""
        workspace = self.job.workspace
        folder = folder or workspace.root / workspace.policy.nightly.folder
        if not folder.exists():
            raise BadInput(f"{folder}: no such folder")
        self.selection = select_articles([folder], workspace)
        for line in self.selection.remarks():
            remark(line)
        return self.selection.articles

    def run(self, paths: Sequence[Path]) -> Iterator[Entry]:
        """Work through the articles, coming back last to any that another process holds."""
        held = []
        for path, entry in zip(paths, self._in_threads(self.work, paths), strict=True):
            if entry:
                yield entry
            else:
                held.append(path)
        if held:
            yield from filter(None, self._in_threads(partial(self.work, wait=True), held))

    def work(self, path: Path, *, wait: bool = False) -> Entry | None:
        """Claim one article and run it if it is due. Whatever goes wrong is in the entry.

        If another process holds it, return None, or with `wait`, wait until it finishes or dies.
        """
        article = self.job.workspace.name_of(path)
        try:
            with hold(self.store, article, patience=math.inf if wait else 0) as lease:
                if saved := nights.entries(self.store, self.id, article):
                    return Entry.model_validate(saved[0])
                entry = self._wrap(article, partial(self._attempt, lease, path))
                if not nights.save_entry(self.store, self.id, entry.model_dump(mode="json")):
                    self._unsaved[article] = entry
                return entry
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

    def _attempt(self, lease: Lease, path: Path) -> Entry:
        try:
            state, result = self._result(lease, Draft.read(path))
        except Exception as error:  # even a bug that one article trips must not end the night
            state, result = "ran", self._failure(path, error)
        entry = Entry.of(lease.name, state, result)
        entry.path = str(path)
        entry.displaced = displaced_by(self.job.workspace, result) if state == "ran" else None
        return entry

    def _result(self, lease: Lease, draft: Draft) -> tuple[State, Result]:
        if result := standing_result(self.job, self.store, draft):
            return "unchanged", result
        if ending := self._allowance.reason_to_stop():
            return "left_out", self._failure(draft.path, ending)
        if own := carried_over(self.store, draft):
            return "ran", run_again(self.job, lease, draft, own)
        return "ran", run_source(self.job, lease, draft)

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
