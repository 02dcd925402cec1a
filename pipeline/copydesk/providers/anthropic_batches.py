"""Anthropic's Message Batches API, with its errors turned into ours."""

import json
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from datetime import datetime
from itertools import chain, takewhile
from typing import Any
from urllib.parse import urlsplit, urlunsplit

import anthropic
import httpx2
from anthropic.types.messages import MessageBatch as MessageBatch

from copydesk.core.errors import ProviderError
from copydesk.providers import connection, failures
from copydesk.providers.anthropic_api import client_for, reply_from
from copydesk.providers.endpoint import Endpoint
from copydesk.providers.outbox import BatchResult


class NotFound(ProviderError):
    """The server has no such batch, or no batches at all."""


class TooLarge(ProviderError):
    """The server, or a proxy before it, will not take a batch of this size."""


class NotTaken(failures.Transient):
    """The server was not reached or turned the request away for now, so it did nothing with it."""


class BatchClient:
    """Each method makes one attempt, and raises a `ProviderError` if it fails."""

    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._client = client_for(endpoint)
        self._batches = self._client.messages.batches

    def create(self, bodies: Mapping[str, Any]) -> str:
        """Send the bodies under their `custom_id`s, and return the batch's id."""
        requests: list[Any] = [{"custom_id": id, "params": body} for id, body in bodies.items()]
        with self._explaining():
            return _checked(self._batches.create(requests=requests)).id

    def status(self, batch_id: str) -> MessageBatch:
        """The batch as it is now. It shows no progress until it has ended."""
        with self._explaining():
            return _checked(self._batches.retrieve(batch_id))

    def cancel(self, batch_id: str) -> None:
        """Ask for the batch to end early. Requests under way may still be answered, and billed."""
        with self._explaining():
            self._batches.cancel(batch_id)

    def since(self, moment: datetime) -> Iterator[MessageBatch]:
        """Every batch of the key's workspace that was created after the moment, newest first."""
        with self._explaining():
            yield from takewhile(lambda b: b.created_at >= moment, self._batches.list(limit=100))

    def results(self, batch: MessageBatch) -> Iterator[BatchResult]:
        """An ended batch's results, in no order, as they download.

        The SDK would send the key to whichever host `results_url` names, and a proxy names
        Anthropic. So only its path is used, unless it is on this endpoint.
        """
        if not batch.results_url:
            raise NotFound(f"{self._endpoint} has no results for {batch.id}")
        url, options = urlsplit(batch.results_url), {"stream": True}
        is_own = url[:2] == urlsplit(self._endpoint.url)[:2]
        path = batch.results_url if is_own else urlunsplit(("", "", *url[2:]))
        with self._explaining():
            response = self._client.get(path, cast_to=httpx2.Response, **options)  # type: ignore[call-overload]
            with closing(response):
                rest = b""  # split as bytes: as text, a U+2028 in a quote would end the line
                for chunk in chain(response.iter_bytes(), [b"\n"]):
                    *lines, rest = (rest + chunk).split(b"\n")
                    yield from (self._result(json.loads(line)) for line in lines if line.strip())

    def _result(self, line: Any) -> BatchResult:
        custom_id, result = line["custom_id"], line["result"]
        kind = result["type"]
        if kind == "succeeded":
            try:
                return BatchResult(custom_id, kind, reply_from(result["message"]))
            except connection.MALFORMED:  # one such reply must not hold up all the others
                return BatchResult(custom_id, "errored", why="its reply could not be read")
        if kind != "errored":
            return BatchResult(custom_id, kind, why=f"the request was {kind}")
        failure = failures.from_response(self._endpoint, "a batch", 200, result.get("error"), {})
        refused = not isinstance(failure, failures.Transient)
        return BatchResult(custom_id, kind, why=str(failure), refused=refused)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (anthropic.APIError, *connection.ERRORS) as error:
            status = error.status_code if isinstance(error, anthropic.APIStatusError) else None
            if status in failures.NOT_THERE:
                raise NotFound(f"{self._endpoint} answered {status} for a message batch") from None
            if status == 413:
                raise TooLarge(f"{self._endpoint} found the batch too large") from None
            failure = connection.failure_for(self._endpoint, "a batch", error)
            never_sent = isinstance(error.__cause__, httpx2.ConnectError | httpx2.ConnectTimeout)
            # After any other transient failure, the batch may have been created all the same.
            if isinstance(failure, failures.Transient) and (never_sent or status in (429, 529)):
                failure = NotTaken(str(failure), failure.retry_after)
            raise failure from None


def _checked(batch: MessageBatch) -> MessageBatch:
    """The SDK does not validate a reply, and hands on whatever came under a 200."""
    if not (batch.id and batch.processing_status):
        raise ValueError("not a batch")
    return batch
