"""The `review` flow, and the upkeep that gives each halted draft one suspended run of it.

The store's queue is the source of truth. Every step can be repeated, so whatever a crash leaves
half done is finished the next time.
"""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from uuid import UUID

from filelock import FileLock
from prefect import State, flow
from prefect.client.schemas.objects import TERMINAL_STATES, FlowRun, StateType
from prefect.context import SyncClientContext
from prefect.exceptions import Pause, PrefectHTTPStatusError
from prefect.input import keyset_from_paused_state
from prefect.runtime import flow_run
from prefect.states import Cancelled, Completed, Running, Suspended

from copydesk.api import AlreadyDecided, Copydesk, NoSuchRun
from copydesk.core.errors import CopydeskError, ProviderError
from copydesk.core.result import Result
from copydesk.core.text import one_line
from copydesk.reports.markdown import escape
from copydesk.reports.summary import decided, headline, left_behind, rewritten
from copydesk_flows import pages, server
from copydesk_flows.failures import warning_on_failure
from copydesk_flows.form import Exchange, decision_from, form, read_exchange, why_it_stopped
from copydesk_flows.pages import DELIVERED, Reviews
from copydesk_flows.running import run_name, warn, with_desk, with_tasks
from copydesk_flows.server import ARTIFACT_PAGE, QUEUE, RUN_PAGE, add_log, client, ui_link, ui_url
from copydesk_flows.settings import desk_url, make_home

_OPENING = "Opening"
_REFUSED = "answer not applied"
_DIRECTIONS = (
    "This draft is waiting for you. Its findings and redline are under Artifacts."
    " To answer, press ⋮ at the top right and choose Resume."
)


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
    exchange, problem, remark = read_exchange(this_run), None, ""
    if exchange.answered:
        _tag_refusal(this_run, refused=False)
        try:
            decision = decision_from(exchange.entries, desk, run_id)
            if (graded := with_tasks(desk).decide(run_id, decision)).outcome == "error":
                raise ProviderError("; ".join(reason.message for reason in graded.reasons))
        except AlreadyDecided as error:  # it says where an edited text was saved
            remark = f"The form changed nothing: {error}."
        except CopydeskError as error:
            problem = str(error)
            warn(f"Your answer was not applied: {problem}. Choose Resume to answer again.")
    result = desk.result(run_id)
    if result.outcome == "halted":
        raise Pause(state=_suspend(desk, result, this_run, exchange, problem))
    reviews = try_to_reconcile(desk)  # resubmitted text may have halted in its turn
    return _close(desk, result, this_run, reviews, remark)


def try_to_reconcile(desk: Copydesk) -> Reviews:
    """Like `reconcile`, but a failure only prints a warning, as `serve` will try again."""
    with warning_on_failure("update the reviews"):
        return reconcile(desk)
    return {}


def reconcile(desk: Copydesk, report: Callable[[str], None] = lambda line: None) -> Reviews:
    """Open the missing reviews and close the settled ones. Returns those that are open."""
    with FileLock(make_home(desk.workspace) / "reviews.lock"), SyncClientContext.get_or_create():
        # Prefect is read first: a draft that still waits after its run has ended was not decided.
        runs = server.flow_runs(desk.workspace, set(StateType) - TERMINAL_STATES)
        runs = [run for run in runs if run.deployment_id and "run_id" in run.parameters]
        halted = {result.run_id: result for result in desk.queue() if result.run_id}
        waiting = [run for run in runs if _run_id(run) in halted and run.state_name != _OPENING]
        reviews = {_run_id(run): RUN_PAGE.format(run.id) for run in waiting}
        if missing := [run_id for run_id in halted if run_id not in reviews]:
            deployment = server.review_deployment(desk.workspace)
            for run_id in missing:
                run = _open(desk, deployment, halted[run_id])
                reviews[run_id] = RUN_PAGE.format(run.id)
                report(f"{run.name} is waiting for review")
        for run in runs:  # after the opening, since a review that closes links to the next
            is_idle = run.state_type == StateType.PAUSED or run.state_name == _OPENING
            if is_idle and _run_id(run) not in halted:
                _end(desk, run, reviews)
        # Prefect Cloud deletes artifacts after some days, whether or not their run still waits.
        paused = [run for run in waiting if run.state_type == StateType.PAUSED]
        for run in () if server.have_pages(paused) else paused:
            if not server.have_pages([run]):
                _publish_again(desk, halted[_run_id(run)], run)
        pages.update_summaries(desk, reviews)
        return reviews


def _run_id(run: FlowRun) -> str:
    return str(run.parameters["run_id"])


def _open(desk: Copydesk, deployment: UUID, result: Result) -> FlowRun:
    """Put a run straight into the suspended state. No process starts until somebody answers."""
    run = client().create_flow_run_from_deployment(
        deployment,
        parameters={"run_id": result.run_id},
        name=run_name(desk.find(result.run_id or "").article),
        state=Running(name=_OPENING),  # the UI calls a run that never started late
        idempotency_key=f"{result.run_id}-{deployment}",  # reuses the flow run, even if it ended
    )
    ended = run.state_type in TERMINAL_STATES
    if not ended and run.state_name != _OPENING:
        return run  # it was open all along, and moved while the list was being read
    exchange, problem = read_exchange(run.id), None
    if run.state_name in ("Approved", "Rejected", "Resubmitted"):
        add_log(run.id, "The decision was taken back, so this draft is waiting again.")
    elif ended and exchange.answered:
        problem = "its run was interrupted. What you entered is still in the form"
    _suspend(desk, result, run.id, exchange, problem)
    if not ended:  # a run's page opens on its log, which would be empty
        if url := desk_url(desk.workspace, f"/runs/{result.run_id}"):
            add_log(run.id, f"Review it at the desk: {url}")
        add_log(run.id, _DIRECTIONS)
    return run


def _suspend(
    desk: Copydesk, result: Result, run: UUID, exchange: Exchange, problem: str | None = None
) -> State:
    """Publish the page, and suspend the flow run with a form. `problem` is why it asks again.

    `suspend_flow_run` would not do: it cannot give the state a message, or reopen an ended run.
    """
    refusal = problem and f"Your answer was not applied: {one_line(problem)}."
    heading = _publish_waiting(desk, result, run, refusal)
    # Prefect takes one answer for each key.
    state: State = Suspended(pause_key=str(exchange.asked + 1), message=refusal or headline(result))
    keyset = keyset_from_paused_state(state)
    state.state_details.run_input_keyset = {str(part): key for part, key in keyset.items()}
    fields = form(exchange.entries, desk, result.run_id or "")
    fields.with_initial_data(description=heading).save(keyset, run)
    if refusal:
        _tag_refusal(run, refused=True)
    client().set_flow_run_state(run, state, force=True)
    return state


def _publish_again(desk: Copydesk, result: Result, run: FlowRun) -> None:
    """Replace a suspended run's expired page, and the link to it above the form.

    Suspending the run again would lose an answer that is given at that moment.
    """
    assert run.state is not None
    refusal = run.state.message if _REFUSED in run.tags else None
    heading = _publish_waiting(desk, result, run.id, refusal)
    if key := (run.state.state_details.run_input_keyset or {}).get("description"):
        with suppress(PrefectHTTPStatusError):  # the old description may have expired too
            client().delete_flow_run_input(run.id, key)
        client().create_flow_run_input(run.id, key, json.dumps(heading))


def _publish_waiting(desk: Copydesk, result: Result, run: UUID, refusal: str | None) -> str:
    """Publish a waiting draft's page, and return the words that go above its form."""
    warning = f"**{escape(refusal)}**\n\n" if refusal else ""
    status = (
        f"{warning}**This draft is waiting for you.** To approve it, reject it, or edit and"
        f" resubmit it, [open its run]({ui_link(RUN_PAGE.format(run))}), press **⋮** at the top"
        " right, and choose **Resume**."
    )
    about = refusal or "Open this to read why the draft stopped, its findings and its redline."
    page = ui_link(ARTIFACT_PAGE.format(pages.publish_run(desk, result, run, status, about)))
    return (
        f"{warning}{pages.links(desk, result)}[Read the findings and the redline]({page}) before"
        f" you type: Prefect empties this form when you leave it.\n\n{why_it_stopped(result)}"
    )


def _tag_refusal(run: UUID, *, refused: bool) -> None:
    """Set or clear the `answer not applied` tag. The UI shows a changed tag without a reload."""
    tags = set(client().read_flow_run(run).tags)
    if (_REFUSED in tags) != refused:
        client().update_flow_run(run, tags=sorted(tags ^ {_REFUSED}))


def _end(desk: Copydesk, run: FlowRun, reviews: Reviews) -> None:
    """End a suspended run whose draft was decided elsewhere, superseded or lost."""
    state: State = Cancelled(message="The store no longer holds this run.")
    with suppress(NoSuchRun):
        if (result := desk.result(_run_id(run))).outcome == "halted":
            return
        state = _close(desk, result, run.id, reviews)
    client().set_flow_run_state(run.id, state, force=True)


def _close(desk: Copydesk, result: Result, run: UUID, reviews: Reviews, remark: str = "") -> State:
    """Say on a review's page and in its log how it ended, and return its final state."""
    decision, graded, name = result.decision, result, result.outcome.capitalize()
    if decision and decision.next_run:
        graded = desk.result(decision.next_run)
        name = "Approved" if decision.approving and graded.outcome in DELIVERED else "Resubmitted"
    message = one_line(" ".join(filter(None, [*_ending(desk, result, graded), remark])))
    status = f"**{name}.** {escape(message)}"
    if graded.outcome == "halted":
        path = reviews.get(graded.run_id or "", QUEUE)
        status += f" [Open the new review]({ui_link(path)})."
        message += f" The new review: {ui_url(path)}"
    # Text that went out may have been edited since it was sent in, so its own redline is shown.
    shown = graded if graded.outcome in DELIVERED else result
    pages.publish_run(desk, shown, run, status, about=f"{name}. {message}")
    _tag_refusal(run, refused=False)
    add_log(run, f"This review is closed. {message}")
    # Prefect gives every completed run a green tick, which a draft that is unsettled must not have.
    is_settled = graded.outcome not in ("halted", "superseded") and not remark
    return (Completed if is_settled else Cancelled)(name=name, message=message)


def _ending(desk: Copydesk, result: Result, graded: Result) -> list[str | None]:
    """Return sentences that say how a review ended.

    `graded` is the follow-up run if the decision started one, and otherwise `result` itself.
    """
    if not (decision := result.decision):
        if result.outcome != "superseded":
            return ["This run does not need a review."]
        yours = result.parent and f"To get your text back: copydesk restore {result.run_id}"
        return ["The source changed, or a newer run has taken this one's place.", yours]
    unpassed = ", without a pass" if decision.action == "approve" else ""
    sentences: list[str | None] = [f"It was {decided(decision)}{unpassed}."]
    if decision.next_run:
        sentences += [f"Graded afresh as run {graded.run_id}: {headline(graded)}."]
        sentences += [rewritten(graded)]
    if graded.outcome == "halted":
        sentences.append("It halted again, and nothing was delivered.")
    elif graded.outcome in DELIVERED:
        sentences.append(pages.whereabouts(desk, graded))
    return [*sentences, left_behind(graded), decision.note and f"Note: {decision.note}"]
