"""Grading goes on in the background, however slow the model is and whether or not it fails."""

from pathlib import Path
from threading import Event

import pytest
import yaml

from support.desk_server import opened_desk
from support.model_server import ModelServer, error
from support.newsroom import HALTS, ask, listed, revised, set_policy, wait_until, write

MINE = "The regulars call it the ferry."


@pytest.fixture
def model():
    """A model that finds nothing wrong. `before` runs ahead of each reply, and may replace it."""

    def answer(request):
        return server.before() or {field: [] for field in request.wants}

    with ModelServer(answer) as server:
        server.before = lambda: None
        rules = yaml.safe_load(Path("policy.yaml").read_text())
        Path("policy.yaml").write_text(server.policy_yaml(**rules))
        yield server


def test_while_a_slow_model_grades_the_editor_goes_on_to_the_next_draft(model, desk):
    slow, quick = (ask("run", write(f"{name}.md", HALTS))["run_id"] for name in "ab")
    asked, go_on = Event(), Event()
    model.before = lambda: asked.set() or (go_on.wait(60) and None)
    desk.is_working, theirs = False, desk.as_editor("Bo").open(slow)
    page = desk.open(slow).choose("finding-1", "rewrite", MINE).press("approve")
    assert page.path == f"/runs/{quick}" and "Approving" in page.text and asked.wait(60)
    assert page.press("approve").path == "/"  # the slow one is not offered meanwhile
    wait_until(revised("b.md").exists)
    assert desk.open(slow).path.startswith("/tasks/") and not revised("a.md").exists()
    theirs.desk.is_working = False
    assert theirs.press("reject").status == 409
    go_on.set()
    desk.settle()
    assert MINE in revised("a.md").read_text()


def test_when_the_model_fails_everybody_is_told_and_the_work_can_be_sent_again(model, desk):
    run_id = ask("run", write("a.md", HALTS))["run_id"]
    model.before = lambda: error(400, "invalid_request_error", "The model is retired")
    page = desk.open(run_id).choose("finding-1", "rewrite", MINE).type(note="Mine").press("approve")
    for told in (page, desk.as_editor("Bo").get("/")):
        assert "did not go through" in told.text and "The model is retired" in told.text
    assert [result["run_id"] for result in listed("queue")] == [run_id]
    model.before = lambda: None
    page = desk.open(run_id)
    assert (page.words("finding-1"), page.fields["note"]) == (MINE, "Mine")
    assert "did not go through" not in page.press("approve").text
    assert MINE in revised("a.md").read_text()


def test_a_broken_policy_is_shown_and_loses_nothing(desk, run_id):
    page = desk.open(run_id).choose("finding-1", "rewrite", MINE)
    Path("policy.yaml").write_text("engin: rules\n")
    assert "engin" in page.press("approve").text
    set_policy()
    desk.open(run_id).press("approve")
    assert MINE in revised("a.md").read_text()


def test_a_decision_that_was_waiting_when_the_desk_stopped_is_carried_out_once(run_id):
    with opened_desk(working=False) as desk:
        assert (
            "Approving"
            in desk.open(run_id).choose("finding-1", "rewrite", MINE).press("approve").text
        )
    told = Event()
    with opened_desk(after=told.set) as desk, opened_desk(after=told.set):
        desk.settle()
        assert told.wait(30)
    assert MINE in revised("a.md").read_text() and len(listed("history")) == 2
