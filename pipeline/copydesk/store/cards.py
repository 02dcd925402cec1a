"""Saved scorecards."""

from typing import Any

from sqlmodel import col, insert, select

from copydesk.store.database import Store
from copydesk.store.tables import CardRow


def last_card(store: Store, suite: str, gates: str) -> dict[str, Any] | None:
    """The newest card for the same cases and gates, if there is one."""
    query = select(CardRow).filter_by(suite=suite, gates=gates)
    rows = store.rows(query.order_by(col(CardRow.id).desc()).limit(1))
    return rows[0].card if rows else None


def save_card(store: Store, suite: str, gates: str, card: dict[str, Any]) -> None:
    """Save a scorecard's JSON, for the next one to be compared with."""
    store.write(insert(CardRow).values(suite=suite, gates=gates, card=card))
