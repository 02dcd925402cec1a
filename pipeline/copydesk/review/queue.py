"""The queue of halted drafts, the articles that are stalled, and the lists of past runs."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any

from copydesk.article import Draft
from copydesk.core.clock import now
from copydesk.core.errors import BadInput
from copydesk.core.records import ListKind, ListQuery, Run, RunSummary, Stalled
from copydesk.core.result import Result
from copydesk.core.text import count, one_line
from copydesk.files import origins
from copydesk.reports.html.report import display_title
from copydesk.reports.summary import shortfall
from copydesk.review.view import PAGE_SIZE, Page, finding_kind
from copydesk.runs.outputs import refresh_report, restore_files
from copydesk.store import Store, summaries
from copydesk.store.decisions import stalled_articles, tidying
from copydesk.store.runs import find_run, kept_version, runs_by_id
from copydesk.store.work import editors_at_work, unsent_work


@dataclass(frozen=True)
class Lists:
    """The lists of waiting, passed and decided runs. Reach it as `Copydesk.lists`."""

    store: Store

    def page(self, query: ListQuery, number: int = 1) -> Page:
        """A page of a list. A draft on it whose article has changed is closed, and left off."""
        while True:
            is_partial = self._prepare(query)
            ids = summaries.listed_ids(self.store, query)
            number = max(1, min(number, -(-len(ids) // PAGE_SIZE)))
            shown = ids[(number - 1) * PAGE_SIZE :][:PAGE_SIZE]
            if query.kind != "waiting" or not close_stale_reviews(self.store, shown):
                break
        rows = summaries.load_summaries(self.store, shown)
        rows = [row if row.title else _add_details(self.store, row) for row in rows]
        at_work = editors_at_work(self.store, [row.article for row in rows])
        return Page(rows, number, len(ids), is_partial, at_work)

    def waiting_ids(self, query: ListQuery) -> list[str]:
        """The list's runs that an editor could take up now, in order."""
        self._prepare(query)
        return summaries.listed_ids(self.store, query, idle=True)

    def next_waiting(self, ids: list[str], after: str) -> str | None:
        """Return the next id in `ids` that still waits for review, wrapping round, or None."""
        at = ids.index(after) if after in ids else -1
        others = [*ids[at + 1 :], *ids[: max(at, 0)]]
        return next((id for id in others if not close_stale_reviews(self.store, [id])), None)

    def stamp(self) -> str:
        """A token that changes whenever an article joins the queue or leaves it."""
        state = sorted(summaries.waiting_versions(self.store)), stalled_articles(self.store)
        return origins.content_hash(ascii(state).encode())[:16]

    def dismiss_stalled(self, article: str) -> None:
        """Stop listing an article as changed or unreadable."""
        with tidying(self.store) as change:
            change.unstall(article)

    def _prepare(self, query: ListQuery) -> bool:
        """Update the list's summaries. Returns True if a search may still miss some older runs."""
        summarise(self.store, waiting_only=query.kind == "waiting")
        limit = None if query.kind == "waiting" else 2 * PAGE_SIZE
        return bool(query.words) and make_searchable(self.store, query.kind, limit)


def waiting(store: Store) -> list[Result]:
    """The open reviews, oldest first."""
    close_stale_reviews(store)
    ids = list(summaries.waiting_versions(store))
    return [restore_files(store, run) for run in runs_by_id(store, ids)]


def current(store: Store, run: Run) -> Run:
    """The run as it stands now, which is superseded if its article has changed."""
    return find_run(store, run.id) if close_if_stale(store, run) else run


def close_if_stale(store: Store, run: Run) -> bool:
    """Close an open review whose article has changed, and say whether it had.

    The article is then listed as stalled until it is run again.
    """
    is_waiting = run.result.outcome == "halted"
    why = is_waiting and origins.describe_change(store.workspace, run.article, run.source_hash)
    if not why:
        return False
    with tidying(store) as change:
        change.amend(run, f"Superseded: {why}.", outcome="superseded")
        change.stall(Stalled(run.article, "changed", why, run.id, now()))
    refresh_report(store, run.id)
    return True


def close_stale_reviews(store: Store, ids: list[str] | None = None) -> bool:
    """Apply `close_if_stale` to these runs, or to all that wait, and say whether any was stale."""
    halted = summaries.waiting_versions(store)
    halted = halted if ids is None else {id: halted[id] for id in ids if id in halted}
    changed = origins.changed_articles(store.workspace, dict(halted.values()))
    stale = (id for id, (article, _) in halted.items() if article in changed)
    return sum(close_if_stale(store, find_run(store, id)) for id in stale) > 0


def stalled(store: Store) -> list[Stalled]:
    """The articles that need a person but have no open review, oldest first."""
    found = {one.article: one for one in unsent_work(store)}
    for one in stalled_articles(store):
        is_gone = origins.is_gone(store.workspace, one.article)
        if is_gone or (not one.run_id and _is_readable(store, one.article)):
            Lists(store).dismiss_stalled(one.article)
        else:
            found[one.article] = one
    return sorted(found.values(), key=lambda one: one.at)


def all_summaries(store: Store, since: datetime | None = None) -> list[RunSummary]:
    """The runs that finished or were decided since then, and those that still wait."""
    close_stale_reviews(store)
    summarise(store)
    return summaries.summaries_since(store, since)


def summarise(store: Store, *, waiting_only: bool = False) -> None:
    """Bring the summaries' figures up to date: those of all runs, or of the few that wait."""
    summaries.summarise_new_runs(store, partial(_stored_byline, store), waiting_only=waiting_only)


def make_searchable(store: Store, kind: ListKind, limit: int | None = None) -> bool:
    """Index a list's newest unindexed runs for search. Returns True if more may remain."""
    missing = summaries.without_details(store, kind, limit)
    for summary in missing:
        _add_details(store, summary)
    return len(missing) == limit


def why_stopped(result: Result) -> list[str]:
    """Why the draft halted: its flaws, or if none is named, why the loop stopped."""
    gave_up = ("nothing_fixable", "no_progress")
    reasons = [reason.message for reason in result.reasons if reason.code not in gave_up]
    for place in {f"{finding.where}: " for finding in result.findings}:  # strip line numbers
        reasons = [reason.removeprefix(place) for reason in reasons]
    reasons += filter(None, [shortfall(result)])
    return reasons or [reason.message for reason in result.reasons]


def count_flaws(result: Result) -> list[tuple[str, str]]:
    """The open findings, counted by kind, the gravest first."""
    kinds = ((finding_kind(finding), finding.blocking) for finding in result.findings)
    totals = Counter("blocking" if blocks and kind == "style" else kind for kind, blocks in kinds)
    phrases = [
        ("wrong", totals["wrong"], f"{totals['wrong']} probably wrong"),
        ("hard", totals["hard"], count(totals["hard"], "hard fail")),
        ("hard", totals["blocking"], f"{totals['blocking']} must be mended"),
        ("person", totals["person"], f"{totals['person']} for you to judge"),
        ("unconfirmed", totals["unconfirmed"], f"{totals['unconfirmed']} not confirmed"),
        ("style", totals["style"], f"{totals['style']} to rewrite"),
    ]
    return [(kind, phrase) for kind, total, phrase in phrases if total]


def byline(draft: Draft) -> str:
    """The byline in the article's settings, or nothing."""
    data = {str(key).lower(): value for key, value in draft.front_matter.data.items()}
    byline: Any = next((data[key] for key in ("author", "authors", "byline") if data.get(key)), [])
    authors = byline if isinstance(byline, list) else [byline]
    names = (author.get("name") if isinstance(author, dict) else author for author in authors)
    return one_line(", ".join(name for name in names if isinstance(name, str)), 120)


def _add_details(store: Store, summary: RunSummary) -> RunSummary:
    run = find_run(store, summary.run_id)
    result = run.result
    decision = result.decision.without_changes() if result.decision else result.approval
    summary = summary._replace(
        title=display_title(kept_version(store, run)),
        why=one_line(next(iter(why_stopped(result)), ""), 240),
        flaws=tuple(count_flaws(result)),
        model_read=result.model_read,
        decision=decision,
    )
    words = [summary.title, summary.author, run.article, run.id, summary.why, result.outcome]
    words += [phrase for _, phrase in summary.flaws]
    if decision:
        words += [decision.by or "", decision.note, "sent back" * decision.sent_back]
    summaries.save_details(store, summary, " ".join(map(one_line, words)))
    return summary


def _stored_byline(store: Store, article: str, text: str) -> str:
    with suppress(BadInput):  # settings that cannot be read name nobody
        path = origins.origin_for(store.workspace, article).path(article)
        return byline(Draft(text, path).with_sidecar())
    return ""


def _is_readable(store: Store, article: str) -> bool:
    with suppress(BadInput):
        return bool(origins.origin_for(store.workspace, article).read(article))
    return False
