from concurrent.futures import ThreadPoolExecutor

import pytest

from support.model_server import KEY_ENV, Answer, ModelServer, error
from support.newsroom import listed, numbered, run_night, set_policy

JUDGE = ("judge",)


def clean(request):
    return {"deductions": []}


def costly(request):
    """Five cents or so a call."""
    return Answer({"deductions": []}, usage={"input_tokens": 1000, "output_tokens": 4000})


def as_two_workers():
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda _: run_night("shared", JUDGE), range(2)))
    return run_night("shared", JUDGE)


@pytest.mark.usefixtures("either_database")
def test_workers_run_articles_side_by_side_under_one_limit_on_calls():
    numbered(8)
    with ModelServer(clean, latency=0.3) as server:
        set_policy(**server.policy_data(judge={"runs": 1}, nightly={"max_calls": 3}))
        summary, _ = as_two_workers()
    assert (server.most_at_once, len(server.requests), summary.usage.calls) == (3, 8, 8)


@pytest.mark.usefixtures("either_database")
def test_workers_share_one_budget_and_what_it_leaves_out_is_run_next_time():
    numbered(10)
    with ModelServer(costly) as server:
        set_policy(**server.policy_data(judge={"runs": 1}, nightly={"max_cost_usd": 0.4}))
        summary, results = as_two_workers()
        left = [result for result in results.values() if result.outcome != "passed"]
        assert 0.1 < summary.usage.cost_usd <= 0.4
        assert "max_cost_usd is $0.40" in summary.stopped
        assert {(r.outcome, r.reasons[0].code) for r in left} == {("error", "limit")}
        assert listed("queue") == []

        set_policy(**server.policy_data(judge={"runs": 1}))
        summary, results = run_night(gates=JUDGE)
    assert {result.outcome for result in results.values()} == {"passed"}
    assert (summary.usage.calls, len(server.requests)) == (len(left), 10)


def test_an_article_that_was_cut_short_does_not_pay_twice_for_its_calls():
    numbered(1)
    with ModelServer(costly) as server:
        set_policy(**server.policy_data(nightly={"max_tokens": 20_000}))
        first, _ = run_night(gates=JUDGE)
        set_policy(**server.policy_data())
        second, _ = run_night(gates=JUDGE)
    assert [night.entries[0].outcome for night in (first, second)] == ["error", "passed"]
    assert 0 < first.usage.calls < 5
    assert first.usage.calls + second.usage.calls == len(server.requests) == 5


def test_an_article_that_meets_its_own_limit_goes_to_a_person():
    numbered(1)
    with ModelServer(costly) as server:
        set_policy(**server.policy_data(loop={"max_tokens": 20_000}))
        summary, _ = run_night(gates=JUDGE)
    assert (summary.entries[0].outcome, summary.stopped) == ("halted", None)


@pytest.mark.parametrize(
    ("refusal", "said"),
    [
        (error(401, "authentication_error"), "refused the key"),
        (error(400, "invalid_request_error", "Your credit balance is too low"), "is spent"),
    ],
)
def test_a_refused_key_or_a_spent_quota_stops_every_worker_and_says_so(refusal, said):
    numbered(6)
    with ModelServer(lambda request: refusal) as server:
        set_policy(**server.policy_data(nightly={"max_calls": 1, "concurrency": 1}))
        summary, results = as_two_workers()
    assert len(server.requests) == 1
    assert said in summary.stopped
    assert all(said in result.reasons[0].message for result in results.values())
    assert sum(entry.state == "left_out" for entry in summary.entries) >= 4


def test_unchanged_articles_are_listed_even_with_the_key_missing():
    numbered(1)
    with ModelServer(clean) as server:
        set_policy(**server.policy_data(judge={"runs": 1}))
        run_night(gates=JUDGE)
    numbered(2)
    summary, _ = run_night(gates=JUDGE)
    assert [entry.outcome for entry in summary.entries] == ["passed", "error"]
    assert KEY_ENV in summary.stopped
