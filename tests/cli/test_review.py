"""The terminal's part of a review: its flags, questions and messages. See `tests/review`."""

import io
import json
import re
from pathlib import Path

import pytest

from copydesk import Copydesk
from review.helpers import KEPT, Editor, delivered, run_sourced
from support.command import copydesk
from support.newsroom import FIXABLE, HALTS, PASSES, PLAIN, STUCK, ask, listed, set_policy, write


@pytest.fixture
def run_id():
    set_policy()
    return ask("run", write("a.md", HALTS))["run_id"]


def test_flags_build_on_the_choices_of_a_reopened_decision(run_id):
    assert copydesk("review", run_id, "--reword", "1=get off", "--approve").code == 0
    assert copydesk("review", run_id, "--reopen").code == 0
    again = copydesk("review", run_id, "--waive", "1", "--approve")
    assert "Warning" not in again.err and delivered() == HALTS.replace("alight from", "get off")
    assert copydesk("review", run_id, "--reopen").code == 0
    assert copydesk("review", run_id, "--undo", "1", "--approve").code == 0
    assert delivered() == HALTS


def test_a_draft_is_found_decided_reopened_and_written_into_its_source(run_id, monkeypatch):
    assert copydesk("queue").out.startswith(f"{run_id}  articles/a.md: halted")
    shown = copydesk("show", run_id).out
    assert "edit 1  “alight from” → “leave”" in shown and "(finding 1)" in shown

    flags = ("--reword", "1=get off", "--waive", "1-1", "--by", "Ann", "--note", "Ours.")
    assert "1 waived by a person" in copydesk("review", run_id, *flags).out.splitlines()[0]
    made = ask("show", run_id)["decision"]
    assert (made["action"], made["by"], made["via"], len(made["waived"])) == (
        "resubmit",
        "Ann",
        "terminal",
        1,
    )
    assert copydesk("review", run_id, "--approve").code == 2

    reopened = copydesk("review", run_id, "--reopen")
    assert (reopened.code, "was withdrawn" in reopened.err, delivered()) == (0, True, None)
    monkeypatch.setattr("sys.stdin", io.StringIO("approve\n"))
    assert copydesk("review", run_id, "--write").code == 0
    assert Path("articles/a.md").read_text() == HALTS.replace("alight from", "get off")
    assert listed("queue") == []


def test_a_file_is_resubmitted(run_id):
    Path("mine.md").write_text(PLAIN)
    assert ask("review", run_id, "--resubmit", "mine.md")["parent"] == run_id
    assert delivered() == PLAIN


def test_the_queue_names_a_draft_that_changed_while_it_waited(run_id):
    write("a.md", PLAIN)
    assert "articles/a.md has changed" in copydesk("queue").out
    printed = json.loads(copydesk("queue", "--format", "json").out)
    assert (printed["articles"], printed["stalled"][0]["run_id"]) == ([], run_id)


@pytest.mark.parametrize(("answer", "text"), [(None, KEPT), ("\n", None), ("go\n", KEPT)])
def test_approving_over_unsent_work_warns_and_on_a_terminal_asks(run_id, monkeypatch, answer, text):
    with Copydesk.open() as desk:
        Editor(desk, desk.result(run_id), "Bo").save(fix={1: "bus"})
    monkeypatch.setattr("sys.stdin", stdin := io.StringIO(answer))
    stdin.isatty = lambda: answer is not None
    assert "Bo began work on this draft" in copydesk("review", run_id, "--approve").err
    assert delivered() == text


def test_confirm_says_what_it_leaves_out():
    halted = run_sourced("The new ramp cost £7m to build.\n\nIt will carry 4,000 cars a day.")
    ran = copydesk("review", halted.run_id, "--confirm", "--format", "json")
    assert (ran.code, "leaves out 1 claim" in ran.err) == (1, True)
    second = ran.articles[0]["run_id"]
    assert "--confirm-claim 1" in copydesk("review", second, "--confirm").err
    assert ask("review", second, "--confirm-claim", 1)["outcome"] == "approved"


@pytest.mark.parametrize(
    "flags",
    [
        "--approve --reject",
        "--resubmit missing.md",
        "--undo 2",
        "--undo 0",
        "--undo one",
        "--undo 3-1",
        "--reword 1",
        "--undo 1 --reword 1=go",
        "--reject --waive 1",
        "--resubmit policy.yaml --undo 1",
        "--reopen",
        "--reopen --approve",
    ],
)
def test_a_mistaken_command_gets_one_line_and_changes_nothing(run_id, flags):
    ran = copydesk("review", run_id, *flags.split())
    assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert [article["outcome"] for article in listed("history")] == ["halted"]


@pytest.mark.parametrize(
    ("typed", "outcome", "text"),
    [
        ("u\nw\ng\n", "passed", HALTS),
        ("r\nget off\n\na\n", "approved", HALTS.replace("alight from", "get off")),
        ("\nr\nbus\n\n", "passed", KEPT.replace("water taxi", "bus")),
        ("\ns\nAll is well.\n\n", "passed", KEPT.replace(STUCK, "All is well.\n")),
        ("done\napprove\n", "approved", KEPT),
        ("k\nk\nr\n", "rejected", None),
        ("u\nw\n", "halted", None),
        ("x\nk\nk\na\n", "halted", None),
        ("\n\n\n", "halted", None),
    ],
)
def test_stepping_through_applies_only_what_is_confirmed(run_id, monkeypatch, typed, outcome, text):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    ran = copydesk("review", run_id, "--format", "json")
    assert f"was     {FIXABLE[:40]}" in ran.err
    assert (ran.articles[0]["outcome"], delivered()) == (outcome, text)


def test_answers_that_cannot_be_applied_are_given_back_as_flags(monkeypatch):
    set_policy()
    run_id = ask("run", write("a.md", f"{HALTS}\nThe café is shut.\n", "cp1252"))["run_id"]
    monkeypatch.setattr("sys.stdin", io.StringIO("r\nget off\nr\nŁódź bus\ng\n"))
    ran = copydesk("review", run_id)
    assert ran.code == 2
    assert f"review {run_id} --reword '1=get off' --fix '1=Łódź bus'" in ran.err


def test_a_run_that_replaced_its_source_can_be_reviewed_once_the_draft_is_back():
    set_policy()
    run_id = ask("run", write("a.md", PASSES), "--write")["run_id"]
    assert "--round 0 --write" in copydesk("review", run_id, "--undo", 1).err
    copydesk("restore", run_id, "--round", 0, "--write")
    assert ask("review", run_id, "--undo", 1)["edits"] == []


def test_any_version_can_be_restored_but_never_over_a_file_unasked(run_id):
    assert copydesk("restore", run_id, "--round", 0, "--out", "first.md").code == 0
    for flags in ("--out articles/a.md", "--out first.md", "--round 7", f"--round {10**30}"):
        assert copydesk("restore", run_id, *flags.split()).code == 2
    assert Path("articles/a.md").read_text() == Path("first.md").read_text() == HALTS
    write("a.md", PLAIN)
    assert copydesk("restore", run_id, "--write").code == 0
    (saved,) = Path(".copydesk/runs", run_id).glob("replaced-*")
    assert (Path("articles/a.md").read_text(), saved.read_text()) == (KEPT, PLAIN)


def test_the_next_review_shows_the_earlier_rejection_and_its_note(run_id):
    copydesk("review", run_id, "--reject", "--by", "Ann", "--note", "Libel.")
    again = ask("run", write("a.md", f"{HALTS}\nIt opens at six.\n"))["run_id"]
    for printed in (copydesk("queue").out, copydesk("show", again).out):
        assert re.search("earlier rejected by Ann on .*: “Libel.”", printed)


def test_a_mistaken_choice_is_taken_back_and_made_again_without_the_desk(run_id, monkeypatch):
    copydesk("review", run_id, "--fix", "1=bsu")
    copydesk("review", run_id, "--reopen")
    monkeypatch.setattr("sys.stdin", stdin := io.StringIO("start\nkeep\nwaive\ngrade\n"))
    stdin.isatty = lambda: True
    assert (copydesk("review", run_id).code, delivered()) == (0, KEPT)
    assert "Nothing is waiting" in copydesk("queue").err
    with Copydesk.open() as desk:
        assert [typed.value for typed in desk.review(run_id).unused] == ["bsu"]


@pytest.mark.parametrize(
    ("flags", "ending"),
    [
        (["--rewrite", "1=Regulars like it."], "\n\nRegulars like it.\n"),
        (["--fix", "1="], "boat a and think no more of it.\n"),
    ],
)
def test_a_sentence_is_rewritten_or_a_quote_is_cut(run_id, flags, ending):
    copydesk("review", run_id, "--approve", *flags)
    assert delivered().endswith(ending)


@pytest.mark.parametrize(
    ("flags", "outcome"),
    [(["--approve"], "approved"), (["--reject"], "rejected"), (["--fix", "1=bus"], "passed")],
)
def test_running_the_folder_leaves_a_decision_standing(run_id, flags, outcome):
    decided, text = ask("review", run_id, *flags)["run_id"], delivered()
    set_policy(loop={"max_rounds": 2})
    again = ask("run", "articles", "--diff")
    assert (again["run_id"], again["outcome"], delivered()) == (decided, outcome, text)
    assert listed("queue") == []
    assert ask("run", "articles/a.md")["outcome"] == "halted"
