"""Running an article from the desk, and following the work that goes on in the background."""

from collections.abc import Iterator
from typing import NamedTuple

from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, Response

from copydesk.api import SUFFIXES, Task
from copydesk.core.errors import BadInput, PolicyError
from copydesk.core.text import count
from copydesk_desk.web import MAX_REQUEST_BYTES, Visit, link, redirect, render, route


class Activity(NamedTuple):
    """Everybody's pending and failed tasks, and the finished ones that the page was watching."""

    pending: list[Task]
    failed: list[Task]
    done: list[Task]
    warnings: list[str]
    watched: str
    """Comma-separated task ids, which the page sends back as `done` to hear when they finish."""


def activity(visit: Visit) -> Activity:
    """The notices for the top of a page."""
    api, ids = visit.api, [id for id in visit.field("done").split(",")[:200] if id]
    known = {task.id: task for task in (*api.tasks.unfinished(), *api.tasks.by_id(ids))}.values()
    pending, failed, done = (
        [task for task in known if task.state == state] for state in ("pending", "failed", "done")
    )
    warnings = (warning for task in done for warning in _warnings(visit, task))
    watched = ",".join(task.id for task in (*done, *pending))
    return Activity(pending, failed, done, list(filter(None, warnings)), watched)


def _warnings(visit: Visit, task: Task) -> Iterator[str | None]:
    """What an editor may not have noticed about a finished task, while they can still undo it."""
    if task.next_run:
        result = visit.api.find(task.next_run).result
        yield visit.api.warning(result)
        wrong = sum(finding.probably_wrong for finding in result.findings)
        if wrong and result.outcome == "approved":
            yield f"“{task.title}” was approved with {count(wrong, 'probably wrong claim')} in it."


def start_run(visit: Visit, article: str, title: str = "") -> Response:
    """Run an article in the background, and show its progress."""
    task = visit.api.tasks.submit_run(article, by=visit.editor, title=title)
    visit.api.tasks.wait([task], 1)
    return redirect(f"/tasks/{task.id}")


def _upload_form(visit: Visit, problem: str | None = None) -> Response:
    try:
        with visit.api.reloaded() as api:
            engine = api.workspace.policy.engine
    except PolicyError as error:
        engine, problem = None, str(error)
    values = {"engine": engine, "suffixes": SUFFIXES, "limit": MAX_REQUEST_BYTES}
    text, status = visit.field("pasted"), 400 if problem else 200
    return visit.page("new", status, tab="new", problem=problem, text=text, **values)


def _upload(visit: Visit) -> Response:
    files, text = visit.files("article"), visit.field("pasted")
    try:
        if len(files) + bool(text.strip()) != 1:
            raise BadInput("give one article: either paste its text or choose its file")
        upload = visit.api.upload(files[0] if files else text, visit.files("companions"))
    except BadInput as error:
        return _upload_form(visit, str(error))
    return start_run(visit, upload.name)


def _pulse(visit: Visit) -> Response:
    """Answer the poll that an open page makes every few seconds for other people's changes."""
    notices = activity(visit)
    news: dict[str, object] = {
        "activity": render("activity", activity=notices, here=visit.field("here")),
        "watched": notices.watched,
        "busy": bool(notices.pending),
        "stamp": visit.api.lists.stamp(),
    }
    if run_id := visit.field("run"):
        review = visit.api.review(run_id)
        news |= {"open": review.is_open and not review.task, "seen": review.seen}
        news["elsewhere"] = render("elsewhere", review=review)
    return JSONResponse(news)


def _progress(visit: Visit) -> Response:
    task = _task(visit)
    if task.state == "done":
        return redirect(link(f"/runs/{task.next_run}", done=task.decision and task.id))
    return visit.page("task", task=task, problem=None)


def _dismiss(visit: Visit) -> Response:
    visit.api.tasks.dismiss(_task(visit))
    return redirect(visit.field("back"))


def _retry(visit: Visit) -> Response:
    failed = _task(visit)
    return start_run(visit, failed.article, failed.title)


def _task(visit: Visit) -> Task:
    for task in visit.api.tasks.by_id([visit.field("task")]):
        return task
    raise HTTPException(404)


ROUTES = [
    route("/new", _upload_form),
    route("/new", _upload, "POST"),
    route("/pulse", _pulse),
    route("/tasks/{task}", _progress),
    route("/tasks/{task}/dismiss", _dismiss, "POST"),
    route("/tasks/{task}/again", _retry, "POST"),
]
