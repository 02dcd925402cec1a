"""How a flow run tells what became of a draft: in its state, its log and its page alike."""

from collections.abc import Mapping
from uuid import UUID

from prefect import State
from prefect.states import Cancelled, Completed

from copydesk.core.result import Decision, Result
from copydesk.core.text import one_line
from copydesk.reports.markdown import escape
from copydesk.reports.summary import decided, headline, left_behind, rewritten
from copydesk.review import current
from copydesk.runs.displaced import displaced_by
from copydesk.store import Store
from copydesk_flows.artifacts import QUEUE, add_log, run_page, ui_link, ui_url
from copydesk_flows.asking import mark_refusal, publish_run

Reviews = Mapping[str, UUID]
"""The flow run in which each halted run waits."""


def close(
    store: Store, result: Result, flow_run_id: UUID, reviews: Reviews, remark: str = ""
) -> State:
    """Say on a review's page and in its log how it ended. Return the state that says the same."""
    decision = result.decision
    graded = current(store, decision.next_run) if decision and decision.next_run else result
    name = result.outcome.capitalize()
    if decision and decision.next_run:
        name = "Approved" if decision.approving and _is_delivered(graded) else "Resubmitted"
    sentences = _decided(store, decision, graded) if decision else _undecided(result)
    message = one_line(" ".join(filter(None, [*sentences, remark])))
    status = f"**{name}.** {escape(message)}"
    if graded.outcome == "halted":
        status += f" [Open the new review]({ui_link(review_path(graded, reviews))})."
        message += f" The new review: {ui_url(review_path(graded, reviews))}"
    # Text that went out may have been edited since it was sent in, so its own redline is shown.
    shown = graded if _is_delivered(graded) else result
    publish_run(store, shown, flow_run_id, status, about=f"{name}. {message}")
    mark_refusal(flow_run_id, refused=False)
    add_log(flow_run_id, f"This review is closed. {message}")
    # Prefect gives every completed run a green tick, which a draft that is unsettled must not have.
    is_settled = graded.outcome not in ("halted", "superseded") and not remark
    return (Completed if is_settled else Cancelled)(name=name, message=message)


def review_path(result: Result, reviews: Reviews) -> str:
    """The UI's page for a halted run's review, or for all of them if it is not open yet."""
    review = reviews.get(result.run_id or "")
    return run_page(review) if review else QUEUE


def whereabouts(store: Store, result: Result) -> str:
    """Where a run's text is, and whether delivering it replaced a person's."""
    if result.outcome == "skipped":
        return " ".join(result.notes)
    output = store.workspace.name_of(store.workspace.root / (result.output or ""))
    copy = displaced_by(store.workspace, result)
    replaced = f" It replaced a person's changes, saved in {copy}." if copy else ""
    return f"The text is in {output}.{replaced}"


def _undecided(result: Result) -> list[str | None]:
    if result.outcome != "superseded":
        return ["This run does not need a review."]
    yours = result.parent and f"To get your text back: copydesk restore {result.run_id}"
    return ["The source changed, or a newer run has taken this one's place.", yours]


def _decided(store: Store, decision: Decision, graded: Result) -> list[str | None]:
    unpassed = ", without a pass" if decision.action == "approve" else ""
    sentences: list[str | None] = [f"It was {decided(decision)}{unpassed}."]
    if decision.next_run:
        sentences += [f"Graded afresh as run {graded.run_id}: {headline(graded)}."]
        sentences += [rewritten(graded)]
    if graded.outcome == "halted":
        sentences.append("It halted again, and nothing was delivered.")
    elif _is_delivered(graded):
        sentences.append(whereabouts(store, graded))
    return [*sentences, left_behind(graded), decision.note and f"Note: {decision.note}"]


def _is_delivered(result: Result) -> bool:
    return result.outcome in ("passed", "approved")
