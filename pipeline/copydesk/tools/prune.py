"""Remove old runs that nothing and nobody still needs."""

import re
import shutil
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Literal

from pydantic import BaseModel

from copydesk.core.clock import now
from copydesk.core.errors import BadInput, StoreError
from copydesk.core.files import clear_leftovers
from copydesk.core.text import count
from copydesk.files.origins import is_gone
from copydesk.policy.workspace import STDIN, Workspace
from copydesk.review.queue import close_stale_reviews, summarise
from copydesk.runs.outputs import holds_a_persons_files, refresh_report
from copydesk.store import Store, pruning
from copydesk.store.leases import Held, Lease, hold
from copydesk.store.pruning import Stored
from copydesk.store.runs import neighbours
from copydesk.tools.printout import Printout, Section
from copydesk.tools.stats.gather import start_of

Need = Literal["open_review", "persons_work", "unfinished", "latest_result", "in_use"]
_IN_WORDS: dict[Need, str] = {
    "open_review": "waiting for review",
    "persons_work": "holding a person's decision or words",
    "unfinished": "with paid or pending calls to resume from",
    "latest_result": "standing as an article's latest or delivered result",
    "in_use": "in use by another process",
}


class Pruned(BaseModel):
    """What was removed, or would be."""

    before: datetime
    dry_run: bool
    removed: list[str] = []
    """The runs' ids."""
    kept: Counter[Need] = Counter()
    """How many old runs stay, by the reason."""
    trimmed: int = 0
    """How many of those lost their saved model calls and verdicts."""

    def lines(self) -> Iterator[str]:
        """A sentence on what was removed, and one for each reason that kept an old run."""
        verb, kept = ("Would remove", "Would keep") if self.dry_run else ("Removed", "Kept")
        moment = f"{self.before.astimezone():%Y-%m-%d %H:%M}"
        yield f"{verb} {count(len(self.removed), 'run')} from before {moment}."
        for need, total in self.kept.items():
            yield f"{kept} {count(total, 'older run')} {_IN_WORDS[need]}."


def prune_older_than(workspace: Workspace, older_than: str | None, dry_run: bool) -> Printout:
    """Prune to an age such as `90d`, or to the policy's. This never creates a store."""
    done = Pruned(before=_moment(older_than, workspace.policy.nightly.keep_days), dry_run=dry_run)
    if store := Store.existing(workspace):
        with store:
            done = prune(store, done.before, dry_run=dry_run)
    return Printout(done.model_dump(mode="json"), [Section(lines=list(done.lines()))])


def _moment(older_than: str | None, keep_days: int | None) -> datetime:
    if older_than is None:
        if keep_days is None:
            raise BadInput("say how old, as in --older-than 90d, or set nightly.keep_days")
        return now() - timedelta(keep_days)
    if days := re.fullmatch(r"(\d{1,5}) ?(d|days?)?", older_than.strip()):
        return now() - timedelta(int(days[1]))
    moment = start_of(older_than, flag="--older-than")
    if moment > now():
        raise BadInput(f"--older-than {older_than} is in the future")
    return moment.astimezone(now().tzinfo)


def prune(store: Store, before: datetime, *, dry_run: bool = False) -> Pruned:
    """Remove the runs from before then that are not needed. Statistics still count them."""
    done = Pruned(before=before, dry_run=dry_run)
    if not dry_run:
        close_stale_reviews(store)
        summarise(store)
    for article in pruning.articles_run_before(store, before):
        needs = _needs(store, article, before)
        if not dry_run and (None in needs.values() or _to_trim(needs)):
            try:
                with hold(store, article) as lease:
                    needs = _needs(store, article, before)  # it may have been decided meanwhile
                    _delete(store, lease, article, needs)
            except Held:
                done.kept.update(need or "in_use" for need in needs.values())
                continue
        done.removed += [run.id for run, need in needs.items() if not need]
        done.kept.update(filter(None, needs.values()))
        done.trimmed += len(_to_trim(needs))
    if not dry_run:
        _clear_files(store, before)
        if pruning.delete_cached(store, before) or done.removed or done.trimmed:
            pruning.compact(store)
    return done


def apply_retention(store: Store) -> str | None:
    """After a night, prune as `nightly.keep_days` says. Return what there is to say."""
    if (days := store.workspace.policy.nightly.keep_days) is None:
        return None
    try:
        done = prune(store, now() - timedelta(days))
    except StoreError as error:  # the night's work is done, and the next one tries again
        return f"Old runs could not be removed: {error}"
    return next(done.lines()) if done.removed else None


def _needs(store: Store, article: str, before: datetime) -> dict[Stored, Need | None]:
    """Each of an article's old runs, with the first reason to keep it, if there is one."""
    runs = pruning.stored_runs(store, article, before)
    verdicts = [run for run in runs if run.outcome not in (None, "error")]
    since_verdict = runs[: runs.index(verdicts[0])] if verdicts else runs
    # The next batch goes by the first, and the second tells whether revised/ was edited.
    standing = verdicts[:1] + [run for run in verdicts if run.outcome in ("passed", "approved")][:1]
    if article == str(STDIN) or is_gone(store.workspace, article):
        standing, since_verdict = [], []
    parents = {run.parent for run in runs}  # a person's text is read against the run it came from

    def need(run: Stored) -> Need | None:
        if run.outcome == "halted":
            return "open_review"
        if run.is_awaited or (run in since_verdict and run.has_calls):
            return "unfinished"
        if run in standing and not run.is_personal:
            return "latest_result"
        if run.is_personal or run.id in parents or holds_a_persons_files(store, run.id):
            return "persons_work"
        return None

    return {run: need(run) for run in runs if run.is_old}


def _to_trim(needs: dict[Stored, Need | None]) -> list[str]:
    """Return the ids of passed runs whose saved calls and verdicts can be deleted."""
    passed = (r for r, need in needs.items() if need == "latest_result" and r.outcome == "passed")
    return [run.id for run in passed if run.has_calls or run.has_verdicts]


def _delete(store: Store, lease: Lease, article: str, needs: dict[Stored, Need | None]) -> None:
    """Delete what is not needed, and mend the links in the reports that stay."""
    linked: set[str | None] = set()
    for run in (run for run, need in needs.items() if not need):
        linked.update(neighbours(store, article, run.id) if run.outcome else ())
        # The folder goes first, as a run can rebuild it, but nothing would find a stray one.
        with store.explaining(), suppress(FileNotFoundError):
            shutil.rmtree(store.workspace.run_folder(run.id))
        pruning.delete_run(lease, run.id)
    pruning.delete_workings(lease, _to_trim(needs))
    for run_id in filter(None, linked):
        if store.workspace.run_folder(run_id).is_dir():
            with suppress(BadInput):
                refresh_report(store, run_id)


def _clear_files(store: Store, before: datetime) -> None:
    workspace = store.workspace
    for index in (workspace.state / "batches").glob("*.html"):
        with suppress(OSError):
            if index.stat().st_mtime < before.timestamp():
                index.unlink()
    clear_leftovers([workspace.revised, workspace.state / "runs"], below=True)
