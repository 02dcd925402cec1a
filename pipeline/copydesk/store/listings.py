"""Lists of runs that cost the same however many are stored, as no whole result is read."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel
from sqlalchemy import ColumnElement
from sqlalchemy.exc import IntegrityError
from sqlmodel import and_, col, func, or_, select

from copydesk.core.result import Decision, Outcome
from copydesk.store.database import Store
from copydesk.store.tables import ListingRow, RunRow, TaskRow

Shelf = Literal["waiting", "passed", "decided"]
Order = Literal["oldest", "newest", "best", "worst"]

_IS_CURRENT = and_(ListingRow.run_id == RunRow.id, ListingRow.outcome == RunRow.outcome)
SHELVES: dict[Shelf, ColumnElement[bool]] = {
    "waiting": col(RunRow.outcome) == "halted",
    "passed": col(RunRow.outcome) == "passed",
    # A text that passed once a person had mended it is their decision too.
    "decided": or_(
        col(RunRow.outcome).in_(("approved", "rejected")),
        and_(RunRow.outcome == "passed", col(RunRow.parent).is_not(None)),
    ),
}
_ORDERS: dict[Order, tuple[Any, ...]] = {
    "oldest": (col(ListingRow.at), col(ListingRow.run_id)),
    "newest": (col(ListingRow.at).desc(), col(ListingRow.run_id)),
    "best": (col(ListingRow.score).desc().nulls_last(), col(ListingRow.at)),
    "worst": (col(ListingRow.score).nulls_first(), col(ListingRow.at)),
}


class Listing(BaseModel):
    """What a list says about a run."""

    run_id: str
    article: str
    source_hash: str
    outcome: Outcome
    at: datetime
    """When it was decided, or else when it finished."""
    title: str
    author: str
    score: float | None
    why: str
    flaws: list[tuple[str, str]]
    """What is open, as a kind and a phrase such as "2 probably wrong", the gravest first."""
    decision: Decision | None
    """Its own, or the one that began it."""


@dataclass(frozen=True)
class View:
    """Which runs to list, and in what order."""

    shelf: Shelf = "waiting"
    words: str = ""
    order: Order = "oldest"


def unlisted(store: Store, shelf: Shelf, limit: int | None = None) -> dict[str, datetime]:
    """When each run finished that has no listing, or one of an earlier outcome. Newest first."""
    query = select(RunRow.id, RunRow.finished_at).where(SHELVES[shelf])
    query = query.where(~select(ListingRow.run_id).where(_IS_CURRENT).exists())
    with store.session() as session:
        rows = session.exec(query.order_by(col(RunRow.finished_at).desc()).limit(limit))
        return {id: finished_at for id, finished_at in rows if finished_at}


def save_listings(store: Store, listings: Iterable[tuple[Listing, str]]) -> None:
    """Save each with the words that a filter should find it by."""
    for listing, words in listings:
        row = listing.model_dump(include={"run_id", "outcome", "at", "score"})
        data = listing.model_dump(mode="json")
        try:
            with store.session() as session:
                session.merge(ListingRow(**row, words=words.casefold(), listing=data))
        except IntegrityError:  # another thread has just made the same
            continue


def listed_ids(store: Store, view: View, *, idle: bool = False) -> list[str]:
    """Every run in the view, in order. With `idle`, none that has an answer pending."""
    query = select(ListingRow.run_id).join(RunRow, _IS_CURRENT).where(*_conditions(view))
    if idle:
        pending = select(TaskRow.id).where(TaskRow.run_id == RunRow.id, TaskRow.state == "pending")
        query = query.where(~pending.exists())
    with store.session() as session:
        return list(session.connection().scalars(query.order_by(*_ORDERS[view.order])).all())


def listings_of(store: Store, ids: list[str]) -> list[Listing]:
    """These runs' listings, in the same order."""
    query = select(ListingRow.run_id, ListingRow.listing).where(col(ListingRow.run_id).in_(ids))
    with store.session() as session:
        found = dict(session.exec(query).all())
    return [Listing.model_validate(found[id]) for id in ids]


def waiting_stamp(store: Store) -> str:
    """A text that changes whenever a run joins the queue or leaves it."""
    query = select(func.count(), func.max(RunRow.finished_at)).where(SHELVES["waiting"])
    with store.session() as session:
        return " ".join(map(str, session.exec(query).one()))


def _conditions(view: View) -> list[ColumnElement[bool]]:
    words = view.words.casefold().split()[:20]
    found = (col(ListingRow.words).contains(word, autoescape=True) for word in words)
    return [SHELVES[view.shelf], *found]
