"""One run's pages: the marked article, and the box for its whole text."""

import secrets
from typing import Any

from starlette.responses import Response

from copydesk.article import Draft
from copydesk.core.errors import BadInput
from copydesk.reports.html.pictures import galleries_of, pictures_of
from copydesk.review import check_open
from copydesk.review.lists import author_of, flaws_of, heading_of, open_drafts, why_stopped
from copydesk.review.queue import close_if_stale, staleness
from copydesk.review.tasks import warning_of
from copydesk.review.work import TEXT, Work, left_behind, text_digest, unsent, work_on
from copydesk.store import Run
from copydesk.store.history import find_run, last_verdict, version_of
from copydesk.store.tasks import tasks_of
from copydesk_desk.reading import reading_of
from copydesk_desk.routes.activity import activity_of
from copydesk_desk.routes.queue import query_of, view_of
from copydesk_desk.visit import Visit, go_to, route


def draft(visit: Visit) -> Response:
    """The marked article."""
    return show(visit, "draft")


def whole_text(visit: Visit) -> Response:
    """The article's source, to be edited freely."""
    return show(visit, "text")


def show(visit: Visit, template: str, problem: str | None = None) -> Response:
    """A run's page as it stands now. `problem` is why the editor's last action was refused."""
    store, run = visit.store, visit.run()
    if close_if_stale(store, run):
        run = find_run(store, run.id)
    if pending := [task for task in tasks_of(store, run.id) if task.state == "pending"]:
        if problem is None:
            return go_to(f"/tasks/{pending[0].id}")
        return visit.page("task", 409, task=pending[0], problem=problem)
    is_open = _is_open(visit, run)
    work = work_on(store, run) if is_open else Work({}, left_behind(store, run))
    original, view = version_of(store, run), view_of(visit)
    reading = reading_of(run, original, work.values)
    # The whole text begins from the choices, so any clash among them is settled first.
    if not is_open or (reading.problem and TEXT not in work.values):
        template = "draft"
    return visit.page(
        template,
        409 if problem else 200,
        run=run,
        result=run.result,
        title=heading_of(reading.draft),
        author=author_of(reading.draft),
        flaws=flaws_of(run.result),
        reasons=why_stopped(run.result),
        is_open=is_open,
        work=work,
        text=work.values.get(TEXT),
        reading=reading,
        problem=problem,
        warning=warning_of(store, run.result),
        base=_base(run, original, work) if template == "text" else "",
        page=secrets.token_hex(8),
        query=query_of(view),
        activity=activity_of(visit),
        pictures=pictures_of(run.result, reading.draft),
        off_style=galleries_of(run.result)[0],
        **_neighbours(open_drafts(store, view), run.id),
        **({} if is_open else _what_followed(visit, run)),
    )


def _base(run: Run, original: Draft, work: Work) -> str:
    """The digest of the text that the choices alone would give."""
    return text_digest(reading_of(run, original, {**work.values, TEXT: ""}).draft.text)


def _is_open(visit: Visit, run: Run) -> bool:
    try:
        check_open(visit.store, run)
    except BadInput:
        return False
    return True


def _neighbours(ids: list[str], run_id: str) -> dict[str, Any]:
    if run_id not in ids:
        return {"place": None, "previous": None, "following": None}
    at = ids.index(run_id)
    previous, following = ids[at - 1] if at else None, next(iter(ids[at + 1 :]), None)
    return {"place": (at + 1, len(ids)), "previous": previous, "following": following}


def _what_followed(visit: Visit, run: Run) -> dict[str, Any]:
    is_file = run.source.is_absolute() and run.source.is_file()
    latest = last_verdict(visit.store, run.article) if run.source.is_absolute() else None
    return {
        "latest": latest if latest and latest.id != run.id else None,
        "stale": staleness(visit.store, run),
        "can_run": is_file,
        "unsent": [one for one in unsent(visit.store, run) if one.run_id == run.id],
    }


ROUTES = [route("/runs/{run}", draft), route("/runs/{run}/text", whole_text)]
