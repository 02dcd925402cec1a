"""One request, as a page's function sees it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, unquote, urlencode

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from copydesk.core.errors import BadInput
from copydesk.review.background import Background
from copydesk.review.editors import editor_name
from copydesk.store import Run, Store
from copydesk.store.history import find_run
from copydesk_desk.pages import render

MAX_REQUEST_BYTES = 60_000_000
EDITOR_COOKIE = "copydesk_editor"
_MOST_FILES, _MOST_FIELDS = 40, 20_000


@dataclass(frozen=True)
class Visit:
    """A request whose form has been read."""

    request: Request
    form: FormData

    @property
    def store(self) -> Store:
        """The workspace's store."""
        store: Store = self.request.app.state.store
        return store

    @property
    def background(self) -> Background:
        """What carries out tasks."""
        background: Background = self.request.app.state.background
        return background

    @property
    def editor(self) -> str:
        """The name that this browser gave, or else the login's, or the machine's user's."""
        given = unquote(self.request.cookies.get(EDITOR_COOKIE, ""))
        login = self.request.app.state.access.login or ""
        return editor_name(given.strip() or login.partition(":")[0])

    def asked(self, name: str) -> str:
        """A part of the path, a field of the form or a parameter of the query; or else nothing."""
        places = (self.request.path_params, self.form, self.request.query_params)
        value = next((place[name] for place in places if name in place), "")
        return value.replace("\0", "") if isinstance(value, str) else ""

    def number(self, name: str) -> int:
        """The same as a whole number, or else 0."""
        return int(self.asked(name)) if re.fullmatch(r"[0-9]{1,9}", self.asked(name)) else 0

    def run(self) -> Run:
        """The run that the path names."""
        try:
            return find_run(self.store, self.request.path_params["run"].replace("\0", ""))
        except BadInput:
            raise HTTPException(404) from None

    def page(self, template: str, status: int = 200, /, **values: Any) -> Response:
        """A template's page. Those that extend `base.html` may name their `tab`."""
        url = self.request.url
        here = f"{url.path}?{url.query}".rstrip("?")
        shared = {"editor": self.editor, "here": here, "tab": None, "link": link}
        return HTMLResponse(render(template, **shared | values), status)


def route(path: str, page: Callable[[Visit], Response], method: str = "GET") -> Route:
    """A route to a plain function, which runs in a thread since the store blocks."""

    async def endpoint(request: Request) -> Response:
        async with request.form(
            max_files=_MOST_FILES, max_fields=_MOST_FIELDS, max_part_size=MAX_REQUEST_BYTES
        ) as form:
            return await run_in_threadpool(page, Visit(request, form))

    return Route(path, endpoint, methods=[method])


def link(path: str, **query: object) -> str:
    """An address within the desk, with those parameters that have a value."""
    return f"{path}?{urlencode({k: v for k, v in query.items() if v})}".rstrip("?")


def go_to(address: str) -> Response:
    """Send the browser on to a page of the desk, and never to another site."""
    return RedirectResponse(address if re.match(r"/(?![/\\\s])", address) else "/", 303)


def download(name: str, data: bytes) -> Response:
    """A file to save. No browser shows it in place, so an HTML article runs nothing here."""
    plain = re.sub(r"[^A-Za-z0-9._-]", "_", name)
    disposition = f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(name, safe='')}"
    return Response(data, 200, {"content-disposition": disposition}, "application/octet-stream")
