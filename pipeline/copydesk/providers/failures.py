"""What a provider's errors mean, and how long to wait before trying again."""

import random
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any

from copydesk.core.errors import AccessDenied, ProviderError
from copydesk.providers.base import Reply
from copydesk.providers.endpoint import Endpoint

ATTEMPTS = 4
FIRST_WAIT = 0.5
LONGEST_WAIT = 20.0
TOTAL_WAIT = 60.0

# An error in mid-stream arrives under a 200, so only its type tells what it is.
_STATUS_OF_TYPE = {
    "invalid_request_error": 400,
    "authentication_error": 401,
    "billing_error": 402,
    "permission_error": 403,
    "not_found_error": 404,
    "rate_limit_error": 429,
}
# Providers report an empty account as a 400 or a 429, which no retry will cure.
_SPENT = re.compile(
    r"spend_limit|insufficient.(quota|balance)|credit balance|usage limits|on_hold|PerDay", re.I
)
_BAD_KEY = re.compile(r"api.key.(not valid|invalid)|valid api key", re.I)
# Ollama and older builds of llama.cpp refuse a schema with a 500.
_BAD_SCHEMA = re.compile(r"json.schema|response_format|grammar", re.I)
_GEMINIS_DELAY = re.compile(r"retryDelay\W+([\d.]+)s")


class Transient(ProviderError):
    """One attempt failed, and the next may not."""

    def __init__(self, message: str, retry_after: float = 0) -> None:
        super().__init__(message)
        self.retry_after = retry_after
        self.partial: Reply | None = None
        """What had arrived, if a reply began and broke off."""


class RateLimited(Transient):
    """The provider answered 429."""


class Rejected(ProviderError):
    """The provider will not take the request as it is."""

    def __init__(self, message: str, said: str = "") -> None:
        super().__init__(message)
        self.said = said


def from_response(
    endpoint: Endpoint, model: str, status: int, body: Any, headers: Mapping[str, str]
) -> ProviderError:
    """The failure that an error body from either API stands for."""
    error = _error_in(body)
    if status < 300:
        code = error.get("code")
        status = code if isinstance(code, int) else _STATUS_OF_TYPE.get(str(error.get("type")), 500)
    said = endpoint.redact(str(error.get("message") or "no reason given"))
    answer = f"({status}: {said})"
    if status == 402 or _SPENT.search(str(error)):
        return AccessDenied(f"{endpoint} says that the quota or credit is spent {answer}")
    if status in (401, 403) or (status == 400 and _BAD_KEY.search(said)):
        if endpoint.provider.key_env is None:
            setting = f"providers.{endpoint.name}.key_env"
            return AccessDenied(f"{endpoint} wants a key; name its variable in {setting} {answer}")
        return AccessDenied(f"{endpoint} refused the key in {endpoint.provider.key_env} {answer}")
    if status == 404:
        return ProviderError(f"{endpoint} has no model {model}, or base_url is wrong {answer}")
    wait = _retry_after(headers, error)
    if status == 429:
        return RateLimited(f"{endpoint} is limiting the rate {answer}", wait)
    if status in (408, 409) or status > 500 or (status == 500 and not _BAD_SCHEMA.search(said)):
        return Transient(f"{endpoint} failed {answer}", wait)
    return Rejected(f"{endpoint} rejected the request for {model} {answer}", said)


def unreachable(endpoint: Endpoint, error: BaseException) -> Transient:
    """The failure for a connection that could not be made, or did not last."""
    cause = endpoint.redact(str(error) or repr(error)).removesuffix(".")
    return Transient(f"cannot reach {endpoint}: {cause}")


def garbled(endpoint: Endpoint) -> Transient:
    """The failure for a body that stops short, or is not this API's."""
    api = endpoint.provider.api
    return Transient(f"{endpoint} sent a reply that is incomplete, or does not fit `api: {api}`")


def next_wait(failure: Transient, waits: list[float]) -> float | None:
    """Seconds to wait after the `waits` already made, or None when it is time to give up."""
    if len(waits) + 1 >= ATTEMPTS or (waits and failure.retry_after > TOTAL_WAIT - sum(waits)):
        return None
    # Jitter keeps a panel's runs from all coming back at the same instant.
    backoff = FIRST_WAIT * 2.0 ** len(waits) * random.uniform(0.75, 1)
    return min(max(backoff, failure.retry_after), LONGEST_WAIT)


def _error_in(body: Any) -> dict[str, Any]:
    if isinstance(body, list) and body:  # Gemini wraps its errors in a list
        body = body[0]
    error = body.get("error", body) if isinstance(body, dict) else body
    return error if isinstance(error, dict) else {"message": error}


def seconds_to_wait(retry_after: str) -> float | None:
    """What a Retry-After header asks for, as seconds or as a date. None if it is neither."""
    with suppress(ValueError):
        return max(0.0, float(retry_after))
    with suppress(ValueError, TypeError):
        return max(0.0, (parsedate_to_datetime(retry_after) - datetime.now(UTC)).total_seconds())
    return None


def _retry_after(headers: Mapping[str, str], error: dict[str, Any]) -> float:
    in_body = _GEMINIS_DELAY.search(str(error))
    return seconds_to_wait(headers.get("retry-after", in_body[1] if in_body else "")) or 0.0
