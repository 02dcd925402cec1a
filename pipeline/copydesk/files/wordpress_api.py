"""A client for WordPress's REST API. Every failure becomes one line that names its cause.

The password goes only to the policy's address: no redirect is followed, and no message repeats it.
"""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, cached_property
from typing import Any
from urllib.parse import urljoin, urlsplit

import httpx2

from copydesk.core.errors import BadInput
from copydesk.core.text import one_line
from copydesk.core.version import __version__
from copydesk.policy.wordpress import WordPressPolicy

Json = dict[str, Any]

_TRIES = 4
_LONGEST_WAIT = 30
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class WordPressError(BadInput):
    """A request failed. `reply` is WordPress's own error object, if it sent one."""

    def __init__(self, message: str, reply: Json | None = None) -> None:
        super().__init__(message)
        self.reply = reply or {}


class Site:
    """One site, as the policy's user. Threads may share it."""

    def __init__(self, settings: WordPressPolicy, password: str) -> None:
        self.url, self.settings, self._password = settings.url, settings, password
        address = urlsplit(self.url)
        is_local = address.hostname in _LOOPBACK
        if address.scheme != "https" and not is_local:
            raise self._error("would be sent the password unencrypted; use an https:// address")
        if not password:
            variable = settings.password_env
            raise self._error(f"needs {settings.user}'s application password; set {variable}")
        self._authors: dict[int, str] = {}
        headers = {"User-Agent": f"copydesk/{__version__}"}
        self._http = httpx2.Client(
            headers=headers, timeout=settings.timeout_seconds, trust_env=not is_local
        )

    @cached_property
    def user(self) -> Json:
        """The signed-in user. Fetch it first: WordPress treats a wrong password as anonymous."""
        try:
            found: Json = self._send("GET", "users/me", {}).json()
        except WordPressError as error:
            if error.reply.get("data", {}).get("status") != 401:
                raise
            raise self._error(
                f"did not accept the password in {self.settings.password_env} for"
                f" {self.settings.user}. It must be an application password, made under Users >"
                " Profile, and the web server must pass on the Authorization header"
            ) from None
        return found

    def author_name(self, id: int) -> str:
        """An author's name, or nothing if the site will not say."""
        if id not in self._authors:
            found = []
            with suppress(WordPressError):  # security plugins often turn this list off
                # A post's own link to its author is refused until they have published something.
                found = self.get("users", who="authors", include=id, context="view")
            self._authors[id] = found[0]["name"] if found else ""
        return self._authors[id]

    def get(self, route: str, **query: str | int) -> Any:
        """The JSON at a route such as `posts/12`, with the fields that an editor sees."""
        return self.user and self._send("GET", route, query).json()

    def post(self, route: str, fields: Json) -> Any:
        """Write these fields, and return the object as WordPress stored it."""
        return self.user and self._send("POST", route, {}, fields).json()

    def post_ids(self) -> Iterator[int]:
        """The posts in the policy's statuses. Ordering by date would skip some whose dates tie."""
        if not self.user.get("capabilities", {}).get("edit_posts"):
            user = self.settings.user
            raise self._error(f"does not let {user} edit posts; use an Editor's account")
        query: Json = {"status": ",".join(self.settings.statuses), "per_page": 100}
        query |= {"orderby": "id", "order": "asc", "_fields": "id"}
        page = pages = 1
        while page <= pages:  # an author gets short pages, so only the header tells the end
            reply = self._send("GET", "posts", query | {"page": page})
            yield from (post["id"] for post in reply.json())
            page, pages = page + 1, int(reply.headers.get("X-WP-TotalPages", 1))

    def check_rights(self) -> Iterator[str]:
        """Raise if the site cannot be used, and yield a warning for each right that is missing."""
        next(self.post_ids(), None)
        if not self.user["capabilities"].get("edit_others_posts"):
            yield "sees only their own posts; use an Editor's account"
        if not self.user["capabilities"].get("unfiltered_html"):
            yield "may not save all HTML, so a post with an embed or a style is not written to"

    def tag_id(self, name: str) -> int:
        """The id of the tag, which is created if it is new."""
        try:
            return int(self.post("tags", {"name": name})["id"])
        except WordPressError as error:
            if error.reply.get("code") != "term_exists":
                raise
            return int(error.reply["data"]["term_id"])

    def download(self, url: str, most_bytes: int) -> bytes | None:
        """A file on this same site, fetched with no password. None if it cannot be had.

        A larger file is cut off just past the limit, which is enough to report it as too large.
        """
        data = b""
        try:
            address = urljoin(f"{self.url}/", url)
            if urlsplit(address)[:2] != urlsplit(self.url)[:2]:
                return None
            with self._http.stream("GET", address) as reply:
                for chunk in reply.raise_for_status().iter_bytes():
                    if len(data := data + chunk) > most_bytes:
                        break
        except (httpx2.HTTPError, httpx2.InvalidURL, ValueError):
            return None
        return data

    def _send(
        self, method: str, route: str, query: Json, body: Json | None = None
    ) -> httpx2.Response:
        """A successful reply that holds JSON. A 429 is tried again, after the wait it asks for."""
        query = {"rest_route": f"/wp/v2/{route}", "context": "edit", **query}
        login = self.settings.user, self._password
        for attempt in range(1, _TRIES + 1):
            try:
                reply = self._http.request(
                    method, f"{self.url}/", params=query, json=body, auth=login
                )
            except httpx2.HTTPError as error:
                raise self._error(f"cannot be reached: {error or type(error).__name__}") from None
            asked = reply.headers.get("Retry-After", "")
            wait = int(asked) if asked.isdecimal() else 2**attempt
            if reply.status_code != 429 or attempt == _TRIES or wait > _LONGEST_WAIT:
                break
            time.sleep(wait)
        self._check(reply)
        return reply

    def _check(self, reply: httpx2.Response) -> None:
        status = reply.status_code
        if status == 429:
            raise self._error("is limiting requests (429); try again later")
        if status >= 500:
            raise self._error(f"is down or failing ({status}); try again later")
        if reply.has_redirect_location:
            to = reply.headers["Location"].partition("?")[0]
            raise self._error(
                f"redirects to {to}. If that is the site, put its address in wordpress.url; if it"
                " is a login page, let the REST API through"
            )
        answer = None
        with suppress(ValueError):
            answer = reply.json()
        if not isinstance(answer, dict | list):
            raise self._error(
                f"sent a page ({status}) in place of JSON. Check wordpress.url, and that no login"
                " page or firewall stands before the REST API"
            )
        if not reply.is_success:
            answer = answer if isinstance(answer, dict) else {}
            refusal = f"refused {self.settings.user} ({status}): {answer.get('message', '')}"
            raise self._error(refusal, answer)

    def _error(self, what: str, reply: Json | None = None) -> WordPressError:
        for secret in filter(None, (self._password, self._password.replace(" ", ""))):
            what = what.replace(secret, "[password]")
        return WordPressError(one_line(f"WordPress at {self.url} {what}", 400), reply)


def connect(settings: WordPressPolicy) -> Site:
    """The client for these settings, shared so that it signs in once and keeps its connections."""
    return _site(settings, os.environ.get(settings.password_env, "").strip(), os.getpid())


@cache
def _site(settings: WordPressPolicy, password: str, process: int) -> Site:
    """One client for each process, as a forked one must not use its parent's connections."""
    return Site(settings, password)
