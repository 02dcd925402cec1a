"""What a run's form does. Whichever button was pressed, its fields are saved first."""

from typing import get_args

from pydantic import TypeAdapter, ValidationError
from starlette.responses import JSONResponse, Response

from copydesk.core.errors import BadInput
from copydesk.review import check_open
from copydesk.review.lists import next_draft, open_drafts
from copydesk.review.tasks import ask_to_decide, ask_to_run, needs_grading
from copydesk.review.work import TEXT, left_behind, save_work, unsent, work_on
from copydesk.store import Run
from copydesk.store.choices import Sender, discard
from copydesk.store.history import version_of
from copydesk.store.tasks import Asked, Verb
from copydesk_desk.reading import reading_of
from copydesk_desk.routes.draft import show
from copydesk_desk.routes.queue import query_of, view_of
from copydesk_desk.visit import Visit, go_to, link, route

_SEEN = TypeAdapter(dict[str, str])


def autosave(visit: Visit) -> Response:
    """Save the fields, and give back the article as they leave it."""
    run = visit.run()
    news: dict[str, object] = {"seen": _save(visit, run)}
    if not visit.asked("base"):  # the box for the whole text shows no marks
        values = work_on(visit.store, run).values
        reading = reading_of(run, version_of(visit.store, run), values)
        news["passages"] = [
            {"html": html, "cards": [f"{kind}-{number}" for kind, number in notes]}
            for html, notes in reading.passages
        ]
        news |= {"overtaken": reading.overtaken, "problem": reading.problem}
    return JSONResponse(news)


def act(visit: Visit) -> Response:
    """Save the fields, and do what the button says."""
    run, (button, _, which) = visit.run(), visit.asked("do").partition(":")
    seen = _save(visit, run, confirming=button == "confirm-all")
    here, query = f"/runs/{run.id}", query_of(view_of(visit))
    try:
        if button in get_args(Verb):
            return _decide(visit, run, Asked.model_validate({"verb": button}), seen)
        if button == "run":
            task = ask_to_run(visit.store, run.article, visit.asked("title"), visit.editor)
            visit.background.wait_for([task], 1)
            return go_to(f"/tasks/{task.id}")
    except BadInput as error:
        return show(visit, "text" if visit.asked("base") else "draft", str(error))
    if button in ("discard", "use-text"):
        _tidy(visit, run, button, which)
    stays_in_text = button in ("text", "use-text") or (button == "save" and visit.asked("base"))
    return go_to(link(f"{here}/text" if stays_in_text else here, **query))


def _decide(visit: Visit, run: Run, asked: Asked, seen: dict[str, str]) -> Response:
    store, view = visit.store, view_of(visit)
    work, queue = work_on(store, run), open_drafts(store, view)
    check_open(store, run)
    if work.seen != seen:
        raise BadInput(
            "this draft was changed in another window after you opened it."
            " Both sets of changes are saved and shown here; look them over, and decide again"
        )
    asked.fields = work.values
    task = ask_to_decide(store, run, asked, visit.editor)
    visit.background.wait_for([task], 0 if needs_grading(task) else 2)
    following = next_draft(store, queue, run.id) if run.result.outcome == "halted" else None
    if following is None and asked.verb == "grade":
        return go_to(f"/tasks/{task.id}")
    return go_to(link(f"/runs/{following}" if following else "/", **query_of(view), done=task.id))


def _tidy(visit: Visit, run: Run, button: str, which: str) -> None:
    """Forget the saved fields that are listed, or make one of them the whole text."""
    store = visit.store
    saved = {*unsent(store, run), *(spare.saved for spare in left_behind(store, run))}
    named = [one for one in saved if str(one.id) in which.split(",")]
    if button == "use-text":
        named = [one for one in named if one.field == TEXT][:1]
        for one in named:  # as if from a page that has not seen the present text, which is kept
            save_work(store, run, Sender(visit.editor, f"spare-{one.id}", 0, {}), {TEXT: one.value})
    discard(store, named)


def _save(visit: Visit, run: Run, *, confirming: bool = False) -> dict[str, str]:
    try:
        seen = _SEEN.validate_json(visit.asked("seen") or "{}")
    except ValidationError:
        raise BadInput("the form is damaged; open the draft again") from None
    form = {name: visit.asked(name) for name in visit.form}
    if confirming:
        claims = (finding.id for finding in run.result.findings if finding.not_confirmed)
        form |= {id: form.get(id) or "waive" for id in claims}
    sender = Sender(visit.editor, visit.asked("page")[:40], visit.number("turn"), seen)
    return save_work(visit.store, run, sender, form, visit.asked("base"))


ROUTES = [route("/runs/{run}", act, "POST"), route("/runs/{run}/save", autosave, "POST")]
