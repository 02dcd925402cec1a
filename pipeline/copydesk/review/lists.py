"""The desk's lists: what waits, what passed and what was decided."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from textwrap import shorten
from typing import Any

from copydesk.article import OBJECT, Draft
from copydesk.core.result import Finding, Result
from copydesk.core.text import count, one_line
from copydesk.reports.html.report import title_of
from copydesk.reports.summary import shortfall
from copydesk.review.queue import close_if_stale, how_changed
from copydesk.store import Store
from copydesk.store.history import find_run, kept_version
from copydesk.store.listings import (
    Listing,
    Shelf,
    View,
    listed_ids,
    listings_of,
    save_listings,
    unlisted,
)

PAGE_SIZE = 20
_KINDS = ("wrong", "hard", "person", "unconfirmed", "style")


@dataclass(frozen=True)
class Page:
    """One page of a list."""

    listings: list[Listing]
    number: int
    total: int
    is_partial: bool
    """Whether older runs are still being added, as they are after an upgrade."""

    @property
    def last(self) -> int:
        """The number of the last page."""
        return max(1, -(-self.total // PAGE_SIZE))


def page_of(store: Store, view: View, number: int = 1) -> Page:
    """A page of the view. A draft on it whose source has changed is closed, and left off."""
    is_partial = catch_up(store, view.shelf, None if view.shelf == "waiting" else 2 * PAGE_SIZE)
    while True:
        ids = listed_ids(store, view)
        number = max(1, min(number, -(-len(ids) // PAGE_SIZE)))
        listings = listings_of(store, ids[(number - 1) * PAGE_SIZE :][:PAGE_SIZE])
        if not _close_stale(store, listings):
            return Page(listings, number, len(ids), is_partial)


def open_drafts(store: Store, view: View) -> list[str]:
    """The view's runs that an editor could take up now, in order."""
    catch_up(store, "waiting")
    return listed_ids(store, view, idle=True)


def next_draft(store: Store, ids: list[str], after: str) -> str | None:
    """The first that still waits after this one, going round to the start if need be."""
    at = ids.index(after) if after in ids else -1
    others = [*ids[at + 1 :], *ids[: max(at, 0)]]
    return next((id for id in others if not _close_stale(store, listings_of(store, [id]))), None)


def catch_up(store: Store, shelf: Shelf, limit: int | None = None) -> bool:
    """List the newest runs that are not listed yet, and say whether there may be more."""
    missing = unlisted(store, shelf, limit)
    save_listings(store, (_listing(store, id, at) for id, at in missing.items()))
    return len(missing) == limit


def why_stopped(result: Result) -> list[str]:
    """What holds the draft back, ahead of why the loop gave up on it."""
    gave_up = ("nothing_fixable", "no_progress")
    reasons = [reason.message for reason in result.reasons if reason.code not in gave_up]
    for place in {f"{finding.where}: " for finding in result.findings}:  # pages number no lines
        reasons = [reason.removeprefix(place) for reason in reasons]
    reasons += filter(None, [shortfall(result)])
    return reasons or [reason.message for reason in result.reasons]


def heading_of(draft: Draft) -> str:
    """The article's title, or for want of one its first words."""
    title = title_of(draft)
    if title in (draft.path.name, "Standard input") and draft.prose.word_count:
        first = draft.prose.written[slice(*draft.prose.blocks[0][:2])].replace(OBJECT, "…")
        title = shorten(first, 70, placeholder="…").removeprefix("…") or title
    return one_line(title, 200)


def flaws_of(result: Result) -> list[tuple[str, str]]:
    """The open findings, counted by kind, the gravest first."""
    totals = Counter(map(kind_of, result.findings))
    phrases = {
        "wrong": f"{totals['wrong']} probably wrong",
        "hard": count(totals["hard"], "hard fail"),
        "person": f"{totals['person']} for you to judge",
        "unconfirmed": f"{totals['unconfirmed']} not confirmed",
        "style": f"{totals['style']} to rewrite",
    }
    return [(kind, phrases[kind]) for kind in _KINDS if totals[kind]]


def kind_of(finding: Finding) -> str:
    """What a finding asks of an editor."""
    if finding.probably_wrong:
        return "wrong"
    if finding.hard_fail:
        return "hard"
    if finding.not_confirmed:
        return "unconfirmed"
    return "person" if finding.needs_person else "style"


def author_of(draft: Draft) -> str:
    """The byline in the article's settings, or nothing."""
    data = {str(key).lower(): value for key, value in draft.front_matter.data.items()}
    byline: Any = next((data[key] for key in ("author", "authors", "byline") if data.get(key)), [])
    return one_line(", ".join(_names(byline if isinstance(byline, list) else [byline])), 120)


def _names(authors: list[Any]) -> Iterator[str]:
    for author in authors:
        if isinstance(name := author.get("name") if isinstance(author, dict) else author, str):
            yield name


def _listing(store: Store, run_id: str, finished_at: datetime) -> tuple[Listing, str]:
    run = find_run(store, run_id)
    result, draft = run.result, kept_version(store, run)
    decision = result.decision
    if decision is None and run.parent:
        earlier = find_run(store, run.parent).result.decision
        decision = earlier if earlier and earlier.next_run == run.id else None
    listing = Listing(
        run_id=run.id,
        article=run.article,
        source_hash=run.source_hash,
        outcome=result.outcome,
        at=result.decision.at if result.decision else finished_at,
        title=heading_of(draft),
        author=author_of(draft),
        score=result.score,
        why=one_line(next(iter(why_stopped(result)), ""), 240),
        flaws=flaws_of(result),
        decision=decision,
    )
    words = [listing.title, listing.author, run.article, run.id, listing.why, result.outcome]
    words += [phrase for _, phrase in listing.flaws]
    if decision:
        words += [decision.by or "", decision.note, "sent back" * decision.sent_back]
    return listing, " ".join(map(one_line, words))


def _close_stale(store: Store, listings: list[Listing]) -> bool:
    waiting = (one for one in listings if one.outcome == "halted")
    stale = [one for one in waiting if how_changed(store, one.article, one.source_hash)]
    for listing in stale:
        close_if_stale(store, find_run(store, listing.run_id))
    return bool(stale)
