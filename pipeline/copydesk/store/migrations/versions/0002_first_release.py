"""The first release's store, which is the oldest that exists.

A new store runs no migration: it is made from `store.tables`, and marked with the latest revision.
"""

revision = "0002"
down_revision = None
