"""The adapter for chat completions, which DeepSeek, Gemini, Ollama and llama.cpp all serve."""

import re
from base64 import b64encode
from typing import Any

import httpx2

from copydesk.errors import ProviderError
from copydesk.providers import failures, wire
from copydesk.providers.adapter import Request
from copydesk.providers.base import Image, Reply, Started, Text
from copydesk.providers.endpoint import Endpoint
from copydesk.result import Usage

_STOP_REASONS = {
    "stop": "end_turn",
    "length": "max_tokens",
    "content_filter": "refusal",
    "tool_calls": "tool_use",
}
_TOO_LONG = re.compile(r"too long|context (length|size|window)", re.I)


class OpenAIAdapter:
    """Streams each reply, asking for the strictest format that the server takes."""

    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._formats_refused: dict[str, int] = {}

    def complete(self, request: Request, started: Started) -> Reply:
        """One reply: held to the schema, or else to any JSON, or else only asked to fit."""
        if request.prompt.tools:
            raise ProviderError(
                f"{request.model} cannot search the web, which takes `api: anthropic`; "
                f"change models.{request.role}, or set up another search"
            )
        formats = _formats(request.schema)
        tried = min(self._formats_refused.get(request.model, 0), len(formats) - 1)
        while True:
            try:
                reply = self._post(_body(request) | formats[tried], started)
            except failures.Rejected as error:
                # Servers word this refusal in many ways, and a rejected request is free.
                tried += 1
                if tried == len(formats) or _TOO_LONG.search(error.said):
                    raise
            else:
                if tried:
                    self._formats_refused[request.model] = tried
                return reply

    def _post(self, body: dict[str, Any], started: Started) -> Reply:
        endpoint = self._endpoint
        try:
            with wire.http_client().stream(
                "POST",
                f"{endpoint.url}/chat/completions",
                json=body,
                headers=endpoint.authorization,
                timeout=wire.timeout(endpoint),
            ) as response:
                return self._read(response, body["model"], started)
        except httpx2.HTTPError as error:
            raise failures.unreachable(endpoint, error) from None
        except wire.MALFORMED:
            raise failures.garbled(endpoint) from None

    def _read(self, response: httpx2.Response, model: str, started: Started) -> Reply:
        status, headers = response.status_code, response.headers
        if not response.is_success:
            body = wire.error_body(response)
            raise failures.from_response(self._endpoint, model, status, body, headers)
        text, finish, usage = "", None, None
        for event in wire.events(response):
            if event.get("error"):
                raise failures.from_response(self._endpoint, model, status, event, headers)
            if event is wire.DONE:
                finish = finish or "stop"
            usage = event.get("usage") or usage
            for choice in (event.get("choices") or [])[:1]:
                said = choice.get("delta") or choice.get("message") or {}
                if any(value for name, value in said.items() if name != "role"):
                    started()
                text += said.get("content") or ""
                if said.get("refusal"):
                    finish = "content_filter"
                whole = "stop" if "message" in choice else None
                finish = finish or choice.get("finish_reason") or whole
        if finish is None:
            raise failures.garbled(self._endpoint)
        stop_reason = _STOP_REASONS.get(finish, finish)
        return Reply(text=wire.storable(text), stop_reason=stop_reason, usage=_usage(usage))


def _formats(schema: dict[str, Any] | None) -> list[dict[str, Any]]:
    if schema is None:
        return [{}]
    named = {"name": "reply", "schema": schema}
    return [
        {"response_format": {"type": "json_schema", "json_schema": named}},
        {"response_format": {"type": "json_object"}},
        {},
    ]


def _body(request: Request) -> dict[str, Any]:
    prompt = request.prompt
    texts = [part.text for part in prompt.parts if isinstance(part, Text)]
    # Servers for text-only models may not take a list of parts.
    content = "\n\n".join(texts) if len(texts) == len(prompt.parts) else [*map(_part, prompt.parts)]
    return {
        "model": request.model_id,
        "max_tokens": prompt.max_tokens,
        "messages": [
            {"role": "system", "content": prompt.system},
            {"role": "user", "content": content},
        ],
        "stream": True,
        "stream_options": {"include_usage": True},
    }


def _part(part: Text | Image) -> dict[str, Any]:
    if isinstance(part, Text):
        return {"type": "text", "text": part.text}
    url = f"data:{part.media_type};base64,{b64encode(part.data).decode()}"
    return {"type": "image_url", "image_url": {"url": url}}


def _usage(usage: Any) -> Usage:
    read = wire.count(usage, "prompt_tokens")
    cached = wire.count(usage, "prompt_tokens_details", "cached_tokens")
    cached = min(read, cached or wire.count(usage, "prompt_cache_hit_tokens"))
    # Some servers bill thinking as output, yet count it only in the total.
    written = max(wire.count(usage, "completion_tokens"), wire.count(usage, "total_tokens") - read)
    return Usage(input_tokens=read - cached, cache_read_tokens=cached, output_tokens=written)
