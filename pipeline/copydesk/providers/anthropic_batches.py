"""Anthropic's Message Batches API. Like the adapter, it reads bodies as plain JSON."""

import json
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import datetime
from itertools import chain
from typing import Any, Self
from urllib.parse import urlsplit

import anthropic
import httpx2

from copydesk.core.errors import ProviderError
from copydesk.providers import connection, failures
from copydesk.providers.anthropic_api import client_for, reply_from
from copydesk.providers.endpoint import Endpoint
from copydesk.providers.outbox import BatchResult

_NOT_TAKEN = (429, 529)
"""After any other passing failure, the batch may have been created all the same."""


class NotFound(ProviderError):
    """The server has no such batch, or no batches at all."""


class TooLarge(ProviderError):
    """The server, or a proxy before it, will not take a batch of this size."""


class NotTaken(failures.Transient):
    """The server was not reached or turned the request away for now, so it did nothing with it."""


@dataclass(frozen=True)
class Status:
    """A batch as the provider has it. It tells nothing of progress until it has ended."""

    id: str
    ended: bool
    requests: int
    results_url: str | None

    @classmethod
    def of(cls, batch: Any) -> Self:
        """The status in a batch object."""
        requests = sum(batch["request_counts"].values())
        ended = batch["processing_status"] == "ended"
        return cls(batch["id"], ended, requests, batch.get("results_url"))


class BatchClient:
    """Each method makes one attempt, and raises a `ProviderError` if it fails."""

    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._client = client_for(endpoint)
        self._batches = self._client.messages.batches.with_raw_response

    def create(self, bodies: Mapping[str, Any]) -> str:
        """Send the bodies under their `custom_id`s, and return the batch's id."""
        requests: list[Any] = [{"custom_id": id, "params": body} for id, body in bodies.items()]
        with self._explaining():
            return str(_json(self._batches.create(requests=requests))["id"])

    def status(self, batch_id: str) -> Status:
        """How the batch stands."""
        with self._explaining():
            return Status.of(_json(self._batches.retrieve(batch_id)))

    def cancel(self, batch_id: str) -> None:
        """Ask for the batch to end early. Requests under way may still be answered, and billed."""
        with self._explaining():
            self._batches.cancel(batch_id)

    def since(self, moment: datetime) -> Iterator[Status]:
        """Every batch of the key's workspace that was created after the moment, newest first."""
        after: dict[str, Any] = {}
        with self._explaining():
            while True:
                page = _json(self._batches.list(limit=100, **after))
                for batch in page["data"]:
                    if datetime.fromisoformat(batch["created_at"]) < moment:
                        return
                    yield Status.of(batch)
                if not page.get("has_more"):
                    return
                after = {"after_id": page["data"][-1]["id"]}

    def results(self, batch: Status) -> Iterator[BatchResult]:
        """An ended batch's results, in no order, as they download."""
        if not batch.results_url:
            raise NotFound(f"{self._endpoint} has no results for {batch.id}")
        with self._explaining():
            url, options = self._own(batch.results_url), {"stream": True}
            response = self._client.get(url, cast_to=httpx2.Response, **options)  # type: ignore[call-overload]
            with closing(response):
                rest = b""  # split as bytes: as text, a U+2028 in a quote would end the line
                for chunk in chain(response.iter_bytes(), [b"\n"]):
                    *lines, rest = (rest + chunk).split(b"\n")
                    yield from (self._result(json.loads(line)) for line in lines if line.strip())

    def _own(self, url: str) -> str:
        """The address on this endpoint. A proxy names Anthropic, which must not get its key."""
        given, own = urlsplit(url), urlsplit(self._endpoint.url)
        return url if given[:2] == own[:2] else given._replace(scheme="", netloc="").geturl()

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
        except anthropic.APIStatusError as error:
            raise self._failure(error) from None
        except (anthropic.APIConnectionError, httpx2.HTTPError) as error:
            cause = error.__cause__ or error
            failure = failures.unreachable(self._endpoint, cause)
            never_sent = isinstance(cause, httpx2.ConnectError | httpx2.ConnectTimeout)
            raise (NotTaken(str(failure)) if never_sent else failure) from None
        except connection.MALFORMED:
            raise failures.garbled(self._endpoint) from None

    def _failure(self, error: anthropic.APIStatusError) -> ProviderError:
        status, headers = error.status_code, error.response.headers
        if status in (404, 405, 501):
            return NotFound(f"{self._endpoint} answered {status} for a message batch")
        if status == 413:
            return TooLarge(f"{self._endpoint} found the batch too large")
        failure = failures.from_response(self._endpoint, "a batch", status, error.body, headers)
        if status in _NOT_TAKEN and isinstance(failure, failures.Transient):
            return NotTaken(str(failure), failure.retry_after)
        return failure


def _json(raw: Any) -> Any:
    return json.loads(raw.http_response.read())
