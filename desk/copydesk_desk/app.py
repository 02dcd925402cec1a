"""The desk as an ASGI application."""

from starlette.applications import Starlette
from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import Request
from starlette.responses import Response

from copydesk.core.errors import BadInput, CopydeskError
from copydesk.review.background import Background
from copydesk.store import Store
from copydesk_desk.address import Access
from copydesk_desk.guards import Guards
from copydesk_desk.routes import activity, common, deciding, draft, files, queue, stats
from copydesk_desk.visit import MAX_REQUEST_BYTES, Visit

_PAGES = (common, queue, draft, deciding, activity, files, stats)


def create_app(store: Store, background: Background, access: Access) -> Starlette:
    """Every page, behind the guards."""
    app = Starlette(
        routes=[route for module in _PAGES for route in module.ROUTES],
        middleware=[
            Middleware(Guards, access),
            Middleware(RequestBodyLimitMiddleware, MAX_REQUEST_BYTES),
        ],
        exception_handlers={HTTPException: _problem, CopydeskError: _problem},
    )
    app.state.store, app.state.background, app.state.access = store, background, access
    return app


def _problem(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status, message = (
            error.status_code,
            "There is no such page." if error.status_code == 404 else error.detail,
        )
    else:
        status, message = 400 if isinstance(error, BadInput) else 503, str(error)
    return Visit(request, FormData()).page("problem", status, message=message)
