"""What is going on in the background, and what came of it."""

from dataclasses import dataclass

from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, Response

from copydesk.review import current
from copydesk.review.tasks import ask_to_run, warning_of
from copydesk.review.work import work_on
from copydesk.store.history import find_run
from copydesk.store.listings import waiting_stamp
from copydesk.store.tasks import Task, change_task, tasks_by_id, tasks_in
from copydesk_desk.pages import render
from copydesk_desk.visit import Visit, go_to, link, route


@dataclass(frozen=True)
class Activity:
    """Everybody's pending and failed tasks, and the finished ones that the page was watching."""

    pending: list[Task]
    failed: list[Task]
    done: list[Task]
    warnings: list[str]

    @property
    def watched(self) -> str:
        """The tasks whose ends the page should report, as its `done` parameter."""
        return ",".join(task.id for task in (*self.done, *self.pending))


def activity_of(visit: Visit) -> Activity:
    """The activity to show on a page."""
    unfinished = tasks_in(visit.store, "pending", "failed")
    asked = tasks_by_id(visit.store, [id for id in visit.asked("done").split(",")[:200] if id])
    known = {task.id: task for task in (*unfinished, *asked)}.values()
    pending, failed, done = (
        [task for task in known if task.state == state] for state in ("pending", "failed", "done")
    )
    results = (find_run(visit.store, task.next_run).result for task in done if task.next_run)
    warnings = (warning_of(visit.store, result) for result in results)
    return Activity(pending, failed, done, list(filter(None, warnings)))


def pulse(visit: Visit) -> Response:
    """What an open page asks every few seconds, to stay in step with everybody else."""
    store, activity = visit.store, activity_of(visit)
    news: dict[str, object] = {
        "activity": render("activity", activity=activity, here=visit.asked("here")),
        "watched": activity.watched,
        "busy": bool(activity.pending),
        "stamp": waiting_stamp(store),
    }
    if run_id := visit.asked("run"):
        result, work = current(store, run_id), work_on(store, find_run(store, run_id))
        news |= {"outcome": result.outcome, "seen": work.seen}
        news["elsewhere"] = render("elsewhere", result=result, work=work)
    return JSONResponse(news)


def task_page(visit: Visit) -> Response:
    """A task's progress, and its run once there is one."""
    task = _task(visit)
    if task.state == "done":
        return go_to(link(f"/runs/{task.next_run}", done=task.answer and task.id))
    return visit.page("task", task=task)


def dismiss(visit: Visit) -> Response:
    """Stop showing a failure."""
    if (task := _task(visit)).state == "failed":
        change_task(visit.store, task, state="dismissed")
    return go_to(visit.asked("back"))


def again(visit: Visit) -> Response:
    """Ask once more for a run that failed."""
    failed = _task(visit)
    task = ask_to_run(visit.store, failed.article, failed.title, visit.editor)
    visit.background.wait_for([task], 0)
    return go_to(f"/tasks/{task.id}")


def _task(visit: Visit) -> Task:
    for task in tasks_by_id(visit.store, [visit.asked("task")]):
        return task
    raise HTTPException(404)


ROUTES = [
    route("/pulse", pulse),
    route("/tasks/{task}", task_page),
    route("/tasks/{task}/dismiss", dismiss, "POST"),
    route("/tasks/{task}/again", again, "POST"),
]
