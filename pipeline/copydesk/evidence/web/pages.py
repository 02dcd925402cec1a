"""Read web pages as their sites' robots.txt allows, date them, and remember them."""

import re
import threading
from collections import defaultdict
from dataclasses import replace
from datetime import date, timedelta
from email.utils import parsedate_to_datetime

import httpx2
from protego import Protego
from pydantic import BaseModel, TypeAdapter

from copydesk.core.errors import BadInput
from copydesk.evidence.documents import Document
from copydesk.evidence.readers import extract
from copydesk.evidence.resources import Resources
from copydesk.evidence.web.fetch import AGENT, Failure, Fetcher, FetchFailed

_AGO = re.compile(r"(\d{1,3}|an?) (second|minute|hour|day|week|month|year)s? ago", re.IGNORECASE)
_DAYS = {"day": 1, "week": 7, "month": 30, "year": 365}
_ROBOTS_BYTES = 512_000
"""RFC 9309 asks that at least this much of a robots.txt be read."""
_READABLE = re.compile(r"text/|application/(?:pdf|xhtml|vnd\.openxmlformats|octet-stream)")
_CUT_END = re.compile(r"(?:\S{0,20}\d\S{0,20} )?\S{0,40} ?(?<![.!?] )(?:\.{3}|…)")


def retrieved(day: str = "") -> str:
    """Return the date to show for a page that gives none of its own."""
    return f"retrieved {day[:10] or date.today()}"


def _modified(last_modified: str) -> str | None:
    """Return the date to show for a `Last-Modified` header, which a redeployment also moves."""
    try:
        return f"modified {parsedate_to_datetime(last_modified).date()}"
    except ValueError:
        return None


def from_age(age: str | None) -> str | None:
    """Return a search's "May 11, 2024" as it is, and its "3 years ago" as a date."""
    if not age or "ago" not in age:
        return age or None
    if not (ago := _AGO.search(age)):
        return None
    days = (int(ago[1]) if ago[1].isdigit() else 1) * _DAYS.get(ago[2].lower(), 0)
    return f"about {date.today() - timedelta(days=days)}"


class Page(BaseModel):
    """A page's text, or why there is none."""

    document: Document | None = None
    failure: Failure | None = None
    problem: str = ""
    address: str = ""
    """Where it was found, after any redirects."""


_PAGE = TypeAdapter(Page)


class Pages:
    """Fetches what `robots.txt` allows. A failure is remembered for this run only."""

    def __init__(self, resources: Resources) -> None:
        self._resources, self._policy = resources, resources.policy.facts
        self._fetcher = Fetcher(self._policy, self._policy.allow_hosts)
        self._robots: dict[str, Protego | FetchFailed] = {}
        self._locks: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)

    def read(self, url: str) -> Page:
        """Return the page, fetched at most once however many claims want it."""
        key = ("page", url, self._policy.allow_hosts)
        with self._locks[url]:
            if (page := self._resources.recall(key, _PAGE)) is None:
                page = self._fetch(url)
                self._resources.keep(key, _PAGE, page, lasting=not page.failure)
            return page

    def _fetch(self, url: str) -> Page:
        try:
            response = self._fetcher.get(url, self._obey_robots)
            if response.status != 200:
                failure: Failure = "gone" if response.status in (404, 410) else "unread"
                raise FetchFailed(f"the server answered {response.status}", failure)
            content_type = response.headers.get("content-type", "text/plain").lower()
            if not _READABLE.match(content_type):
                raise FetchFailed(f"is {content_type.partition(';')[0]}, not text")
            document = extract(response.body, url, content_type)
        except FetchFailed as error:
            return Page(failure=error.failure, problem=f"{url}: {error}")
        except BadInput as error:
            return Page(failure="unread", problem=str(error))
        date = document.date or _modified(response.headers.get("last-modified", "")) or retrieved()
        return Page(document=replace(document, date=date), address=response.url)

    def _obey_robots(self, url: httpx2.URL) -> None:
        """Raise `FetchFailed` if the page may not be read, or its site could not be asked."""
        address = str(url.join("/robots.txt"))
        with self._locks[f"rules of {address}"]:
            if address not in self._robots:
                self._robots[address] = self._read_robots(address)
        rules = self._robots[address]
        if isinstance(rules, FetchFailed):
            raise FetchFailed(str(rules), rules.failure)
        if not rules.can_fetch(str(url), AGENT):
            raise FetchFailed("robots.txt asks programs not to read it")

    def _read_robots(self, address: str) -> Protego | FetchFailed:
        try:
            _, status, _, body = self._fetcher.get(address)
        except FetchFailed as error:
            return error
        if status >= 500:
            return FetchFailed(f"robots.txt could not be read: the server answered {status}")
        # The body of any other error is empty, and so allows everything.
        return Protego.parse(body[:_ROBOTS_BYTES].decode("utf-8-sig", "replace"))


def without_cut_ends(snippet: str) -> str:
    """Return a search's excerpt without its cut figures, as in "£4.2 mil..." or "£4 ..."."""
    return _CUT_END.sub("\n\n", snippet).strip()
