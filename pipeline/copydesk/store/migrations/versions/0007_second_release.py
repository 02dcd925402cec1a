"""The second release's index for lists. All else that it added is whole tables."""

from alembic import op

revision = "0007"
down_revision = "0002"


def upgrade() -> None:
    op.create_index("ix_run_listed", "run", ["outcome", "id", "finished_at"])
