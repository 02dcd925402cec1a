"""The lists: what waits, what passed and what was decided."""

from functools import partial
from typing import Any, get_args

from starlette.responses import Response

from copydesk.core.errors import BadInput
from copydesk.review.lists import page_of
from copydesk.review.tasks import ask_unseen
from copydesk.store.choices import editors_at_work, stranded
from copydesk.store.history import find_run
from copydesk.store.listings import Order, Shelf, View, waiting_stamp
from copydesk.store.tasks import Verb
from copydesk_desk.routes.activity import activity_of
from copydesk_desk.visit import Visit, go_to, link, route

_VERBS: dict[str, Verb] = {"approve": "approve", "reject": "reject"}


def listing(visit: Visit, shelf: Shelf) -> Response:
    """One page of a list."""
    store, view, number = visit.store, view_of(visit, shelf), visit.number("page")
    page = page_of(store, view, number)
    values: dict[str, Any] = {"view": view, "page": page, "query": query_of(view)}
    if shelf != "waiting":
        return visit.page("history", tab=shelf, **values)
    activity = activity_of(visit)
    return visit.page(
        "queue",
        tab=shelf,
        activity=activity,
        busy={task.article: task for task in activity.pending},
        at_work=editors_at_work(store, [one.article for one in page.listings]),
        stranded=stranded(store),
        stamp=waiting_stamp(store),
        **values,
    )


def decide_several(visit: Visit) -> Response:
    """Approve or reject the drafts that are ticked."""
    verb, note = _VERBS.get(visit.asked("do")), visit.asked("note").strip()
    if verb is None:
        raise BadInput("choose Approve or Reject")
    runs = [find_run(visit.store, str(id)) for id in dict.fromkeys(visit.form.getlist("run"))]
    tasks = [ask_unseen(visit.store, run, verb, note, visit.editor) for run in runs]
    visit.background.wait_for(tasks, 2)
    return go_to(link("/", **query_of(view_of(visit)), done=",".join(task.id for task in tasks)))


def view_of(visit: Visit, shelf: Shelf = "waiting") -> View:
    """The filter and the order that the request names."""
    order = next((order for order in get_args(Order) if order == visit.asked("order")), None)
    return View(shelf, visit.asked("q").strip()[:200], order or _usual_order(shelf))


def query_of(view: View) -> dict[str, str]:
    """The parameters that keep a view from one page to the next."""
    return {"q": view.words, "order": "" if view.order == _usual_order(view.shelf) else view.order}


def _usual_order(shelf: Shelf) -> Order:
    return "oldest" if shelf == "waiting" else "newest"


ROUTES = [
    route("/", partial(listing, shelf="waiting")),
    route("/", decide_several, "POST"),
    route("/passed", partial(listing, shelf="passed")),
    route("/decided", partial(listing, shelf="decided")),
]
