"""What becomes of a person's words when the article is run again."""

from pathlib import Path

import pytest

from support.command import copydesk
from support.newsroom import HALTS, PASSES, PLAIN, STUCK, ask, listed, revised, set_policy, write

MINE = f"{PLAIN}\nThe tide turns at noon.\n"


def resubmit(run_id, text):
    Path("mine.md").write_text(text)
    return ask("review", run_id, "--resubmit", "mine.md")


def displaced():
    return [file.read_text() for file in Path(".copydesk/runs").glob("*/displaced/*")]


def test_a_rewording_outlasts_changes_of_policy():
    copydesk("review", ask("run", write("a.md", PASSES))["run_id"], "--reword", "1=get off")
    for rounds in (2, 3):
        set_policy(loop={"max_rounds": rounds})
        assert ask("batch")["outcome"] == "passed"
        assert revised("a.md").read_text() == PASSES.replace("alight from", "get off")
    assert [run["outcome"] for run in listed("history")] == ["passed"] * 3 + ["superseded"]
    assert "1 unchanged" in copydesk("batch").out
    assert displaced() == []


def test_a_new_policy_is_applied_to_the_resubmitted_text(run_id):
    mine = resubmit(run_id, MINE)
    rule = {"id": "sea", "phrases": ["tide"], "replacement": "sea", "why": "Ours.", "fix": "Do."}
    set_policy(tells={"rules": [rule]})
    assert ask("batch")["parent"] == mine["run_id"]
    assert (revised("a.md").read_text(), displaced()) == (MINE.replace("tide", "sea"), [])
    assert Path("articles/a.md").read_text() == HALTS
    assert ask("show", mine["run_id"])["decision"] is None


def test_a_persons_halted_text_goes_on_waiting_until_it_is_rejected(run_id):
    resubmit(run_id, f"{MINE}\n{STUCK}")
    set_policy(loop={"max_rounds": 2})
    copydesk("batch")
    (waiting,) = listed("queue")
    assert Path(waiting["output"]).read_text() == f"{MINE}\n{STUCK}"
    copydesk("review", waiting["run_id"], "--reject")
    set_policy(loop={"max_rounds": 3})
    assert "tide" not in Path(ask("batch")["output"]).read_text()


def test_after_a_waiver_alone_the_source_is_run_with_the_waiver(run_id):
    copydesk("review", run_id, "--waive", 1)
    set_policy(loop={"max_rounds": 2})
    again = ask("batch")
    assert (again["outcome"], again["parent"], len(again["edits"])) == ("passed", None, 1)


@pytest.mark.parametrize("command", ["batch", "run articles"])
def test_a_changed_source_replaces_a_persons_text_only_with_a_copy_and_a_word(run_id, command):
    resubmit(run_id, MINE)
    write("a.md", PLAIN)
    said = copydesk(*command.split()).out
    assert (revised("a.md").read_text(), displaced()) == (PLAIN, [MINE])
    assert "a person's changes" in said and "displaced/a.md" in said
    assert "a person's changes" not in copydesk("batch").out


def test_changes_made_in_the_delivered_file_are_saved_when_an_approval_replaces_it():
    copydesk("run", write("a.md", PASSES))
    revised("a.md").write_text(MINE)
    ran = copydesk("review", ask("run", write("a.md", HALTS))["run_id"], "--approve")
    assert (ran.code, displaced(), "displaced/a.md" in ran.err) == (0, [MINE], True)


def test_a_version_that_nobody_touched_is_replaced_without_a_copy():
    copydesk("run", write("a.md", PASSES))
    assert ask("run", write("a.md", PLAIN))["notes"] == displaced() == []


def test_a_run_that_went_elsewhere_is_not_copied_over_an_edited_file():
    copydesk("run", write("a.md", PASSES))
    revised("a.md").write_text(MINE)
    copydesk("run", "articles/a.md", "--out", "elsewhere")
    assert (ask("batch")["outcome"], revised("a.md").read_text()) == ("passed", MINE)
