"""The store of every version, edit and model call. No SQL, session or row leaves this package."""

from copydesk.store.database import Store

__all__ = ["Store"]
