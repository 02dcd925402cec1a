"""A small line of figures for each finished run, which outlasts the run."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "ledger",
        sa.Column("run_id", sa.String, primary_key=True),
        sa.Column("article", sa.String, nullable=False),
        sa.Column("author", sa.String, nullable=False),
        sa.Column("outcome", sa.String, nullable=False),
        sa.Column("finished_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("from_review", sa.Boolean, nullable=False),
        sa.Column("first_score", sa.Double),
        sa.Column("score", sa.Double),
        sa.Column("cost_usd", sa.Double),
        sa.Column("calls", sa.Integer, nullable=False),
        sa.Column("queued_at", sa.DateTime(timezone=True)),
        sa.Column("settled_at", sa.DateTime(timezone=True)),
        sa.Column("decided_at", sa.DateTime(timezone=True)),
        sa.Column("undone", sa.String, nullable=False),
        sa.Column("waived", sa.String, nullable=False),
    )
