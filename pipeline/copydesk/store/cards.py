"""Saved scorecards."""

from typing import Any

from sqlmodel import col, select

from copydesk.store.database import Store
from copydesk.store.tables import CardRow


def last_card(store: Store, suite: str, gates: str) -> dict[str, Any] | None:
    """The newest card for the same cases and gates, if there is one."""
    query = select(CardRow).where(CardRow.suite == suite, CardRow.gates == gates)
    with store.session() as session:
        row = session.exec(query.order_by(col(CardRow.id).desc()).limit(1)).first()
    return row.card if row else None


def save_card(store: Store, suite: str, gates: str, card: dict[str, Any]) -> None:
    """Keep a card."""
    with store.session() as session:
        session.add(CardRow(suite=suite, gates=gates, card=card))
