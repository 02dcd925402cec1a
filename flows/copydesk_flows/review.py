"""The `review` flow: a halted draft, suspended until a person answers."""

from functools import partial
from uuid import UUID

from prefect import State, flow
from prefect.exceptions import Pause
from prefect.runtime import flow_run

from copydesk.api import AlreadyDecided, Copydesk
from copydesk.core.errors import CopydeskError, ProviderError
from copydesk_flows.form import Entries, decision_from, read_exchange
from copydesk_flows.pages import close, mark_refusal, suspend
from copydesk_flows.reconcile import try_to_reconcile
from copydesk_flows.running import warn, with_desk, with_tasks


@flow(persist_result=False)
def review(run_id: str) -> State:
    """Wait for a person to approve a halted draft, reject it, or edit and resubmit it.

    Args:
        run_id: The halted run, as `copydesk queue` lists it.
    """
    return with_desk(partial(_review, run_id))


def _review(run_id: str, desk: Copydesk) -> State:
    # A resumed flow starts again from the top, and finds its answer waiting.
    this_run = UUID(flow_run.id)
    exchange = read_exchange(this_run)
    problem, remark = None, ""
    if exchange.answered:
        mark_refusal(this_run, refused=False)
        try:
            _apply(desk, run_id, exchange.entries)
        except AlreadyDecided as error:  # it says where an edited text was saved
            remark = f"The form changed nothing: {error}."
        except CopydeskError as error:
            problem = str(error)
            warn(f"Your answer was not applied: {problem}. Choose Resume to answer again.")
    result = desk.result(run_id)
    if result.outcome == "halted":
        raise Pause(state=suspend(desk, result, this_run, exchange, problem))
    reviews = try_to_reconcile(desk)  # resubmitted text may have halted in its turn
    return close(desk, result, this_run, reviews, remark)


def _apply(desk: Copydesk, run_id: str, entries: Entries) -> None:
    decision = decision_from(entries, desk.review(run_id), desk.files(run_id).version().text)
    result = with_tasks(desk).decide(run_id, decision)
    if result.outcome == "error":
        raise ProviderError("; ".join(reason.message for reason in result.reasons))
