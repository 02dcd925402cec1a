"""Write one run to the store as it happens, and pick it up again if it was killed."""

import secrets
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from itertools import takewhile
from typing import Any

from filelock import FileLock, Timeout
from sqlmodel import Session, col, delete, select

from copydesk.article import Draft
from copydesk.errors import StoreError
from copydesk.providers.base import Call, Reply
from copydesk.result import GateName, Result, Round
from copydesk.store.database import Store
from copydesk.store.tables import CallRow, EditRow, RunRow, VerdictRow, VersionRow, now
from copydesk.verdict import Version


class RunLog:
    """One open run. It is also the `Journal` of that run's model calls."""

    def __init__(self, store: Store, run_id: str, inherited: Collection[str] = ()) -> None:
        self.store = store
        self.run_id = run_id
        self._replayable = [run_id, *inherited]

    def recall(self, key: str, digest: str) -> Reply | None:
        """The usable reply saved for this very call, if any."""
        query = select(CallRow).where(
            col(CallRow.run_id).in_(self._replayable), CallRow.key == key, CallRow.digest == digest
        )
        with self.store.session() as session:
            calls = [Call.model_validate(row.call) for row in session.exec(query)]
        return next((call.reply for call in calls if call.error is None), None)

    def record(self, call: Call) -> None:
        """Save a finished call."""
        data = call.model_dump(mode="json")
        with self.store.session() as session:
            session.add(CallRow(run_id=self.run_id, key=call.key, digest=call.digest, call=data))

    def record_round(self, round: Round, version: Version | None) -> None:
        """Save a round's edits and, if it made a version, that version and its verdict."""
        place: dict[str, Any] = {"run_id": self.run_id, "round": round.round}
        with self.store.session() as session:
            for number, edit in enumerate([*round.edits, *round.refused]):
                kept = round.kept and number < len(round.edits)
                session.add(EditRow(**place, number=number, kept=kept, edit=edit.model_dump()))
            if version is None:
                return
            text = version.draft.text
            session.merge(VersionRow(**place, text=text, score=round.score, kept=round.kept))
            for gate, result in version.verdict.gates.items():
                session.add(VerdictRow(**place, gate=gate, result=result.model_dump(mode="json")))

    def finish(self, result: Result) -> None:
        """Close the run with its result."""
        with self.store.session() as session:
            run = session.get_one(RunRow, self.run_id)
            run.outcome, run.finished_at = result.outcome, now()
            run.result = result.model_dump(mode="json")


@contextmanager
def open_run(
    store: Store, draft: Draft, article: str, fingerprint: str, gates: Collection[GateName]
) -> Iterator[RunLog]:
    """Start a run, or take over the same one where its process has died.

    Calls that were paid for by runs that never reached a verdict, because they were killed or
    ended in an error, are replayed rather than made again.
    """
    query = (
        select(RunRow.id, RunRow.outcome, RunRow.fingerprint)
        .where(RunRow.article == article)
        .order_by(col(RunRow.started_at).desc())
    )
    with ExitStack() as held:
        with store.session() as session:
            earlier = list(
                takewhile(lambda run: run[1] in (None, "error"), session.exec(query).all())
            )
            unfinished = (
                id for id, outcome, same in earlier if not outcome and same == fingerprint
            )
            run_id = next((id for id in unfinished if _take_over(store, session, id, held)), None)
            if run_id is None:
                run_id = f"{now():%Y%m%d}-{secrets.token_hex(4)}"
                _hold(store, run_id, held)
                run = RunRow(
                    id=run_id,
                    article=article,
                    fingerprint=fingerprint,
                    gates=",".join(gates),
                    codec=draft.encoding.codec,
                    bom=draft.encoding.bom,
                )
                session.add(run)
                session.flush()
                session.add(VersionRow(run_id=run_id, round=0, text=draft.text))
        yield RunLog(store, run_id, [id for id, _, _ in earlier])


def _take_over(store: Store, session: Session, run_id: str, held: ExitStack) -> bool:
    if not _hold(store, run_id, held) or session.get_one(RunRow, run_id).outcome is not None:
        return False
    # The loop plays again from the top, and writes its rounds again.
    session.exec(delete(EditRow).where(col(EditRow.run_id) == run_id))
    session.exec(delete(VerdictRow).where(col(VerdictRow.run_id) == run_id))
    session.exec(
        delete(VersionRow).where(col(VersionRow.run_id) == run_id, col(VersionRow.round) > 0)
    )
    return True


def _hold(store: Store, run_id: str, held: ExitStack) -> bool:
    """Lock the run for this process. The system frees the lock if the process is killed."""
    folder = store.workspace.run_folder(run_id)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        held.enter_context(FileLock(folder / ".lock", blocking=False))
    except Timeout:
        return False
    except OSError as error:
        raise StoreError(f"{folder}: cannot be written: {error.strerror}") from None
    return True
