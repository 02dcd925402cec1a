"""What the desk keeps: unfinished choices, work for the background, and the lines of its lists."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "choice",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("run_id", sa.String, sa.ForeignKey("run.id"), nullable=False, index=True),
        sa.Column("article", sa.String, nullable=False, index=True),
        sa.Column("field", sa.String, nullable=False),
        sa.Column("value", sa.String, nullable=False),
        sa.Column("editor", sa.String, nullable=False),
        sa.Column("page", sa.String, nullable=False),
        sa.Column("turn", sa.Integer, nullable=False),
        sa.Column("state", sa.String, nullable=False, index=True),
        sa.Column("saved_at", sa.DateTime(timezone=True), nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "task",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("article", sa.String, nullable=False),
        sa.Column("title", sa.String, nullable=False),
        sa.Column("run_id", sa.String, index=True),
        sa.Column("answer", sa.JSON),
        sa.Column("editor", sa.String, nullable=False),
        sa.Column("claim", sa.String, unique=True),
        sa.Column("state", sa.String, nullable=False, index=True),
        sa.Column("message", sa.String, nullable=False),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("next_run", sa.String),
        sa.Column("asked_at", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_table(
        "listing",
        sa.Column("run_id", sa.String, sa.ForeignKey("run.id"), primary_key=True),
        sa.Column("outcome", sa.String, nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("score", sa.Float),
        sa.Column("words", sa.String, nullable=False),
        sa.Column("listing", sa.JSON, nullable=False),
        sa.Index("ix_listing_outcome", "outcome", "at", "run_id"),
    )
