"""Budgets, deadlines and estimates in a night of Message Batches."""

import json
from datetime import timedelta

import pytest

from support.batch_server import BatchServer
from support.batched import CLEAN, JUDGE, ONE_RUN, editor, night, outcomes
from support.command import copydesk
from support.model_server import (
    Answer,
    error,
)
from support.newsroom import (
    numbered,
    run_night,
    set_policy,
)

DEADLINE = 2 / 3600


def costly(request):
    """2.1 cents a call in a batch."""
    return Answer(CLEAN, usage={"input_tokens": 1000, "output_tokens": 4000})


@pytest.mark.usefixtures("either_database")
def test_the_night_s_budget_holds_at_batch_prices_and_the_rest_is_done_next_time():
    numbered(12)
    with BatchServer(costly) as server:
        summary = night(server, max_cost_usd=0.2)
        assert 0.1 < summary.usage.cost_usd == pytest.approx(len(server.answered) * 0.021)
        assert summary.usage.cost_usd <= 0.2
        assert "max_cost_usd is $0.20" in summary.stopped
        left = [entry for entry in summary.entries if entry.outcome != "passed"]
        assert {(entry.outcome, entry.reasons[0].code) for entry in left} == {("error", "limit")}
        assert outcomes(night(server)) == {"passed": 12}
    assert (len(server.answered), server.requests) == (12, [])


def test_an_article_that_the_budget_cuts_short_shows_its_cost_and_does_not_pay_twice():
    numbered(1)
    with BatchServer(costly) as server:
        first = night(server, judge={"runs": 5}, max_tokens=25_000)
        second = night(server, judge={"runs": 5})
    assert [n.entries[0].outcome for n in (first, second)] == ["error", "passed"]
    assert 0 < first.usage.calls < 5
    assert first.usage.calls + second.usage.calls == len(server.answered) == 5


def test_an_article_s_own_limit_holds_across_batches():
    numbered(1)
    with BatchServer(costly) as server:
        set_policy(**server.policy_data(loop={"max_tokens": 25_000}))
        summary, _ = run_night(gates=JUDGE)
    assert (summary.entries[0].outcome, summary.stopped) == ("halted", None)
    assert 0 < summary.usage.tokens == 5000 * len(server.answered) <= 25_000


def test_at_the_deadline_the_batch_is_cancelled_and_only_the_rest_is_made_directly():
    numbered(3)
    with BatchServer(costly, holding=True) as server:
        server.done_before_cancel = 1
        summary = night(server, deadline_hours=DEADLINE)
    assert (server.batches[0].cancelled, len(server.requests)) == (True, 2)
    assert (outcomes(summary), summary.stopped) == ({"passed": 3}, None)
    assert summary.usage.cost_usd == pytest.approx(0.021 + 2 * 0.042)


@pytest.mark.parametrize("still_on", [True, False])
def test_a_batch_that_is_left_at_the_deadline_is_collected_by_the_next_night(still_on):
    numbered(2)
    with BatchServer(costly, holding=True) as server:
        first = night(server, deadline_hours=DEADLINE, at_deadline="leave")
        assert "the deadline of" in first.stopped
        assert {(e.outcome, e.reasons[0].code) for e in first.entries} == {("error", "limit")}
        server.holding = False
        second = night(server, batches=still_on)
    assert (server.sizes, server.requests, server.batches[0].cancelled) == ([2], [], False)
    assert (outcomes(second), second.usage.cost_usd) == ({"passed": 2}, 0.042)


def test_a_cancelled_batch_that_does_not_end_is_left_and_not_bought_again(monkeypatch):
    monkeypatch.setattr("copydesk.nightly.message_batches.CANCELLING", timedelta(seconds=0.1))
    numbered(1)
    with BatchServer(editor, holding=True) as server:
        server.fault = lambda action: error(500) if action == "cancel" else None
        summary = night(server, deadline_hours=DEADLINE)
    assert (outcomes(summary), server.requests) == ({"error": 1}, [])
    assert "had not ended" in summary.stopped


def test_the_estimate_prices_what_is_due_and_says_when_a_direct_night_is_cheaper():
    numbered(1)
    with BatchServer(editor) as server:
        night(server, judge={"runs": 5})
        assert "No article is due" in copydesk("batch", "--estimate", "--gates", "judge").out
        numbered(3)
        priced = json.loads(copydesk("batch", "--estimate", "--gates=judge", "--format=json").out)
        said = copydesk("batch", "--estimate", "--gates", "judge").out
        set_policy(**server.policy_data(judge=ONE_RUN))
        with_no_repeats = copydesk("run", "articles", "--estimate", "--gates", "judge").out
    total = priced["total"]
    assert (len(priced["estimates"]), server.sizes) == (2, [5])
    assert total["in_batches"]["least"]["cost_usd"] == pytest.approx(total["least"]["cost_usd"] / 2)
    assert "A direct night can be cheaper" in said
    assert "In a night of message batches: $" in with_no_repeats
    assert "cheaper" not in with_no_repeats
