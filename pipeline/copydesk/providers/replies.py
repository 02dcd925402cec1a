"""Decide whether a reply can be used. No server is trusted to have enforced the schema."""

import json
import re
from dataclasses import replace
from typing import Any

from pydantic import BaseModel, ValidationError
from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import from_json

from copydesk.core.errors import BadReply, CutOff
from copydesk.providers.base import PROMPT_CUT, Prompt, Reply, Shape

_FINISHED = ("end_turn", "stop_sequence")
_UNFINISHED = {
    "max_tokens": (
        "the reply was cut off at its token limit; raise the provider's max_output_tokens,"
        " or lower its effort"
    ),
    PROMPT_CUT: "Ollama read only part of the prompt; raise its context length",
    "model_context_window_exceeded": "the reply was cut off because the context window is full",
    "refusal": "the model refused",
    "schema_enforcement_failed": "the provider could not hold the reply to the schema",
    "tool_use": "the model asked for a tool instead of answering",
    "pause_turn": "the model paused instead of answering",
}
# Thoughts that never close hold no answer. Some templates open them in the prompt; then the
# closing tag starts a line, as nothing inside a JSON string can.
_THOUGHTS = re.compile(r"\A(?:\s*<(think|thought)>.*?(?:</\1>|\Z)|.*?^</think>)", re.S | re.M)
_OPENS = re.compile(r"(?:^|:|```(?:json)?)[ \t]*\{", re.M)
_CLOSES = re.compile(r"[ \t\r]*(?:```|$)", re.M)


class _EveryFieldRequired(GenerateJsonSchema):
    def field_is_required(self, field: Any, total: bool) -> bool:
        return True

    def default_schema(self, schema: Any) -> dict[str, Any]:
        return self.generate_inner(schema["schema"])

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def schema_of(shape: type[BaseModel]) -> dict[str, Any]:
    """The schema to ask for. A small model skips any field that it may, so none is optional."""
    return shape.model_json_schema(schema_generator=_EveryFieldRequired)


def with_schema(prompt: Prompt, schema: dict[str, Any]) -> Prompt:
    """Spell the schema out. Many servers ignore it as a parameter, and do not say so."""
    spelt = json.dumps(schema, separators=(",", ":"), ensure_ascii=False)
    rule = f"Answer with one JSON object and nothing else. It must fit this JSON Schema:\n{spelt}"
    return replace(prompt, system=f"{prompt.system}\n\n{rule}")


def finished(reply: Reply, *, may_pause: bool = False) -> Reply:
    """The reply, or `BadReply` if the model stopped for any reason but having answered."""
    reason = reply.stop_reason
    if reason in _FINISHED or (may_pause and reason == "pause_turn"):
        return reply
    why = _UNFINISHED.get(reason, f"the model stopped for an unknown reason, {reason!r:.60}")
    failure = CutOff if reason == "max_tokens" else BadReply
    raise failure(f"{why} ({reply.stop_detail:.60})" if reply.stop_detail else why)


def validated(reply: Reply, shape: type[Shape]) -> Shape:
    """The reply's JSON as `shape`, or `BadReply`."""
    text = _json_in(finished(reply).text)
    try:
        from_json(text, allow_inf_nan=False)  # validation alone would let NaN through
        answer = shape.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise BadReply(f"the reply does not fit the schema: {place:.80}: {first['msg']}") from None
    except ValueError as error:
        raise BadReply(f"the reply is not valid JSON: {error}") from None
    if not answer.model_fields_set:
        # Otherwise `{}`, or the schema echoed back, could pass for "nothing to report".
        raise BadReply("the reply does not fit the schema: it has none of the fields")
    return answer


def _json_in(text: str) -> str:
    """The one object that stands on its own in the text, perhaps in a code fence.

    An object inside a sentence may be quoted from the article, and two are ambiguous.
    """
    text = _THOUGHTS.sub("", text)
    opening = _OPENS.search(text)
    start, end = text.find("{"), text.rfind("}") + 1
    if not opening or opening.end() - 1 != start or not _CLOSES.match(text, end):
        raise BadReply(
            "the reply is not a JSON object" if text.strip() else "the reply has no answer"
        )
    return text[start:end]
