"""What belongs to no one page: the files that pages load, and the editor's name."""

from urllib.parse import quote

from starlette.exceptions import HTTPException
from starlette.responses import Response

from copydesk.review.editors import signed
from copydesk_desk.pages import assets
from copydesk_desk.visit import EDITOR_COOKIE, Visit, go_to, route

_YEAR = 365 * 24 * 3600


def asset(visit: Visit) -> Response:
    """The style sheet, the script or the icon."""
    if (name := visit.asked("name")) not in assets():
        raise HTTPException(404)
    media_type, content = assets()[name]
    return Response(content, 200, {"cache-control": f"private, max-age={_YEAR}"}, media_type)


def rename(visit: Visit) -> Response:
    """Remember, in this browser, the name to put on decisions."""
    response = go_to(visit.asked("back"))
    name = quote(signed(visit.asked("editor")) or "", safe="")
    response.set_cookie(EDITOR_COOKIE, name, max_age=_YEAR, httponly=True)
    return response


ROUTES = [route("/static/{name}", asset), route("/editor", rename, "POST")]
