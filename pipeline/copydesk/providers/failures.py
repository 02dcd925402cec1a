"""What a provider's errors mean: try again, give up this call, or give up every call."""

import random
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from itertools import count
from time import sleep
from typing import Any

from copydesk.core.errors import AccessDenied, ProviderError
from copydesk.policy.models import ANTHROPIC
from copydesk.providers.base import Reply
from copydesk.providers.endpoint import WORKSPACE_VARIABLE, Endpoint

ATTEMPTS = 4
FIRST_WAIT = 0.5
ATTEMPTS_WHEN_BUSY = 6
FIRST_WAIT_WHEN_BUSY = 2.0
"""Seconds before the first retry. With doubling, the retries outlast a minute of overload."""
LONGEST_WAIT = 300.0
"""The most seconds that one call may spend waiting between its attempts."""
NOT_THERE = (404, 405, 501)
"""The statuses of a server that has no such path."""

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
    r"spend_limit|insufficient.(quota|balance)|credit balance|usage limits|on_hold|PerDay"
    r"|(budget|key) limit exceeded|spending cap|credits are depleted",
    re.I,
)
# OpenRouter's 402 for too many calls at once, and for one that is too large for the balance.
_IN_FLIGHT = re.compile(r"in_flight_budget_exhausted|openrouter_in_flight_budget")
_TOO_DEAR = re.compile(r"weight_exceeds_budget")
_OVERLOADED = re.compile(r"overloaded|high demand", re.I)
_MODERATED = re.compile(r"moderat|flagged|content.(filter|policy)|request blocked", re.I)
_BAD_WORKSPACE = re.compile(r"anthropic-workspace-id", re.I)
_BAD_KEY = re.compile(r"api.key.(not valid|invalid)|valid api key", re.I)
# Ollama and older builds of llama.cpp refuse a schema with a 500.
_BAD_SCHEMA = re.compile(r"json.schema|response_format|grammar", re.I)
_GEMINIS_DELAY = re.compile(r"retryDelay\W+([\d.]+)s")


class Transient(ProviderError):
    """One attempt failed, and the next may not."""

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after
        self.partial: Reply | None = None
        """What had arrived, if a reply began and broke off."""


class Busy(Transient):
    """The provider is overloaded, which takes longer to pass than a dropped connection."""


class RateLimited(Busy):
    """The provider wants fewer calls."""


class Rejected(ProviderError):
    """The provider will not take the request as it is."""

    def __init__(self, message: str, reason: str = "") -> None:
        super().__init__(message)
        self.reason = reason
        """The provider's own words."""


def from_response(
    endpoint: Endpoint, model: str, status: int, body: Any, headers: Mapping[str, str]
) -> ProviderError:
    """The exception for an error response from either API. Its type says whether to retry."""
    error = _error_in(body)
    if status < 300:
        code = error.get("code")
        status = code if isinstance(code, int) else _STATUS_OF_TYPE.get(str(error.get("type")), 500)
    reason = endpoint.redact(str(error.get("message") or "no reason given"))
    answer = f"({status}: {reason})"
    wait = _retry_after(headers, error)
    # A provider's refusal is JSON, and a proxy's is a page.
    if endpoint.proxy and (status == 407 or (status == 403 and not isinstance(body, dict | list))):
        advice = "check its login, or list the host in NO_PROXY"
        return AccessDenied(f"{endpoint.proxy} refused the call to {endpoint}; {advice} {answer}")
    # Before the account's errors, as this body quotes the article, which may say anything.
    if status == 403 and (_MODERATED.search(reason) or "flagged_input" in str(error)):
        return ProviderError(f"{endpoint} would not pass this text to {model} {answer}")
    if status == 402 and _TOO_DEAR.search(str(error)):
        return ProviderError(f"{endpoint} says that the credit is too low for this call {answer}")
    if status == 402 and _IN_FLIGHT.search(str(error)):
        return RateLimited(f"{endpoint} is limiting the calls in flight {answer}", wait)
    if denial := _denial(endpoint, status, reason, error):
        return AccessDenied(f"{endpoint} {denial} {answer}")
    if status == 404:
        return ProviderError(f"{endpoint} has no model {model}, or base_url is wrong {answer}")
    if status == 429:
        return RateLimited(f"{endpoint} is limiting the rate {answer}", wait)
    if status == 529 or (status >= 500 and _OVERLOADED.search(str(error))):
        return Busy(f"{endpoint} is overloaded {answer}", wait)
    if status in (408, 409) or status > 500 or (status == 500 and not _BAD_SCHEMA.search(reason)):
        return Transient(f"{endpoint} failed {answer}", wait)
    return Rejected(f"{endpoint} rejected the request for {model} {answer}", reason)


def _denial(endpoint: Endpoint, status: int, reason: str, error: dict[str, Any]) -> str | None:
    """Why the provider refuses the key or the account, or None if that is not the trouble."""
    settings, variable = f"providers.{endpoint.name}", endpoint.provider.key_env
    if status == 402 or _SPENT.search(str(error)):
        return "says that the quota or credit is spent"
    if _BAD_WORKSPACE.search(reason):
        where = f"{settings}.workspace_id"
        if endpoint.name == ANTHROPIC:
            where += f" or {WORKSPACE_VARIABLE}"
        return f"needs the id of a workspace that the key may use; put it in {where}"
    if status in (401, 403) or (status == 400 and _BAD_KEY.search(reason)):
        if variable is None:
            return f"wants a key; name its variable in {settings}.key_env"
        return f"refused the key in {variable}"
    return None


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


def _retry_after(headers: Mapping[str, str], error: dict[str, Any]) -> float | None:
    if milliseconds := seconds_to_wait(headers.get("retry-after-ms", "")):
        return milliseconds / 1000
    in_body = _GEMINIS_DELAY.search(str(error))
    return seconds_to_wait(headers.get("retry-after", in_body[1] if in_body else ""))


def with_retries(attempt: Callable[[], Reply]) -> Reply:
    """Call `attempt` until it raises no `Transient`, or the tries or the time for waits run out."""
    waited = 0.0
    for tries in count(1):
        try:
            return attempt()
        except Transient as error:
            failure = error
        busy, asked = isinstance(failure, Busy), failure.retry_after or 0
        first = FIRST_WAIT_WHEN_BUSY if busy and failure.retry_after is None else FIRST_WAIT
        # Jitter keeps a panel's runs from all coming back at the same instant.
        wait = max(asked, first * 2 ** (tries - 1) * random.uniform(1, 1.25))
        if tries >= (ATTEMPTS_WHEN_BUSY if busy else ATTEMPTS) or waited + wait > LONGEST_WAIT:
            break
        sleep(wait)
        waited += wait
    why = f"tried {tries} times" if tries > 1 else "tried once"
    if waited + asked > LONGEST_WAIT:
        why += f", and it asks for a wait of {asked:,.0f} seconds"
    raise type(failure)(f"{failure}; {why}")
