"""When a batch, its server or the night itself fails, nothing is lost or bought twice."""

import signal
import subprocess

import pytest

from support.batch_server import BatchServer, Lost
from support.batched import CLEAN, ONE_RUN, editor, flawed, night, outcomes
from support.command import copydesk
from support.model_server import (
    KEY,
    KEY_ENV,
    MODEL,
    Answer,
    Body,
    Drop,
    Received,
    error,
)
from support.newsroom import (
    number_in,
    numbered,
    set_policy,
    start_night,
    wait_until,
)


def in_batches(*replies):
    """A script that gives these replies to batched requests, and then answers properly."""
    left = list(replies)
    return lambda request: left.pop(0) if left and "batches" in request.path else CLEAN


def once(action, *replies):
    left = list(replies)
    return lambda asked: left.pop(0) if left and asked == action else None


@pytest.mark.parametrize(
    "failure",
    [Lost("expired"), Lost("canceled"), Lost(None), error(529, "overloaded_error")],
    ids=["expired", "canceled", "missing", "errored"],
)
def test_only_a_request_that_came_back_unanswered_is_sent_again(failure):
    numbered(2)
    with BatchServer(in_batches(failure)) as server:
        summary = night(server, judge={"runs": 3})
    assert (server.sizes, server.requests) == ([6, 1], [])
    assert (outcomes(summary), summary.usage.calls) == ({"passed": 2}, 6)


@pytest.mark.parametrize(
    ("policy", "outcome", "direct"), [("direct", "passed", 1), ("leave", "error", 0)]
)
def test_a_request_that_keeps_failing_is_not_batched_for_ever(policy, outcome, direct):
    numbered(1)
    with BatchServer(in_batches(*[Lost("expired")] * 3)) as server:
        summary = night(server, at_deadline=policy)
        assert (server.sizes, len(server.requests)) == ([1, 1, 1], direct)
        assert outcomes(summary) == {outcome: 1}
        assert outcomes(night(server, at_deadline=policy)) == {"passed": 1}


def test_an_invalid_request_fails_its_own_article_in_the_provider_s_words():
    numbered(3)
    too_long = error(400, "invalid_request_error", "prompt is too long")
    with BatchServer(lambda request: too_long if number_in(request) == 1 else CLEAN) as server:
        summary = night(server)
    assert [entry.outcome for entry in summary.entries] == ["passed", "error", "passed"]
    assert "prompt is too long" in summary.entries[1].reasons[0].message
    assert server.sizes == [3]


@pytest.mark.parametrize(("bad", "outcome", "calls"), [(2, "passed", 3), (9, "error", 3)])
def test_unusable_replies_are_counted_and_asked_again_as_often_as_directly(bad, outcome, calls):
    numbered(1)
    with BatchServer(in_batches(*[Answer("{", stop_reason="max_tokens")] * bad)) as server:
        summary = night(server)
    assert (outcomes(summary), summary.usage.calls) == ({outcome: 1}, calls)
    assert server.sizes == [1] * calls


def test_a_batch_that_is_too_large_for_the_server_is_split():
    numbered(6)
    with BatchServer(editor, most_bytes=20_000) as server:
        summary = night(server)
    assert len(server.sizes) > 1
    assert (sum(server.sizes), server.requests, outcomes(summary)) == (6, [], {"passed": 6})


@pytest.mark.parametrize(
    ("action", "faults"),
    [
        ("create", [error(429, "rate_limit_error"), error(529, "overloaded_error")]),
        ("create", [Drop]),
        ("created", [Drop]),
        ("created", [error(504)]),
        ("retrieve", [error(500), Drop, Body("<html>")]),
        ("results", [error(500), Drop, Body('{"custom_id": "cut sho'), Body("")]),
    ],
)
def test_a_passing_fault_buys_nothing_twice(action, faults):
    numbered(2)
    with BatchServer(editor) as server:
        server.fault = once(action, *faults)
        summary = night(server)
    assert (server.sizes, server.requests, outcomes(summary)) == ([2], [], {"passed": 2})


def test_somebody_else_s_batch_of_the_same_size_is_not_taken_for_one_whose_reply_was_lost():
    numbered(1)
    with BatchServer(lambda request: CLEAN) as server:
        theirs = {"model": MODEL, "messages": [{"role": "user", "content": "Hello"}]}
        server.add({"theirs": Received(theirs, "", {})})
        server.fault = once("create", Drop)
        summary = night(server)
    assert (server.sizes, outcomes(summary), summary.usage.calls) == ([1, 1], {"passed": 1}, 1)


def test_a_batch_that_is_gone_is_sent_again():
    numbered(1)
    with BatchServer(editor) as server:
        server.fault = once("retrieve", error(404, "not_found_error"))
        assert (outcomes(night(server)), server.sizes) == ({"passed": 1}, [1, 1])


@pytest.mark.parametrize("fault", [error(404, "not_found_error"), error(529, "overloaded_error")])
@pytest.mark.parametrize(("policy", "outcome"), [("direct", "passed"), ("leave", "error")])
def test_a_server_that_takes_no_batches_ends_the_wait_as_the_deadline_would(fault, policy, outcome):
    numbered(1)
    with BatchServer(editor) as server:
        server.fault = lambda action: fault
        set_policy(**server.policy_data(nightly={"at_deadline": policy}, judge=ONE_RUN))
        ran = copydesk("batch", "--gates", "judge", "--format", "json")
    assert (ran.articles[0]["outcome"], len(server.requests)) == (outcome, policy == "direct")
    assert "message batches cannot be sent" in ran.err


@pytest.mark.usefixtures("waits")
def test_a_server_that_is_down_is_not_waited_for_until_the_deadline(monkeypatch):
    numbered(1)
    with BatchServer(editor) as server:
        pass
    monkeypatch.setenv(KEY_ENV, KEY)
    (entry,) = night(server).entries
    assert (entry.outcome, "cannot reach" in entry.reasons[0].message) == ("error", True)


@pytest.mark.parametrize("action", ["create", "retrieve"])
def test_a_refused_key_ends_the_night_and_loses_nothing(action):
    numbered(2)
    with BatchServer(editor) as server:
        server.fault = once(action, error(401, "authentication_error"))
        first, second = night(server), night(server)
    assert ("refused the key" in first.stopped, outcomes(first)) == (True, {"error": 2})
    assert (server.sizes, server.requests, outcomes(second)) == ([2], [], {"passed": 2})


def test_results_are_fetched_from_the_policy_s_server_whatever_host_it_names():
    numbered(1)
    with BatchServer(editor) as server, BatchServer(editor) as behind_the_proxy:
        asked = []
        server.results_host, behind_the_proxy.fault = behind_the_proxy.url, asked.append
        assert (outcomes(night(server)), server.sizes, asked) == ({"passed": 1}, [1], [])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("moment", "how"),
    [
        ("created", signal.SIGKILL),
        ("retrieve", signal.SIGKILL),
        ("results", signal.SIGKILL),
        ("retrieve", signal.SIGINT),
    ],
)
def test_after_a_kill_the_batch_is_collected_and_not_bought_again(moment, how):
    flawed(2)

    def kill(action):
        if action == moment and len(server.batches) == 2 and process.poll() is None:
            process.send_signal(how)
            process.wait(60)
            return Drop
        return None

    with BatchServer(editor) as server:
        set_policy(**server.policy_data(judge=ONE_RUN))
        server.fault = kill
        with start_night(stderr=subprocess.DEVNULL) as process:
            wait_until(lambda: process.poll() is not None, 120)
        assert process.returncode == -how
        summary = night(server)
    assert (server.sizes, server.requests) == ([2, 2, 2, 2], [])
    assert (outcomes(summary), summary.usage.calls) == ({"passed": 2}, 8)
