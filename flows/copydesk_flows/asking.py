"""What a review's flow run shows: its page and form while it waits, and its state once closed."""

from uuid import UUID

from prefect import State
from prefect.input import RunInput
from prefect.states import Completed

from copydesk.core.result import Result
from copydesk.core.text import one_line
from copydesk.reports.markdown import escape, review_page
from copydesk.reports.summary import headline
from copydesk.review import current, kept_text
from copydesk.runs.displaced import displaced_by
from copydesk.store import Store
from copydesk.store.history import find_run, version_of
from copydesk_flows.artifacts import artifact_page, publish, run_page, ui_link
from copydesk_flows.form import Entries, form


def prepare(
    store: Store, result: Result, flow_run_id: UUID, entries: Entries, problem: str | None = None
) -> type[RunInput]:
    """Publish the review's page and return its form. `problem` is why it asks a second time."""
    assert result.run_id is not None
    warning = f"**Your answer was not applied:** {escape(problem)}.\n\n" if problem else ""
    how = (
        "**This draft is waiting for you.** To approve it, reject it, or edit and resubmit it,"
        f" [open its run]({ui_link(run_page(flow_run_id))}), press **⋮** at the top right,"
        " and choose **Resume**."
    )
    page = _publish_page(store, result, flow_run_id, warning + how)
    link = (
        f"[Read the findings and the redline]({ui_link(artifact_page(page))}) first."
        " Below the text you can undo edits and waive findings."
    )
    text = entries.get("text") or kept_text(store, result.run_id)
    return form(result, entries | {"text": text}, warning + link)


def close(store: Store, result: Result, flow_run_id: UUID, remark: str = "") -> State:
    """Say on the review's page how it ended, and return the state that says the same."""
    name, message = _ending(store, result)
    message = f"{message} {remark}".strip()
    _publish_page(store, result, flow_run_id, f"**{name}.** {escape(message)}")
    return Completed(name=name, message=one_line(message))


def _ending(store: Store, result: Result) -> tuple[str, str]:
    decision = result.decision
    if decision is None:
        if result.outcome == "superseded":
            why = "The source changed, or a newer run has taken this one's place."
            yours = f" To get your text back: copydesk restore {result.run_id}"
            return "Superseded", why + yours * bool(result.parent)
        return result.outcome.capitalize(), "This run does not need a review."
    note = f" Note: {decision.note}" if decision.note else ""
    who = decision.by or "A person"
    if decision.next_run:
        graded = current(store, decision.next_run)
        waits = graded.outcome == "halted"
        more = " It waits in a new review." if waits else _whereabouts(store, graded)
        return (
            "Resubmitted",
            f"Graded afresh as run {graded.run_id}: {headline(graded)}.{more}{note}",
        )
    if decision.action == "approve":
        where = _whereabouts(store, result)
        return "Approved", f"{who} approved it without a pass.{where}{note}"
    did = "sent it back to its writer" if decision.sent_back else "rejected it"
    return "Rejected", f"{who} {did}.{note}"


def _whereabouts(store: Store, result: Result) -> str:
    output = store.workspace.name_of(store.workspace.root / (result.output or ""))
    copy = displaced_by(store.workspace, result)
    replaced = f" It replaced a person's changes, saved in {copy}." if copy else ""
    return f" The text is in {output}.{replaced}"


def _publish_page(store: Store, result: Result, flow_run_id: UUID, status: str) -> UUID:
    run = find_run(store, result.run_id or "")
    page = review_page(result, run.article, version_of(store, run), status)
    about = "Open this to read why the draft stopped, its findings and its redline."
    return publish(f"review-{run.id}", page, flow_run_id, about)
