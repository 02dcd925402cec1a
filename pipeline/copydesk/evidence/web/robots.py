"""What each site's robots.txt allows, as RFC 9309 has it."""

import threading
from collections import defaultdict

import httpx2
from protego import Protego

from copydesk.evidence.web.fetch import AGENT, Fetcher
from copydesk.evidence.web.guard import FetchFailed

_MOST_BYTES = 512_000
"""The RFC asks that at least this much be read."""


class Robots:
    """Asks each site once."""

    def __init__(self, fetcher: Fetcher) -> None:
        self._fetcher = fetcher
        self._sites: dict[str, Protego | FetchFailed] = {}
        self._locks: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)

    def check(self, url: httpx2.URL) -> None:
        """Raise `FetchFailed` if the page may not be read, or its site could not be asked."""
        address = str(url.join("/robots.txt"))
        with self._locks[address]:
            if address not in self._sites:
                self._sites[address] = self._ask(address)
        rules = self._sites[address]
        if isinstance(rules, FetchFailed):
            raise FetchFailed(str(rules), rules.failure)
        if not rules.can_fetch(str(url), AGENT):
            raise FetchFailed("robots.txt asks programs not to read it")

    def _ask(self, address: str) -> Protego | FetchFailed:
        try:
            response = self._fetcher.get(address)
        except FetchFailed as error:
            return error
        if response.status >= 500:
            return FetchFailed(
                f"robots.txt could not be read: the server answered {response.status}"
            )
        # The body of any other error is empty, and so allows everything.
        return Protego.parse(response.body[:_MOST_BYTES].decode("utf-8-sig", "replace"))
