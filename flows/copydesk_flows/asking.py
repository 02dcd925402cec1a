"""What a review's flow run shows while it waits: its state, its page and its form."""

import json
from contextlib import suppress
from uuid import UUID

from prefect import State, get_client
from prefect.client.schemas.objects import FlowRun
from prefect.exceptions import PrefectHTTPStatusError
from prefect.input import RunInput, keyset_from_paused_state
from prefect.states import Suspended

from copydesk.core.result import Result
from copydesk.core.text import one_line
from copydesk.reports.markdown import escape, review_page
from copydesk.reports.summary import headline
from copydesk.review import kept_text
from copydesk.store import Store
from copydesk.store.history import find_run, version_of
from copydesk_flows.artifacts import artifact_page, publish, run_page, ui_link
from copydesk_flows.discovery import desk_url
from copydesk_flows.form import Entries, Exchange, form, heading

_REFUSED = "answer not applied"


def suspend(
    store: Store, result: Result, flow_run_id: UUID, exchange: Exchange, problem: str | None = None
) -> State:
    """Suspend the flow run with its form. `problem` is why it asks a second time."""
    refusal = f"Your answer was not applied: {one_line(problem)}." if problem else None
    state: State = Suspended(pause_key=exchange.next_key, message=refusal or headline(result))
    keyset = keyset_from_paused_state(state)
    state.state_details.run_input_keyset = {str(part): key for part, key in keyset.items()}
    _prepare(store, result, flow_run_id, exchange.entries, refusal).save(keyset, flow_run_id)
    if refusal:
        mark_refusal(flow_run_id, refused=True)
    with get_client(sync_client=True) as client:
        client.set_flow_run_state(flow_run_id, state, force=True)
    return state


def publish_again(store: Store, result: Result, run: FlowRun) -> None:
    """Give a suspended run a new page, and point its form at it. It goes on waiting as it was."""
    keyset = run.state.state_details.run_input_keyset if run.state else None
    description = heading(result, _publish_waiting(store, result, run.id, None))
    if keyset and (key := keyset.get("description")):
        with get_client(sync_client=True) as client:
            with suppress(PrefectHTTPStatusError):  # it has gone too
                client.delete_flow_run_input(run.id, key)
            client.create_flow_run_input(run.id, key, json.dumps(description))


def mark_refusal(flow_run_id: UUID, *, refused: bool) -> None:
    """Set or clear a tag, the one thing that both the list of runs and an open page keep fresh."""
    with get_client(sync_client=True) as client:
        tags = set(client.read_flow_run(flow_run_id).tags)
        if (_REFUSED in tags) != refused:
            client.update_flow_run(flow_run_id, tags=sorted(tags ^ {_REFUSED}))


def publish_run(store: Store, result: Result, flow_run_id: UUID, status: str, about: str) -> UUID:
    """Publish a run's findings and redline under `status`. `about` is the page's line in a list."""
    run = find_run(store, result.run_id or "")
    file = store.workspace.name_of(store.workspace.kept_file(run.id, run.source))
    status = _to_the_desk(store, result) + status
    page = review_page(result, run.article, version_of(store, run), status, file)
    return publish(f"review-{run.id}", page, flow_run_id, escape(about))


def _prepare(
    store: Store, result: Result, flow_run_id: UUID, entries: Entries, refusal: str | None
) -> type[RunInput]:
    assert result.run_id is not None
    description = _publish_waiting(store, result, flow_run_id, refusal)
    text = entries.get("text") or kept_text(store, result.run_id)
    return form(result, entries | {"text": text}, description)


def _publish_waiting(store: Store, result: Result, flow_run_id: UUID, refusal: str | None) -> str:
    """Publish a waiting draft's page, and return the words that lead to it from the form."""
    warning = f"**{escape(refusal)}**\n\n" if refusal else ""
    how = (
        "**This draft is waiting for you.** To approve it, reject it, or edit and resubmit it,"
        f" [open its run]({ui_link(run_page(flow_run_id))}), press **⋮** at the top right,"
        " and choose **Resume**."
    )
    about = refusal or "Open this to read why the draft stopped, its findings and its redline."
    page = publish_run(store, result, flow_run_id, warning + how, about)
    link = (
        f"[Read the findings and the redline]({ui_link(artifact_page(page))}) before you type:"
        " Prefect empties this form when you leave it."
    )
    return warning + _to_the_desk(store, result) + link


def _to_the_desk(store: Store, result: Result) -> str:
    desk = desk_url(store.workspace, f"/runs/{result.run_id}")
    verb = "Review" if result.outcome == "halted" else "See"
    return f"**[{verb} it at the desk]({desk})**\n\n" if desk else ""
