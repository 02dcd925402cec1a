"""Bodies recorded from Anthropic's API, streamed and whole, through the real SDK."""

import json
from dataclasses import replace

import pytest

from copydesk.core.errors import AccessDenied, BadReply, ProviderError
from copydesk.providers.failures import ATTEMPTS_WHEN_BUSY
from copydesk.providers.gateway import Gateway
from support.asking import PROMPT, ask
from support.model_server import Answer, Body, ModelServer, in_turn
from support.shared import SHARED, needs_shared

pytestmark = [needs_shared, pytest.mark.usefixtures("waits")]

FOLDER = SHARED / "anthropic-replies"
UNUSABLE = {
    "synthetic_refusal": r"refused \(cyber\)",
    "synthetic_max_tokens": "cut off",
    "synthetic_schema_enforcement_failed": "schema",
}
USABLE = [
    path.stem
    for path in sorted(FOLDER.glob("*.json"))
    if not path.stem.startswith(("batch", "error", *UNUSABLE))
]


def recorded(name):
    return json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("stream", [True, False])
@pytest.mark.parametrize("name", USABLE)
def test_a_message_comes_through_untouched_with_its_usage(name, stream):
    body = recorded(name)
    with ModelServer(in_turn(Answer(message=body, stream=stream))) as server:
        reply = Gateway(server.policy()).send("facts", PROMPT, key="facts/1")
    counted = body["usage"]
    assert reply.blocks == body["content"]
    assert reply.stop_reason == body["stop_reason"]
    assert reply.usage.input_tokens == counted["input_tokens"]
    assert reply.usage.output_tokens == counted["output_tokens"]
    assert reply.usage.cache_read_tokens == counted.get("cache_read_input_tokens", 0)
    assert reply.usage.cache_write_tokens == counted.get("cache_creation_input_tokens", 0)
    assert reply.usage.searches == counted.get("server_tool_use", {}).get("web_search_requests", 0)


def test_structured_output_is_validated():
    body = recorded("structured_output")
    with ModelServer(in_turn(Answer(message=body))) as server:
        assert ask(Gateway(server.policy())).city == json.loads(body["content"][0]["text"])["city"]


def test_a_paused_turn_is_sent_back_as_it_came():
    first, second = recorded("pause_turn_1"), recorded("pause_turn_2")
    with ModelServer(in_turn(Answer(message=first), Answer(message=second))) as server:
        gateway = Gateway(server.policy())
        paused = gateway.send("facts", PROMPT, key="facts/1")
        gateway.send("facts", replace(PROMPT, paused=tuple(paused.blocks)), key="facts/2")
    assert server.requests[1]["messages"][-1] == {"role": "assistant", "content": first["content"]}


@pytest.mark.parametrize(("name", "words"), UNUSABLE.items())
def test_an_unusable_message_says_why(name, words):
    script = in_turn(Answer(message=recorded(name)))
    with ModelServer(script) as server, pytest.raises(BadReply, match=words):
        ask(Gateway(server.policy()))


@pytest.mark.parametrize(
    ("name", "kind", "requests"),
    [
        ("error_400_effort", ProviderError, 1),
        ("error_400_too_long", ProviderError, 1),
        ("error_401", AccessDenied, 1),
        ("error_404_model", ProviderError, 1),
        ("error_429", ProviderError, ATTEMPTS_WHEN_BUSY),
        ("error_529", ProviderError, ATTEMPTS_WHEN_BUSY),
    ],
)
def test_an_error_keeps_the_providers_words(name, kind, requests):
    script = in_turn(Body(recorded(name), status=int(name.split("_")[1])))
    with ModelServer(script) as server, pytest.raises(kind) as raised:
        ask(Gateway(server.policy()))
    assert recorded(name)["error"]["message"] in str(raised.value)
    assert len(server.requests) == requests
