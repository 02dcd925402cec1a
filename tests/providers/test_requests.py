import base64
import json
import signal
import subprocess
import sys
from threading import Event, main_thread

import pytest

from copydesk.core.errors import AccessDenied, BadReply, ProviderError
from copydesk.policy import Policy
from copydesk.providers.base import Image, Prompt, Text, staggered
from copydesk.providers.gateway import Gateway
from support.asking import LIMA, PROMPT, ask
from support.model_server import KEY, KEY_ENV, Answer, Body, ModelServer, error, in_turn


def policy_for(server, name="local", **provider):
    providers = {name: {"api": server.api, "base_url": server.url, **provider}}
    return Policy.model_validate({"providers": providers, "models": {"judge": f"{name}/org/m"}})


def test_a_request_streams_with_the_key_and_the_schema_both_ways(api):
    with ModelServer(in_turn(LIMA), api=api) as server:
        assert ask(Gateway(policy_for(server, key_env=KEY_ENV))).city == "Lima"
    (request,) = server.requests
    assert request["stream"] is True
    assert request["model"] == "org/m"
    assert request.headers["authorization"] == f"Bearer {KEY}"
    assert request.wants == {"city", "millions"}
    assert '"required":["city","millions"]' in request.text


@pytest.mark.parametrize("ending", ["", "/", "/v1", "/v1/"])
def test_the_address_may_end_in_v1_or_not(api, ending):
    with ModelServer(in_turn(LIMA), api=api) as server:
        ask(Gateway(policy_for(server, base_url=server.url + ending)))
    assert server.requests[0].path in ("/v1/messages", "/v1/chat/completions")


def test_another_provider_gets_nothing_meant_for_anthropic(api, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "for-anthropic-alone")
    monkeypatch.setenv("ANTHROPIC_CUSTOM_HEADERS", "X-Proxy-Key: for-anthropic-alone")
    with ModelServer(in_turn(LIMA), api=api) as server:
        ask(Gateway(policy_for(server)))
    assert "authorization" not in server.requests[0].headers
    assert "for-anthropic-alone" not in str(server.requests[0].headers)


@pytest.mark.parametrize("key_env", [None, KEY_ENV])
def test_openais_own_variables_are_never_picked_up(key_env, monkeypatch):
    with ModelServer(in_turn(LIMA), api="openai") as server, ModelServer(in_turn(LIMA)) as other:
        for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
            monkeypatch.setenv(f"OPENAI_{name}", "not-named")
        monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Key: not-named\nauthorization: not-named")
        monkeypatch.setenv("OPENAI_BASE_URL", other.url)
        ask(Gateway(policy_for(server, key_env=key_env)))
    assert server.requests[0].headers.get("authorization") == (key_env and f"Bearer {KEY}")
    assert "not-named" not in str(server.requests[0].headers)


def test_with_no_base_url_the_sdks_variable_applies(monkeypatch):
    with ModelServer(in_turn(LIMA)) as server:
        monkeypatch.setenv("ANTHROPIC_BASE_URL", server.url)
        monkeypatch.setenv("ANTHROPIC_API_KEY", f" {KEY}\n")
        ask(Gateway(Policy()))
    assert server.requests[0].headers["authorization"] == f"Bearer {KEY}"


@pytest.mark.parametrize("key", ["", "  ", "curly“quote"])
def test_without_a_key_nothing_is_sent_whatever_else_the_sdk_could_find(key, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", key)
    monkeypatch.setenv("ANTHROPIC_AUTH_TOKEN", "meant-for-something-else")
    with ModelServer(in_turn(LIMA)) as server:
        gateway = Gateway(policy_for(server, "anthropic"))
        with pytest.raises(AccessDenied, match="ANTHROPIC_API_KEY"):
            gateway.check_keys(["fixer"])
        with pytest.raises(AccessDenied, match="ANTHROPIC_API_KEY"):
            ask(gateway)
    assert server.requests == []


def test_only_the_roles_in_use_need_keys():
    providers = {"local": {"base_url": "http://127.0.0.1:1"}}
    models = {"judge": "local/m", "images": "anthropic/claude-sonnet-5-6"}
    gateway = Gateway(Policy.model_validate({"providers": providers, "models": models}))
    gateway.check_keys(["judge", "fixer"])
    with pytest.raises(AccessDenied):
        gateway.check_keys(["images"])


def test_seats_spread_over_the_judges_and_roles_go_to_their_own():
    with ModelServer(in_turn(LIMA)) as server:
        models = {"judge": ["anthropic/a", "anthropic/b"], "fixer": "anthropic/c"}
        gateway = Gateway(server.policy(models=models))
        for run_index in range(3):
            ask(gateway, run_index=run_index)
        ask(gateway, role="fixer")
        ask(gateway, role="tells")
    assert [request["model"] for request in server.requests] == ["a", "b", "a", "c", "a"]


def test_the_system_prompt_and_the_last_three_marked_parts_are_cached():
    parts = (*(Text(f"part {n}", cache=True) for n in range(5)), Text(""), Text("question"))
    with ModelServer(in_turn(LIMA)) as server:
        ask(Gateway(server.policy()), Prompt("system", parts))
    marked = ["cache_control" in block for block in server.requests[0].blocks]
    assert marked == [True, False, False, True, True, True, False]


def test_images_travel_in_either_apis_form(api):
    with ModelServer(in_turn(LIMA), api=api) as server:
        ask(Gateway(server.policy()), Prompt("Look.", (Image(b"art", "image/png"), Text("Where?"))))
    data = base64.b64encode(b"art").decode()
    source = {"type": "base64", "media_type": "image/png", "data": data}
    expected = {
        "anthropic": {"type": "image", "source": source},
        "openai": {"type": "image_url", "image_url": {"url": f"data:image/png;base64,{data}"}},
    }
    assert server.requests[0].blocks[1:] == [expected[api], {"type": "text", "text": "Where?"}]


def test_a_panels_other_runs_start_at_the_first_runs_first_token(api):
    seen_before_first_token = []

    def note():
        Event().wait(0.1)
        seen_before_first_token.append(len(server.requests))

    with ModelServer(in_turn(Answer(LIMA, first_token=note), LIMA), api=api, writing=0.3) as server:
        gateway = Gateway(server.policy())
        staggered([lambda started: ask(gateway, started=started)] * 3)
    assert seen_before_first_token == [1]
    assert server.most_at_once == 3


def test_a_server_that_does_not_stream_still_works(api):
    with ModelServer(in_turn(Answer(LIMA, stream=False)), api=api) as server:
        gateway = Gateway(server.policy())
        assert ask(gateway).city == "Lima"
    assert gateway.usage.input_tokens > 0


def test_a_refused_schema_is_left_to_the_prompt_from_then_on(api):
    def script(request):
        refused = "output_config" in request or "response_format" in request
        return error(400, message="This format is unavailable") if refused else LIMA

    with ModelServer(script, api=api) as server:
        gateway = Gateway(server.policy())
        assert ask(gateway).city == "Lima"
        server.requests.clear()
        ask(gateway)
    assert len(server.requests) == 1
    assert "JSON Schema" in server.requests[0].text
    assert gateway.usage.calls == 2


def test_json_mode_is_tried_before_no_format_at_all():
    with ModelServer(lambda asked: error(400) if asked.wants else LIMA, api="openai") as server:
        ask(Gateway(server.policy()))
    assert server.requests[-1]["response_format"] == {"type": "json_object"}


def test_a_server_that_ignores_the_schema_fails_closed(api):
    with ModelServer(in_turn("Looks fine to me!"), api=api) as server, pytest.raises(BadReply):
        ask(Gateway(server.policy()))


def test_odd_characters_in_a_reply_arrive_whole_and_can_be_stored(api):
    text = json.dumps({"city": "Li\u2028ma \x85😀 \ud83d"}, ensure_ascii=False)
    with ModelServer(in_turn(text), api=api) as server:
        assert ask(Gateway(server.policy())).city == "Li\u2028ma \x85😀 \ufffd"


def test_web_search_over_chat_completions_says_what_to_change():
    searching = Prompt("Search.", PROMPT.parts, tools=({"name": "web_search", "max_uses": 1},))
    with ModelServer(in_turn(LIMA), api="openai") as server:
        gateway = Gateway(server.policy())
        with pytest.raises(ProviderError, match=r"models\.facts"):
            gateway.send("facts", searching, key="facts/1")
    assert server.requests == []


def test_importing_the_gateway_loads_no_client():
    code = "import sys, copydesk.providers.gateway; print({'anthropic', 'openai'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(("cap", "asked"), [(200, 200), (50_000, 50_000), (None, 1000)])
def test_a_provider_may_lower_or_raise_the_length_of_replies(cap, asked):
    with ModelServer(in_turn(LIMA)) as server:
        ask(Gateway(policy_for(server, max_output_tokens=cap)))
    assert server.requests[0]["max_tokens"] == asked


def test_a_sparse_stream_of_chat_completions_is_read():
    chunk = json.dumps({"choices": [{"delta": {"content": json.dumps(LIMA)}}]})
    stream = f": keep-alive\r\n\r\ndata:{chunk}\r\n\r\ndata: [DONE]"
    with ModelServer(in_turn(Body(stream)), api="openai") as server:
        assert ask(Gateway(server.policy())).city == "Lima"


def test_a_schema_that_is_refused_with_a_500_is_left_to_the_prompt():
    refusal = Body({"error": "invalid JSON schema in format"}, 500)
    with ModelServer(lambda asked: refusal if asked.wants else LIMA, api="openai") as server:
        assert ask(Gateway(server.policy())).city == "Lima"
    assert len(server.requests) == 2


def test_a_prompt_that_ollama_cut_short_is_never_taken_as_read():
    def ollama(tokens_read):
        choice = {"message": {"content": json.dumps(LIMA)}, "finish_reason": "stop"}
        usage = {"prompt_tokens": tokens_read, "completion_tokens": 5}
        return Body({"system_fingerprint": "fp_ollama", "choices": [choice], "usage": usage})

    long = Prompt("Name capitals.", (Text("word " * 3500),))
    with ModelServer(in_turn(ollama(3600), ollama(2050)), api="openai") as server:
        gateway = Gateway(server.policy())
        assert ask(gateway, long).city == "Lima"
        with pytest.raises(BadReply, match="only part of the prompt"):
            ask(gateway, long)


def test_an_interrupt_does_not_wait_for_a_panels_replies():
    release, answered = Event(), []

    def interrupt(*_):
        raise KeyboardInterrupt

    def first(started):
        started()
        answered.append(release.wait(10))

    def second(started):
        signal.pthread_kill(main_thread().ident, signal.SIGUSR1)

    usual = signal.signal(signal.SIGUSR1, interrupt)
    try:
        with pytest.raises(KeyboardInterrupt):
            staggered([first, second])
        assert answered == []
    finally:
        release.set()
        signal.signal(signal.SIGUSR1, usual)
