"""The tables of runs. Any change here needs a migration in `migrations/versions`."""

from datetime import UTC, datetime
from typing import Any

from sqlmodel import JSON, Field, SQLModel


def now() -> datetime:
    """The time, in UTC."""
    return datetime.now(UTC)


class RunRow(SQLModel, table=True):
    """One article's trip through the loop. `outcome` is null until it ends."""

    __tablename__ = "run"

    id: str = Field(primary_key=True)
    article: str = Field(index=True)
    """The path within the workspace, or an absolute one outside it."""
    fingerprint: str
    """A hash of everything that the result depends on."""
    gates: str
    codec: str
    bom: bool
    started_at: datetime = Field(default_factory=now)
    finished_at: datetime | None = None
    outcome: str | None = Field(default=None, index=True)
    result: dict[str, Any] | None = Field(default=None, sa_type=JSON)


class VersionRow(SQLModel, table=True):
    """The text that a round produced. Round 0 is the draft as it came."""

    __tablename__ = "version"

    run_id: str = Field(primary_key=True, foreign_key="run.id")
    round: int = Field(primary_key=True)
    text: str
    score: float | None = None
    kept: bool = True


class VerdictRow(SQLModel, table=True):
    """One gate's whole result for one version."""

    __tablename__ = "verdict"

    run_id: str = Field(primary_key=True, foreign_key="run.id")
    round: int = Field(primary_key=True)
    gate: str = Field(primary_key=True)
    result: dict[str, Any] = Field(sa_type=JSON)


class EditRow(SQLModel, table=True):
    """An edit that was kept, discarded with its candidate, or refused by a guard."""

    __tablename__ = "edit"

    run_id: str = Field(primary_key=True, foreign_key="run.id")
    round: int = Field(primary_key=True)
    number: int = Field(primary_key=True)
    kept: bool
    edit: dict[str, Any] = Field(sa_type=JSON)


class CallRow(SQLModel, table=True):
    """A finished model call."""

    __tablename__ = "call"

    id: int | None = Field(default=None, primary_key=True)
    run_id: str = Field(index=True, foreign_key="run.id")
    key: str
    digest: str
    made_at: datetime = Field(default_factory=now)
    call: dict[str, Any] = Field(sa_type=JSON)


class CacheRow(SQLModel, table=True):
    """An answer that outlives its run, such as a claim's verdict."""

    __tablename__ = "cache"

    key: str = Field(primary_key=True)
    value: str = Field(sa_type=JSON)
    saved_at: datetime = Field(default_factory=now)
