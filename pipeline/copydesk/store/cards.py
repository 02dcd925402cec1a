"""Saved scorecards."""

from datetime import datetime
from typing import Any

from sqlmodel import JSON, Field, SQLModel, col, select

from copydesk.core.clock import now
from copydesk.store.database import Store


class CardRow(SQLModel, table=True):
    """One card from `copydesk eval`, as its JSON."""

    __tablename__ = "card"

    id: int | None = Field(default=None, primary_key=True)
    suite: str = Field(index=True)
    gates: str
    made_at: datetime = Field(default_factory=now)
    card: dict[str, Any] = Field(sa_type=JSON)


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
