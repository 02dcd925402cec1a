"""An index that answers the desk's lists without reading a run's row, which holds its result."""

from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_index("ix_run_listed", "run", ["outcome", "id", "finished_at"])
