"""What both SDKs' adapters share: the HTTP connection, its errors, and a streamed body."""

import json
import os
import time
from collections.abc import Iterator
from functools import cache
from typing import Any
from urllib.request import getproxies

import httpx2

from copydesk.core.errors import PolicyError, ProviderError
from copydesk.providers import failures
from copydesk.providers.base import Reply
from copydesk.providers.endpoint import Endpoint

MALFORMED = (ValueError, LookupError, TypeError, AttributeError, RecursionError)
"""What reading a body of the wrong shape can raise."""
ERRORS = (httpx2.HTTPError, *MALFORMED)
"""What a request can raise, apart from its SDK's `APIError`."""
_CONNECT_SECONDS = 5.0


def http_client(endpoint: Endpoint) -> httpx2.Client:
    """The process's shared pool. It follows no redirect, so a key goes only where it is sent."""
    proxies = {} if endpoint.is_local else getproxies()
    try:
        return _client(tuple(proxies.items()))
    except (ValueError, httpx2.InvalidURL):  # its message could show the proxy's password
        names = " or ".join(f"{scheme.upper()}_PROXY" for scheme in sorted(proxies))
        example = "an address such as http://proxy:3128 or socks5://proxy:1080"
        raise PolicyError(f"{names} cannot be used; a proxy should be {example}") from None


@cache
def _client(proxies: tuple[tuple[str, str], ...]) -> httpx2.Client:
    # A client follows the proxy variables unless it is given a transport.
    limits = httpx2.Limits(max_connections=None)
    transport = None if proxies else httpx2.HTTPTransport(limits=limits)
    return httpx2.Client(transport=transport, limits=limits)


def client_options(endpoint: Endpoint) -> dict[str, Any]:
    """The arguments for either SDK's client. Retrying is left to the gateway."""
    return {
        # With no key at all, an SDK would look for one on this machine.
        "api_key": endpoint.key or "none",
        "base_url": endpoint.url,
        "max_retries": 0,
        "timeout": httpx2.Timeout(endpoint.provider.timeout_seconds, connect=_CONNECT_SECONDS),
        "http_client": http_client(endpoint),
    }


def failure_for(
    endpoint: Endpoint, model: str, error: Exception, partial: Reply | None = None
) -> ProviderError:
    """Our exception for one of `ERRORS` or an SDK's. `partial` is what had arrived by then."""
    response, body = getattr(error, "response", None), getattr(error, "body", None)
    if response or body:  # an error under a 200 may have only a body
        status, headers = (response.status_code, response.headers) if response else (200, {})
        failure = failures.from_response(endpoint, model, status, body, headers)
    elif isinstance(error, MALFORMED):
        wrong = f"is incomplete, or does not fit `api: {endpoint.provider.api}`"
        failure = failures.Transient(f"{endpoint} sent a reply that {wrong}")
    else:
        failure = failures.Transient(_unreachable(endpoint, error.__cause__ or error))
    if isinstance(failure, failures.Transient):
        failure.partial = partial
    return failure


def _unreachable(endpoint: Endpoint, error: BaseException) -> str:
    cause = endpoint.redact(str(error) or repr(error)).removesuffix(".")
    through = f" through {endpoint.proxy}" if endpoint.proxy else ""
    if type(error).__name__ == "ReadTimeout":  # httpx2's, or that of the transport under it
        setting = f"providers.{endpoint.name}.timeout_seconds"
        return f"{endpoint} timed out{through} ({cause}); if it is slow, raise {setting}"
    return f"cannot reach {endpoint}{through}: {cause}"


def header_names(variable: str) -> list[str]:
    """The headers that an SDK adds from a variable such as OPENAI_CUSTOM_HEADERS."""
    lines = os.environ.get(variable, "").splitlines()
    return [line.partition(":")[0].strip() for line in lines if ":" in line]


class TimedBody(httpx2.SyncByteStream):
    """Wraps a response's body, to time out a server that sends nothing but keep-alives.

    The socket's timeout starts again at every byte, and the SDKs drop keep-alives unseen.
    """

    def __init__(self, response: httpx2.Response, seconds: float) -> None:
        assert isinstance(response.stream, httpx2.SyncByteStream)
        self._stream, response.stream = response.stream, self
        self._headers = response.headers
        self._received = bytearray()
        self.allow(seconds)

    def allow(self, seconds: float) -> None:
        """Restart the timeout: the server has this long to send its next token."""
        self._seconds, self._deadline = seconds, time.monotonic() + seconds

    def received(self) -> bytes:
        """The body so far, decompressed. It is plain JSON if the server does not stream."""
        return httpx2.Response(200, headers=self._headers, content=bytes(self._received)).content

    def __iter__(self) -> Iterator[bytes]:
        for chunk in self._stream:
            self._received += chunk
            yield chunk
            if time.monotonic() > self._deadline:
                raise httpx2.ReadTimeout(f"only keep-alives for {self._seconds:g} s")

    def close(self) -> None:
        """Release the connection."""
        self._stream.close()


def token_count(usage: Any, *path: str) -> int:
    """A figure from a usage object, or 0 where the server left it out."""
    for step in path:
        usage = usage.get(step) if isinstance(usage, dict) else None
    return max(usage, 0) if isinstance(usage, int) else 0


def storable(value: Any) -> Any:
    """The JSON value without lone surrogates, which no file or database will take."""
    text = json.dumps(value, ensure_ascii=False)
    return json.loads(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
