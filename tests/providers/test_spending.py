import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from copydesk.core.errors import AccessDenied, BadReply, LimitReached, ProviderError
from copydesk.core.result import Usage
from copydesk.policy import Policy
from copydesk.providers.base import Image, Prompt, Reply, Text
from copydesk.providers.budget import SharedBudget, SharedBudgetSpent
from copydesk.providers.gateway import Gateway
from support.asking import LIMA, PROMPT, ListJournal, ask
from support.model_server import Answer, ModelServer, error, in_turn

COUNTED = {
    "input_tokens": 100,
    "output_tokens": 1000,
    "cache_read_input_tokens": 10_000,
    "cache_creation_input_tokens": 2000,
    "server_tool_use": {"web_search_requests": 3},
}


class Writer:
    """An adapter that writes `tokens` a call, and notes how many calls ran at once."""

    def __init__(self, tokens=1000, seconds=0.0):
        self.tokens, self.seconds = tokens, seconds
        self.calls = self.at_once = self.most_at_once = 0
        self.lock = threading.Lock()

    def __call__(self, request, started):
        with self.lock:
            self.calls += 1
            self.at_once += 1
            self.most_at_once = max(self.most_at_once, self.at_once)
        time.sleep(self.seconds)
        with self.lock:
            self.at_once -= 1
        usage = Usage(output_tokens=self.tokens)
        return Reply(text='{"city": "Lima"}', stop_reason="end_turn", usage=usage)


def limited(model="anthropic/claude-sonnet-5-6", **loop):
    return Policy.model_validate({"loop": loop, "models": {"judge": model}})


def all_at_once(gateways):
    with ThreadPoolExecutor(len(gateways)) as pool:
        return [call.exception() for call in [pool.submit(ask, each) for each in gateways]]


def test_cost_follows_the_list_price_and_the_caching_rules():
    with ModelServer(in_turn(Answer(LIMA, usage=COUNTED))) as server:
        gateway = Gateway(server.policy())
        ask(gateway)
    tokens = (100 * 2 + 1000 * 10 + 10_000 * 0.1 + 2000 * 2.5) / 1e6
    assert gateway.usage.cost_usd == pytest.approx(tokens + 3 * 0.01)
    assert (gateway.usage.calls, gateway.usage.tokens) == (1, 13_100)


def test_cached_tokens_from_chat_completions_take_the_policys_price():
    prices = {"local/claude-sonnet-5-6": {"input": 1, "output": 3, "cache_read": 0.5}}
    with ModelServer(in_turn(Answer(LIMA, usage=COUNTED)), api="openai") as server:
        gateway = Gateway(server.policy(prices=prices))
        ask(gateway)
    assert gateway.usage.cost_usd == pytest.approx((100 + 3000 + 5000) / 1e6)


def test_an_unknown_price_is_not_free_and_tokens_bind():
    gateway = Gateway(limited("anthropic/unlisted", max_tokens=2500), adapter=Writer())
    ask(gateway)
    ask(gateway)
    assert gateway.usage.cost_usd is None
    with pytest.raises(LimitReached, match=r"loop\.max_tokens is 2,500"):
        ask(gateway)


def test_one_unpriced_model_does_not_lift_the_cost_limit_from_the_others():
    models = {"fixer": "anthropic/unlisted"}
    policy = Policy.model_validate({"models": models, "loop": {"max_cost_usd": 0.015}})
    gateway = Gateway(policy, adapter=Writer())
    ask(gateway, role="fixer")
    ask(gateway)
    with pytest.raises(LimitReached, match=r"loop\.max_cost_usd"):
        ask(gateway)


def test_a_server_that_reports_no_usage_has_an_unknown_cost_and_still_meets_the_limit(api):
    with ModelServer(in_turn(Answer(LIMA, usage={})), api=api) as server:
        gateway = Gateway(server.policy(loop={"max_tokens": 1500}))
        with pytest.raises(LimitReached):
            for _ in range(20):
                ask(gateway)
    assert gateway.usage.calls > 0
    assert gateway.usage.cost_usd is None


def test_a_call_that_could_overspend_is_not_made():
    writer = Writer()
    with pytest.raises(LimitReached, match="could take"):
        ask(Gateway(limited(max_cost_usd=0.005), adapter=writer))
    assert writer.calls == 0


def test_searches_count_towards_what_a_call_could_cost():
    gateway = Gateway(limited(max_cost_usd=0.05), adapter=Writer())
    searching = replace(PROMPT, tools=({"name": "web_search", "max_uses": 5},))
    with pytest.raises(LimitReached):
        gateway.send("facts", searching, key="facts/1")


@settings(max_examples=30)
@given(limit=st.floats(0, 0.1), tokens=st.integers(1, 1000), calls=st.integers(1, 12))
def test_calls_side_by_side_never_overspend(limit, tokens, calls):
    gateway = Gateway(limited(max_cost_usd=limit), adapter=Writer(tokens, seconds=0.002))
    failures = all_at_once([gateway] * calls)
    assert gateway.usage.cost_usd <= limit
    assert gateway.usage.calls == failures.count(None)
    assert all(isinstance(failure, LimitReached | None) for failure in failures)


def test_a_call_waits_for_others_to_settle_rather_than_fail():
    writer = Writer(tokens=10, seconds=0.02)
    gateway = Gateway(limited(max_cost_usd=0.015), adapter=writer)
    assert all_at_once([gateway] * 5) == [None] * 5
    assert writer.most_at_once == 1


def test_a_failed_call_gives_its_reservation_back():
    with ModelServer(in_turn(error(404), LIMA)) as server:
        gateway = Gateway(server.policy(loop={"max_cost_usd": 0.015}))
        with pytest.raises(ProviderError):
            ask(gateway)
        assert ask(gateway).city == "Lima"


def test_the_default_limits_leave_room_for_six_rounds():
    gateway = Gateway(Policy(), adapter=Writer(tokens=2000))
    prompt = Prompt("rubric " * 1000, (Text("word " * 2000),))
    for _ in range(7 * 6 + 6 + 10):  # seven gradings, six fixes and two second panels
        ask(gateway, prompt)
    assert gateway.usage.cost_usd > 1


def test_a_saved_call_is_replayed_with_its_usage_and_no_request():
    journal = ListJournal()
    with ModelServer(in_turn(LIMA)) as server:
        killed = Gateway(server.policy(), journal)
        answer = ask(killed)
        shared = SharedBudget(1, max_cost_usd=0)
        resumed = Gateway(server.policy(), journal, shared)
        assert ask(resumed) == answer
    assert resumed.usage == killed.usage
    assert (len(server.requests), len(journal.calls), shared.spent.calls) == (1, 1, 0)


def test_replayed_calls_count_towards_the_runs_limit():
    journal, policy = ListJournal(), limited(max_cost_usd=0.015)
    ask(Gateway(policy, journal, adapter=Writer()))
    resumed = Gateway(policy, journal, adapter=Writer())
    ask(resumed)
    with pytest.raises(LimitReached):
        ask(resumed, key="judge/run-2")


def test_only_the_very_same_call_is_replayed():
    journal, writer = ListJournal(), Writer()
    gateway = Gateway(Policy(), journal, adapter=writer)
    ask(gateway)
    ask(gateway, key="judge/run-2")
    for image in (b"one", b"two"):
        ask(gateway, replace(PROMPT, parts=(Image(image, "image/png"),)))
    ask(Gateway(limited("anthropic/another"), journal, adapter=writer))
    assert writer.calls == 5


def test_an_unusable_reply_is_saved_but_asked_again():
    journal = ListJournal()
    with ModelServer(in_turn("{oops}", LIMA)) as server:
        gateway = Gateway(server.policy(), journal)
        with pytest.raises(BadReply, match="not valid JSON"):
            ask(gateway)
        assert ask(gateway).city == "Lima"
    assert journal.calls[0].reply.text == "{oops}"
    assert gateway.usage.calls == 2


def test_runs_share_one_limit_on_calls_in_flight():
    shared, writer = SharedBudget(2), Writer(seconds=0.05)
    runs = [Gateway(Policy(), shared=shared, adapter=writer) for _ in range(6)]
    assert all_at_once(runs) == [None] * 6
    assert writer.most_at_once == 2


def test_runs_share_one_budget():
    shared, writer = SharedBudget(8, max_cost_usd=0.035), Writer(seconds=0.01)
    failures = all_at_once([Gateway(Policy(), shared=shared, adapter=writer) for _ in range(6)])
    assert sum(isinstance(failure, SharedBudgetSpent) for failure in failures) == 3
    assert shared.spent.cost_usd == pytest.approx(0.03)


def test_one_denial_stops_every_run():
    shared = SharedBudget(1)
    with ModelServer(in_turn(error(401))) as server:
        failures = all_at_once([Gateway(server.policy(), shared=shared) for _ in range(4)])
    assert all(isinstance(failure, AccessDenied) for failure in failures)
    assert len(server.requests) == 1
    assert "refused the key" in shared.stopped
