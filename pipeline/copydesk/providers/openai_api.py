"""The adapter for chat completions, as OpenAI, DeepSeek, Gemini, Ollama and others serve them."""

import json
import re
from base64 import b64encode
from typing import Any

import openai

from copydesk.core.errors import ProviderError
from copydesk.core.result import Usage
from copydesk.providers import connection, failures
from copydesk.providers.base import BROKE_OFF, PROMPT_CUT, Image, Reply, Request, Started, Text
from copydesk.providers.connection import token_count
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
"""The fewest tokens that Ollama cuts a prompt to. A lower count means a cache hit, not a cut."""


class OpenAIAdapter:
    """Streams each reply, asking for the strictest format that the server takes."""

    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._client = openai.OpenAI(**connection.client_options(endpoint))
        self._formats_refused: dict[str, int] = {}
        self._limit_names: dict[str, str] = {}

    def complete(self, request: Request, started: Started) -> Reply:
        """Return one reply, using the strictest output format that the server accepts.

        It tries a JSON schema, then JSON mode, then only the instructions in the prompt.
        """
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
                if limit == _OLDER_LIMIT and _NEWER_LIMIT in error.reason:
                    self._limit_names[request.model] = _NEWER_LIMIT
                    continue
                # Servers word this refusal in many ways, and a rejected request is free.
                tried += 1
                if tried == len(formats) or _NOT_ABOUT_THE_FORMAT.search(error.reason):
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
        except (openai.APIError, *connection.ERRORS) as error:
            partial = completion.so_far(BROKE_OFF)
            billed = partial if completion.begun or partial.usage.tokens else None
            raise connection.failure_for(self._endpoint, body["model"], error, billed) from None

    def _stream(self, body: dict[str, Any], completion: "_Completion", started: Started) -> None:
        timeout, streamed = self._endpoint.provider.timeout_seconds, False
        # Chunks are taken as plain JSON, as each server adds fields of its own and omits others.
        with self._client.post(
            "/chat/completions",
            body=body,
            options={"headers": _headers(self._endpoint)},
            cast_to=object,
            stream=True,
            stream_cls=openai.Stream[Any],
        ) as stream:
            timed = connection.TimedBody(stream.response, timeout)
            for chunk in stream:
                streamed = True
                if completion.add(chunk):
                    timed.allow(timeout)
                    started()
        if not streamed:  # a server that does not stream sends the completion whole
            whole = json.loads(timed.received())
            if whole.get("error"):
                raise openai.APIError("under a 200", stream.response.request, body=whole)
            completion.add(whole)
        elif timed.received().rstrip().endswith(b"[DONE]"):
            completion.finish = completion.finish or "stop"  # some servers never give a reason


def _headers(endpoint: Endpoint) -> dict[str, str | openai.Omit]:
    """The policy's key, and nothing that the SDK has found in the OPENAI_ variables."""
    found = ["OpenAI-Organization", "OpenAI-Project"]
    found += connection.header_names("OPENAI_CUSTOM_HEADERS")
    withheld = {name: openai.omit for name in found if name.lower() != "authorization"}
    return {**withheld, "Authorization": f"Bearer {endpoint.key}" if endpoint.key else openai.omit}


class _Completion:
    """A completion put together from chunks, or from the one body of a server that sends none."""

    def __init__(self) -> None:
        self.begun = False
        self.finish: str | None = None
        self._text = ""
        self._usage: Any = None
        self._from_ollama = False

    def add(self, chunk: dict[str, Any]) -> bool:
        """Take in a chunk, and return whether it held any text or reasoning."""
        self._usage = chunk.get("usage") or self._usage
        self._from_ollama |= chunk.get("system_fingerprint") == "fp_ollama"
        choice = (chunk.get("choices") or [{}])[0]
        delta = choice.get("delta") or choice.get("message") or {}
        self._text += delta.get("content") or ""
        if delta.get("refusal"):
            self.finish = "content_filter"
        whole = "stop" if "message" in choice else None
        self.finish = self.finish or choice.get("finish_reason") or whole
        has_tokens = any(value for name, value in delta.items() if name != "role")
        self.begun |= has_tokens
        return has_tokens

    def so_far(self, stop_reason: str) -> Reply:
        text = connection.storable(self._text)
        return Reply(text=text, stop_reason=stop_reason, usage=_usage(self._usage))

    def reply(self, body: dict[str, Any]) -> Reply:
        # DeepSeek gives this reason when it is overloaded.
        if self.finish is None or self.finish == "insufficient_system_resource":
            raise ValueError("the stream stopped short")
        if self._from_ollama and _was_cut(body, token_count(self._usage, "prompt_tokens")):
            return self.so_far(PROMPT_CUT)
        return self.so_far(_STOP_REASONS.get(self.finish, self.finish))


def _was_cut(body: dict[str, Any], tokens_read: int) -> bool:
    """Whether Ollama silently truncated the prompt to fit its context.

    Every word takes at least one token, so it did if it read fewer tokens than there are words.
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
    """The schema for OpenAI's strict mode: no extra properties, and no keys beside a `$ref`."""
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
    prompt = token_count(usage, "prompt_tokens")
    read = token_count(usage, "prompt_tokens_details", "cached_tokens")
    read = min(prompt, read or token_count(usage, "prompt_cache_hit_tokens"))
    written = min(prompt - read, token_count(usage, "prompt_tokens_details", "cache_write_tokens"))
    # Some servers bill thinking as output, yet count it only in the total.
    beyond_prompt = token_count(usage, "total_tokens") - prompt
    return Usage(
        input_tokens=prompt - read - written,
        cache_read_tokens=read,
        cache_write_tokens=written,
        output_tokens=max(token_count(usage, "completion_tokens"), beyond_prompt),
    )
