"""The fields of unfinished reviews, saved as they are filled in.

A page sends all its fields with a digest of each as it was shown. So a save changes only what that
page changed, and typed words that it never showed are set aside, not overwritten.
"""

import hashlib
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from sqlmodel import col, delete, select, update

from copydesk.store.database import Store
from copydesk.store.history import Run
from copydesk.store.tables import ChoiceRow, RunRow

State = Literal["open", "set aside", "sent", "sent back"]
UNSENT: tuple[State, ...] = ("open", "set aside")


@dataclass(frozen=True)
class Saved:
    """One field's value. A field that is as it began has none."""

    id: int
    run_id: str
    article: str
    field: str
    value: str
    editor: str
    page: str
    turn: int
    state: State
    saved_at: datetime


@dataclass(frozen=True)
class Sender:
    """One opening of a page, as it saves."""

    editor: str
    page: str
    turn: int
    """Counts the page's saves, so that one which comes late undoes none after it."""
    seen: Mapping[str, str]
    """The digest of each value that the page was shown, or has saved."""


def digest(value: str) -> str:
    """A short stand-in for a value. Empty stays empty."""
    return value and hashlib.sha256(value.encode()).hexdigest()[:12]


def saved_in(store: Store, article: str) -> list[Saved]:
    """All that was saved in any review of the article, oldest first."""
    query = select(ChoiceRow).filter_by(article=article).order_by(col(ChoiceRow.id))
    with store.session() as session:
        return [Saved(**row.model_dump()) for row in session.exec(query)]


def save(
    store: Store, run: Run, sender: Sender, values: Mapping[str, str], typed: Collection[str]
) -> None:
    """Save the values that the page has changed. `typed` names the fields that hold words."""
    query = select(ChoiceRow).filter_by(article=run.article).order_by(col(ChoiceRow.id))
    with store.session() as session:
        rows: dict[str, list[ChoiceRow]] = {}
        for row in session.exec(query):
            rows.setdefault(row.field, []).append(row)
        for field, value in values.items():
            earlier, seen = rows.get(field, []), sender.seen.get(field, "")
            own = next((row for row in reversed(earlier) if row.page == sender.page), None)
            if digest(value) == (digest(own.value) if own else seen):
                continue
            if own and own.turn > sender.turn:
                continue
            for row in earlier:
                shown = row.state == "open" and digest(row.value) in (seen, digest(value))
                rival = row.state == "open" and row.run_id == run.id
                carried = row.state == "sent back" and digest(row.value) == seen
                if row is own or shown or carried or (rival and field not in typed):
                    session.exec(delete(ChoiceRow).filter_by(id=row.id))
                elif rival:
                    session.exec(update(ChoiceRow).filter_by(id=row.id).values(state="set aside"))
            if value:
                whose = {"editor": sender.editor, "page": sender.page, "turn": sender.turn}
                place = {"run_id": run.id, "article": run.article, "field": field, "state": "open"}
                session.add(ChoiceRow.model_validate({**place, **whose, "value": value}))


def mark(store: Store, article: str, values: Mapping[str, str], state: State) -> None:
    """Note that these values went with a decision. Any that were saved since stay open."""
    waiting = update(ChoiceRow).where(col(ChoiceRow.state).in_(("open", "sent back")))
    with store.session() as session:
        for field, value in values.items():
            those = waiting.filter_by(article=article, field=field, value=value)
            session.exec(those.values(state=state))


def discard(store: Store, saved: Collection[Saved]) -> None:
    """Forget these values."""
    with store.session() as session:
        for one in saved:
            session.exec(delete(ChoiceRow).filter_by(id=one.id))


def editors_at_work(store: Store, articles: Collection[str]) -> dict[str, str]:
    """Which of these articles have unfinished work, and who saved last."""
    query = select(ChoiceRow.article, ChoiceRow.editor).filter_by(state="open")
    query = query.where(col(ChoiceRow.article).in_(articles)).order_by(col(ChoiceRow.id))
    with store.session() as session:
        return dict(session.exec(query).all())


def stranded(store: Store) -> dict[str, str]:
    """The articles that have unsent work but wait in no queue, each with the run that holds it."""
    waits = select(RunRow.id).where(RunRow.outcome == "halted", RunRow.article == ChoiceRow.article)
    query = select(ChoiceRow.article, ChoiceRow.run_id).order_by(col(ChoiceRow.id))
    query = query.where(col(ChoiceRow.state).in_(UNSENT), ~waits.exists())
    with store.session() as session:
        return dict(session.exec(query).all())
