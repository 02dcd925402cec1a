"""The tables as the first release made them, for a database that its dump cannot be read into."""

import sqlalchemy as sa
from alembic import op


def create_tables() -> None:
    _create_runs()
    _create_nights()
    op.create_table(
        "card",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("suite", sa.String, nullable=False, index=True),
        sa.Column("gates", sa.String, nullable=False),
        sa.Column("made_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("card", sa.JSON, nullable=False),
    )


def _create_runs() -> None:
    op.create_table(
        "run",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("article", sa.String, nullable=False, index=True),
        sa.Column("fingerprint", sa.String, nullable=False),
        sa.Column("source_hash", sa.String, nullable=False),
        sa.Column("parent", sa.String),
        sa.Column("gates", sa.String, nullable=False),
        sa.Column("codec", sa.String, nullable=False),
        sa.Column("bom", sa.Boolean, nullable=False),
        sa.Column("started_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("finished_at", sa.DateTime(timezone=True)),
        sa.Column("outcome", sa.String),
        sa.Column("result", sa.JSON),
        sa.Index("ix_run_outcome", "outcome", "article"),
    )
    op.create_table(
        "version",
        *_round_of_a_run(),
        sa.Column("text", sa.String, nullable=False),
        sa.Column("score", sa.Float),
        sa.Column("kept", sa.Boolean, nullable=False),
    )
    op.create_table(
        "verdict",
        *_round_of_a_run(),
        sa.Column("gate", sa.String, primary_key=True),
        sa.Column("result", sa.JSON, nullable=False),
    )
    op.create_table(
        "edit",
        *_round_of_a_run(),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("kept", sa.Boolean, nullable=False),
        sa.Column("edit", sa.JSON, nullable=False),
    )
    op.create_table(
        "call",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("run_id", sa.String, sa.ForeignKey("run.id"), nullable=False, index=True),
        sa.Column("key", sa.String, nullable=False),
        sa.Column("digest", sa.String, nullable=False),
        sa.Column("made_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("call", sa.JSON, nullable=False),
    )
    op.create_table(
        "cache",
        sa.Column("key", sa.String, primary_key=True),
        sa.Column("value", sa.JSON, nullable=False),
        sa.Column("saved_at", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_table(
        "waiver",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("article", sa.String, nullable=False, index=True),
        sa.Column("run_id", sa.String, sa.ForeignKey("run.id"), nullable=False),
        sa.Column("waiver", sa.JSON, nullable=False),
    )


def _create_nights() -> None:
    op.create_table(
        "lease",
        sa.Column("name", sa.String, primary_key=True),
        sa.Column("holder", sa.String, nullable=False),
        sa.Column("machine", sa.String, nullable=False),
        sa.Column("expires_at", sa.Double, nullable=False),
    )
    op.create_table(
        "night",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("started_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("cost_usd", sa.Double, nullable=False),
        sa.Column("tokens", sa.BigInteger, nullable=False),
        sa.Column("denied", sa.String),
        sa.Column("spent", sa.String),
    )
    op.create_table(
        "reservation",
        sa.Column("lease", sa.String, primary_key=True),
        sa.Column("night_id", sa.String, sa.ForeignKey("night.id"), nullable=False, index=True),
        sa.Column("cost_usd", sa.Double, nullable=False),
        sa.Column("tokens", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "entry",
        sa.Column("night_id", sa.String, sa.ForeignKey("night.id"), primary_key=True),
        sa.Column("article", sa.String, primary_key=True),
        sa.Column("entry", sa.JSON, nullable=False),
    )


def _round_of_a_run() -> tuple[sa.Column[str], sa.Column[int]]:
    return (
        sa.Column("run_id", sa.String, sa.ForeignKey("run.id"), primary_key=True),
        sa.Column("round", sa.Integer, primary_key=True),
    )
