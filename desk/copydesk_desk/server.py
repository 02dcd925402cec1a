"""The desk as a web application, and the server that runs it until it is told to stop."""

import os
import signal
import sys
from collections.abc import Callable
from urllib.parse import quote

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import Request
from starlette.responses import Response

from copydesk.api import Copydesk, NoSuchRun, signed
from copydesk.core.errors import BadInput, CopydeskError
from copydesk_desk import house, queue, review, stats, tasks
from copydesk_desk.address import Access, listen, url_of
from copydesk_desk.guards import guard
from copydesk_desk.web import EDITOR_COOKIE, MAX_REQUEST_BYTES, Visit, assets, redirect, route

_YEAR = 365 * 24 * 3600


def serve(
    api: Copydesk,
    host: str,
    port: int,
    announce: Callable[[str], None],
    after: Callable[[], None] = lambda: None,
) -> None:
    """Listen until Ctrl-C or SIGTERM. `after` is called whenever background tasks have ended."""
    access = Access.for_host(host)
    with listen(host, port) as socket, api, api.tasks.running(after=after):
        app = create_app(api, access)
        config = uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=3)
        server = uvicorn.Server(config)
        for number in (signal.SIGINT, signal.SIGTERM):  # or uvicorn would die of it once stopped
            signal.signal(number, server.handle_exit)
        announce(f"The desk is at {access.public_url or url_of(host, socket.getsockname()[1])}")
        server.run([socket])
        if api.tasks.is_busy:  # a normal exit would wait for threads that are still spending
            print("The desk will finish its grading when it is next started.", file=sys.stderr)
            os._exit(0)


def create_app(api: Copydesk, access: Access) -> Starlette:
    """Every page, behind the guards."""
    own = [route("/static/{version}/{name}", _asset), route("/editor", _rename, "POST")]
    app = Starlette(
        routes=[*own, *(r for tab in (queue, review, tasks, stats, house) for r in tab.ROUTES)],
        middleware=[
            Middleware(BaseHTTPMiddleware, guard),
            Middleware(RequestBodyLimitMiddleware, MAX_REQUEST_BYTES),
        ],
        exception_handlers={HTTPException: _problem, CopydeskError: _problem},
    )
    app.state.api, app.state.access = api, access
    return app


def _asset(visit: Visit) -> Response:
    if (name := visit.field("name")) not in assets():
        raise HTTPException(404)
    media_type, content = assets()[name]
    return Response(content, 200, {"cache-control": f"private, max-age={_YEAR}"}, media_type)


def _rename(visit: Visit) -> Response:
    """Remember, in this browser, the name to put on decisions."""
    response = redirect(visit.field("back"))
    name = quote(signed(visit.field("editor")) or "", safe="")
    response.set_cookie(EDITOR_COOKIE, name, max_age=_YEAR, httponly=True)
    return response


def _problem(request: Request, error: Exception) -> Response:
    status, message = 400 if isinstance(error, BadInput) else 503, str(error)
    if isinstance(error, NoSuchRun):
        status = 404
    elif isinstance(error, HTTPException):
        status = error.status_code
        message = "There is no such page." if status == 404 else error.detail
    return Visit(request, request.app.state.api).page("problem", status, message=message)
