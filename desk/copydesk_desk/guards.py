"""Middleware that checks each request's host, origin and login, and adds security headers."""

import base64
import secrets
from contextlib import suppress
from urllib.parse import urlsplit

from starlette.middleware.base import RequestResponseEndpoint
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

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


async def guard(request: Request, call_next: RequestResponseEndpoint) -> Response:
    """Refuse a foreign Host, a cross-site post and a missing login, before the body is read."""
    response = _refusal(request, request.app.state.access) or await call_next(request)
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response


def _refusal(request: Request, access: Access) -> Response | None:
    headers, host = request.headers, request.headers.get("host", "")
    if not access.answers_to(_host_name(host)):
        advice = f"The desk does not answer to this name. If it should, set {PUBLIC_URL}."
        return PlainTextResponse(advice, 400)
    # Only browsers send these two headers, and only they can be made to post by another site.
    site, origin = headers.get("sec-fetch-site"), headers.get("origin")
    ours = (f"http://{host}", f"https://{host}", access.public_url)
    is_cross_site = site not in (None, "none", "same-origin") or origin not in (None, *ours)
    if is_cross_site and request.method not in ("GET", "HEAD"):
        return PlainTextResponse("The desk takes no form from another site.", 403)
    if access.login and not _logs_in(headers.get("authorization", ""), access.login):
        challenge = {"www-authenticate": 'Basic realm="copydesk", charset="UTF-8"'}
        return PlainTextResponse("Log in as you do to Prefect.", 401, challenge)
    return None


def _host_name(host: str) -> str:
    with suppress(ValueError):
        if (parts := urlsplit(f"//{host}")).netloc == host and parts.username is None:
            return parts.hostname or ""
    return ""


def _logs_in(authorization: str, login: str) -> bool:
    scheme, _, token = authorization.partition(" ")
    login = login if ":" in login else f"{login}:"  # a browser always sends the colon
    wanted = base64.b64encode(login.encode())
    return scheme.lower() == "basic" and secrets.compare_digest(token.strip().encode(), wanted)
