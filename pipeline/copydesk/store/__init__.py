"""The store of every version, edit and model call. No SQL, session or row leaves this package."""

from copydesk.store.database import Store
from copydesk.store.history import Run

__all__ = ["Run", "Store"]
