"""The desk as an ASGI application."""

from starlette.applications import Starlette
from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import Request
from starlette.responses import Response

from copydesk.core.errors import BadInput, CopydeskError
from copydesk.store import Store
from copydesk_desk.address import Access
from copydesk_desk.guards import Guards
from copydesk_desk.routes import common, queue
from copydesk_desk.visit import MAX_REQUEST_BYTES, Visit

_PAGES = (common, queue)
_REFUSALS = {
    404: "There is no such page.",
    413: f"That is over the limit of {MAX_REQUEST_BYTES // 1_000_000} MB for one upload.",
}


def create_app(store: Store, access: Access) -> Starlette:
    """Every page, behind the guards."""
    app = Starlette(
        routes=[route for module in _PAGES for route in module.ROUTES],
        middleware=[
            Middleware(Guards, access),
            Middleware(RequestBodyLimitMiddleware, MAX_REQUEST_BYTES),
        ],
        exception_handlers={HTTPException: _problem, CopydeskError: _problem},
    )
    app.state.store, app.state.access = store, access
    return app


def _problem(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status, message = error.status_code, _REFUSALS.get(error.status_code, error.detail)
    else:
        status, message = 400 if isinstance(error, BadInput) else 503, str(error)
    return Visit(request, FormData()).page("problem", status, message=message)
