"""Middleware that checks each request's host, origin and login, and adds security headers."""

import base64
import secrets
from contextlib import suppress
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from copydesk_desk.address import PUBLIC_URL, Access

_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:;"
        " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "cache-control": "no-store",  # or Back would show a form without its saved choices
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "x-dns-prefetch-control": "off",
}


class Guards:
    """Refuses a foreign Host, a cross-site post and a missing login, before the body is read."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self.app, self.access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = self._refusal(scope) if scope["type"] == "http" else None
        await (refusal or self.app)(scope, receive, with_headers)

    def _refusal(self, scope: Scope) -> Response | None:
        headers = Headers(scope=scope)
        if not self.access.answers_to(_host_name(headers)):
            advice = f"The desk does not answer to this name. If it should, set {PUBLIC_URL}."
            return PlainTextResponse(advice, 400)
        if scope["method"] not in ("GET", "HEAD") and self._is_cross_site(headers):
            return PlainTextResponse("The desk takes no form from another site.", 403)
        if self.access.login and not _logs_in(headers, self.access.login):
            challenge = {"www-authenticate": 'Basic realm="copydesk", charset="UTF-8"'}
            return PlainTextResponse("Log in as you do to Prefect.", 401, challenge)
        return None

    def _is_cross_site(self, headers: Headers) -> bool:
        """Whether a browser sent the post from another site. Other clients send neither header."""
        if headers.get("sec-fetch-site", "none") not in ("same-origin", "none"):
            return True
        ours = (f"http://{headers['host']}", f"https://{headers['host']}", self.access.public_url)
        return "origin" in headers and headers["origin"] not in ours


def _host_name(headers: Headers) -> str:
    with suppress(ValueError):
        host = headers.get("host", "")
        if (parts := urlsplit(f"//{host}")).netloc == host and parts.username is None:
            return parts.hostname or ""
    return ""


def _logs_in(headers: Headers, login: str) -> bool:
    scheme, _, token = headers.get("authorization", "").partition(" ")
    with suppress(ValueError):
        given = base64.b64decode(token)
        wanted = login if ":" in login else f"{login}:"  # a browser always sends the colon
        return scheme.lower() == "basic" and secrets.compare_digest(given, wanted.encode())
    return False
