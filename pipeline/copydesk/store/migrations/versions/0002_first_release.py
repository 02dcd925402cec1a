"""The first release's store, which is the oldest that exists."""

revision = "0002"
down_revision = None
