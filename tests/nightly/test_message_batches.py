"""Nights through Message Batches, with the real SDK against a loopback server."""

import json
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from support.batch_server import BatchServer
from support.batched import FLAW, JUDGE, MENDED, ONE_RUN, editor, flawed, night, outcomes
from support.command import copydesk
from support.drawings import STYLES, draw
from support.model_server import (
    MODEL,
    Answer,
    ModelServer,
)
from support.newsroom import (
    PLAIN,
    ask,
    numbered,
    revised,
    run_night,
    set_policy,
    write,
)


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


def test_batches_keep_to_the_size_limits_with_each_article_whole(monkeypatch):
    monkeypatch.setattr("copydesk.nightly.message_batches.MOST_REQUESTS", 7)
    numbered(5)
    with BatchServer(editor) as server:
        summary = night(server, judge={"runs": 3})
    assert (server.sizes, outcomes(summary)) == ([6, 6, 3], {"passed": 5})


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
    Path("mine.md").write_text(f"{PLAIN}\nThe water taxi came {FLAW}.\n")  # it halts again
    ask("review", halted["run_id"], "--resubmit", "mine.md")
    with BatchServer(in_turn_then(editor, "{", "{")) as server:
        summary = night(server)
    assert (server.sizes, summary.usage.calls) == ([1] * 6, 6)
    assert revised("a.md").read_text() == f"{PLAIN}\nThe water taxi came {MENDED}.\n"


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
