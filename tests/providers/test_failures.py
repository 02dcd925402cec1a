import socket

import pytest

from copydesk.core.errors import AccessDenied, BadReply, ProviderError
from copydesk.policy import Policy
from copydesk.providers import failures
from copydesk.providers.gateway import Gateway
from support.asking import LIMA, ListJournal, ask
from support.model_server import (
    KEY,
    KEY_ENV,
    MODEL,
    Answer,
    Body,
    Drop,
    ModelServer,
    error,
    in_turn,
)

pytestmark = pytest.mark.usefixtures("waits")


def geminis(status, message):
    name = "UNAVAILABLE" if status == 503 else "RESOURCE_EXHAUSTED"
    return Body([{"error": {"code": status, "message": message, "status": name}}], status)


def geminis_429(quota):
    details = [{"violations": [{"quotaId": quota}]}, {"retryDelay": "11s"}]
    said = {"code": 429, "message": "You exceeded your current quota", "details": details}
    return Body([{"error": said}], 429)


OVERLOADED = error(529, "overloaded_error", "Overloaded")
PASSING_FAULTS = {
    "429": error(429, "rate_limit_error"),
    "529": OVERLOADED,
    "a proxy's page": Body("<html>Bad gateway</html>", 502),
    "no answer": Drop,
    "dropped in mid-stream": Answer(LIMA, break_off="drop"),
    "ended early": Answer(LIMA, break_off="end"),
    "error in mid-stream": Answer(LIMA, break_off=OVERLOADED.body),
    "malformed body": Body('{"content": ['),
    "malformed event": Body("data: {oops\n\n"),
    "another API's body": Body({"hello": 1}),
    "a list": Body([1]),
    "an error under a 200": Body(OVERLOADED.body),
}


@pytest.mark.parametrize("fault", PASSING_FAULTS.values(), ids=PASSING_FAULTS)
def test_a_passing_fault_is_retried(api, fault):
    with ModelServer(in_turn(fault, LIMA), api=api) as server:
        assert ask(Gateway(server.policy())).city == "Lima"
    assert len(server.requests) == 2


@pytest.mark.parametrize("fault", PASSING_FAULTS.values(), ids=PASSING_FAULTS)
def test_a_lasting_fault_ends_in_one_line_that_names_the_address(api, fault):
    with ModelServer(in_turn(fault), api=api) as server, pytest.raises(ProviderError) as raised:
        ask(Gateway(server.policy()))
    busy = isinstance(raised.value, failures.Busy)
    assert len(server.requests) == (failures.ATTEMPTS_WHEN_BUSY if busy else failures.ATTEMPTS)
    assert server.url in str(raised.value)
    assert "\n" not in str(raised.value)


def test_a_minute_of_high_demand_at_gemini_is_outlasted(waits):
    busy = geminis(503, "This model is currently experiencing high demand. Please try again later.")
    with ModelServer(lambda _: LIMA if sum(waits) >= 60 else busy, api="openai") as server:
        assert ask(Gateway(server.policy())).city == "Lima"


def test_retry_after_is_obeyed(api, waits):
    with ModelServer(in_turn(error(429, retry_after=7), LIMA), api=api) as server:
        ask(Gateway(server.policy()))
    assert waits == [7]


def test_a_wait_that_is_asked_for_in_the_body_is_obeyed(waits):
    busy = geminis_429("GenerateRequestsPerMinutePerProjectPerModel-FreeTier")
    with ModelServer(in_turn(busy, LIMA), api="openai") as server:
        ask(Gateway(server.policy()))
    assert waits == [11]


@pytest.mark.parametrize("asked", [86400, "inf", "Fri, 01 Jan 2100 00:00:00 GMT"])
def test_a_long_retry_after_is_given_up_on_at_once(asked, waits):
    script = in_turn(error(429, retry_after=asked))
    with ModelServer(script) as server, pytest.raises(failures.RateLimited, match="a wait of"):
        ask(Gateway(server.policy()))
    assert waits == []


@pytest.mark.parametrize("asked", ["soon", -5, "nan"])
def test_a_senseless_retry_after_means_the_usual_wait(asked, waits):
    with ModelServer(in_turn(error(429, retry_after=asked), LIMA)) as server:
        ask(Gateway(server.policy()))
    assert 0 < waits[0] <= 1.25 * failures.FIRST_WAIT_WHEN_BUSY


def test_a_reply_that_broke_off_is_still_counted():
    usage = {"input_tokens": 100, "output_tokens": 10}
    script = in_turn(Answer(LIMA, usage=usage, break_off="drop"), Answer(LIMA, usage=usage))
    journal = ListJournal()
    with ModelServer(script) as server:
        gateway = Gateway(server.policy(), journal)
        ask(gateway)
    assert gateway.usage.input_tokens == 200
    assert [bool(call.error) for call in journal.calls] == [True, False]


@pytest.mark.parametrize(
    "broken",
    [Answer(LIMA, break_off="drop"), Answer(LIMA, "insufficient_system_resource", usage={})],
)
def test_a_completion_that_broke_off_before_its_usage_is_not_taken_as_free(broken):
    with ModelServer(in_turn(broken, LIMA), api="openai") as server:
        priced = {f"local/{MODEL}": {"input": 1, "output": 1}}
        gateway = Gateway(server.policy(prices=priced))
        assert ask(gateway).city == "Lima"
    assert (gateway.usage.calls, gateway.usage.cost_usd) == (2, None)


def test_a_completion_that_an_overloaded_server_gave_up_on_is_counted():
    script = in_turn(Answer("", "insufficient_system_resource"), LIMA)
    with ModelServer(script, api="openai") as server:
        gateway = Gateway(server.policy())
        assert ask(gateway).city == "Lima"
    assert gateway.usage.calls == 2


@pytest.mark.parametrize(
    ("denial", "words"),
    [
        (error(401, "authentication_error", f"bad key {KEY}"), f"refused the key in {KEY_ENV}"),
        (error(403, "permission_error"), "refused the key"),
        (Body([{"error": {"message": "API key not valid."}}], 400), "refused the key"),
        (error(402, "billing_error"), "is spent"),
        (error(400, message="Your credit balance is too low"), "is spent"),
        (error(429, "insufficient_quota"), "is spent"),
        (geminis(429, "Your project has exceeded its monthly spending cap."), "is spent"),
        (geminis(429, "Your prepayment credits are depleted. Please go to AI Studio"), "is spent"),
        (geminis_429("GenerateRequestsPerDayPerProjectPerModel-FreeTier"), "is spent"),
        (
            Body({"error": {"details": {"error_code": "enforced_spend_limit_reached"}}}, 429),
            "is spent",
        ),
    ],
)
def test_a_denial_is_not_retried_and_never_shows_the_key(api, denial, words):
    with ModelServer(in_turn(denial), api=api) as server, pytest.raises(AccessDenied) as raised:
        ask(Gateway(server.policy()))
    assert words in str(raised.value)
    assert KEY not in str(raised.value)
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("rejection", "words"),
    [(error(404), "has no model claude"), (error(400, message="prompt is too long"), "too long")],
)
def test_a_request_that_cannot_succeed_is_made_once(api, rejection, words):
    with ModelServer(in_turn(rejection), api=api) as server:
        gateway = Gateway(server.policy())
        with pytest.raises(ProviderError, match=words):
            ask(gateway)
    assert len(server.requests) == 1
    assert gateway.usage.calls == 0


def test_an_unreachable_provider_is_named_without_its_password(api):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        local = {"api": api, "base_url": f"http://me:secret@{address}"}
        policy = Policy.model_validate({"providers": {"x": local}, "models": {"judge": "x/m"}})
        with pytest.raises(ProviderError, match=f"cannot reach x at http://{address}") as raised:
            ask(Gateway(policy))
    assert "secret" not in str(raised.value)


def test_a_silent_server_is_given_up_on(api):
    with ModelServer(in_turn(LIMA), api=api, latency=1) as server:
        data = server.policy_data()
        next(iter(data["providers"].values()))["timeout_seconds"] = 0.05
        with pytest.raises(ProviderError, match="timed out"):
            ask(Gateway(Policy.model_validate(data)))


def test_a_redirect_is_not_followed(api):
    with ModelServer(in_turn(LIMA)) as other:
        moved = Body("", 307, {"Location": f"{other.url}/v1/messages"})
        with ModelServer(in_turn(moved), api=api) as server, pytest.raises(ProviderError):
            ask(Gateway(server.policy()))
    assert other.requests == []


@pytest.mark.parametrize(
    ("stop_reason", "words"),
    [
        ("refusal", "refused"),
        ("model_context_window_exceeded", "context window"),
        ("schema_enforcement_failed", "schema"),
        ("tool_use", "tool"),
        ("pause_turn", "paused"),
        ("something_new", "unknown reason"),
    ],
)
def test_an_unfinished_reply_is_paid_for_but_never_used(api, stop_reason, words):
    journal = ListJournal()
    with ModelServer(in_turn(Answer(LIMA, stop_reason)), api=api) as server:
        gateway = Gateway(server.policy(), journal)
        with pytest.raises(BadReply, match=words):
            ask(gateway)
    assert gateway.usage.calls == 1
    assert gateway.usage.output_tokens > 0
    assert words in journal.calls[0].error
