"""What the two APIs share on the wire. Servers vary, so bodies are read as plain JSON."""

import json
from collections.abc import Iterator
from functools import cache
from itertools import chain
from typing import Any

import httpx2

from copydesk.providers.endpoint import CONNECT_SECONDS, Endpoint

MALFORMED = (ValueError, LookupError, TypeError, AttributeError, RecursionError)
"""What reading a body of the wrong shape can raise."""
DONE = {"type": "done"}
"""The event that closes a stream of chat completions."""


@cache
def http_client() -> httpx2.Client:
    """One pool for the process. It follows no redirect, so a key goes only where it was sent."""
    return httpx2.Client(limits=httpx2.Limits(max_connections=None))


def timeout(endpoint: Endpoint) -> httpx2.Timeout:
    """How long to wait for a connection, and then for each piece of the reply."""
    return httpx2.Timeout(endpoint.provider.timeout_seconds, connect=CONNECT_SECONDS)


def events(response: httpx2.Response) -> Iterator[Any]:
    """Each server-sent event's data, or the whole body from a server that does not stream."""
    rest = lines(response)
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


def lines(response: httpx2.Response) -> Iterator[bytes]:
    """A body's lines, split as bytes: as text, a U+2028 inside a quote would end the line."""
    rest = b""
    for chunk in response.iter_bytes():
        *whole, rest = (rest + chunk).split(b"\n")
        yield from (line.removesuffix(b"\r") for line in whole)
    yield rest
