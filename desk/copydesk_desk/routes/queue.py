"""The queue."""

from starlette.responses import Response

from copydesk.review import waiting
from copydesk_desk.visit import Visit, route


def queue(visit: Visit) -> Response:
    """The drafts that wait."""
    return visit.page("queue", tab="waiting", results=waiting(visit.store))


ROUTES = [route("/", queue)]
