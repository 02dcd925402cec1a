"""What a first real key meets. Each reply is shaped from its provider's documentation."""

import json
import time
from pathlib import Path

import pytest
from pydantic import BaseModel, Field

from copydesk.core.errors import AccessDenied, CutOff, ProviderError
from copydesk.policy import Policy
from copydesk.providers import prices
from copydesk.providers.base import Prompt, Text
from copydesk.providers.gateway import Gateway
from support.asking import LIMA, PROMPT, ListJournal, ask
from support.command import copydesk
from support.model_server import Answer, Body, Endless, ModelServer, error, in_turn
from support.newsroom import number_in, numbered, run_night, set_policy

pytestmark = pytest.mark.usefixtures("waits")

NOTHING = {"deductions": []}
NO_WORKSPACE = error(
    400,
    "invalid_request_error",
    "anthropic-workspace-id is required when authenticating with an identity-linked API key",
)


def policy_for(server, **provider):
    data = server.policy_data()
    next(iter(data["providers"].values())).update(provider)
    return Policy.model_validate(data)


def openrouters(status, message, headers=(), **metadata):
    said = {"code": status, "message": message, "metadata": metadata}
    return Body({"error": said}, status, dict(headers))


def in_a_workspace(request):
    return LIMA if request.headers.get("anthropic-workspace-id") == "wrkspc_01" else NO_WORKSPACE


def test_a_key_that_spans_workspaces_is_told_where_to_name_one(monkeypatch):
    with ModelServer(in_a_workspace) as server:
        with pytest.raises(AccessDenied, match=r"providers\.anthropic\.workspace_id"):
            ask(Gateway(server.policy()))
        assert ask(Gateway(policy_for(server, workspace_id="wrkspc_01"))).city == "Lima"
        monkeypatch.setenv("ANTHROPIC_WORKSPACE_ID", "wrkspc_01")
        assert ask(Gateway(server.policy())).city == "Lima"


def test_anthropics_workspace_is_not_sent_to_another_provider(monkeypatch):
    monkeypatch.setenv("ANTHROPIC_WORKSPACE_ID", "wrkspc_01")
    with ModelServer(in_turn(LIMA)) as server:
        other = {"providers": {"x": {"base_url": server.url}}, "models": {"judge": "x/m"}}
        ask(Gateway(Policy.model_validate(other)))
    assert "anthropic-workspace-id" not in server.requests[0].headers


def test_a_reasoning_model_gets_the_newer_limit_and_keeps_its_schema():
    unsupported = (
        "Unsupported parameter: 'max_tokens' is not supported with this model."
        " Use 'max_completion_tokens' instead."
    )

    def script(request):
        return error(400, message=unsupported) if "max_tokens" in request else LIMA

    with ModelServer(script, api="openai") as server:
        gateway = Gateway(server.policy())
        ask(gateway), ask(gateway)
    assert [request.get("max_completion_tokens") for request in server.requests] == [
        None,
        1000,
        1000,
    ]
    assert all(request.wants == {"city", "millions"} for request in server.requests)


def test_the_schema_meets_the_rules_of_openais_strict_mode():
    class Town(BaseModel):
        name: str | None = None

    class Country(BaseModel):
        capital: Town = Field(description="Where it is governed from.")

    with ModelServer(in_turn({"capital": {}}), api="openai") as server:
        Gateway(server.policy()).ask("judge", PROMPT, Country, key="judge")
    asked = server.requests[0]["response_format"]["json_schema"]
    assert asked["strict"] is True
    assert asked["schema"]["properties"]["capital"] == {"$ref": "#/$defs/Town"}
    for shape in (asked["schema"], asked["schema"]["$defs"]["Town"]):
        assert shape["additionalProperties"] is False
        assert shape["required"] == list(shape["properties"])


@pytest.mark.parametrize(
    ("effort", "sent"),
    [(None, [None, None]), ("low", ["low"] * 2), ({"fixer": "max"}, [None, "max"])],
)
def test_effort_is_set_for_a_provider_or_a_role(api, effort, sent):
    with ModelServer(in_turn(LIMA), api=api) as server:
        gateway = Gateway(policy_for(server, effort=effort))
        ask(gateway), ask(gateway, role="fixer")
    asked = [
        r.get("reasoning_effort", r.get("output_config", {}).get("effort")) for r in server.requests
    ]
    assert asked == sent
    assert all(request.wants for request in server.requests)


def test_a_refused_effort_is_not_taken_for_a_refused_schema(api):
    refusal = error(400, message="output_config.effort: this model does not support effort")
    with ModelServer(in_turn(refusal), api=api) as server:
        with pytest.raises(ProviderError, match="effort"):
            ask(Gateway(policy_for(server, effort="low")))
        assert len(server.requests) == 1


def test_only_a_different_request_has_a_different_digest():
    journal = ListJournal()
    with ModelServer(in_turn(LIMA)) as server:
        for settings in ({}, {"workspace_id": "wrkspc_01"}, {"effort": "low"}):
            ask(Gateway(policy_for(server, **settings), journal))
    released, with_effort = (call.digest for call in journal.calls)
    assert released == "e07be41aa510a86b6a0035aacbf8749d9dfdff8d18a7830402d30eb90de640f4"
    assert with_effort != released


def test_a_reply_that_is_cut_off_gets_more_room_and_is_not_bought_twice(api):
    def thinker(request):
        return LIMA if request["max_tokens"] > 9000 else Answer("", "max_tokens")

    with ModelServer(thinker, api=api) as server:
        gateway = Gateway(server.policy())
        assert ask(gateway).city == "Lima"
    assert [request["max_tokens"] for request in server.requests] == [1000, 8000, 16000]
    assert gateway.usage.calls == 3


def test_a_model_that_cannot_write_more_is_reported_as_cut_off():
    script = in_turn(Answer("", "max_tokens"), error(400, message="max_tokens is above 4096"))
    with ModelServer(script) as server, pytest.raises(CutOff, match="lower its effort"):
        ask(Gateway(server.policy()))


@pytest.mark.parametrize(("fixed", "limits"), [(None, [8000, 16000, 32000]), (500, [500])])
def test_a_judge_never_pays_twice_at_one_limit(fixed, limits):
    numbered(1)
    with ModelServer(in_turn(Answer("{", "max_tokens"))) as server:
        data = server.policy_data(judge={"runs": 1})
        data["providers"]["anthropic"]["max_output_tokens"] = fixed
        set_policy(**data)
        ran = copydesk("run", "articles", "--gates", "judge")
    assert "max_output_tokens" in ran.out + ran.err
    assert [request["max_tokens"] for request in server.requests] == limits


def test_openrouters_402_for_calls_in_flight_is_waited_out(waits):
    full = openrouters(
        402,
        "This request would exceed your available credits given your in-flight requests.",
        {"Retry-After": "120"},
        reason="in_flight_budget_exhausted",
        limit_source="openrouter_in_flight_budget",
    )
    with ModelServer(in_turn(full, LIMA), api="openai") as server:
        assert ask(Gateway(server.policy())).city == "Lima"
    assert waits == [120]


@pytest.mark.parametrize(
    "refusal",
    [
        openrouters(403, "Input was flagged", reasons=["violence"], flagged_input="credit balance"),
        openrouters(403, "Request blocked: prompt injection patterns detected", patterns=["x"]),
        openrouters(402, "Request is too large", reason="weight_exceeds_budget"),
    ],
)
def test_a_refusal_of_one_text_fails_only_its_article(refusal):
    numbered(4)
    with ModelServer(lambda r: NOTHING if number_in(r) else refusal, api="openai") as server:
        set_policy(**server.policy_data(judge={"runs": 1}, nightly={"concurrency": 1}))
        summary, results = run_night(gates=("judge",))
    assert [result.outcome for result in results.values()] == ["error", *["passed"] * 3]
    assert (summary.stopped, len(server.requests)) == (None, 4)


@pytest.mark.parametrize(
    "spent",
    [
        openrouters(402, "Insufficient credits", limit_source="openrouter_credits"),
        openrouters(403, "Budget limit exceeded", limit_source="openrouter_guardrail_budget"),
    ],
)
def test_a_spent_account_at_openrouter_still_stops_every_call(spent):
    with ModelServer(in_turn(spent), api="openai") as server:
        with pytest.raises(AccessDenied, match="is spent"):
            ask(Gateway(server.policy()))
        assert len(server.requests) == 1


def test_a_minute_of_overload_is_outlasted(api, waits):
    def overloaded(request):
        return LIMA if sum(waits) >= 60 else error(529, "overloaded_error", "Overloaded")

    with ModelServer(overloaded, api=api) as server:
        assert ask(Gateway(server.policy())).city == "Lima"


@pytest.mark.parametrize("asked", [{"retry_after": 70}, {"retry_after_ms": 70_000}])
def test_a_wait_of_over_a_minute_is_made_in_full(asked, waits):
    limited = error(429, "rate_limit_error", **asked)
    with ModelServer(in_turn(limited, limited, LIMA)) as server:
        assert ask(Gateway(server.policy())).city == "Lima"
    assert waits == [70, 70]


KEEP_ALIVES = {
    "Anthropic's ping": 'event: ping\ndata: {"type": "ping"}\n\n',
    "OpenRouter's comment": ": OPENROUTER PROCESSING\n\n",
    "DeepSeek's empty lines": "\n",
    "an empty chunk": 'data: {"choices": [{"delta": {"role": "assistant", "content": ""}}]}\n\n',
    "spaces": " ",
}


@pytest.mark.parametrize("piece", KEEP_ALIVES.values(), ids=KEEP_ALIVES)
def test_a_server_that_only_keeps_the_line_open_is_given_up_on(api, piece):
    with ModelServer(in_turn(Endless(piece), LIMA), api=api) as server:
        assert ask(Gateway(policy_for(server, timeout_seconds=0.3))).city == "Lima"
    assert len(server.requests) >= 2


def test_a_slow_reply_that_keeps_coming_is_not_cut_short():
    slow = Answer(LIMA, first_token=lambda: time.sleep(0.9))
    with ModelServer(in_turn(slow), writing=0.9) as server:
        assert ask(Gateway(policy_for(server, timeout_seconds=1.6))).city == "Lima"
    assert len(server.requests) == 1


def after_hidden_thinking(**options):
    """Under `display: omitted`, a thinking block opens, and stays empty until its signature."""
    thinking = {"type": "thinking", "thinking": "", "signature": "EosnCkYICxIM"}
    message = {
        "role": "assistant",
        "content": [thinking, {"type": "text", "text": json.dumps(LIMA)}],
        "stop_reason": "end_turn",
        "usage": {"input_tokens": 50, "output_tokens": 700},
    }
    return Answer(message=message, **options)


def test_long_thinking_is_not_taken_for_a_stall():
    with ModelServer(in_turn(after_hidden_thinking(pings=60))) as server:
        gateway = Gateway(policy_for(server, timeout_seconds=0.6))
        assert ask(gateway).city == "Lima"
    assert (len(server.requests), gateway.usage.output_tokens) == (1, 700)


def test_thinking_that_never_ends_is_given_up_on_and_not_taken_as_free(monkeypatch):
    monkeypatch.setattr("copydesk.providers.anthropic_api.THINKING_SECONDS", 0.6)
    script = in_turn(after_hidden_thinking(pings=500), after_hidden_thinking())
    with ModelServer(script) as server:
        gateway = Gateway(policy_for(server, timeout_seconds=0.6))
        assert ask(gateway).city == "Lima"
    assert gateway.usage.output_tokens == PROMPT.max_tokens + 700
    assert gateway.usage.cost_usd is None


def test_openais_cache_writes_cost_a_quarter_more():
    details = {"cached_tokens": 1000, "cache_write_tokens": 8000}
    usage = {"prompt_tokens": 10_000, "prompt_tokens_details": details, "completion_tokens": 0}
    choice = {"message": {"content": json.dumps(LIMA)}, "finish_reason": "stop"}
    with ModelServer(in_turn(Body({"choices": [choice], "usage": usage})), api="openai") as server:
        price = {"local/claude-sonnet-5-6": {"input": 100, "output": 0}}
        gateway = Gateway(server.policy(prices=price))
        ask(gateway)
    assert gateway.usage.cost_usd == pytest.approx(0.1 + 0.01 + 1.0)


@pytest.mark.parametrize(("model", "dollars"), [("sonnet", 0.10), ("opus", 0.20)])
def test_a_cache_read_costs_a_twentieth_on_current_claude_models(model, dollars):
    price = Policy().prices[f"anthropic/claude-{model}-5-6"]
    assert prices.cache_prices(price)[0] == dollars == price.input / 20


def test_claude_counts_more_tokens_in_a_text_than_other_models():
    prompt = Prompt("", (Text("word " * 200),))
    assert prices.prompt_tokens(prompt, "anthropic/claude-sonnet-5-6") == 400
    assert prices.prompt_tokens(prompt, "deepseek/deepseek-v4-pro") == 250


def test_the_most_of_an_estimate_allows_for_claudes_shorter_tokens():
    def counted(request):
        tokens = round(len(request.text) / 2.5)
        return Answer(NOTHING, usage={"input_tokens": tokens, "output_tokens": 2000})

    Path("a.md").write_text("The pool opens at nine on weekdays. " * 800)
    with ModelServer(counted) as server:
        set_policy(**server.policy_data(loop={"max_rounds": 0}))
        flags = ("--gates", "tells", "--format", "json")
        most = json.loads(copydesk("run", "a.md", "--estimate", *flags).out)["total"]["most"]
        (result,) = json.loads(copydesk("run", "a.md", *flags).out)["articles"]
    assert result["usage"]["input_tokens"] > 10_000
    assert result["usage"]["input_tokens"] + result["usage"]["output_tokens"] <= most["tokens"] + 5
