"""The adapter for chat completions, as OpenAI, DeepSeek, Gemini, Ollama and others serve them."""

import re
from base64 import b64encode
from typing import Any

import httpx2

from copydesk.core.errors import ProviderError
from copydesk.core.result import Usage
from copydesk.providers import failures, wire
from copydesk.providers.adapter import Request
from copydesk.providers.base import BROKE_OFF, PROMPT_CUT, Image, Reply, Started, Text
from copydesk.providers.endpoint import Endpoint

_STOP_REASONS = {
    "stop": "end_turn",
    "length": "max_tokens",
    "content_filter": "refusal",
    "tool_calls": "tool_use",
}
_NOT_ABOUT_THE_FORMAT = re.compile(r"too long|context (length|size|window)|effort", re.I)
# OpenAI's reasoning models refuse the older name. Ollama ignores the newer, and would never stop.
_OLDER_LIMIT, _NEWER_LIMIT = "max_tokens", "max_completion_tokens"
_OLLAMA_KEEPS = 1024
"""The fewest tokens that it cuts a prompt to. Old builds count less when the rest is cached."""


class OpenAIAdapter:
    """Streams each reply, asking for the strictest format that the server takes."""

    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._formats_refused: dict[str, int] = {}
        self._limit_names: dict[str, str] = {}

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
            limit = self._limit_names.get(request.model, _OLDER_LIMIT)
            try:
                reply = self._post(_body(request, limit) | formats[tried], started)
            except failures.Rejected as error:
                if limit == _OLDER_LIMIT and _NEWER_LIMIT in error.said:
                    self._limit_names[request.model] = _NEWER_LIMIT
                    continue
                # Servers word this refusal in many ways, and a rejected request is free.
                tried += 1
                if tried == len(formats) or _NOT_ABOUT_THE_FORMAT.search(error.said):
                    raise
            else:
                if tried:
                    self._formats_refused[request.model] = tried
                return reply

    def _post(self, body: dict[str, Any], started: Started) -> Reply:
        completion = _Completion()
        try:
            self._stream(body, completion, started)
            return completion.reply(body)
        except httpx2.HTTPError as error:
            failure = failures.unreachable(self._endpoint, error)
        except wire.MALFORMED:
            failure = failures.garbled(self._endpoint)
        except failures.Transient as error:
            failure = error
        partial = completion.so_far(BROKE_OFF)
        if completion.begun or partial.usage.tokens:
            failure.partial = partial
        raise failure

    def _stream(self, body: dict[str, Any], completion: "_Completion", started: Started) -> None:
        endpoint, model = self._endpoint, body["model"]
        with wire.http_client(endpoint).stream(
            "POST",
            f"{endpoint.url}/chat/completions",
            json=body,
            headers=endpoint.authorization,
            timeout=wire.timeout(endpoint),
        ) as response:
            status, headers = response.status_code, response.headers
            if not response.is_success:
                said = wire.error_body(response)
                raise failures.from_response(endpoint, model, status, said, headers)
            for event in wire.events(response, endpoint):
                if event.get("error"):
                    raise failures.from_response(endpoint, model, status, event, headers)
                completion.add(event)
                if completion.begun:
                    started()


class _Completion:
    """A completion put together from chunks, or from the one body of a server that sends none."""

    def __init__(self) -> None:
        self.begun = False
        self._text = ""
        self._finish: str | None = None
        self._usage: Any = None
        self._from_ollama = False

    def add(self, event: dict[str, Any]) -> None:
        if event is wire.DONE:
            self._finish = self._finish or "stop"
        self._usage = event.get("usage") or self._usage
        self._from_ollama |= event.get("system_fingerprint") == "fp_ollama"
        for choice in (event.get("choices") or [])[:1]:
            said = choice.get("delta") or choice.get("message") or {}
            self.begun |= any(value for name, value in said.items() if name != "role")
            self._text += said.get("content") or ""
            if said.get("refusal"):
                self._finish = "content_filter"
            whole = "stop" if "message" in choice else None
            self._finish = self._finish or choice.get("finish_reason") or whole

    def so_far(self, stop_reason: str) -> Reply:
        text = wire.storable(self._text)
        return Reply(text=text, stop_reason=stop_reason, usage=_usage(self._usage))

    def reply(self, body: dict[str, Any]) -> Reply:
        # DeepSeek gives this reason when it is overloaded.
        if self._finish is None or self._finish == "insufficient_system_resource":
            raise ValueError("the stream stopped short")
        if self._from_ollama and _was_cut(body, wire.count(self._usage, "prompt_tokens")):
            return self.so_far(PROMPT_CUT)
        return self.so_far(_STOP_REASONS.get(self._finish, self._finish))


def _was_cut(body: dict[str, Any], tokens_read: int) -> bool:
    """Ollama drops what its context cannot hold, and only its count of tokens shows that.

    Every word takes a token at least.
    """
    texts = (m["content"] for m in body["messages"] if isinstance(m["content"], str))
    return _OLLAMA_KEEPS <= tokens_read < sum(len(text.split()) for text in texts)


def _formats(schema: dict[str, Any] | None) -> list[dict[str, Any]]:
    if schema is None:
        return [{}]
    named = {"name": "reply", "strict": True, "schema": _strict(schema)}
    return [
        {"response_format": {"type": "json_schema", "json_schema": named}},
        {"response_format": {"type": "json_object"}},
        {},
    ]


def _strict(schema: Any) -> Any:
    """OpenAI enforces a schema only if each object is closed, and each `$ref` stands alone."""
    if isinstance(schema, list):
        return [*map(_strict, schema)]
    if not isinstance(schema, dict):
        return schema
    if "$ref" in schema:
        return {"$ref": schema["$ref"]}
    closed = {"additionalProperties": False} if schema.get("type") == "object" else {}
    return closed | {name: _strict(value) for name, value in schema.items()}


def _body(request: Request, limit_name: str) -> dict[str, Any]:
    prompt = request.prompt
    texts = [part.text for part in prompt.parts if isinstance(part, Text)]
    # Servers for text-only models may not take a list of parts.
    content = "\n\n".join(texts) if len(texts) == len(prompt.parts) else [*map(_part, prompt.parts)]
    return {
        "model": request.model_id,
        limit_name: prompt.max_tokens,
        **({"reasoning_effort": request.effort} if request.effort else {}),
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
