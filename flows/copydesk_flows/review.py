"""The `review` flow: a halted draft, suspended until a person answers."""

from functools import partial
from uuid import UUID

from prefect import State, flow
from prefect.exceptions import Pause
from prefect.runtime import flow_run

from copydesk.core.errors import CopydeskError, ProviderError
from copydesk.review import AlreadyDecided, current, decide, kept_text
from copydesk.runs.job import Job
from copydesk.store import Store
from copydesk_flows.asking import mark_refusal, suspend
from copydesk_flows.endings import close
from copydesk_flows.form import Entries, answer_of, exchange_of
from copydesk_flows.reconcile import try_to_reconcile
from copydesk_flows.running import deployed, warn
from copydesk_flows.steps import with_tasks


@flow(persist_result=False)
def review(run_id: str) -> State:
    """Wait for a person to approve a halted draft, reject it, or edit and resubmit it.

    Args:
        run_id: The halted run, as `copydesk queue` lists it.
    """
    return deployed(partial(_review, run_id))


def _review(run_id: str, job: Job, store: Store) -> State:
    # A resumed flow starts again from the top, and finds its answer waiting.
    this_run = UUID(flow_run.id)
    exchange = exchange_of(this_run)
    problem, remark = None, ""
    if exchange.answered:
        mark_refusal(this_run, refused=False)
        try:
            _apply(job, store, run_id, exchange.entries)
        except AlreadyDecided as error:  # it says where an edited text was saved
            remark = f"The form changed nothing: {error}."
        except CopydeskError as error:
            problem = str(error)
            warn(f"Your answer was not applied: {problem}. Choose Resume to answer again.")
    result = current(store, run_id)
    if result.outcome == "halted":
        # This is what `suspend_flow_run` does, which cannot give the state a message.
        raise Pause(state=suspend(store, result, this_run, exchange, problem))
    reviews = try_to_reconcile(store)  # resubmitted text may have halted in its turn
    return close(store, result, this_run, reviews, remark)


def _apply(job: Job, store: Store, run_id: str, entries: Entries) -> None:
    answer = answer_of(entries, kept_text(store, run_id))
    result = decide(store, run_id, answer, executor=with_tasks(job).executor)
    if result.outcome == "error":
        raise ProviderError("; ".join(reason.message for reason in result.reasons))
