"""The message batches that nights have sent, and the requests that are not answered yet."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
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
