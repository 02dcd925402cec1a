"""Look through the whole store for damage that opening it does not show."""

from sqlalchemy import inspect, text
from sqlmodel import SQLModel, false, update

from copydesk.store import cards  # noqa: F401  # it adds its table to the metadata
from copydesk.store.database import Store
from copydesk.store.tables import RunRow


def damage_in(store: Store) -> str | None:
    """What is wrong, if anything. A store that cannot be read or written raises `StoreError`."""
    with store.session() as session:
        if not store.on_server:
            verdict = str(session.scalar(text("PRAGMA integrity_check(1)")))
            if verdict != "ok":
                return f"is damaged ({verdict.splitlines()[-1]})"
        found = inspect(session.connection())
        for name, table in SQLModel.metadata.tables.items():
            if not found.has_table(name):
                return f"has lost its table {name}"
            if lost := set(table.columns.keys()) - {c["name"] for c in found.get_columns(name)}:
                return f"has lost the column {name}.{min(lost)}"
        # It changes no row, but takes the right to write.
        session.exec(update(RunRow).where(false()).values(outcome=None))
    return None
