"""What every page uses: the parsed request, the templates and the kinds of response."""

import re
import secrets
from collections.abc import Callable
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, unquote, urlencode

from jinja2 import Environment, FileSystemLoader
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData, UploadFile
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from copydesk.api import Copydesk, editor_name
from copydesk.core.clock import now
from copydesk.core.text import count
from copydesk.reports import html

MAX_REQUEST_BYTES = 60_000_000
EDITOR_COOKIE = "copydesk_editor"
_MAX_FILES, _MAX_FIELDS = 40, 30_000
_HERE = Path(__file__).parent
_AGES = (("day", 86400), ("hour", 3600), ("minute", 60))


class Visit(NamedTuple):
    """A request whose form has been read, with the API that answers it."""

    request: Request
    api: Copydesk
    form: FormData = FormData()

    @property
    def editor(self) -> str:
        """The name that this browser gave, or else the login's, or the machine's user's."""
        given = unquote(self.request.cookies.get(EDITOR_COOKIE, ""))
        login = self.request.app.state.access.login or ""
        return editor_name(given.strip() or login.partition(":")[0])

    def field(self, name: str) -> str:
        """The value of this name in the path, the form or the query. Empty if there is none."""
        places = (self.request.path_params, self.form, self.request.query_params)
        value = next((place[name] for place in places if name in place), "")
        return value.replace("\0", "").replace("\r\n", "\n") if isinstance(value, str) else ""

    def number(self, name: str) -> int:
        """A field as a whole number, or 0 if it is not one."""
        return int(self.field(name)) if re.fullmatch(r"[0-9]{1,9}", self.field(name)) else 0

    def values(self, name: str) -> list[str]:
        """Each different value that the form sent under this name, as ticked boxes do."""
        return list(dict.fromkeys(str(one).replace("\0", "") for one in self.form.getlist(name)))

    def files(self, name: str) -> list[tuple[str, bytes]]:
        """The name and content of each file that was uploaded in a field."""
        parts = (part for part in self.form.getlist(name) if isinstance(part, UploadFile))
        return [(part.filename, part.file.read()) for part in parts if part.filename]

    def page(self, template: str, status: int = 200, /, **values: Any) -> Response:
        """A whole page. `tab` names the tab to mark in the masthead."""
        url = self.request.url
        here = f"{url.path}?{url.query}".rstrip("?")
        shared = {"editor": self.editor, "here": here, "tab": None}
        return HTMLResponse(render(template, **shared | values), status)


def route(path: str, handler: Callable[[Visit], Response], method: str = "GET") -> Route:
    """A route to a plain function, which runs in a thread because the API blocks."""

    async def endpoint(request: Request) -> Response:
        async with request.form(
            max_files=_MAX_FILES, max_fields=_MAX_FIELDS, max_part_size=MAX_REQUEST_BYTES
        ) as form:
            return await run_in_threadpool(handler, Visit(request, request.app.state.api, form))

    return Route(path, endpoint, methods=[method])


def link(path: str, **query: object) -> str:
    """An address within the desk, with those parameters that have a value."""
    return f"{path}?{urlencode({k: v for k, v in query.items() if v})}".rstrip("?")


def redirect(address: str) -> Response:
    """Send the browser on to a page of the desk, and never to another site."""
    return RedirectResponse(address if re.match(r"/(?![/\\\s])", address) else "/", 303)


def attachment(name: str, data: bytes) -> Response:
    """A file to save. No browser shows it in place, so an HTML article runs nothing here."""
    plain = re.sub(r"[^A-Za-z0-9._-]", "_", name)
    disposition = f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(name, safe='')}"
    return Response(data, 200, {"content-disposition": disposition}, "application/octet-stream")


def render(template: str, /, **values: Any) -> str:
    """A template as HTML. Every value is escaped."""
    return _environment().get_template(f"{template}.html").render(values)


@cache
def assets() -> dict[str, tuple[str, bytes]]:
    """The media type and content of each file that pages load. The look is the report's."""
    static = _HERE / "static"
    sheets = [html.TEMPLATES / "page.css", html.TEMPLATES / "report.css"]
    sheets += sorted(static.glob("*.css"))
    return {
        "desk.css": ("text/css", b"".join(sheet.read_bytes() for sheet in sheets)),
        **{script.name: ("text/javascript", script.read_bytes()) for script in static.glob("*.js")},
        "icon.svg": ("image/svg+xml", (static / "icon.svg").read_bytes()),
    }


@cache
def _environment() -> Environment:
    loader = FileSystemLoader([_HERE / "templates", html.TEMPLATES])
    environment = html.environment().overlay(loader=loader)
    environment.filters = {**environment.filters, "age": _age}
    static = f"/static/{secrets.token_hex(5)}"  # new at each start, so a browser may keep the files
    environment.globals = {**environment.globals, "static": static, "link": link}
    return environment


def _age(then: datetime) -> str:
    seconds = (now() - then.replace(tzinfo=then.tzinfo or UTC)).total_seconds()
    ages = (count(int(seconds // length), unit) for unit, length in _AGES if seconds >= length)
    return next((f"{age} ago" for age in ages), "just now")
