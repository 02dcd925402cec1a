"""HTTP GET with limits on time, size and redirects.

Links are untrusted, so none may lead to this machine or its network unless the policy says so.
"""

import ipaddress
import socket
import ssl
import threading
from collections import defaultdict
from collections.abc import Callable, Collection
from concurrent.futures import Future
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from time import monotonic, sleep
from typing import Literal, NamedTuple

import httpx2

from copydesk.evidence.documents import MAX_BYTES
from copydesk.policy.facts import FactsPolicy
from copydesk.providers.failures import seconds_to_wait

AGENT = "copydesk"
Failure = Literal["gone", "no_such_host", "unread"]

_NAT64 = ipaddress.ip_network("64:ff9b::/96")
_UNICAST = ipaddress.ip_network("2000::/3")
_REDIRECTS = 5
_PAUSE = 0.2
"""Seconds between requests to one public host."""
_LONGEST_WAIT = 60
"""Wikimedia counts requests by the minute, and asks for the rest of it."""
_WAITS = 3


class FetchFailed(Exception):
    """Why a page was not read. Only `gone` says for certain that it is not there."""

    def __init__(self, cause: str, failure: Failure = "unread") -> None:
        super().__init__(cause)
        self.failure = failure


def resolve(host: str, port: int) -> list[str]:
    """Return the host's addresses, as the system resolves them."""
    return [str(found[4][0]) for found in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]


def checked_addresses(host: str, port: int, allow_hosts: Collection[str]) -> list[str]:
    """Resolve the host, and raise `FetchFailed` unless its addresses are public or it is allowed.

    Connect to the returned addresses, because a second DNS lookup could give a private one.
    """
    try:
        addresses = list(dict.fromkeys(resolve(host, port)))
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == socket.EAI_NONAME:
            raise FetchFailed(f"the host {host} was not found", "no_such_host") from None
        raise FetchFailed(f"the host {host} could not be looked up") from None
    allowed = host in allow_hosts or f"{host}:{port}" in allow_hosts
    if not addresses or not (allowed or all(map(is_public, addresses))):
        raise FetchFailed(f"refused, since {host} is not public (see facts.allow_hosts)")
    return addresses


def is_public(address: str) -> bool:
    """Whether anyone on the internet could reach this address, in any of its spellings."""
    ip = ipaddress.ip_address(address.partition("%")[0])
    if isinstance(ip, ipaddress.IPv6Address):
        translated = ipaddress.IPv4Address(ip.packed[-4:]) if ip in _NAT64 else None
        if inner := ip.ipv4_mapped or ip.sixtofour or translated:
            return is_public(str(inner))
        return ip in _UNICAST and ip.is_global
    return ip.is_global and not ip.is_multicast


class Response(NamedTuple):
    """A reply after any redirects."""

    url: str
    status: int
    headers: httpx2.Headers
    body: bytes


class Fetcher:
    """Sends one request at a time to each host, with no cookies, credentials or proxy."""

    def __init__(self, policy: FactsPolicy, allow_hosts: Collection[str]) -> None:
        self._timeout, self._allow_hosts = policy.timeout_seconds, allow_hosts
        about = policy.contact or "checks the facts and links of an article"
        self._headers = {
            "User-Agent": f"{AGENT}/{version('copydesk')} ({about})",
            # SearXNG's limiter insists on all three of these.
            "Accept": "text/html, */*",
            "Accept-Encoding": "gzip, deflate",
            "Accept-Language": "en, *;q=0.5",
        }
        self._refusals: dict[str, Response] = {}
        self._turns: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)
        self._free_at: dict[str, float] = {}

    def get(self, address: str, may_visit: Callable[[httpx2.URL], None] | None = None) -> Response:
        """Follow redirects, checking each. `may_visit` refuses one by raising `FetchFailed`."""
        url = _parse(address)
        for _ in range(_REDIRECTS + 1):
            if may_visit:
                may_visit(url)
            response = self._when_host_is_free(url)
            if response.status not in (301, 302, 303, 307, 308):
                return response
            url = _parse(response.headers.get("location", ""), url)
        raise FetchFailed(f"more than {_REDIRECTS} redirects")

    def _when_host_is_free(self, url: httpx2.URL) -> Response:
        """Send the request when no other is running for this host, and obey any Retry-After.

        A host that still answers 429 gets no more requests.
        """
        with self._turns[url.host]:
            if refusal := self._refusals.get(url.host):
                return refusal
            response = self._in_time(url)
            for attempt in range(_WAITS):
                unasked = "1" if response.status == 429 and attempt == 0 else ""
                wait = seconds_to_wait(response.headers.get("retry-after", unasked))
                if response.status not in (429, 503) or wait is None or wait > _LONGEST_WAIT:
                    break
                sleep(wait)
                response = self._in_time(url)
            if response.status == 429:
                self._refusals[url.host] = response
            return response

    def _in_time(self, url: httpx2.URL) -> Response:
        # Socket timeouts stop neither a slow name lookup nor a server that drips its headers.
        if (pause := self._free_at.get(url.host, 0) - monotonic()) > 0:
            sleep(pause)
        answer: Future[Response] = Future()
        deadline = monotonic() + self._timeout

        def work() -> None:
            try:
                answer.set_result(self._request(url, deadline))
            except Exception as error:
                answer.set_exception(error)

        threading.Thread(target=work, daemon=True).start()
        try:
            return answer.result(self._timeout)
        except (TimeoutError, httpx2.TimeoutException):
            raise FetchFailed(f"no answer within {self._timeout:g} seconds") from None
        except (httpx2.HTTPError, OSError) as error:
            raise FetchFailed(f"the connection failed ({error or type(error).__name__})") from None

    def _request(self, url: httpx2.URL, deadline: float) -> Response:
        host, port = url.raw_host.decode(), url.port or (443 if url.scheme == "https" else 80)
        *others, last = checked_addresses(host, port, self._allow_hosts)[:3]
        try:
            for address in others:
                with suppress(httpx2.ConnectError):
                    return _download(url, address, self._headers, deadline)
            return _download(url, last, self._headers, deadline)
        finally:
            self._free_at[url.host] = monotonic() + _PAUSE * is_public(last)


def _download(url: httpx2.URL, address: str, headers: dict[str, str], deadline: float) -> Response:
    timeout = httpx2.Timeout(max(0.001, deadline - monotonic())).as_dict()
    request = httpx2.Request(
        "GET",
        url.copy_with(host=address, fragment=None),
        headers={"Host": url.netloc.decode(), **headers},
        # The certificate must match the name, though the connection goes to the checked address.
        extensions={"sni_hostname": url.raw_host.decode(), "timeout": timeout},
    )
    with httpx2.HTTPTransport(verify=_trust()) as transport:
        response = transport.handle_request(request)
        body = bytearray()
        for chunk in response.iter_bytes() if response.is_success else ():
            body += chunk
            if len(body) > MAX_BYTES:
                raise FetchFailed(f"larger than {MAX_BYTES // 1_000_000} MB")
            if monotonic() > deadline:
                raise TimeoutError
        return Response(str(url), response.status_code, response.headers, bytes(body))


def _parse(address: str, base: httpx2.URL | None = None) -> httpx2.URL:
    try:
        url = base.join(address) if base else httpx2.URL(address)
        usable = url.scheme in ("http", "https") and url.host and 0 < (url.port or 80) < 2**16
    except (httpx2.InvalidURL, ValueError):
        usable = False
    if not usable:
        raise FetchFailed("not a usable http or https address")
    if url.userinfo:
        raise FetchFailed("refused, since the address holds a user name or password")
    return url


@cache
def _trust() -> ssl.SSLContext:
    return httpx2.create_ssl_context()
