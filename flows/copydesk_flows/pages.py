"""Suspend or close a draft's flow run, and publish the page that shows the draft."""

import json
from collections.abc import Mapping
from contextlib import suppress
from uuid import UUID

from prefect import State, get_client
from prefect.client.schemas.objects import FlowRun
from prefect.exceptions import PrefectHTTPStatusError
from prefect.input import keyset_from_paused_state
from prefect.states import Cancelled, Completed, Suspended

from copydesk.api import Copydesk
from copydesk.core.result import Decision, Result
from copydesk.core.text import one_line
from copydesk.reports.markdown import escape, review_page
from copydesk.reports.summary import decided, headline, left_behind, rewritten
from copydesk_flows import artifacts
from copydesk_flows.artifacts import run_page, ui_link, ui_url
from copydesk_flows.form import Exchange, form, why_it_stopped
from copydesk_flows.settings import desk_url

Reviews = Mapping[str, UUID]
"""The flow run in which each halted run waits, by the run's id."""

_REFUSED = "answer not applied"
_DELIVERED = ("passed", "approved")


def suspend(
    desk: Copydesk,
    result: Result,
    flow_run_id: UUID,
    exchange: Exchange,
    problem: str | None = None,
) -> State:
    """Suspend the flow run with its form. `problem` is why it asks a second time.

    `suspend_flow_run` would not do: it cannot give the state a message, or reopen an ended run.
    """
    refusal = f"Your answer was not applied: {one_line(problem)}." if problem else None
    state: State = Suspended(pause_key=exchange.next_key, message=refusal or headline(result))
    keyset = keyset_from_paused_state(state)
    state.state_details.run_input_keyset = {str(part): key for part, key in keyset.items()}
    heading = _publish_waiting(desk, result, flow_run_id, refusal)
    text = exchange.entries.get("text") or desk.files(result.run_id or "").version().text
    fields = form(desk.review(result.run_id or ""), exchange.entries | {"text": text})
    fields.with_initial_data(description=heading).save(keyset, flow_run_id)
    if refusal:
        mark_refusal(flow_run_id, refused=True)
    with get_client(sync_client=True) as client:
        client.set_flow_run_state(flow_run_id, state, force=True)
    return state


def publish_again(desk: Copydesk, result: Result, run: FlowRun) -> None:
    """Replace a suspended run's expired page, and update the link in its form."""
    keyset = run.state.state_details.run_input_keyset if run.state else None
    heading = _publish_waiting(desk, result, run.id, None)
    if keyset and (key := keyset.get("description")):
        with get_client(sync_client=True) as client:
            with suppress(PrefectHTTPStatusError):  # it has gone too
                client.delete_flow_run_input(run.id, key)
            client.create_flow_run_input(run.id, key, json.dumps(heading))


def mark_refusal(flow_run_id: UUID, *, refused: bool) -> None:
    """Set or clear the `answer not applied` tag. The UI shows a changed tag without a reload."""
    with get_client(sync_client=True) as client:
        tags = set(client.read_flow_run(flow_run_id).tags)
        if (_REFUSED in tags) != refused:
            client.update_flow_run(flow_run_id, tags=sorted(tags ^ {_REFUSED}))


def close(
    desk: Copydesk, result: Result, flow_run_id: UUID, reviews: Reviews, remark: str = ""
) -> State:
    """Say on a review's page and in its log how it ended, and return its final state."""
    decision, graded, name = result.decision, result, result.outcome.capitalize()
    if decision and decision.next_run:
        graded = desk.result(decision.next_run)
        name = "Approved" if decision.approving and graded.outcome in _DELIVERED else "Resubmitted"
    sentences = _decided(desk, decision, graded) if decision else _undecided(result)
    message = one_line(" ".join(filter(None, [*sentences, remark])))
    status = f"**{name}.** {escape(message)}"
    if graded.outcome == "halted":
        status += f" [Open the new review]({ui_link(review_path(graded, reviews))})."
        message += f" The new review: {ui_url(review_path(graded, reviews))}"
    # Text that went out may have been edited since it was sent in, so its own redline is shown.
    shown = graded if graded.outcome in _DELIVERED else result
    publish_run(desk, shown, flow_run_id, status, about=f"{name}. {message}")
    mark_refusal(flow_run_id, refused=False)
    artifacts.add_log(flow_run_id, f"This review is closed. {message}")
    # Prefect gives every completed run a green tick, which a draft that is unsettled must not have.
    is_settled = graded.outcome not in ("halted", "superseded") and not remark
    return (Completed if is_settled else Cancelled)(name=name, message=message)


def publish_run(desk: Copydesk, result: Result, flow_run_id: UUID, status: str, about: str) -> UUID:
    """Publish a run's findings and redline under `status`. `about` is the page's line in a list."""
    run = desk.find(result.run_id or "")
    original = desk.files(run.id).version(0)
    file = desk.workspace.name_of(desk.workspace.kept_file(run.id, original.path))
    page = review_page(result, run.article, original, _links(desk, result) + status, file)
    return artifacts.publish(f"review-{run.id}", page, flow_run_id, escape(about))


def review_path(result: Result, reviews: Reviews) -> str:
    """The UI's page for a halted run's review, or for all of them if it is not open yet."""
    review = reviews.get(result.run_id or "")
    return run_page(review) if review else artifacts.QUEUE


def whereabouts(desk: Copydesk, result: Result) -> str:
    """A sentence on where a run's text went, with a warning if it replaced a person's changes."""
    if result.outcome == "skipped" or (result.outcome in _DELIVERED and desk.link(result.path)):
        return " ".join(result.notes)  # they say what was done to a post
    output = (result.output or "").removeprefix(f"{desk.workspace.root}/")
    return f"The text is in {output}. {desk.warning(result) or ''}".strip()


def _publish_waiting(desk: Copydesk, result: Result, flow_run_id: UUID, refusal: str | None) -> str:
    """Publish a waiting draft's page, and return the words that go above its form."""
    warning = f"**{escape(refusal)}**\n\n" if refusal else ""
    how = (
        "**This draft is waiting for you.** To approve it, reject it, or edit and resubmit it,"
        f" [open its run]({ui_link(run_page(flow_run_id))}), press **⋮** at the top right,"
        " and choose **Resume**."
    )
    about = refusal or "Open this to read why the draft stopped, its findings and its redline."
    page = publish_run(desk, result, flow_run_id, warning + how, about)
    link = (
        f"[Read the findings and the redline]({ui_link(artifacts.artifact_page(page))}) before you"
        " type: Prefect empties this form when you leave it."
    )
    return f"{warning}{_links(desk, result)}{link}\n\n{why_it_stopped(result)}"


def _links(desk: Copydesk, result: Result) -> str:
    """Markdown links to the run at the desk and, for a WordPress post, to its editor."""
    verb = "Review" if result.outcome == "halted" else "See"
    links = {
        f"{verb} it at the desk": desk_url(desk.workspace, f"/runs/{result.run_id}"),
        "Open the post": desk.link(result.path),
    }
    return "".join(f"**[{words}]({url})**\n\n" for words, url in links.items() if url)


def _undecided(result: Result) -> list[str | None]:
    if result.outcome != "superseded":
        return ["This run does not need a review."]
    yours = result.parent and f"To get your text back: copydesk restore {result.run_id}"
    return ["The source changed, or a newer run has taken this one's place.", yours]


def _decided(desk: Copydesk, decision: Decision, graded: Result) -> list[str | None]:
    unpassed = ", without a pass" if decision.action == "approve" else ""
    sentences: list[str | None] = [f"It was {decided(decision)}{unpassed}."]
    if decision.next_run:
        sentences += [f"Graded afresh as run {graded.run_id}: {headline(graded)}."]
        sentences += [rewritten(graded)]
    if graded.outcome == "halted":
        sentences.append("It halted again, and nothing was delivered.")
    elif graded.outcome in _DELIVERED:
        sentences.append(whereabouts(desk, graded))
    return [*sentences, left_behind(graded), decision.note and f"Note: {decision.note}"]
