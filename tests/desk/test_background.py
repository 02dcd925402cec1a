"""Tasks are carried out once, through errors and restarts, while the desk goes on answering."""

from pathlib import Path
from threading import Event

import pytest

from copydesk.review import decide, tasks
from copydesk.review.work import answer_of
from copydesk.store.history import find_run
from copydesk.store.tasks import change_task, tasks_in
from support.desk_server import opened_desk
from support.newsroom import HALTS, ask, listed, revised, set_policy, wait_until, write

MINE = "The regulars call it the ferry."


def test_a_decision_that_was_waiting_when_the_desk_stopped_is_carried_out(either_database, run_id):
    with opened_desk(working=False) as desk:
        mine, theirs = desk.open(run_id), desk.as_editor("Bo").open(run_id)
        assert "Approving" in mine.choose("finding-1", "rewrite", MINE).press("approve").text
        assert theirs.press("reject").status == 409
    told = Event()
    with opened_desk(after=told.set) as desk:
        desk.settle()
        assert told.wait(30)
    assert MINE in revised("a.md").read_text()


def test_an_approval_that_was_stopped_between_its_two_steps_is_finished(run_id):
    with opened_desk(working=False) as desk:
        desk.open(run_id).choose("edit-1", "undo").press("approve")
        [task] = tasks_in(desk.store, "pending")
        change_task(desk.store, task, attempts=1)
        answer = answer_of(find_run(desk.store, run_id).result, task.answer.fields)
        decide(desk.store, run_id, tasks.replace(answer, by="Ada", via="desk"))
    with opened_desk() as desk:
        desk.settle()
    assert [run["outcome"] for run in listed("history")] == ["approved", "superseded"]
    assert revised("a.md").read_text() == HALTS


def test_a_task_that_keeps_stopping_the_desk_is_given_up(run_id):
    with opened_desk(working=False) as desk:
        desk.open(run_id).press("grade")
        change_task(desk.store, *tasks_in(desk.store, "pending"), attempts=tasks.MOST_ATTEMPTS)
    with opened_desk() as desk:
        desk.settle()
        assert "the desk stopped 3 times" in desk.get("/").text


@pytest.mark.parametrize("trouble", ["policy", "bug"])
def test_a_failure_is_shown_and_the_work_can_be_sent_again(desk, run_id, trouble):
    page = desk.open(run_id).choose("finding-1", "rewrite", MINE)
    with pytest.MonkeyPatch.context() as patch:
        if trouble == "bug":
            patch.setattr(tasks, "decide", lambda *_: 1 / 0)
        else:
            Path("policy.yaml").write_text("engin: rules\n")
        page = page.press("approve")
    assert ("division by zero" if trouble == "bug" else "engin") in page.text
    assert "did not go through" in desk.as_editor("Bo").get("/").text
    set_policy()
    page = desk.open(run_id).press("approve")
    assert MINE in revised("a.md").read_text() and "did not go through" not in page.text


def test_a_plain_approval_does_not_wait_for_other_drafts_to_be_graded(desk, monkeypatch):
    *slow, quick = (ask("run", write(f"{name}.md", HALTS))["run_id"] for name in "abcd")
    go_on = Event()

    def held_up(store, run_id, answer, job):
        if answer.makes_a_run:
            job.progress("asking the judge")
            go_on.wait(60)
        return decide(store, run_id, answer, job)

    monkeypatch.setattr(tasks, "decide", held_up)
    desk.is_working = False
    opened = [desk.open(run_id).press("grade").path for run_id in slow]
    assert opened == [f"/runs/{run_id}" for run_id in (*slow[1:], quick)]
    assert desk.open(quick).press("approve").path == "/"  # the others are not offered meanwhile
    wait_until(revised("d.md").exists)
    wait_until(lambda: "Asking the judge" in desk.open(slow[0]).text)
    go_on.set()
    desk.settle()
    assert [result["parent"] in slow for result in listed("queue")] == [True] * 3


def test_two_desks_on_one_store_carry_out_a_task_once(run_id):
    with opened_desk(working=False) as desk:
        desk.open(run_id).press("grade")
    with opened_desk() as desk, opened_desk():
        desk.settle()
        assert tasks_in(desk.store, "failed") == []
    assert len(listed("history")) == 2
