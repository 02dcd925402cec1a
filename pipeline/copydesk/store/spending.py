"""What recent runs asked of their models."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import select
from sqlmodel import and_, col, func

from copydesk.core.result import Usage
from copydesk.store.database import Store
from copydesk.store.tables import CallRow, RunRow, VersionRow


class PastRun(NamedTuple):
    """The length of a run's draft, and each call's model and usage."""

    characters: int
    calls: list[tuple[str, Usage]]


def latest_paid_runs(store: Store, gates: Collection[str], limit: int) -> list[PastRun]:
    """Runs with these gates that took a source to a verdict and made calls, newest first."""
    made_calls = select(col(CallRow.id)).where(col(CallRow.run_id) == RunRow.id).exists()
    runs = (
        select(col(RunRow.id), func.length(VersionRow.text))
        .join(VersionRow, and_(VersionRow.run_id == RunRow.id, VersionRow.round == 0))
        .where(col(RunRow.outcome) != "error", col(RunRow.parent).is_(None), made_calls)
        .where(col(RunRow.gates) == ",".join(gates))
        .order_by(col(RunRow.finished_at).desc())
        .limit(limit)
    )
    call = col(CallRow.call)
    calls = select(col(CallRow.run_id), call["model"], call[("reply", "usage")])
    with store.session() as session:
        execute = session.connection().execute
        past = {run_id: PastRun(characters, []) for run_id, characters in execute(runs)}
        for run_id, model, usage in execute(calls.where(col(CallRow.run_id).in_(past))):
            past[run_id].calls.append((model, Usage.model_validate(usage)))
    return list(past.values())
