import json
import shutil
from datetime import timedelta
from pathlib import Path

import pytest
from sqlmodel import func, select

from copydesk.api import Decision, Tab
from copydesk.core import files
from copydesk.core.clock import now
from copydesk.policy.workspace import Workspace
from copydesk.review.work import UnsentWork
from copydesk.store import Store
from copydesk.store.leases import hold
from copydesk.store.runs import find_run
from copydesk.store.tables import BatchRequestRow, CallRow, RunRow
from support.command import copydesk
from support.model_server import ModelServer, error, in_turn
from support.newsroom import HALTS, PASSES, ask, listed, revised, set_policy, write


@pytest.fixture(autouse=True)
def _policy():
    set_policy()


def run(name, text, *flags):
    return ask("run", write(name, text), *flags)["run_id"]


def overtake(name):
    """Run a new text of the article, so that its earlier runs stand for nothing."""
    return run(name, f"{PASSES}\nThe fare is unchanged.\n")


def prune(*flags):
    ran = copydesk("prune", "--older-than", "0", "--format", "json", *flags)
    assert ran.code == 0, ran.err
    return json.loads(ran.out)


def folder(run_id):
    return Path(".copydesk/runs", run_id)


def stats():
    return json.loads(copydesk("stats", "--format", "json").out)


@pytest.mark.usefixtures("either_database")
def test_old_runs_go_and_neither_the_batch_nor_the_statistics_notice():
    old = [run("a.md", PASSES), run("a.md", HALTS)]
    latest, waiting = overtake("a.md"), run("b.md", HALTS)
    assert sorted(prune("--dry-run")["removed"]) == sorted(old)
    assert len(listed("history")) == 4
    done = prune()
    assert sorted(done["removed"]) == sorted(old)
    assert done["kept"] == {"latest_result": 1, "open_review": 1}
    assert {path.name for path in Path(".copydesk/runs").iterdir()} == {latest, waiting}
    assert old[1] not in (folder(latest) / "report.html").read_text()
    assert "2 unchanged and not run again" in copydesk("batch").out
    assert stats()["runs"] == 4
    copydesk("restore", latest, "--round", "0", "--out", "first.md")
    assert Path("first.md").read_text() == Path("articles/a.md").read_text()
    assert copydesk("review", waiting, "--approve").code == 0


def test_statistics_are_the_same_before_and_after():
    run("a.md", HALTS), run("a.md", PASSES), overtake("a.md")
    before = stats()
    assert len(prune()["removed"]) == 2
    assert stats() == before


def test_recent_runs_stay_and_an_age_must_be_given():
    run("a.md", PASSES), overtake("a.md")
    assert "Removed 0 runs" in copydesk("prune", "--older-than", "8w").out
    for flags, words in [((), "keep_days"), (("--older-than", "2999-01-01"), "in the future")]:
        ran = copydesk("prune", *flags)
        assert (ran.code, words in ran.err) == (2, True)
    assert len(listed("history")) == 2


def save_at_the_desk(run_id):
    with Store(Workspace.find()) as store:
        UnsentWork(store, find_run(store, run_id)).save(
            Decision(note="Ask Bo.", by="Ana"), Tab("page")
        )


def resubmit(run_id):
    Path("mine.md").write_text(HALTS.replace("a water taxi", "the ferry"))
    assert copydesk("review", run_id, "--resubmit", "mine.md").code == 0


PERSONS_WORK = {
    "a note": lambda id: copydesk("review", id, "--reject", "--note", "Too thin."),
    "a waiver": lambda id: copydesk("review", id, "--waive", "1"),
    "an undone edit": lambda id: copydesk("review", id, "--undo", "1"),
    "resubmitted text": resubmit,
    "saved desk work": save_at_the_desk,
    "an edited draft": lambda id: (folder(id) / "a.md").write_text("My own words."),
    "an unsent text": lambda id: (folder(id) / "unsent-0a1b2c3d.md").write_text("Mine."),
    "a source that was replaced": lambda id: copydesk("restore", id, "--write"),
}


@pytest.mark.parametrize("work", PERSONS_WORK.values(), ids=PERSONS_WORK)
def test_a_persons_work_stays_however_old(work):
    work(run("a.md", HALTS))
    overtake("a.md")
    Path("articles/a.md").unlink()
    theirs = {r["run_id"] for r in listed("history")[1:]}
    assert not theirs & set(prune()["removed"])
    assert all(copydesk("show", id).code == 0 and folder(id).is_dir() for id in theirs)


def test_an_undone_edit_stays_undone():
    copydesk("review", run("a.md", HALTS), "--undo", "1")
    run("a.md", f"{HALTS}\nThe fare is unchanged.\n")
    prune()
    assert ask("run", "articles/a.md")["edits"] == []


def test_a_displaced_file_stays():
    run("a.md", PASSES)
    revised("a.md").write_text("My own words.")
    displacing = overtake("a.md")
    run("a.md", PASSES)
    assert displacing not in prune()["removed"]
    assert (folder(displacing) / "displaced/a.md").read_text() == "My own words."


def test_a_delivered_file_is_still_known_for_copydesks_own():
    run("a.md", PASSES), run("a.md", HALTS)
    prune()
    assert not (folder(overtake("a.md")) / "displaced").exists()


def test_a_deleted_articles_last_result_goes_but_not_one_in_a_folder_that_is_away():
    gone, _ = run("a.md", PASSES), run("b.md", PASSES)
    Path("articles").rename("away")
    assert prune()["removed"] == []
    Path("away").rename("articles")
    Path("articles/a.md").unlink()
    assert prune()["removed"] == [gone]
    assert revised("a.md").exists()


@pytest.mark.usefixtures("waits")
def test_paid_calls_stay_until_their_run_has_reached_a_verdict():
    nothing = {"deductions": []}
    with ModelServer(in_turn(nothing, error(400), nothing)) as server:
        set_policy(**server.policy_data(judge={"runs": 2}))
        assert ask("run", write("a.md", PASSES), "--gates", "judge")["outcome"] == "error"
        assert prune()["kept"] == {"unfinished": 1}
        assert ask("run", "articles/a.md", "--gates", "judge")["usage"]["calls"] == 1
    done = prune()
    assert (len(done["removed"]), done["trimmed"]) == (1, 1)
    with Store(Workspace.find()) as store, store.session() as session:
        assert session.scalar(select(func.count(CallRow.id))) == 0


def test_a_run_that_a_message_batch_will_answer_stays():
    awaited, _ = run("a.md", PASSES), overtake("a.md")
    call = dict.fromkeys(("night_id", "key", "digest", "role", "model"), "x")
    call |= {"size": 1, "cost_usd": 0, "tokens": 1, "body": b"", "state": "sent"}
    with Store(Workspace.find()) as store, store.session() as session:
        session.add(BatchRequestRow(run_id=awaited, article="articles/a.md", **call))
    assert prune()["removed"] == []


def test_an_article_that_another_process_holds_is_left_alone():
    run("a.md", PASSES), overtake("a.md")
    with Store(Workspace.find()) as store, hold(store, "articles/a.md"):
        assert prune()["kept"]["in_use"] == 1
    assert len(prune()["removed"]) == 1


def test_a_night_prunes_by_the_retention_key_which_makes_no_article_due():
    old, _, _ = run("a.md", HALTS), run("a.md", PASSES), overtake("a.md")
    with Store(Workspace.find()) as store, store.session() as session:
        row = session.get_one(RunRow, old)
        row.started_at = row.finished_at = now() - timedelta(31)
    set_policy(nightly={"keep_days": 30})
    ran = copydesk("batch")
    assert "1 unchanged" in ran.out
    assert "Removed 1 run " in ran.err
    assert len(listed("history")) == 2


@pytest.mark.parametrize("command", ["show", "queue", "batch"])
def test_a_deleted_run_folder_is_rebuilt_when_it_is_asked_for(command):
    run_id = run("a.md", HALTS)
    before = {file.name: file.read_bytes() for file in folder(run_id).iterdir()}
    shutil.rmtree(".copydesk/runs")
    copydesk(command, *[run_id] * (command == "show"))
    assert {file.name: file.read_bytes() for file in folder(run_id).iterdir()} == before


def test_rebuilding_leaves_an_edited_draft_alone():
    run_id = run("a.md", HALTS)
    (folder(run_id) / "a.md").write_text("My own words.")
    (folder(run_id) / "report.html").unlink()
    copydesk("show", run_id)
    assert (folder(run_id) / "a.md").read_text() == "My own words."
    assert (folder(run_id) / "report.html").is_file()


@pytest.mark.parametrize("command", [["batch"], ["run", "articles"], ["prune", "--older-than=9"]])
def test_what_a_kill_left_in_revised_is_cleared(command):
    run("a.md", PASSES)
    for name in (".copydesk-0a1b2c3d.tmp", ".copydesk-mine.tmp"):
        revised(name).write_text("half")
    copydesk(*command)
    assert {file.name for file in revised("").iterdir()} == {"a.md", ".copydesk-mine.tmp"}


def test_clearing_does_not_harm_a_write_that_is_under_way(monkeypatch):
    once = [Path()]
    monkeypatch.setattr("os.fsync", lambda _: once and files.clear_leftovers([once.pop()]))
    files.write_atomically(Path("a.md"), b"whole")
    assert (once, Path("a.md").read_bytes()) == ([], b"whole")
