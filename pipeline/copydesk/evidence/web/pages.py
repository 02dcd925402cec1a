"""Read web pages politely, and remember them."""

import re
import threading
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from datetime import date
from urllib.robotparser import RobotFileParser

import httpx2
from pydantic import BaseModel, TypeAdapter

from copydesk.core.errors import BadInput
from copydesk.evidence.documents import Document
from copydesk.evidence.extract import extract
from copydesk.evidence.resources import Resources
from copydesk.evidence.saved import remember
from copydesk.evidence.web.fetch import AGENT, Fetcher
from copydesk.evidence.web.guard import Failure, FetchFailed

_READABLE = ("text/", "application/pdf", "application/xhtml", "application/octet-stream")
_CUT_END = re.compile(r"(?:\S{0,20}\d\S{0,20} )?\S{0,40} ?(?<![.!?] )(?:\.{3}|…)")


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
        self._fetcher = Fetcher(self._policy.timeout_seconds, self._policy.allow_hosts)
        self._robots: dict[str, RobotFileParser] = {}
        self._locks: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)

    def read(self, url: str) -> Page:
        """The page, fetched at most once however many claims want it."""
        key = ("page", url, self._policy.allow_hosts)
        with self._locks[f"page {url}"]:
            return remember(
                self._resources, key, _PAGE, lambda: self._fetch(url), lambda page: not page.failure
            )

    def _fetch(self, url: str) -> Page:
        try:
            response = self._fetcher.get(url, self._ask_robots)
            if response.status != 200:
                failure: Failure = "gone" if response.status in (404, 410) else "unread"
                raise FetchFailed(f"the server answered {response.status}", failure)
            content_type = response.headers.get("content-type", "text/plain").lower()
            if not content_type.startswith(_READABLE):
                raise FetchFailed(f"is {content_type.partition(';')[0]}, not text")
            document = extract(response.body, url, content_type)
        except FetchFailed as error:
            return Page(failure=error.failure, problem=f"{url}: {error}")
        except BadInput as error:
            return Page(failure="unread", problem=str(error))
        dated = replace(document, date=document.date or retrieved_today())
        return Page(document=dated, address=response.url)

    def _ask_robots(self, url: httpx2.URL) -> None:
        address = str(url.join("/robots.txt"))
        with self._locks[address]:
            if address not in self._robots:
                self._robots[address] = robots = RobotFileParser()
                robots.parse([])
                with suppress(FetchFailed, ValueError):  # the page's own request will say why
                    rules = self._fetcher.get(address).body[:500_000]
                    robots.parse(rules.decode(errors="replace").splitlines())
        if not self._robots[address].can_fetch(AGENT, str(url)):
            raise FetchFailed("robots.txt asks programs not to read it")


def without_cut_ends(snippet: str) -> str:
    """A search's excerpt, less what is left of "£4.2 million" in "£4.2 mil..." or "£4 ..."."""
    return _CUT_END.sub("\n\n", snippet).strip()


def retrieved_today() -> str:
    """The date to show for a page that gives none of its own."""
    return f"retrieved {date.today()}"
