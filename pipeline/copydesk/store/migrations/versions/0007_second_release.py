"""The tables that the second release added."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "original",
        sa.Column("run_id", sa.String, sa.ForeignKey("run.id"), primary_key=True),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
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
    op.create_table(
        "message_batch",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("night_id", sa.String, nullable=False),
        sa.Column("provider_id", sa.String),
        sa.Column("requests", sa.Integer, nullable=False),
        sa.Column("sent_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("collected", sa.Boolean, nullable=False, index=True),
    )
    op.create_table(
        "batch_request",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("night_id", sa.String, nullable=False),
        sa.Column("run_id", sa.String, nullable=False),
        sa.Column("article", sa.String, nullable=False, index=True),
        sa.Column("key", sa.String, nullable=False),
        sa.Column("digest", sa.String, nullable=False),
        sa.Column("role", sa.String, nullable=False),
        sa.Column("model", sa.String, nullable=False),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("cost_usd", sa.Double, nullable=False),
        sa.Column("tokens", sa.BigInteger, nullable=False),
        sa.Column("state", sa.String, nullable=False),
        sa.Column("why", sa.String, nullable=False),
        sa.Column("batch_id", sa.String, index=True),
        sa.Column("custom_id", sa.String, index=True),
        sa.Column("body", sa.LargeBinary, nullable=False),
    )
    op.create_index("ix_run_listed", "run", ["outcome", "id", "finished_at"])
