"""Nights through Message Batches, with the real SDK against a loopback server."""

import json
import shutil
import signal
import subprocess
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from pathlib import Path

import pytest

from support.batch_server import BatchServer, Lost
from support.command import copydesk
from support.desk import checks_for, deduction, fenced_in
from support.drawings import STYLES, draw
from support.model_server import (
    KEY,
    KEY_ENV,
    MODEL,
    Answer,
    Body,
    Drop,
    ModelServer,
    Received,
    error,
)
from support.newsroom import (
    PLAIN,
    ask,
    number_in,
    numbered,
    revised,
    run_night,
    set_policy,
    start_night,
    wait_until,
    write,
)

JUDGE = ("judge",)
ONE_RUN = {"runs": 1}
FLAW, MENDED = "really rather late in the day", "late"
CLEAN = {"deductions": []}
DEADLINE = 2 / 3600


def editor(request):
    """A judge that charges for one flaw, and a fixer that mends it."""
    if "replacements" in request.wants:
        return {"replacements": [{"id": 1, "text": MENDED}]}
    if "checks" in request.wants:
        return checks_for(request.text)
    if "follows_style" in request.wants:
        return {"differs": "", "broken_rule": None, "follows_style": True}
    flawed = FLAW in fenced_in(request.text, "article") and "copy editor" in request.text
    return {"deductions": [deduction(FLAW, 20)] if flawed else []}


def flawed(total):
    for number in range(total):
        write(f"{number}.md", f"{PLAIN}\nThe boat on crossing number {number} came {FLAW}.\n")


def costly(request):
    """2.1 cents a call in a batch."""
    return Answer(CLEAN, usage={"input_tokens": 1000, "output_tokens": 4000})


def in_batches(*replies):
    """A script that gives these replies to batched requests, and then answers properly."""
    left = list(replies)
    return lambda request: left.pop(0) if left and "batches" in request.path else CLEAN


def once(action, *replies):
    left = list(replies)
    return lambda asked: left.pop(0) if left and asked == action else None


def outcomes(summary):
    return Counter(entry.outcome for entry in summary.entries)


def night(server, gates=JUDGE, judge=ONE_RUN, **nightly):
    set_policy(**server.policy_data(nightly=nightly, judge=judge))
    return run_night(gates=gates)[0]


@pytest.mark.usefixtures("either_database")
def test_the_number_of_batches_follows_the_rounds_and_not_the_articles():
    flawed(3)
    with BatchServer(editor) as server:
        summary = night(server, ("tells", "judge"), judge={"runs": 3})
    # The gates together, the fixer, the meaning check, and the gates again.
    assert (server.sizes, server.requests) == ([12, 3, 3, 12], [])
    assert (outcomes(summary), summary.usage.calls) == ({"passed": 3}, 30)
    assert revised("2.md").read_text().endswith(f"crossing number 2 came {MENDED}.\n")


def test_a_night_gives_the_texts_of_a_direct_one_at_half_the_price():
    flawed(2)
    ends = []
    with BatchServer(editor) as server:
        for batches in (False, True):
            summary = night(server, batches=batches)
            ends.append(
                (summary.usage, [path.read_text() for path in sorted(revised("").iterdir())])
            )
            shutil.rmtree(".copydesk"), shutil.rmtree("revised")
    (direct, direct_texts), (batched, texts) = ends
    assert texts == direct_texts
    assert batched.tokens == direct.tokens
    assert batched.cost_usd == pytest.approx(direct.cost_usd / 2)


def test_every_picture_joins_the_first_batch_and_a_shared_one_is_asked_about_once():
    names = ["logo", *(f"own-{number}" for number in range(6))]
    write("a.md", PLAIN + "".join(f"\n![A ferry]({name}.png)\n" for name in names))
    write("b.md", f"{PLAIN}\n![A ferry](logo.png)\n")
    for name in names:
        draw(next(iter(STYLES)), name).save(f"articles/{name}.png")
    with BatchServer(editor) as server:
        set_policy(**server.policy_data(judge=ONE_RUN, images={"style": "Flat colour."}))
        summary, _ = run_night(gates=("images", "judge"))
    assert server.sizes == [3 * len(names) + 2]
    assert (outcomes(summary), summary.usage.calls) == ({"passed": 2}, server.sizes[0])


def test_a_waiting_article_holds_no_thread_and_no_lease():
    numbered(6)
    seen = []

    def note(action):
        workers = [t for t in threading.enumerate() if t.name.startswith("ThreadPoolExecutor")]
        if action == "results":
            seen.append((workers, len(list(Path(".copydesk/locks").iterdir()))))

    with BatchServer(editor) as server:
        before = [t for t in threading.enumerate() if t.name.startswith("ThreadPoolExecutor")]
        server.fault = note
        night(server)
    ((workers, locks),) = seen
    assert (set(workers) - set(before), locks) == (set(), 1)  # the lock is the batch's own


def test_roles_on_other_providers_go_direct_and_are_paid_once():
    flawed(2)
    with BatchServer(editor) as server, ModelServer(editor, api="openai") as other:
        data = server.policy_data(judge=ONE_RUN)
        data["providers"] |= other.policy_data()["providers"]
        data["models"] |= {"fixer": f"local/{MODEL}", "meaning": f"local/{MODEL}"}
        set_policy(**data)
        summary, _ = run_night(gates=JUDGE)
    assert (server.sizes, len(other.requests), outcomes(summary)) == ([2, 2], 4, {"passed": 2})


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


def test_batches_keep_to_the_size_limits_with_each_article_whole(monkeypatch):
    monkeypatch.setattr("copydesk.batch.courier.MOST_REQUESTS", 7)
    numbered(5)
    with BatchServer(editor) as server:
        summary = night(server, judge={"runs": 3})
    assert (server.sizes, outcomes(summary)) == ([6, 6, 3], {"passed": 5})


def test_a_batch_that_is_too_large_for_the_server_is_split():
    numbered(6)
    with BatchServer(editor, most_bytes=20_000) as server:
        summary = night(server)
    assert len(server.sizes) > 1
    assert (sum(server.sizes), server.requests, outcomes(summary)) == (6, [], {"passed": 6})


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
    monkeypatch.setattr("copydesk.batch.waiting.CANCELLING", timedelta(seconds=0.1))
    numbered(1)
    with BatchServer(editor, holding=True) as server:
        server.fault = lambda action: error(500) if action == "cancel" else None
        summary = night(server, deadline_hours=DEADLINE)
    assert (outcomes(summary), server.requests) == ({"error": 1}, [])
    assert "had not ended" in summary.stopped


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


def test_a_source_that_changes_while_its_batch_is_out_is_graded_as_it_now_is():
    write("a.md", PLAIN)
    write("gone.md", f"{PLAIN}\nIt rained.\n")

    def edit(action):
        if action == "created" and len(server.batches) == 1:
            write("a.md", f"{PLAIN}\nThe boat came {FLAW}.\n")
            Path("articles/gone.md").unlink()

    with BatchServer(editor) as server:
        server.fault = edit
        set_policy(**server.policy_data(judge=ONE_RUN))
        _, results = run_night(gates=JUDGE)
    assert revised("a.md").read_text() == f"{PLAIN}\nThe boat came {MENDED}.\n"
    assert (results["a.md"].usage.calls, results["gone.md"].outcome) == (5, "error")
    assert any("1 paid call went unused" in note for note in results["a.md"].notes)


def test_a_person_s_text_goes_through_batches_as_one_run():
    write("a.md", f"{PLAIN}\nMost of the regulars call the morning boat a water taxi.\n")
    halted = ask("run", "articles/a.md")
    Path("mine.md").write_text(f"{PLAIN}\nThe boat came {FLAW}.\n")
    ask("review", halted["run_id"], "--resubmit", "mine.md")
    with BatchServer(in_turn_then(editor, "{", "{")) as server:
        summary = night(server)
    assert (server.sizes, summary.usage.calls) == ([1] * 6, 6)
    assert revised("a.md").read_text() == f"{PLAIN}\nThe boat came {MENDED}.\n"


def in_turn_then(script, *replies):
    left = list(replies)
    return lambda request: left.pop(0) if left else script(request)


def test_two_nights_at_once_buy_each_call_once():
    flawed(3)
    with BatchServer(editor) as server:
        set_policy(**server.policy_data(judge=ONE_RUN))
        with ThreadPoolExecutor(2) as pool:
            nights = list(pool.map(lambda _: run_night(gates=JUDGE)[0], range(2)))
    assert [outcomes(summary) for summary in nights] == [{"passed": 3}] * 2
    assert sum(server.sizes) == sum(summary.usage.calls for summary in nights) == 12


def test_the_terminal_says_what_is_waited_for():
    numbered(2)
    with BatchServer(editor) as server:
        set_policy(**server.policy_data())
        ran = copydesk("batch", "--gates", "judge", "--format", "json")
    id = server.batches[0].id
    assert (ran.code, len(json.loads(ran.out)["articles"])) == (0, 2)
    assert f"sent message batch {id}: 10 requests for 2 articles, at most $" in ran.err
    assert f"waiting for message batch {id}, with 10 requests, since" in ran.err
    assert f"collected message batch {id}: 10 succeeded" in ran.err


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


def test_a_fact_check_on_the_web_asks_what_it_would_directly_and_pays_full_price_for_searches():
    places = [
        f"{a}{b}"
        for a in ("Wren", "Holt", "Marl", "Oke")
        for b in ("by", "ton", "wick", "ham", "ford")
    ]
    claims = [f"{place} raised £{number + 2}.5 million." for number, place in enumerate(places)]
    write("a.md", "\n\n".join(claims))

    def searcher(request):
        if "tools" not in request:
            verdict = {"verdict": "supported", "why": "It says so.", "quotes": [claims[0]]}
            others = [{"id": id, "verdict": "unsupported"} for id in range(2, 21)]
            return {"verdicts": [{"id": 1, **verdict}, *others]}
        paused = len(request["messages"]) == 1
        use = {"type": "server_tool_use", "id": "s", "name": "web_search", "input": {"query": "q"}}
        source = {
            "type": "web_search_result_location",
            "url": "https://council.test/",
            "title": "Report",
        }
        cited = {"type": "text", "text": "So.", "citations": [source | {"cited_text": claims[0]}]}
        usage = {"input_tokens": 1000, "output_tokens": 50}
        usage["server_tool_use"] = {"web_search_requests": int(paused)}
        stop = {"stop_reason": "pause_turn" if paused else "end_turn", "usage": usage}
        return Answer(message={"content": [use if paused else cited], **stop})

    ends = []
    with BatchServer(searcher) as server:
        for batches in (False, True):
            shutil.rmtree(".copydesk", ignore_errors=True)
            limits = {"max_cost_usd": 50, "max_tokens": 10**8}
            facts = {"search": "anthropic", "fetch": False}
            set_policy(**server.policy_data(nightly={"batches": batches}, loop=limits, facts=facts))
            ends.append(run_night(gates=("facts",))[1]["a.md"])
    direct, batched = ends
    assert [f.quote for f in batched.findings] == [f.quote for f in direct.findings] != []
    assert sum(server.sizes) == len(server.requests) == batched.usage.calls
    assert len(server.sizes) == 6  # search, second turn and verdict: for one claim, then the rest
    searches = batched.usage.searches * 0.01
    assert batched.usage.cost_usd == pytest.approx((direct.usage.cost_usd + searches) / 2)
