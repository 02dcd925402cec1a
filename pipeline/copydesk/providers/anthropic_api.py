"""The adapter for Anthropic's Messages API, and for servers that imitate it."""

import json
import os
import re
from base64 import b64encode
from collections import defaultdict
from typing import Any

import anthropic
import httpx2

from copydesk.core.errors import ProviderError
from copydesk.core.result import Usage
from copydesk.policy.models import ANTHROPIC
from copydesk.providers import failures, wire
from copydesk.providers.adapter import Request
from copydesk.providers.base import BROKE_OFF, Image, Prompt, Reply, Started, Text
from copydesk.providers.endpoint import Endpoint

_CACHED = {"cache_control": {"type": "ephemeral"}}
_MARKERS_FOR_PARTS = 3  # the API takes four, and the system prompt has one
_ABOUT_THE_SCHEMA = re.compile(r"schema|output_config|format|grammar|structured", re.I)


class AnthropicAdapter:
    """Streams each reply through the SDK."""

    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._refuses_schema: set[str] = set()
        self._client = client_for(endpoint)

    def complete(self, request: Request, started: Started) -> Reply:
        """One reply, asked for without the schema parameter if the server refuses that."""
        if request.schema is not None and request.model not in self._refuses_schema:
            try:
                return self._post(request_body(request), started)
            except failures.Rejected as error:
                if "effort" in error.said or not _ABOUT_THE_SCHEMA.search(error.said):
                    raise
                self._refuses_schema.add(request.model)
        return self._post(_body(request), started)

    def _post(self, body: dict[str, Any], started: Started) -> Reply:
        message = _Message()
        try:
            self._stream(body, message, started)
            return message.reply()
        except anthropic.APIStatusError as error:
            failure = self._failure(body, error.response, error.body)
        except (anthropic.APIConnectionError, httpx2.HTTPError) as error:
            failure = failures.unreachable(self._endpoint, error.__cause__ or error)
        except wire.MALFORMED:
            failure = failures.garbled(self._endpoint)
        if isinstance(failure, failures.Transient) and (message.begun or message.usage().tokens):
            failure.partial = Reply(text="", stop_reason=BROKE_OFF, usage=message.usage())
        raise failure

    def _stream(self, body: dict[str, Any], message: "_Message", started: Started) -> None:
        create = self._client.messages.with_streaming_response.create
        with create(**body, stream=True, extra_headers=withheld_headers(self._endpoint)) as raw:
            response = raw.http_response
            for event in wire.events(response, self._endpoint):
                if event.get("error"):
                    raise anthropic.APIStatusError("in mid-stream", response=response, body=event)
                message.add(event)
                if message.begun:
                    started()

    def _failure(self, body: dict[str, Any], response: httpx2.Response, said: Any) -> ProviderError:
        status, headers = response.status_code, response.headers
        return failures.from_response(self._endpoint, body["model"], status, said, headers)


class _Message:
    """A message put together from stream events. Its blocks stay as the server sent them."""

    def __init__(self) -> None:
        self.begun = False
        self._ended = False
        self._blocks: dict[int, dict[str, Any]] = defaultdict(lambda: {"type": "text"})
        self._tool_input: dict[int, str] = defaultdict(str)
        self._fields: dict[str, Any] = {}
        self._usage: dict[str, Any] = {}

    def add(self, event: dict[str, Any]) -> None:
        match event.get("type"):
            case "message_start":
                self._update(event["message"], event["message"])
            case "content_block_start":
                self._blocks[event.get("index", 0)] = event["content_block"]
                self.begun |= event["content_block"]["type"] != "text"
            case "content_block_delta":
                self._extend(event.get("index", 0), event["delta"])
                self.begun = True
            case "message_delta":
                self._update(event["delta"], event)
            case "message_stop":
                self._ended = True
            case _ if "content" in event:  # the whole message, from a server that does not stream
                self._update(event, event)
                self._ended = True

    def usage(self) -> Usage:
        return Usage(
            input_tokens=wire.count(self._usage, "input_tokens"),
            output_tokens=wire.count(self._usage, "output_tokens"),
            cache_read_tokens=wire.count(self._usage, "cache_read_input_tokens"),
            cache_write_tokens=wire.count(self._usage, "cache_creation_input_tokens"),
            searches=wire.count(self._usage, "server_tool_use", "web_search_requests"),
        )

    def reply(self) -> Reply:
        if not (self._ended or self._fields.get("stop_reason")):
            raise ValueError("the stream stopped short")
        stop_reason = self._fields.get("stop_reason") or "end_turn"
        for index, partial in self._tool_input.items():
            if partial and stop_reason != "max_tokens":
                self._blocks[index]["input"] = json.loads(partial)
        blocks = wire.storable(list(self._blocks.values()))
        return Reply(
            text="".join(block.get("text", "") for block in blocks if block["type"] == "text"),
            stop_reason=stop_reason,
            stop_detail=(self._fields.get("stop_details") or {}).get("category"),
            blocks=blocks,
            usage=self.usage(),
        )

    def _update(self, fields: dict[str, Any], counted: dict[str, Any]) -> None:
        self._fields.update(fields)
        self._blocks.update(enumerate(fields.get("content") or ()))
        # Later counts are totals so far, and leave out what has not changed.
        self._usage.update({k: v for k, v in (counted.get("usage") or {}).items() if v})

    def _extend(self, index: int, delta: dict[str, Any]) -> None:
        block = self._blocks[index]
        for name in ("text", "thinking", "signature"):
            if name in delta:
                block[name] = (block.get(name) or "") + delta[name]
        if "citation" in delta:
            block["citations"] = [*(block.get("citations") or ()), delta["citation"]]
        self._tool_input[index] += delta.get("partial_json", "")


def client_for(endpoint: Endpoint) -> anthropic.Anthropic:
    """The SDK's client, with its own retries and credentials off."""
    workspace = endpoint.workspace_id
    return anthropic.Anthropic(
        # With no key at all, the SDK would go looking for a profile on this machine.
        api_key=endpoint.key or "none",
        base_url=endpoint.url,
        max_retries=0,
        timeout=wire.timeout(endpoint),
        http_client=wire.http_client(endpoint),
        default_headers={"anthropic-workspace-id": workspace} if workspace else None,
    )


def reply_from(whole: dict[str, Any]) -> Reply:
    """The reply in a message that was not streamed."""
    message = _Message()
    message.add(whole)
    return message.reply()


def request_body(request: Request) -> dict[str, Any]:
    """The request as the Messages API takes it, alone or in a batch."""
    body = _body(request)
    if request.schema is not None:
        shape = {"type": "json_schema", "schema": anthropic.transform_schema(request.schema)}
        body.setdefault("output_config", {})["format"] = shape
    return body


def _body(request: Request) -> dict[str, Any]:
    prompt = request.prompt
    body: dict[str, Any] = {
        "model": request.model_id,
        "max_tokens": prompt.max_tokens,
        "messages": [{"role": "user", "content": _content(prompt)}],
    }
    if prompt.system:
        body["system"] = [{"type": "text", "text": prompt.system, **_CACHED}]
    if request.effort:
        body["output_config"] = {"effort": request.effort}
    if prompt.tools:
        body["tools"] = list(prompt.tools)
    if prompt.paused:
        body["messages"].append({"role": "assistant", "content": list(prompt.paused)})
    return body


def _content(prompt: Prompt) -> list[dict[str, Any]]:
    parts = [part for part in prompt.parts if isinstance(part, Image) or part.text.strip()]
    marked = [index for index, part in enumerate(parts) if part.cache][-_MARKERS_FOR_PARTS:]
    return [_block(part) | (_CACHED if index in marked else {}) for index, part in enumerate(parts)]


def _block(part: Text | Image) -> dict[str, Any]:
    if isinstance(part, Text):
        return {"type": "text", "text": part.text}
    data = b64encode(part.data).decode()
    source = {"type": "base64", "media_type": part.media_type, "data": data}
    return {"type": "image", "source": source}


def withheld_headers(endpoint: Endpoint) -> dict[str, anthropic.Omit]:
    """Headers that the SDK would add, but that are not meant for this server."""
    names = [] if endpoint.key else ["Authorization"]
    if endpoint.name != ANTHROPIC:
        custom = os.environ.get("ANTHROPIC_CUSTOM_HEADERS", "").splitlines()
        names += [line.partition(":")[0].strip() for line in custom if ":" in line]
    return dict.fromkeys(names, anthropic.omit)


def headers_for(endpoint: Endpoint) -> dict[str, str]:
    """The headers that the SDK would send, for a request that is made without it."""
    headers = {**client_for(endpoint).default_headers, **withheld_headers(endpoint)}
    return {name: value for name, value in headers.items() if isinstance(value, str)}
