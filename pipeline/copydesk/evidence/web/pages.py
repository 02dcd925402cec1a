"""Read web pages politely, and remember them."""

import re
import threading
from collections import defaultdict
from dataclasses import replace

from pydantic import BaseModel, TypeAdapter

from copydesk.core.errors import BadInput
from copydesk.evidence.documents import Document
from copydesk.evidence.readers import extract
from copydesk.evidence.resources import Resources
from copydesk.evidence.saved import remember
from copydesk.evidence.web.dating import modified, retrieved
from copydesk.evidence.web.fetch import Fetcher
from copydesk.evidence.web.guard import Failure, FetchFailed
from copydesk.evidence.web.robots import Robots

_READABLE = (
    "text/",
    "application/pdf",
    "application/xhtml",
    "application/vnd.openxmlformats",
    "application/octet-stream",
)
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
        self._fetcher = Fetcher(self._policy, self._policy.allow_hosts)
        self._robots = Robots(self._fetcher)
        self._locks: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)

    def read(self, url: str) -> Page:
        """The page, fetched at most once however many claims want it."""
        key = ("page", url, self._policy.allow_hosts)
        with self._locks[url]:
            return remember(
                self._resources, key, _PAGE, lambda: self._fetch(url), lambda page: not page.failure
            )

    def _fetch(self, url: str) -> Page:
        try:
            response = self._fetcher.get(url, self._robots.check)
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
        date = document.date or modified(response.headers.get("last-modified", "")) or retrieved()
        return Page(document=replace(document, date=date), address=response.url)


def without_cut_ends(snippet: str) -> str:
    """A search's excerpt, less what is left of "£4.2 million" in "£4.2 mil..." or "£4 ..."."""
    return _CUT_END.sub("\n\n", snippet).strip()
