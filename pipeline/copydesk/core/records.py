"""What the store gives back, as plain values that can be imported without a database driver."""

import secrets
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import BaseModel, Field

from copydesk.core.clock import now
from copydesk.core.result import Decision, Outcome, Pick, Result, Verb, Via

ListKind = Literal["waiting", "passed", "decided"]
Order = Literal["oldest", "newest", "best", "worst"]
FieldState = Literal["open", "set aside", "discarded", "sent back", "graded"]
"""The state of a saved review field. `graded` means that it went into a run that halted again, so
it has not been delivered yet."""
TaskState = Literal["pending", "done", "failed", "dismissed"]
NOTE, TEXT, WORDS = "note", "text", ".words"
"""The names of a review's form fields. Each edit or finding has two: `ID` and `ID.words`."""


def new_id() -> str:
    """An id for a run, a night, a task or an upload, such as `20270102-9f3a61c0`."""
    return f"{now():%Y%m%d}-{secrets.token_hex(4)}"


@dataclass(frozen=True)
class Run:
    """A finished run, as it stood when it was read. `store.tables.RunRow` describes the fields."""

    id: str
    article: str
    source: Path
    """The path that the article's drafts carry, which gives their format and their folder."""
    fingerprint: str
    source_hash: str
    evidence_hash: str | None
    delivered_version: str | None
    parent: str | None
    taken_back: bool
    gates: list[str]
    started_at: datetime
    result: Result


class RunSummary(NamedTuple):
    """The figures of one finished run, for the desk's lists and the statistics."""

    run_id: str
    article: str
    author: str
    outcome: Outcome
    finished_at: datetime
    from_review: bool
    """Whether it graded a person's text or choices, and not the draft as it came."""
    first_score: float | None
    score: float | None
    cost_usd: float | None
    """None if a model had no known price."""
    calls: int
    queued_at: datetime | None
    """When the draft joined the queue: by this run, or by the halted runs that led to it."""
    settled_at: datetime | None
    """When a person's decision took it off the queue for good, if that was with this run."""
    decided_at: datetime | None
    asked: int | None
    """The open findings that it left to a person. None if an earlier release pruned the run."""
    title: str = ""
    """This field and those below are filled in only for a page of a list."""
    why: str = ""
    flaws: tuple[tuple[str, str], ...] = ()
    """The open findings, as a kind and a phrase such as "2 probably wrong", the gravest first."""
    model_read: bool = False
    decision: Decision | None = None
    """The decision on this run, or else the one that started it."""

    @property
    def at(self) -> datetime:
        """When it was decided, or else when it finished."""
        return self.decided_at or self.finished_at


@dataclass(frozen=True)
class ListQuery:
    """Which runs to list, the words that they must contain, and their order."""

    kind: ListKind = "waiting"
    words: str = ""
    order: Order = "oldest"


class RecordedChoice(NamedTuple):
    """What a person chose for one edit or finding, in a decision that still stands."""

    run_id: str
    article: str
    at: datetime
    verb: Verb
    by: str | None
    via: Via | None
    bulk: bool
    pick: Pick
    gate: str | None
    rule: str | None
    category: str | None
    hard_fail: str | None
    quote: str | None
    """The writer's words that the finding quoted, or that the edit replaced."""
    wording: str | None
    """The words that were typed or accepted, or those of an edit that was undone."""
    passage: str | None
    """For a rewrite, the sentence that `wording` replaced."""
    match: str | None = None
    """The words that a rule matched, if they are not all of `quote`."""


class Stalled(NamedTuple):
    """An article that needs a person, but has no open review."""

    article: str
    kind: Literal["changed", "unreadable", "unsent"]
    """`changed`: the article changed while it waited. `unreadable`: it could not be read. `unsent`:
    it has review work that was never submitted."""
    why: str
    run_id: str | None
    at: datetime


class Tab(NamedTuple):
    """Identifies the browser tab, or other client, that is saving an unfinished review."""

    id: str
    turn: int = 0
    """Counts the tab's saves, so that one which arrives late undoes none after it."""
    seen: str = ""
    """The version token of the work that the tab shows, from `Review.seen` or its last save."""


class SavedField(BaseModel):
    """One field of an unfinished review. A field that nobody has changed is not saved."""

    id: int | None = None
    run_id: str
    article: str
    field: str
    value: str
    editor: str
    page: str = ""
    """The id of the `Tab` that saved it. `turn` is that tab's save count."""
    turn: int = 0
    bulk: bool = False
    state: FieldState = "open"
    saved_at: datetime = Field(default_factory=now)

    @property
    def is_typed(self) -> bool:
        """Whether it holds a person's words, and not a pick."""
        return self.field in (NOTE, TEXT) or self.field.endswith(WORDS)

    @property
    def item(self) -> str:
        """The id of the edit or finding that it belongs to, unless it is the note or the text."""
        return self.field.removesuffix(WORDS)


class Task(BaseModel):
    """A background job: carry out `decision` on `run_id` or, if both are None, run the article."""

    id: str = Field(default_factory=new_id)
    article: str
    title: str
    run_id: str | None = None
    decision: Decision | None = None
    editor: str
    state: TaskState = "pending"
    message: str = ""
    """The step that it has reached, the outcome that it came to, or why it failed."""
    attempts: int = 0
    next_run: str | None = None
    """The id of the run that holds the outcome, once the task is done."""
    asked_at: datetime = Field(default_factory=now)

    @property
    def is_slow(self) -> bool:
        """Whether it needs grading, which can take minutes."""
        return self.decision is None or self.decision.makes_a_run
