"""The House tab, with its proposals and lessons, and the cards' "Always" buttons."""

from starlette.responses import Response

from copydesk.api import Review, Tab
from copydesk.core.errors import BadInput, PolicyError
from copydesk.core.result import Decision
from copydesk_desk.web import Visit, link, redirect, render, route


def _page(visit: Visit, problem: str | None = None) -> Response:
    house = visit.api.reloaded().tools.house
    lessons = house.lessons()[::-1]
    return visit.page(
        "house",
        409 if problem else 200,
        tab="house",
        problem=problem,
        proposals=house.proposals(),
        lessons=lessons,
        just_settled=[lesson for lesson in lessons if lesson.id in visit.field("done").split()],
        file=house.file.name,
    )


def _settle(visit: Visit) -> Response:
    """Accept, dismiss or undo only the ids that the button sends, so nothing unseen is applied."""
    house = visit.api.reloaded().tools.house
    action, _, named = visit.field("do").partition(":")
    try:
        if action == "undo":
            house.undo(named.split())
            return redirect("/house")
        if action not in ("accept", "dismiss"):
            raise BadInput("the form is damaged; open the page again")
        house.settle(named.split(), visit.editor, dismiss=action == "dismiss")
    except BadInput as error:
        return _page(visit, str(error))
    return redirect(link("/house", done=named))


def always_buttons(visit: Visit, review: Review) -> dict[str, str]:
    """For each card whose choice could hold in every article, the HTML that offers or undoes it."""
    house = visit.api.tools.house
    try:
        lessons = {item.id: house.always(item) for item in review.items if review.is_open}
        learned = house.in_force() if lessons else set()
    except PolicyError:  # somebody is editing the file, which must not stop a review
        return {}
    return {
        id: render("always", id=id, lesson=lesson, is_learned=lesson.id in learned)
        for id, lesson in lessons.items()
        if lesson
    }


def always(visit: Visit, item_id: str, tab: Tab, *, undo: bool) -> str:
    """Learn a card's lesson or take it back, and return the card's anchor.

    Allowing a phrase also waives or undoes it in this article, wherever nothing else was chosen.
    """
    house, review = visit.api.tools.house, visit.api.review(visit.field("run"))
    item = next((item for item in review.items if item.id == item_id), None)
    if not (review.is_open and item and (lesson := house.always(item))):
        raise BadInput("that choice cannot be made for every article")
    if undo:
        house.undo([lesson.id])
    else:
        house.learn(lesson, visit.editor)
        excused = Decision(choices=house.excused(lesson, review.items), by=visit.editor)
        visit.api.work(review.run_id).save(excused, tab)
    return f"#{'edit' if item.kind == 'edit' else 'finding'}-{item.number}"


ROUTES = [route("/house", _page), route("/house", _settle, "POST")]
