"""The store's tables. Any change here needs a migration in `migrations/versions`."""

from datetime import datetime
from typing import Any

from sqlmodel import JSON, BigInteger, Double, Field, Index, SQLModel, String

from copydesk.core.clock import now
from copydesk.core.records import FieldState, SavedField, Task, TaskState


class RunRow(SQLModel, table=True):
    """One run of an article. `outcome` is null until it ends."""

    __tablename__ = "run"
    __table_args__ = (
        Index("ix_run_outcome", "outcome", "article"),
        Index("ix_run_listed", "outcome", "id", "finished_at"),
    )

    id: str = Field(primary_key=True)
    article: str = Field(index=True)
    """The path within the workspace, or an absolute one outside it."""
    fingerprint: str
    """A hash of everything that the result depends on."""
    source_hash: str
    """The article's version when it was read, which tells when a review has gone stale."""
    evidence_hash: str | None = None
    """A hash of its sources and settings file. Null in runs that earlier releases stored."""
    delivered_version: str | None = None
    """The article's version once this run's text was written into it."""
    taken_back: bool = False
    """Whether the decision that began this run was taken back."""
    parent: str | None = None
    """The run under review, if a person sent in this one's text."""
    gates: str
    codec: str
    bom: bool
    started_at: datetime = Field(default_factory=now)
    finished_at: datetime | None = None
    outcome: str | None = None
    result: dict[str, Any] | None = Field(default=None, sa_type=JSON)


class OriginalRow(SQLModel, table=True):
    """The file that a run's draft was read from. It is apart so that listing runs stays quick."""

    __tablename__ = "original"

    run_id: str = Field(primary_key=True, foreign_key="run.id")
    data: bytes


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


class LeaseRow(SQLModel, table=True):
    """A claim that lapses unless its holder renews it."""

    __tablename__ = "lease"

    name: str = Field(primary_key=True)
    holder: str
    machine: str
    expires_at: float = Field(sa_type=Double)
    """Seconds since 1970, by the database's clock."""


class NightRow(SQLModel, table=True):
    """One batch, and what its workers have spent between them."""

    __tablename__ = "night"

    id: str = Field(primary_key=True)
    started_at: datetime = Field(default_factory=now)
    cost_usd: float = Field(default=0, sa_type=Double)
    tokens: int = Field(default=0, sa_type=BigInteger)
    denied: str | None = None
    """Why no call may be made, once a provider has refused the key or the quota."""
    spent: str | None = None
    """Why no article may begin, once the budget has turned a call down."""


class ReservationRow(SQLModel, table=True):
    """The most that a call in flight could take from its night's budget."""

    __tablename__ = "reservation"

    lease: str = Field(primary_key=True)
    night_id: str = Field(index=True, foreign_key="night.id")
    cost_usd: float = Field(sa_type=Double)
    tokens: int = Field(sa_type=BigInteger)


class MessageBatchRow(SQLModel, table=True):
    """A message batch. It is saved before it is sent, as sending cannot safely be repeated."""

    __tablename__ = "message_batch"

    id: str = Field(primary_key=True)
    """Each of its `custom_id`s starts with this."""
    night_id: str
    provider_id: str | None = None
    """Null until the provider is known to have the batch."""
    requests: int
    sent_at: datetime = Field(default_factory=now)
    collected: bool = Field(default=False, index=True)


class BatchRequestRow(SQLModel, table=True):
    """A call that waits for a message batch. Once answered, it becomes a `CallRow`."""

    __tablename__ = "batch_request"

    id: int | None = Field(default=None, primary_key=True)
    night_id: str
    run_id: str
    article: str = Field(index=True)
    key: str
    digest: str
    role: str
    model: str
    size: int
    """Its body's bytes on the wire."""
    cost_usd: float = Field(sa_type=Double)
    """With `tokens`, the call's worst-case use. The night is charged this until the reply comes."""
    tokens: int = Field(sa_type=BigInteger)
    state: str = "queued"
    """`queued`, then `sent`, then `failed` or `refused` if no reply came back."""
    why: str = ""
    batch_id: str | None = Field(default=None, index=True)
    custom_id: str | None = Field(default=None, index=True)
    body: bytes
    """Compressed JSON."""


class EntryRow(SQLModel, table=True):
    """One article's outcome in one night, as the JSON of an `Entry`."""

    __tablename__ = "entry"

    night_id: str = Field(primary_key=True, foreign_key="night.id")
    article: str = Field(primary_key=True)
    entry: dict[str, Any] = Field(sa_type=JSON)


class WaiverRow(SQLModel, table=True):
    """A finding that a person dismissed, or an edit that they undid."""

    __tablename__ = "waiver"

    id: int | None = Field(default=None, primary_key=True)
    article: str = Field(index=True)
    run_id: str = Field(foreign_key="run.id")
    waiver: dict[str, Any] = Field(sa_type=JSON)


class ChoiceRow(SQLModel, SavedField, table=True):
    """One field of an unfinished review."""

    __tablename__ = "choice"
    __table_args__ = {"sqlite_autoincrement": True}  # an open page may still name an old id

    id: int | None = Field(default=None, primary_key=True)
    run_id: str = Field(index=True, foreign_key="run.id")
    article: str = Field(index=True)
    state: FieldState = Field(index=True, sa_type=String)


class TaskRow(SQLModel, Task, table=True):
    """Something that an editor asked for."""

    __tablename__ = "task"

    id: str = Field(primary_key=True)
    run_id: str | None = Field(index=True)
    decision: Any = Field(sa_type=JSON, nullable=True)
    state: TaskState = Field(index=True, sa_type=String)
    claim: str | None = Field(default=None, unique=True)
    """The article (or piped run) while the task is pending. Being unique, it blocks a second."""


class RecordedChoiceRow(SQLModel, table=True):
    """One choice of a decision. `core.records.RecordedChoice` describes the columns."""

    __tablename__ = "recorded_choice"

    id: int | None = Field(default=None, primary_key=True)
    run_id: str = Field(index=True, foreign_key="run.id")
    article: str
    at: datetime
    verb: str
    by: str | None
    via: str | None
    bulk: bool
    pick: str
    gate: str | None
    rule: str | None
    category: str | None
    hard_fail: str | None
    quote: str | None
    wording: str | None
    passage: str | None
    match: str | None = None


class StalledRow(SQLModel, table=True):
    """An article that cannot be reviewed until it is run. See `core.records.Stalled`."""

    __tablename__ = "stalled"

    article: str = Field(primary_key=True)
    kind: str
    why: str
    run_id: str | None
    at: datetime


class SummaryRow(SQLModel, table=True):
    """A finished run's figures. `core.records.RunSummary` describes the columns.

    It has no foreign key, as it stays when its run is deleted.
    """

    __tablename__ = "summary"
    __table_args__ = (Index("ix_summary_outcome", "outcome", "run_id"),)

    run_id: str = Field(primary_key=True)
    article: str
    author: str
    outcome: str
    finished_at: datetime
    from_review: bool
    first_score: float | None = Field(sa_type=Double)
    score: float | None = Field(sa_type=Double)
    cost_usd: float | None = Field(sa_type=Double)
    calls: int
    queued_at: datetime | None
    settled_at: datetime | None
    decided_at: datetime | None
    asked: int | None
    words: str | None = None
    """All that a filter searches, case-folded. Null until the run is first listed."""
    details: dict[str, Any] | None = Field(default=None, sa_type=JSON)
    """The fields that only a list shows."""


class CardRow(SQLModel, table=True):
    """One scorecard from `copydesk eval`, as its JSON."""

    __tablename__ = "card"

    id: int | None = Field(default=None, primary_key=True)
    suite: str = Field(index=True)
    gates: str
    made_at: datetime = Field(default_factory=now)
    card: dict[str, Any] = Field(sa_type=JSON)
