"""The fields of unfinished reviews, saved as they are filled in.

A tab saves with a digest of each field as it was shown. So a save changes only what that tab
changed, and typed words that it never showed are set aside, not overwritten.
"""

import hashlib
from collections.abc import Collection, Iterable, Mapping

from sqlmodel import col, delete, select, update

from copydesk.core.records import FieldState, Run, SavedField, Stalled, Tab
from copydesk.store.database import Store
from copydesk.store.tables import ChoiceRow, RunRow

LIVE: tuple[FieldState, ...] = ("open", "sent back", "graded")
"""The states in which a field may be carried into the article's next review."""
_FIELDS = select(ChoiceRow).order_by(col(ChoiceRow.id))


def digest(value: str) -> str:
    """A short hash of a value. Empty stays empty."""
    return value and hashlib.sha256(value.encode()).hexdigest()[:12]


def saved_fields(store: Store, article: str) -> list[SavedField]:
    """All that was saved in any review of the article, oldest first."""
    return [SavedField(**row._asdict()) for row in store.rows(_FIELDS.filter_by(article=article))]


def save_fields(
    store: Store, run: Run, tab: Tab, seen: Mapping[str, str], fields: Iterable[SavedField]
) -> None:
    """Save the fields that the tab has changed, and clear those that it has emptied.

    `seen` has the digests of the values that the tab shows.
    """
    with store.session() as session:
        # Writing to the run's row locks it, so that two saves take turns.
        session.exec(update(RunRow).filter_by(id=run.id).values(gates=col(RunRow.gates)))
        rows: dict[str, list[ChoiceRow]] = {}
        for row in session.exec(_FIELDS.filter_by(article=run.article)):
            rows.setdefault(row.field, []).append(row)
        for new in fields:
            earlier, shown = rows.get(new.field, []), seen.get(new.field, "")
            own = next((row for row in reversed(earlier) if row.page == tab.id), None)
            is_unchanged = digest(new.value) == (digest(own.value) if own else shown)
            if is_unchanged or (own and own.turn > tab.turn):
                continue
            for row in earlier:
                is_replaced = row.state in LIVE and digest(row.value) in (shown, digest(new.value))
                is_rival = row.state == "open" and row.run_id == run.id
                if row is own or is_replaced or (is_rival and not new.is_typed):
                    session.delete(row)
                elif is_rival:
                    row.state = "set aside"
            if new.value:
                row = ChoiceRow(**new.model_dump(exclude={"id", "saved_at"}))
                row.run_id, row.page, row.turn, row.state = run.id, tab.id, tab.turn, "open"
                session.add(row)


def keep_graded(store: Store, fields: Iterable[SavedField]) -> None:
    """Save, in the state `graded`, the fields of a decision whose text is not delivered yet."""
    with store.session() as session:
        session.add_all(ChoiceRow.model_validate(new, update={"state": "graded"}) for new in fields)


def drop_graded(store: Store, run_ids: Collection[str]) -> None:
    """Delete what `keep_graded` saved for these runs."""
    graded = delete(ChoiceRow).filter_by(state="graded")
    store.write(graded.where(col(ChoiceRow.run_id).in_(run_ids)))


def set_state(store: Store, changes: Iterable[tuple[SavedField, FieldState | None]]) -> None:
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
    rows = store.rows(_FIELDS.filter_by(state="open").where(~waits.exists()))
    latest = {row.article: row for row in rows}
    why = "{} has work on it that was never sent"
    return [
        Stalled(row.article, "unsent", why.format(row.editor), row.run_id, row.saved_at)
        for row in latest.values()
    ]
