"""One run's pages: the marked article with its cards, the whole text, and the files to hand on.

The page is one form. An edit or finding has three fields, named by its id: the pick, `ID.words`
and `ID.words.opening`, which is what the box held before anybody typed. Every button saves first.
"""

import secrets
from functools import partial
from typing import Any

from pydantic import ValidationError
from starlette.responses import HTMLResponse, JSONResponse, Response

from copydesk.api import Review, Tab
from copydesk.core.errors import BadInput
from copydesk.core.result import Decision, Verb
from copydesk.reports import html
from copydesk_desk.house import always, always_buttons
from copydesk_desk.queue import list_parameters, list_query
from copydesk_desk.tasks import activity, start_run
from copydesk_desk.web import Visit, attachment, link, redirect, render, route

_VERBS: tuple[Verb, ...] = ("approve", "reject", "send-back", "grade")
_REPORT_POLICY = (
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; frame-ancestors 'none'"
)
"""The report's own content security policy narrows this to the one style sheet that it holds."""


def _show(visit: Visit, template: str, problem: str | None = None) -> Response:
    """A run's page as it stands now. `problem` is why the editor's last action was refused."""
    review = visit.api.review(visit.field("run"))
    if review.task and problem:
        return visit.page("task", 409, task=review.task, problem=problem)
    if review.task:
        return redirect(f"/tasks/{review.task.id}")
    return visit.page(
        template if review.is_open else "draft",
        409 if problem else 200,
        review=review,
        result=review.result,
        problem=problem,
        reopened=review.is_open and visit.field("reopened"),
        tab_id=secrets.token_hex(8),
        query=list_parameters(visit),
        waiting=visit.api.lists.waiting_ids(list_query(visit)),
        activity=activity(visit),
        off_style=html.galleries(review.result, off_style=True),
        always=always_buttons(visit, review),
        **_layout(review),
    )


def _layout(review: Review) -> dict[str, Any]:
    """Template values for the marked text, and for the cards beside it, below it and on claims."""
    preview = review.preview
    notes = {item.id: html.Note("edit", item.number) for item in review.edits}
    notes |= {item.id: html.Note("finding", item.number) for item in review.findings}
    claims = {item.number: item for item in review.findings if item.kind == "unconfirmed"}
    pictures = html.image_data(review.result, preview.draft)
    blocks = html.marked_blocks(
        preview.draft,
        preview.pieces,
        {notes[id].number: finding for id, finding in preview.findings.items()},
        pictures,
        pins={notes[id]: end for id, end in preview.ends.items()},
        listed=claims,
    )
    cards = {notes[item.id]: item for item in review.items if item.kind != "unconfirmed"}
    placed = {note for block in blocks for note in block.notes}
    return {
        "blocks": blocks,
        "pictures": pictures,
        "cards": cards,
        "claims": sorted(claims.values(), key=lambda item: -(getattr(item.subject, "doubt", 0))),
        "unplaced": [item for note, item in cards.items() if note not in placed],
    }


def _save(visit: Visit) -> Tab:
    """Save the form as an unfinished decision, and return the browser tab's state for next time."""

    def typed(name: str) -> str | None:
        opening = f"{name}.opening"
        is_untouched = opening in visit.form and visit.field(name) == visit.field(opening)
        return None if is_untouched or name not in visit.form else visit.field(name)

    ids = (name for name in visit.form if name.startswith(("e-", "f-")) and "." not in name)
    choices = {id: {"pick": visit.field(id), "words": typed(f"{id}.words")} for id in ids}
    fields = {"choices": choices, "text": typed("text"), "by": visit.editor, "via": "desk"}
    note = {"note": visit.field("note")} if "note" in visit.form else {}
    try:
        decision = Decision.model_validate(fields | note)
    except ValidationError:
        raise BadInput("the form is damaged; open the draft again") from None
    tab = Tab(visit.field("tab")[:40], visit.number("turn"), visit.field("seen"))
    return Tab(tab.id, tab.turn + 1, visit.api.work(visit.field("run")).save(decision, tab))


def _autosave(visit: Visit) -> Response:
    """Save the form, and return what the script needs to bring the page up to date."""
    seen, review = _save(visit).seen, visit.api.review(visit.field("run"))
    blocks = [] if "text" in visit.form else _layout(review)["blocks"]
    return JSONResponse(
        {
            "seen": seen,
            "blocks": [
                {"html": text, "cards": [f"{kind}-{number}" for kind, number in notes]}
                for text, notes in blocks
            ],
            "overridden": [item.id for item in review.items if item.overridden],
            "openings": {item.id: item.opening for item in review.items},
            "always": always_buttons(visit, review),
            "unused": render("unused", review=review),
            "problem": review.problem,
        }
    )


def _act(visit: Visit) -> Response:
    """Save the form, and do what its button says."""
    api, run_id, tab = visit.api, visit.field("run"), _save(visit)
    button, _, which = visit.field("do").partition(":")
    ids = [int(id) for id in which.split(",") if id.isdecimal() and len(id) < 10]
    in_text = button == "text" or (button != "marks" and "text" in visit.form)
    here = link(f"/runs/{run_id}{'/text' * in_text}", **list_parameters(visit))
    try:
        match button:
            case "run":
                return start_run(visit, api.find(run_id).article, api.review(run_id).title)
            case "reopen":
                return redirect(f"/runs/{api.reopen(run_id, by=visit.editor).run_id}?reopened=1")
            case "download":
                return attachment(*api.files(run_id).download())
            case "add-sources":
                if not (files := visit.files("sources")):
                    raise BadInput("choose a file to add first")
                api.files(run_id).add_sources(files)
                task = api.tasks.submit(run_id, "grade", by=visit.editor, seen=tab.seen)
                return redirect(f"/tasks/{task.id}")
            case "confirm-all":
                _confirm_the_rest(visit, tab)
                return redirect(f"{here}#unconfirmed")
            case "always" | "not-always":
                return redirect(here + always(visit, which, tab, undo=button != "always"))
            case "discard":
                api.work(run_id).discard(ids)
            case "undiscard":
                api.work(run_id).undiscard(ids)
            case "discard-work":
                api.work(run_id).discard()
        verb = next((verb for verb in _VERBS if verb == button), None)
        return _decide(visit, verb, tab.seen) if verb else redirect(here)
    except BadInput as error:
        return _show(visit, "text" if in_text else "draft", str(error))


def _confirm_the_rest(visit: Visit, tab: Tab) -> None:
    """Confirm the claims that may be confirmed in bulk and have no other answer yet."""
    review = visit.api.review(visit.field("run"))
    answered = {item.id for item in review.items if item.choice.pick != "keep" or item.overridden}
    choices = {id: choice for id, choice in review.confirm_all().items() if id not in answered}
    visit.api.work(review.run_id).save(Decision(choices=choices, by=visit.editor), tab)


def _decide(visit: Visit, verb: Verb, seen: str) -> Response:
    """Hand the decision to the background, and open the next draft in the queue."""
    api, run_id = visit.api, visit.field("run")
    waiting = api.lists.waiting_ids(list_query(visit))
    was_waiting = api.find(run_id).result.outcome == "halted"
    task = api.tasks.submit(run_id, verb, by=visit.editor, seen=seen)
    api.tasks.wait([task], 0 if task.is_slow else 2)
    following = api.lists.next_waiting(waiting, run_id) if was_waiting else None
    if following is None and verb == "grade":
        return redirect(f"/tasks/{task.id}")
    address = f"/runs/{following}" if following else "/"
    return redirect(link(address, **list_parameters(visit), done=task.id))


def _report(visit: Visit) -> Response:
    page = visit.api.files(visit.field("run")).report()
    return HTMLResponse(page, headers={"content-security-policy": _REPORT_POLICY})


ROUTES = [
    route("/runs/{run}", partial(_show, template="draft")),
    route("/runs/{run}/text", partial(_show, template="text")),
    route("/runs/{run}", _act, "POST"),
    route("/runs/{run}/save", _autosave, "POST"),
    route("/runs/{run}/download", lambda v: attachment(*v.api.files(v.field("run")).download())),
    route("/runs/{run}/writer", lambda v: attachment(*v.api.files(v.field("run")).writers_page())),
    route("/runs/{run}/report", _report),
]
