"""The store: every version, verdict, edit and model call, in SQLModel tables."""

from copydesk.store.database import Store

__all__ = ["Store"]
