"""The pages that list waiting, passed and decided runs, and their actions."""

from functools import partial
from typing import Literal, get_args

from starlette.responses import Response

from copydesk.api import ListKind, ListQuery, Order
from copydesk.core.errors import BadInput
from copydesk_desk.tasks import activity, start_run
from copydesk_desk.web import Visit, link, redirect, route


def list_query(visit: Visit, kind: ListKind = "waiting") -> ListQuery:
    """The filter and the order that the request names."""
    default: Order = "oldest" if kind == "waiting" else "newest"
    order = next((order for order in get_args(Order) if order == visit.field("order")), default)
    return ListQuery(kind, visit.field("q").strip()[:200], order)


def list_parameters(visit: Visit) -> dict[str, str]:
    """The parameters that carry the filter and the order from one page to the next."""
    return {name: visit.field(name)[:200] for name in ("q", "order")}


def _list(visit: Visit, kind: ListKind) -> Response:
    api, view = visit.api, list_query(visit, kind)
    page = api.lists.page(view, visit.number("page"))
    values = {"tab": kind, "view": view, "page": page, "query": list_parameters(visit)}
    if kind != "waiting":
        return visit.page("history", **values)
    live = {"activity": activity(visit), "stalled": api.stalled(), "stamp": api.lists.stamp()}
    return visit.page("queue", **values, **live)


def _decide_ticked(visit: Visit) -> Response:
    if (button := visit.field("do")) not in ("approve", "reject"):
        raise BadInput("choose Approve or Reject")
    api, note = visit.api, visit.field("note").strip()
    verb: Literal["approve", "reject"] = "approve" if button == "approve" else "reject"
    tasks = [
        api.tasks.submit_unseen(id, verb, by=visit.editor, note=note) for id in visit.values("run")
    ]
    api.tasks.wait(tasks, 2)
    return redirect(link("/", **list_parameters(visit), done=",".join(task.id for task in tasks)))


def _undo(visit: Visit) -> Response:
    """Reopen the runs that a notice's Undo button names. If there is only one, go to its page."""
    reopened = [visit.api.reopen(id, by=visit.editor).run_id for id in visit.values("run")]
    return redirect(link(f"/runs/{reopened[0]}", reopened=1) if len(reopened) == 1 else "/")


def _stalled(visit: Visit) -> Response:
    """Run or dismiss a draft that changed or could not be read. Only a listed one can be named."""
    if (article := visit.field("article")) not in {one.article for one in visit.api.stalled()}:
        return redirect("/")
    if visit.field("do") == "run":
        return start_run(visit, article)
    visit.api.lists.dismiss_stalled(article)
    return redirect("/")


ROUTES = [
    route("/", partial(_list, kind="waiting")),
    route("/", _decide_ticked, "POST"),
    route("/passed", partial(_list, kind="passed")),
    route("/decided", partial(_list, kind="decided")),
    route("/undo", _undo, "POST"),
    route("/stalled", _stalled, "POST"),
]
