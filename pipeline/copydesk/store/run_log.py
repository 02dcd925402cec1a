"""Write one run to the store as it happens, and resume it if it was killed.

A run resumes by starting again. Each model call is saved under its place in the run (`key`) and a
hash of its request (`digest`). Given the same replies the loop takes the same course, so the saved
ones are replayed until it reaches a call that was never made. A call's cost is counted once, in
the first finished run that made or replayed it.
"""

import re
from contextlib import AbstractContextManager
from functools import cache
from itertools import takewhile
from typing import Any

from sqlalchemy import Connection, inspect
from sqlmodel import SQLModel, bindparam, col, delete, insert, select, update

from copydesk.article import Draft
from copydesk.core.clock import now
from copydesk.core.records import new_id
from copydesk.core.result import Result, Round, Usage
from copydesk.providers.base import BROKE_OFF, Call, Reply
from copydesk.scoring.verdict import Verdict
from copydesk.store.decisions import Answer, Change
from copydesk.store.leases import Lease
from copydesk.store.runs import ancestry, as_stored, find_run
from copydesk.store.tables import CallRow, EditRow, OriginalRow, RunRow, VerdictRow, VersionRow

_ROUND = re.compile(r"round-\d+")
_FIRST_GRADES = ("judge/round-0", "tells/round-0")
"""Calls that grade the original draft. A resumed run reuses them even if the prompt changed."""
_insert_into = cache(insert)
_UPDATE_RUN = update(RunRow).filter_by(id=bindparam("run"))
_SCORE_THE_DRAFT = update(VersionRow).filter_by(run_id=bindparam("run"), round=0)
_RUNS = (
    select(*(column for column in inspect(RunRow).columns if column.name != "result"))
    .filter_by(article=bindparam("article"))
    .order_by(col(RunRow.started_at).desc())
)


class RunLog:
    """One open run. It is also the `Journal` of that run's model calls."""

    def __init__(
        self, lease: Lease, draft: Draft, *, replay_parents: bool = False, **row: Any
    ) -> None:
        """Start the run, or take over the same one that was killed. `row` holds `RunRow`'s fields.

        Calls that were paid for by runs that never reached a verdict, because they were killed or
        ended in an error, are replayed rather than made again. With `replay_parents`, so are those
        of the reviews that led here: waiving a finding must not buy the same text a second panel.
        """
        self._lease, self.store, self._replay_parents = lease, lease.store, replay_parents
        self._article, self._parent = row["article"], row["parent"]
        parents = list(ancestry(self.store, self._parent)) if replay_parents else []
        with lease.transaction() as db:
            runs = db.execute(_RUNS, {"article": self._article}).all()
            earlier = list(takewhile(lambda old: old.outcome in (None, "error"), runs))
            same = (old.id for old in earlier if _is_resumable(db, old, row, draft))
            killed = None if replay_parents else next(same, None)
            self.run_id: str = killed or new_id()
            calls = _resume(db, killed, row) if killed else []
            if not killed:
                _begin(db, self.run_id, row, draft)
        self.paid = [call.reply.usage for call in calls]
        """What each of this run's calls used before it was killed."""
        self._killed = [old.id for old in earlier if old.outcome is None]
        """Runs whose calls may be replayed, and count towards this one's cost."""
        self._ended = [*parents, *(old.id for old in earlier if old.outcome)]
        """Runs whose calls may be replayed for nothing, as their own results show the cost."""
        unended = takewhile(lambda old: old.outcome is None, earlier)
        self._abandoned = [old.id for old in unended if old.id != killed]
        """The killed runs since the last one that ended. No result shows their cost yet."""
        self._recalled: dict[tuple[str, str], int | None] = {}
        """The row that each call was last answered from. None for a reply known to be unusable."""
        self._unusable: dict[tuple[str, str], list[Reply]] = {}
        """This run's saved bad replies. Each is replayed once, so the run takes the same course."""
        for call in calls:
            if call.error and call.reply.stop_reason != BROKE_OFF:
                # A direct call gets fresh tries after a kill. A batched one is resumed after every
                # try, so it would never run out of them.
                before = self._unusable.get((call.key, call.digest), []) if call.batch else []
                self._unusable[call.key, call.digest] = [*before, call.reply]

    def recall(self, key: str, digest: str) -> Reply | None:
        """Return the saved reply for this call, or None. Its usage is zero if already counted."""
        if bad := self._unusable.get((key, digest)):
            self._recalled[key, digest] = None
            return bad.pop(0).model_copy(update={"usage": Usage()})
        replayable = col(CallRow.run_id).in_([self.run_id, *self._killed, *self._ended])
        same = col(CallRow.digest) == digest
        if not self._parent and key.startswith(_FIRST_GRADES):
            same |= (col(CallRow.run_id) == self.run_id) & (col(CallRow.key) == key)
        for row in self.store.rows(select(CallRow).where(replayable, same)):
            if self._match_key(row.key) == self._match_key(key) and row.call["error"] is None:
                reply = Call.model_validate(row.call).reply
                if row.run_id == self.run_id or row.run_id in self._ended:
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
        """Return the usage of batched calls that went unused, as the text or policy changed."""
        if not self._abandoned:
            return Usage()
        query = select(CallRow).where(col(CallRow.run_id).in_(self._abandoned))
        rows = [row for row in self.store.rows(query) if row.id not in self._recalled.values()]
        calls = (Call.model_validate(row.call) for row in rows)
        return sum((call.reply.usage for call in calls if call.batch), Usage())

    def _match_key(self, key: str) -> str:
        """Return the key to match calls by. With `replay_parents`, the round number is dropped."""
        return _ROUND.sub("", key) if self._replay_parents else key

    def record(self, call: Call) -> None:
        """Save a finished call."""
        data = call.model_dump(mode="json")
        with self.store.transaction() as db:
            _insert(db, CallRow, run_id=self.run_id, key=call.key, digest=call.digest, call=data)

    def record_round(self, round: Round, version: Verdict | None) -> None:
        """Save a round's edits and, if it made a version, that version and its verdict."""
        place: dict[str, Any] = {"run_id": self.run_id, "round": round.round}
        with self._lease.transaction() as db:
            for number, edit in enumerate([*round.edits, *round.refused]):
                kept = round.kept and number < len(round.edits)
                _insert(db, EditRow, **place, number=number, kept=kept, edit=edit.model_dump())
            if version is None:
                return
            score, text = round.score, version.draft.text
            if round.round:
                _insert(db, VersionRow, **place, text=text, score=score, kept=round.kept)
            else:  # the draft was saved when the run began
                db.execute(_SCORE_THE_DRAFT, {"run": self.run_id, "score": score})
            verdicts = [
                {**place, "gate": gate, "result": result.model_dump(mode="json")}
                for gate, result in version.gates.items()
            ]
            db.execute(_insert_into(VerdictRow), verdicts)

    def while_held(self) -> AbstractContextManager[object]:
        """Raise if another process has taken the article over. None can during the block."""
        return self._lease.transaction()

    def finish(self, result: Result, answer: Answer | None, version: str | None) -> list[str]:
        """Save the result and close the reviews that it replaces, in one step. Return their ids.

        `answer` is the decision on the parent run. `version` is the article's new version, if the
        text was written into the article itself.
        """
        closed: list[str] = []
        with self._lease.transaction() as db:
            change = Change(self.store, db)
            if result.outcome != "error":  # or else the reviews stay open
                if answer:
                    parent = find_run(self.store, self._parent)
                    decision = answer.decision.model_copy(update={"next_run": self.run_id})
                    change.amend(parent, outcome="superseded", decision=decision)
                    change.record(parent, answer)
                    closed.append(parent.id)
                closed += change.supersede(self._article, by=self.run_id)
            end = {"outcome": result.outcome, "finished_at": now(), "delivered_version": version}
            stored = as_stored(self.store, result)
            db.execute(_UPDATE_RUN, {"run": self.run_id, "result": stored, **end})
        return closed


def _is_resumable(db: Connection, old: Any, new: dict[str, Any], draft: Draft) -> bool:
    """Whether the `RunRow` `old` was killed, and had the same inputs as the new run."""
    if old.outcome or old.parent != new["parent"]:
        return False
    # The fingerprint is the source's, and says nothing of a text that a person sent in.
    text = select(VersionRow.text).filter_by(run_id=old.id, round=0)
    if old.parent and db.scalar(text) != draft.text:
        return False
    # An upgrade changes every fingerprint, and must not waste a killed run's paid calls.
    is_upgraded = old.evidence_hash is None and old.source_hash == new["source_hash"]
    return old.fingerprint == new["fingerprint"] or (is_upgraded and old.gates == new["gates"])


def _begin(db: Connection, run_id: str, row: dict[str, Any], draft: Draft) -> None:
    _insert(db, RunRow, **row, id=run_id, codec=draft.encoding.codec, bom=draft.encoding.bom)
    _insert(db, VersionRow, run_id=run_id, round=0, text=draft.text)
    _insert(db, OriginalRow, run_id=run_id, data=draft.original)


def _resume(db: Connection, run_id: str, row: dict[str, Any]) -> list[Call]:
    """Drop a killed run's rounds, since the loop saves them again, and return its calls."""
    db.execute(delete(EditRow).filter_by(run_id=run_id))
    db.execute(delete(VerdictRow).filter_by(run_id=run_id))
    db.execute(delete(VersionRow).filter_by(run_id=run_id).where(col(VersionRow.round) > 0))
    db.execute(_UPDATE_RUN, {"run": run_id, **row})
    saved = db.scalars(select(CallRow.call).filter_by(run_id=run_id))
    return [Call.model_validate(call) for call in saved]


def _insert(db: Connection, table: type[SQLModel], **values: Any) -> None:
    db.execute(_insert_into(table), values)
