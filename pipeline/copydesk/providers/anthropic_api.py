"""The adapter for Anthropic's Messages API, and for servers that imitate it."""

import json
import re
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import anthropic

from copydesk.core.result import Usage
from copydesk.policy.models import ANTHROPIC
from copydesk.providers import connection, failures
from copydesk.providers.base import BROKE_OFF, THINKING, Image, Reply, Request, Started, Text
from copydesk.providers.connection import token_count
from copydesk.providers.endpoint import Endpoint

THINKING_SECONDS = 3600.0
"""How long a thinking block may stay open. Current models send only pings while they think."""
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
                if "effort" in error.reason or not _ABOUT_THE_SCHEMA.search(error.reason):
                    raise
                self._refuses_schema.add(request.model)
        return self._post(request_body(replace(request, schema=None)), started)

    def _post(self, body: dict[str, Any], started: Started) -> Reply:
        timeout = self._endpoint.provider.timeout_seconds
        message, is_thinking, has_thought, has_ended = None, False, False, False
        try:
            with self._client.messages.stream(**body) as stream:
                timed = connection.TimedBody(stream.response, timeout)
                for event in stream:
                    opened = event.content_block.type if event.type == "content_block_start" else ""
                    if event.type == "message_start":
                        message = stream.current_message_snapshot
                    elif event.type == "content_block_delta" or opened not in ("", "text"):
                        started()
                    if opened or event.type == "content_block_stop":
                        is_thinking = opened.endswith("thinking")
                    has_thought |= is_thinking
                    has_ended |= event.type == "message_stop"
                    timed.allow(max(timeout, THINKING_SECONDS) if is_thinking else timeout)
            if message is None:  # a server that does not stream sends the message whole
                whole = json.loads(timed.received())
                if whole.get("error"):
                    raise anthropic.APIStatusError("in a 200", response=stream.response, body=whole)
                return reply_from(whole)
            if not (has_ended or message.stop_reason):
                raise ValueError("the stream stopped short")
            return reply_from(message.to_dict(warnings=False))
        except (anthropic.APIError, *connection.ERRORS) as error:
            partial = None
            if message:
                usage = _usage(message.to_dict(warnings=False).get("usage"))
                detail = THINKING if has_thought else None
                partial = Reply(text="", stop_reason=BROKE_OFF, stop_detail=detail, usage=usage)
            raise connection.failure_for(self._endpoint, body["model"], error, partial) from None


def client_for(endpoint: Endpoint) -> anthropic.Anthropic:
    """The SDK's client. Anthropic's own custom headers go to no other provider."""
    withheld = [] if endpoint.key else ["Authorization"]
    if endpoint.name != ANTHROPIC:
        withheld += connection.header_names("ANTHROPIC_CUSTOM_HEADERS")
    headers: dict[str, Any] = dict.fromkeys(withheld, anthropic.omit)
    if endpoint.workspace_id:
        headers["anthropic-workspace-id"] = endpoint.workspace_id
    return anthropic.Anthropic(**connection.client_options(endpoint), default_headers=headers)


def reply_from(message: dict[str, Any]) -> Reply:
    """Convert a complete API message to a `Reply`, keeping its content blocks as they were sent."""
    blocks = connection.storable(message["content"] or [])
    return Reply(
        text="".join(block.get("text", "") for block in blocks if block["type"] == "text"),
        stop_reason=message.get("stop_reason") or "end_turn",
        stop_detail=(message.get("stop_details") or {}).get("category"),
        blocks=blocks,
        usage=_usage(message.get("usage")),
    )


def _usage(usage: Any) -> Usage:
    return Usage(
        input_tokens=token_count(usage, "input_tokens"),
        output_tokens=token_count(usage, "output_tokens"),
        cache_read_tokens=token_count(usage, "cache_read_input_tokens"),
        cache_write_tokens=token_count(usage, "cache_creation_input_tokens"),
        searches=token_count(usage, "server_tool_use", "web_search_requests"),
    )


def request_body(request: Request) -> dict[str, Any]:
    """The request as the Messages API takes it, alone or in a batch."""
    prompt = request.prompt
    body: dict[str, Any] = {
        "model": request.model_id,
        "max_tokens": prompt.max_tokens,
        "messages": [{"role": "user", "content": _content(prompt.parts)}],
    }
    if prompt.system:
        body["system"] = [{"type": "text", "text": prompt.system, **_CACHED}]
    if request.effort:
        body["output_config"] = {"effort": request.effort}
    if request.schema is not None:
        shape = {"type": "json_schema", "schema": anthropic.transform_schema(request.schema)}
        body.setdefault("output_config", {})["format"] = shape
    if prompt.tools:
        body["tools"] = list(prompt.tools)
    if prompt.paused:
        body["messages"].append({"role": "assistant", "content": list(prompt.paused)})
    return body


def _content(given: Sequence[Text | Image]) -> list[dict[str, Any]]:
    parts = [part for part in given if isinstance(part, Image) or part.text.strip()]
    marked = [index for index, part in enumerate(parts) if part.cache][-_MARKERS_FOR_PARTS:]
    return [_block(part) | (_CACHED if index in marked else {}) for index, part in enumerate(parts)]


def _block(part: Text | Image) -> dict[str, Any]:
    if isinstance(part, Text):
        return {"type": "text", "text": part.text}
    data = b64encode(part.data).decode()
    source = {"type": "base64", "media_type": part.media_type, "data": data}
    return {"type": "image", "source": source}
