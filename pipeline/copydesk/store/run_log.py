"""Write one run to the store as it happens, and resume it if it was killed.

A run resumes by starting again. Each model call is saved under its place in the run (`key`) and a
hash of its request (`digest`). Given the same replies the loop takes the same course, so the saved
ones are replayed until it reaches a call that was never made. A call's cost is counted once, in
the first finished run that made or replayed it.
"""

import re
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import cache
from itertools import takewhile
from typing import Any

from sqlalchemy.orm import defer
from sqlmodel import Session, SQLModel, bindparam, col, delete, insert, select, update

from copydesk.article import Draft
from copydesk.core.clock import now
from copydesk.core.records import new_id
from copydesk.core.result import Result, Round, Usage
from copydesk.providers.base import BROKE_OFF, Call, Reply
from copydesk.scoring.verdict import Verdict
from copydesk.store.database import Store
from copydesk.store.decisions import Answer, close_reviews
from copydesk.store.leases import Lease
from copydesk.store.runs import ancestry, as_stored
from copydesk.store.tables import CallRow, EditRow, OriginalRow, RunRow, VerdictRow, VersionRow

_ROUND = re.compile(r"round-\d+")
_FIRST_GRADES = ("judge/round-0", "tells/round-0")
"""A resumed run has the same draft, so these calls hold even if an upgrade reworded them."""
_insert_into = cache(insert)
_SCORE_THE_DRAFT = update(VersionRow).filter_by(run_id=bindparam("run"), round=0)
_RUNS = (
    select(RunRow)
    .options(defer(RunRow.result))  # type: ignore[arg-type]
    .where(RunRow.article == bindparam("article"))
    .order_by(col(RunRow.started_at).desc())
)


@dataclass(frozen=True)
class RunLog:
    """One open run. It is also the `Journal` of that run's model calls."""

    lease: Lease
    run_id: str
    killed: Sequence[str] = ()
    """Runs whose calls may be replayed, and count towards this one's cost."""
    ended: Sequence[str] = ()
    """Runs whose calls may be replayed for nothing, as their own results show the cost."""
    any_round: bool = False
    """Whether a call is the same one in whichever round it was made."""
    paid: Sequence[Usage] = ()
    """What each of this run's calls used before it was killed."""
    unusable: dict[tuple[str, str], list[Reply]] = field(default_factory=dict)
    """This run's saved bad replies. Each is replayed once, so the run takes the same course."""
    of_the_source: bool = True
    """Whether the draft is the source's own, and not a text that a person sent in."""
    abandoned: Sequence[str] = ()
    """The killed runs since the last one that ended. No result shows their cost yet."""
    _recalled: dict[tuple[str, str], int | None] = field(default_factory=dict)
    """The row that each call was last answered from. None for a reply known to be unusable."""

    @property
    def store(self) -> Store:
        """The store that the run is written to."""
        return self.lease.store

    def recall(self, key: str, digest: str) -> Reply | None:
        """The reply saved for this very call, if any, with the usage that it adds to `paid`."""
        if bad := self.unusable.get((key, digest)):
            self._recalled[key, digest] = None
            return bad.pop(0).model_copy(update={"usage": Usage()})
        replayable = col(CallRow.run_id).in_([self.run_id, *self.killed, *self.ended])
        same = col(CallRow.digest) == digest
        if self.of_the_source and key.startswith(_FIRST_GRADES):
            same |= (col(CallRow.run_id) == self.run_id) & (col(CallRow.key) == key)
        for row in self.store.rows(select(CallRow).where(replayable, same)):
            if self._place(row.key) == self._place(key) and row.call["error"] is None:
                reply = Call.model_validate(row.call).reply
                if row.run_id == self.run_id or row.run_id in self.ended:
                    reply.usage = Usage()
                self._recalled[key, digest] = row.id
                return reply
        return None

    def reject(self, key: str, digest: str, error: str) -> None:
        """Mark the recalled reply as unusable. One from a batch is saved before it is read."""
        if (row_id := self._recalled[key, digest]) is not None:
            with self.store.session() as session:
                row = session.get_one(CallRow, row_id)
                row.call = {**row.call, "error": error}

    def overtaken(self) -> Usage:
        """The usage of batched calls that went unused because the text or the policy changed."""
        if not self.abandoned:
            return Usage()
        query = select(CallRow).where(col(CallRow.run_id).in_(self.abandoned))
        rows = [row for row in self.store.rows(query) if row.id not in self._recalled.values()]
        calls = (Call.model_validate(row.call) for row in rows)
        return sum((call.reply.usage for call in calls if call.batch), Usage())

    def _place(self, key: str) -> str:
        return _ROUND.sub("", key) if self.any_round else key

    def record(self, call: Call) -> None:
        """Save a finished call."""
        data = call.model_dump(mode="json")
        with self.store.session() as session:
            session.add(CallRow(run_id=self.run_id, key=call.key, digest=call.digest, call=data))

    def record_round(self, round: Round, version: Verdict | None) -> None:
        """Save a round's edits and, if it made a version, that version and its verdict."""
        place: dict[str, Any] = {"run_id": self.run_id, "round": round.round}
        with self.lease.transaction() as session:
            for number, edit in enumerate([*round.edits, *round.refused]):
                kept = round.kept and number < len(round.edits)
                _insert(session, EditRow, **place, number=number, kept=kept, edit=edit.model_dump())
            if version is None:
                return
            score, text = round.score, version.draft.text
            if round.round:
                _insert(session, VersionRow, **place, text=text, score=score, kept=round.kept)
            else:  # the draft was saved when the run began
                session.connection().execute(_SCORE_THE_DRAFT, {"run": self.run_id, "score": score})
            verdicts = [
                {**place, "gate": gate, "result": result.model_dump(mode="json")}
                for gate, result in version.gates.items()
            ]
            session.connection().execute(_insert_into(VerdictRow), verdicts)

    def while_held(self) -> AbstractContextManager[object]:
        """Raise if another process has taken the article over. None can during the block."""
        return self.lease.transaction()

    def finish(self, result: Result, answer: Answer | None, version: str | None) -> list[str]:
        """Save the result and close the reviews that it replaces, in one step. Return their ids.

        `answer` is to the parent's review, and `version` is the article's if it was written to.
        """
        with self.lease.transaction() as session:
            run, closed = session.get_one(RunRow, self.run_id), []
            if result.outcome != "error":  # or else the reviews stay open
                closed = list(close_reviews(self.store, session, run, answer))
            run.delivered_version = version
            run.outcome, run.finished_at = result.outcome, now()
            run.result = as_stored(self.store, result)
        return closed


def open_run(lease: Lease, draft: Draft, *, replay_parents: bool = False, **row: Any) -> RunLog:
    """Start the run, or take over the same one that was killed. `row` holds `RunRow`'s fields.

    Calls that were paid for by runs that never reached a verdict, because they were killed or
    ended in an error, are replayed rather than made again. With `replay_parents`, so are those of
    the reviews that led here: waiving a finding must not buy the same text a second panel.
    """
    run = RunRow(id=new_id(), codec=draft.encoding.codec, bom=draft.encoding.bom, **row)
    parents = list(ancestry(lease.store, run.parent)) if replay_parents else []

    def is_the_same(old: RunRow) -> bool:
        # An upgrade changes every fingerprint, and must not waste a killed run's paid calls.
        is_upgraded = old.evidence_hash is None and old.source_hash == run.source_hash
        return old.fingerprint == run.fingerprint or (is_upgraded and old.gates == run.gates)

    with lease.transaction() as session:
        runs = session.exec(_RUNS, params={"article": run.article}).all()
        earlier = list(takewhile(lambda old: old.outcome in (None, "error"), runs))
        unfinished = [old for old in earlier if old.outcome is None]
        same = (old.id for old in unfinished if old.parent == run.parent and is_the_same(old))
        if run.parent:  # the fingerprint is the source's, and says nothing of a person's text
            same = (id for id in same if not replay_parents and _text(session, id) == draft.text)
        killed = next(same, None)
        if killed:
            _rewind(session, killed)
            session.exec(update(RunRow).filter_by(id=killed).values(**row))
        else:
            _insert(session, RunRow, **run.model_dump())
            _insert(session, VersionRow, run_id=run.id, round=0, text=draft.text)
            _insert(session, OriginalRow, run_id=run.id, data=draft.original)
        saved = session.exec(select(CallRow.call).where(CallRow.run_id == killed)) if killed else ()
        calls = [Call.model_validate(call) for call in saved]
    unusable: dict[tuple[str, str], list[Reply]] = {}
    for call in calls:
        if call.error and call.reply.stop_reason != BROKE_OFF:
            # A direct call gets fresh tries after a kill. A batched one is resumed after every
            # try, so it would never run out of them.
            before = unusable.get((call.key, call.digest), []) if call.batch else []
            unusable[call.key, call.digest] = [*before, call.reply]
    unended = takewhile(lambda old: old.outcome is None, earlier)
    return RunLog(
        lease,
        killed or run.id,
        killed=[old.id for old in unfinished],
        ended=[*parents, *(old.id for old in earlier if old.outcome)],
        any_round=replay_parents,
        paid=[call.reply.usage for call in calls],
        unusable=unusable,
        of_the_source=not run.parent,
        abandoned=[old.id for old in unended if old.id != killed],
    )


def _insert(session: Session, table: type[SQLModel], **values: Any) -> None:
    """Add a row without making an object of it, which takes longer than saving it."""
    session.connection().execute(_insert_into(table), values)


def _text(session: Session, run_id: str) -> str:
    return session.get_one(VersionRow, (run_id, 0)).text


def _rewind(session: Session, run_id: str) -> None:
    """Drop a killed run's rounds, since the loop starts again and saves them again."""
    session.exec(delete(EditRow).filter_by(run_id=run_id))
    session.exec(delete(VerdictRow).filter_by(run_id=run_id))
    session.exec(delete(VersionRow).filter_by(run_id=run_id).where(col(VersionRow.round) > 0))
