"""What the two APIs share on the wire. Servers vary, so bodies are read as plain JSON."""

import json
import time
from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain
from typing import Any

import httpx2

from copydesk.providers.endpoint import CONNECT_SECONDS, Endpoint

MALFORMED = (ValueError, LookupError, TypeError, AttributeError, RecursionError)
"""What reading a body of the wrong shape can raise."""
DONE = {"type": "done"}
"""The event that closes a stream of chat completions."""


def http_client(endpoint: Endpoint) -> httpx2.Client:
    """The process's shared pool. It follows no redirect, so a key goes only where it is sent."""
    return _pool(endpoint.proxy.url if endpoint.proxy else None)


@cache
def _pool(proxy: str | None) -> httpx2.Client:
    # Given a transport, the client does not choose a proxy of its own.
    limits = httpx2.Limits(max_connections=None)
    return httpx2.Client(transport=httpx2.HTTPTransport(proxy=proxy, limits=limits))


def timeout(endpoint: Endpoint) -> httpx2.Timeout:
    """How long to wait for a connection, and then for each piece of the reply."""
    return httpx2.Timeout(endpoint.provider.timeout_seconds, connect=CONNECT_SECONDS)


def events(response: httpx2.Response, endpoint: Endpoint) -> Iterator[Any]:
    """Each server-sent event's data, or the whole body from a server that does not stream.

    The socket's timeout starts again at every byte, so it never ends a stream of pings. This does.
    """
    patience, last_news = endpoint.provider.timeout_seconds, time.monotonic()

    def check_patience() -> None:
        if time.monotonic() - last_news > patience:
            raise httpx2.ReadTimeout(f"timed out after {patience:g} s of nothing but keep-alives")

    for event in _events(lines(response, check_patience)):
        yield event
        if not _is_keep_alive(event):
            last_news = time.monotonic()


def _is_keep_alive(event: dict[str, Any]) -> bool:
    if "choices" not in event:
        return event.get("type") in ("ping", None)
    deltas = (choice.get("delta") or {} for choice in event["choices"] or ())
    return not any(value for delta in deltas for name, value in delta.items() if name != "role")


def _events(rest: Iterator[bytes]) -> Iterator[Any]:
    first = next((line for line in rest if line.strip()), b"")
    if first.lstrip().startswith((b"{", b"[")):
        yield json.loads(b"\n".join([first, *rest]))
        return
    data: list[bytes] = []
    for line in chain([first], rest, [b""]):
        if line.startswith(b"data:"):
            data.append(line.removeprefix(b"data:").strip())
        elif not line:
            if event := b"\n".join(data):
                yield DONE if event == b"[DONE]" else json.loads(event.decode(errors="replace"))
            data.clear()


def error_body(response: httpx2.Response) -> Any:
    """An error's body: its JSON, or the text that a proxy sent instead."""
    response.read()
    try:
        return response.json()
    except ValueError:
        return response.text


def count(usage: Any, *path: str) -> int:
    """A figure from a usage object, or 0 where the server left it out."""
    for step in path:
        usage = usage.get(step) if isinstance(usage, dict) else None
    return max(usage, 0) if isinstance(usage, int) else 0


def storable(value: Any) -> Any:
    """The JSON value without lone surrogates, which no file or database will take."""
    text = json.dumps(value, ensure_ascii=False)
    return json.loads(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))


def lines(response: httpx2.Response, check: Callable[[], None] = lambda: None) -> Iterator[bytes]:
    """A body's lines, split as bytes: as text, a U+2028 inside a quote would end the line.

    `check` is called after each piece that arrives, whether or not it ends a line.
    """
    rest = b""
    for chunk in response.iter_bytes():
        *whole, rest = (rest + chunk).split(b"\n")
        yield from (line.removesuffix(b"\r") for line in whole)
        check()
    yield rest
