"""The words that a rule matched, for each choice, and what each run asked of a person."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("recorded_choice", sa.Column("match", sa.String))
    op.add_column("summary", sa.Column("asked", sa.Integer))
    # Only the figures of deleted runs are kept. The rest are made again when they are needed.
    op.execute("DELETE FROM summary WHERE run_id IN (SELECT id FROM run)")
