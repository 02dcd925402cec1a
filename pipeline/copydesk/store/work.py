"""The fields of unfinished reviews, saved as they are filled in.

A tab saves with a digest of each field as it was shown. So a save changes only what that tab
changed, and typed words that it never showed are set aside, not overwritten.
"""

import hashlib
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple

from sqlmodel import col, delete, select, update

from copydesk.core.records import Run, Stalled, Tab
from copydesk.store.database import Store
from copydesk.store.tables import ChoiceRow, RunRow

State = Literal["open", "set aside", "discarded", "sent back", "graded"]
"""`graded` fields went into a run that halted again, so they have yet to be delivered."""
LIVE: tuple[State, ...] = ("open", "sent back", "graded")
"""The states in which a field may be carried into the article's next review."""
NOTE, TEXT, WORDS = "note", "text", ".words"
"""The names of fields. An edit or a finding has two: its id, for the pick, and `ID.words`."""


class Value(NamedTuple):
    """A new value for a field. Empty text clears it."""

    value: str
    editor: str
    bulk: bool = False


@dataclass(frozen=True)
class SavedField:
    """One field's value. A field that nobody has changed has none."""

    id: int
    run_id: str
    article: str
    field: str
    value: str
    editor: str
    page: str
    """The tab that saved it."""
    turn: int
    bulk: bool
    state: State
    saved_at: datetime


def is_typed(field: str) -> bool:
    """Whether a field holds a person's words, and not a pick."""
    return field in (NOTE, TEXT) or field.endswith(WORDS)


def digest(value: str) -> str:
    """A short hash of a value. Empty stays empty."""
    return value and hashlib.sha256(value.encode()).hexdigest()[:12]


def saved_fields(store: Store, article: str) -> list[SavedField]:
    """All that was saved in any review of the article, oldest first."""
    query = select(ChoiceRow).filter_by(article=article).order_by(col(ChoiceRow.id))
    return [SavedField(**row._asdict()) for row in store.rows(query)]


def save_fields(
    store: Store, run: Run, tab: Tab, seen: Mapping[str, str], values: Mapping[str, Value]
) -> None:
    """Save the values that the tab has changed. `seen` has the digests of those that it shows."""
    query = select(ChoiceRow).filter_by(article=run.article).order_by(col(ChoiceRow.id))
    with store.session() as session:
        # Writing to the run's row locks it, so that two saves take turns.
        session.exec(update(RunRow).filter_by(id=run.id).values(gates=col(RunRow.gates)))
        rows: dict[str, list[ChoiceRow]] = {}
        for row in session.exec(query):
            rows.setdefault(row.field, []).append(row)
        for field, new in values.items():
            earlier, shown = rows.get(field, []), seen.get(field, "")
            own = next((row for row in reversed(earlier) if row.page == tab.id), None)
            if digest(new.value) == (digest(own.value) if own else shown):
                continue
            if own and own.turn > tab.turn:
                continue
            for row in earlier:
                is_replaced = row.state in LIVE and digest(row.value) in (shown, digest(new.value))
                is_rival = row.state == "open" and row.run_id == run.id
                if row is own or is_replaced or (is_rival and not is_typed(field)):
                    session.delete(row)
                elif is_rival:
                    row.state = "set aside"
            if new.value:
                place = {"run_id": run.id, "article": run.article, "field": field}
                saver = {"page": tab.id, "turn": tab.turn, "state": "open"}
                session.add(ChoiceRow.model_validate({**place, **saver, **new._asdict()}))


def keep_graded(store: Store, run: Run, values: Mapping[str, Value]) -> None:
    """Save the fields of a decision whose text is not delivered yet."""
    place = {"run_id": run.id, "article": run.article, "page": "", "turn": 0, "state": "graded"}
    with store.session() as session:
        for field, new in values.items():
            session.add(ChoiceRow.model_validate({**place, "field": field, **new._asdict()}))


def drop_graded(store: Store, run_ids: Collection[str]) -> None:
    """Delete what `keep_graded` saved for these runs."""
    graded = delete(ChoiceRow).filter_by(state="graded")
    store.write(graded.where(col(ChoiceRow.run_id).in_(run_ids)))


def set_state(store: Store, changes: Iterable[tuple[SavedField, State | None]]) -> None:
    """Give each field its new state, in one transaction. None deletes the field."""
    with store.session() as session:
        for field, state in changes:
            change = update(ChoiceRow).values(state=state) if state else delete(ChoiceRow)
            session.exec(change.filter_by(id=field.id))


def editors_at_work(store: Store, articles: Collection[str]) -> dict[str, str]:
    """Which of these articles have unfinished work, and who saved last."""
    query = select(ChoiceRow.article, ChoiceRow.editor).filter_by(state="open")
    query = query.where(col(ChoiceRow.article).in_(articles)).order_by(col(ChoiceRow.id))
    return dict(store.rows(query))


def unsent_work(store: Store) -> list[Stalled]:
    """The articles that have unfinished work, but wait in no queue."""
    waits = select(RunRow.id).where(RunRow.outcome == "halted", RunRow.article == ChoiceRow.article)
    query = select(ChoiceRow).filter_by(state="open").where(~waits.exists())
    latest = {row.article: row for row in store.rows(query.order_by(col(ChoiceRow.id)))}
    why = "{} has work on it that was never sent"
    return [
        Stalled(row.article, "unsent", why.format(row.editor), row.run_id, row.saved_at)
        for row in latest.values()
    ]
