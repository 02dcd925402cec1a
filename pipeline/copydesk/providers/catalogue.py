"""Ask a provider which models it has. It costs nothing, and shows whether the key is taken."""

import re
from contextlib import suppress
from typing import Any

import httpx2

from copydesk.core.errors import AccessDenied, ProviderError
from copydesk.providers import connection
from copydesk.providers.endpoint import Endpoint
from copydesk.providers.failures import NOT_THERE, Transient, from_response

_TIMEOUT_SECONDS = 10


def listed_models(endpoint: Endpoint) -> list[str] | None:
    """The models' names, or None if the server has no list or takes any name."""
    response = _request(endpoint, "GET", "models")
    if not (response.is_success or response.status_code in NOT_THERE):
        raise _failure(endpoint, response)
    try:
        models = response.json()["data"]
        # llama.cpp answers with the model that it has loaded, whatever name is asked for.
        names = [str(m["id"]) for m in models if m.get("owned_by") != "llamacpp"]
    except connection.MALFORMED:
        _probe(endpoint)
        return None
    if any("pricing" in model for model in models):  # OpenRouter shows its price list to anybody
        _probe(endpoint)
    return names or None


def is_listed(model_id: str, names: list[str]) -> bool:
    """Whether the model is there, perhaps with a date, Ollama's `:latest` or Gemini's `models/`."""
    pattern = re.compile(rf"(models/)?{re.escape(model_id)}(:latest|-\d{{8}})?")
    return any(map(pattern.fullmatch, names))


def _probe(endpoint: Endpoint) -> None:
    """Send a request with no model or prompt. Its refusal shows up a wrong address or key."""
    path = "messages" if endpoint.provider.api == "anthropic" else "chat/completions"
    with suppress(Transient):  # some servers trip over it, which proves nothing
        response = _request(endpoint, "POST", path, body={})
        is_a_page = response.is_success and "html" in response.headers.get("content-type", "")
        if is_a_page or (response.status_code in NOT_THERE and "model" not in response.text):
            raise ProviderError(
                f"{endpoint} does not serve `api: {endpoint.provider.api}`;"
                f" check providers.{endpoint.name}.base_url"
            )
        if response.is_error and isinstance(failure := _failure(endpoint, response), AccessDenied):
            raise failure


def _failure(endpoint: Endpoint, response: httpx2.Response) -> ProviderError:
    status, body = response.status_code, response.text
    with suppress(ValueError):
        body = response.json()
    return from_response(endpoint, "its models", status, body, response.headers)


def _request(endpoint: Endpoint, method: str, path: str, body: Any = None) -> httpx2.Response:
    url, query = f"{endpoint.url}/{path}", None
    headers = {"Authorization": f"Bearer {endpoint.key}"} if endpoint.key else {}
    if endpoint.provider.api == "anthropic":
        from copydesk.providers.anthropic_api import client_for

        url, query = f"{endpoint.url}/v1/{path}", {"limit": 1000} if method == "GET" else None
        headers = {k: v for k, v in client_for(endpoint).default_headers.items() if v}
    try:
        return connection.http_client(endpoint).request(
            method, url, params=query, json=body, headers=headers, timeout=_TIMEOUT_SECONDS
        )
    except httpx2.HTTPError as error:
        raise connection.failure_for(endpoint, "its models", error) from None
