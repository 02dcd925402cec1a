"""Batches that overlap, die or run out of disk, in real processes."""

import json
import os
import signal
import subprocess
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from threading import Event

import pytest
from sqlmodel import select

from copydesk.policy.workspace import Workspace
from copydesk.store import Store
from copydesk.store.tables import RunRow
from support.batch_server import BatchServer
from support.batched import editor, flawed
from support.command import copydesk
from support.disk import fill, mounted
from support.model_server import ModelServer
from support.newsroom import (
    HALTS,
    PASSES,
    listed,
    number_in,
    numbered,
    revised,
    run_night,
    set_policy,
    start_night,
    wait_until,
    write,
)
from support.prefect_server import Background

pytestmark = pytest.mark.slow
JUDGE = ("judge",)
ELSEWHERE = (
    "from copydesk.store import leases; leases.LEASE_SECONDS = 2;"
    "leases._machine = lambda store: 'another machine'"
)


def all_runs():
    """Every run's outcome, unfinished ones included."""
    with Store(Workspace.find()) as store, store.session() as session:
        return Counter(session.exec(select(RunRow.outcome)))


def entries_of(process):
    return json.loads(process.communicate(timeout=120)[0])["entries"]


@contextmanager
def stuck_in_mid_article(**options):
    """A batch of four articles, held at the last of the third one's three calls."""
    numbered(4)
    stuck, go = Event(), Event()

    def script(request):
        if len(server.requests) == 9 and not stuck.is_set():
            stuck.set()
            go.wait(120)
        return {"deductions": []}

    with ModelServer(script, api="openai") as server:
        nightly = {"concurrency": 1, "max_calls": 1}
        set_policy(**server.policy_data(judge={"runs": 3}, nightly=nightly))
        with start_night("tonight", **options) as batch:
            try:
                wait_until(lambda: stuck.is_set() or batch.poll() is not None, seconds=120)
                assert stuck.is_set(), batch.stdout.read()
                wait_until(lambda: saved_calls() == 8)
                yield server, batch, go
            finally:
                batch.kill()
                go.set()


def saved_calls():
    with Store(Workspace.find()) as store, store.engine.connect() as connection:
        return connection.exec_driver_sql("SELECT count(*) FROM call").scalar()


@pytest.mark.usefixtures("either_database")
@pytest.mark.parametrize("nights", [("one", "one"), ("one", "two")])
def test_two_processes_at_once_run_each_article_once_and_both_list_all(nights):
    numbered(12)
    both_at_work = Event()

    def script(request):
        if len(server.requests) > 2:  # more than one process has in flight
            both_at_work.set()
        both_at_work.wait(60)
        return {"deductions": []}

    with ModelServer(script, api="openai") as server:
        set_policy(**server.policy_data(judge={"runs": 1}, nightly={"concurrency": 2}))
        first, second = map(entries_of, [start_night(night) for night in nights])
    assert server.most_at_once > 2
    assert sorted(map(number_in, server.requests)) == list(range(12))
    assert [entry["run_id"] for entry in first] == [entry["run_id"] for entry in second]
    assert all_runs() == {"passed": 12}


@pytest.mark.usefixtures("either_database")
@pytest.mark.parametrize("night", ["tonight", "tomorrow"])
def test_a_killed_batch_blocks_nothing_and_only_its_call_in_flight_is_made_again(night):
    lease = "from copydesk.store import leases; leases.LEASE_SECONDS = 3600"
    with stuck_in_mid_article(first=lease) as (server, batch, _):
        batch.kill()
        batch.wait()
        entries = entries_of(start_night(night))
    assert [entry["outcome"] for entry in entries] == ["passed"] * 4
    assert len(server.requests) == 4 * 3 + 1
    assert all_runs() == {"passed": 4}


@pytest.mark.usefixtures("postgres")
def test_a_frozen_worker_elsewhere_is_taken_over_and_changes_nothing_when_it_wakes():
    with stuck_in_mid_article(first=ELSEWHERE) as (_, batch, go):
        batch.send_signal(signal.SIGSTOP)
        _, results = run_night("tonight", JUDGE)
        before = listed("history")
        revised("2.md").write_text("Edited since.")
        go.set()
        batch.send_signal(signal.SIGCONT)
        entries = entries_of(batch)
    assert [entry["run_id"] for entry in entries] == [r.run_id for r in results.values()]
    assert (listed("history"), all_runs()) == (before, {"passed": 4})
    assert revised("2.md").read_text() == "Edited since."


def test_a_database_that_restarts_in_mid_batch_loses_nothing(postgres):
    with stuck_in_mid_article() as (server, batch, go):
        postgres.stop()
        postgres.start()
        go.set()
        assert [entry["outcome"] for entry in entries_of(batch)] == ["passed"] * 4
    assert len(server.requests) == 12


def test_an_interrupted_batch_makes_no_further_calls():
    with stuck_in_mid_article(stderr=subprocess.DEVNULL) as (server, batch, go):
        batch.send_signal(signal.SIGINT)
        with pytest.raises(subprocess.TimeoutExpired):  # it waits for the call that is paid for
            batch.wait(1)
        go.set()
        batch.wait(60)
        assert len(server.requests) == 9
        run_night(gates=JUDGE)
    assert (len(server.requests), all_runs()) == (12, {"passed": 4})


@pytest.fixture
def small_disk(tmp_path):
    with mounted(tmp_path / "disk", megabytes=16) as disk:
        yield disk


@pytest.mark.parametrize("kilobytes", [0, 400])
def test_a_full_disk_loses_nothing_and_the_next_night_finishes(small_disk, kilobytes):
    set_policy()
    write("first.md", HALTS)
    waiting = run_night()[1]["first.md"].run_id
    for number in range(20):
        write(f"{number}.md", PASSES if number % 2 else HALTS)
    fill(small_disk, kilobytes * 1024)
    batch = start_night(gates=("tells", "judge"), stderr=subprocess.PIPE)
    out, err = batch.communicate(timeout=120)
    if batch.returncode:
        assert err.splitlines()[-1].startswith("copydesk.core.errors.StoreError")
    else:
        entries = json.loads(out)["entries"]
        errors = [e["reasons"][0]["message"] for e in entries if e["outcome"] == "error"]
        assert len(entries) == 21
        assert errors
        assert all("full" in error or "space" in error for error in errors)

    (small_disk / "filler").unlink()
    summary, _ = run_night()
    assert Counter(entry.outcome for entry in summary.entries) == {"passed": 10, "halted": 11}
    assert (all_runs()["passed"], len(listed("queue"))) == (10, 11)
    assert listed("queue")[0]["run_id"] == waiting
    outputs = [file.read_text() for file in revised("").iterdir()]
    assert outputs == [PASSES.replace("alight from", "leave")] * 10


def test_an_approval_that_the_disk_cannot_hold_can_be_given_again(small_disk):
    set_policy()
    write("a.md", HALTS)
    run_id = run_night()[1]["a.md"].run_id
    fill(small_disk, 0)
    ran = copydesk("review", run_id, "--approve")
    assert (ran.code, ran.err.count("\n"), revised("a.md").exists()) == (2, 1, False)
    (small_disk / "filler").unlink()
    assert copydesk("review", run_id, "--approve").code == 0


@pytest.fixture
def worker():
    workers = []

    def start():
        workers.append(Background(Path.cwd(), dict(os.environ), "worker"))
        return workers[-1].wait_for("Joined")

    yield start
    for one in workers:
        one.stop()


@pytest.mark.usefixtures("either_database")
def test_workers_share_a_night_and_it_finishes_for_one_that_is_killed(worker):
    numbered(6)
    go = Event()
    with ModelServer(lambda request: go.wait(120) and {"deductions": []}, api="openai") as server:
        set_policy(**server.policy_data(judge={"runs": 1}, nightly={"concurrency": 1}))
        doomed, survivor = worker(), worker()
        night = start_night()
        wait_until(lambda: len(server.requests) == 3)  # each takes one article at a time
        doomed.process.kill()
        doomed.process.wait()
        go.set()
        assert [entry["outcome"] for entry in entries_of(night)] == ["passed"] * 6
        assert survivor.output.count("taking a share") == 1
    assert (len(server.requests), all_runs()) == (7, {"passed": 6})


def test_a_worker_shares_each_turn_between_message_batches(worker):
    flawed(8)
    with BatchServer(editor) as server:
        set_policy(**server.policy_data(judge={"runs": 1}, nightly={"poll_seconds": 0.5}))
        worker()
        assert [entry["outcome"] for entry in entries_of(start_night())] == ["passed"] * 8
    assert (server.sizes, server.requests) == ([8] * 4, [])
