"""Ask a provider which models it has. It costs nothing, and shows whether the key is taken."""

import re

import httpx2

from copydesk.core.errors import AccessDenied
from copydesk.providers import failures, wire
from copydesk.providers.endpoint import Endpoint

_PATIENCE_SECONDS = 10


def listed_models(endpoint: Endpoint) -> list[str] | None:
    """The models' names, or None from a server that answers but has no list that binds."""
    try:
        response = _get(endpoint)
    except httpx2.HTTPError as error:
        raise failures.unreachable(endpoint, error) from None
    if not response.is_success:
        status, body = response.status_code, wire.error_body(response)
        failure = failures.from_response(endpoint, "its models", status, body, response.headers)
        has_no_list = 400 <= status < 500 or status == 501
        if isinstance(failure, AccessDenied) or not has_no_list:
            raise failure
        return None
    try:
        models = response.json()["data"]
        # llama.cpp answers with the model that it has loaded, whatever name is asked for.
        return [str(m["id"]) for m in models if m.get("owned_by") != "llamacpp"] or None
    except wire.MALFORMED:
        return None


def is_listed(model_id: str, names: list[str]) -> bool:
    """Whether the model is there, perhaps with a date, Ollama's `:latest` or Gemini's `models/`."""
    pattern = re.compile(rf"(models/)?{re.escape(model_id)}(:latest|-\d{{8}})?")
    return any(map(pattern.fullmatch, names))


def _get(endpoint: Endpoint) -> httpx2.Response:
    if endpoint.provider.api == "anthropic":
        from copydesk.providers.anthropic_api import AnthropicAdapter

        return AnthropicAdapter(endpoint).get_models(_PATIENCE_SECONDS)
    return wire.http_client().get(
        f"{endpoint.url}/models", headers=endpoint.authorization, timeout=_PATIENCE_SECONDS
    )
