"""What becomes of a person's decision and words when the article is run again."""

from pathlib import Path

import pytest

from copydesk.api import Destination
from review.helpers import KEPT, decide, decision, delivered, night, run, waiting
from support.command import copydesk
from support.newsroom import FIXABLE, HALTS, PASSES, PLAIN, STUCK, revised, set_policy, write

MINE = f"{PLAIN}\nThe tide turns at noon.\n"


def displaced():
    return [file.read_text() for file in Path(".copydesk/runs").glob("*/displaced/*")]


def change_the_policy(monkeypatch):
    Path("policy.yaml").write_text(
        "tells: {rules: [{id: eggs, phrases: [eggs], points: 30, why: Bad.}]}"
    )


def turn_the_rule_off(monkeypatch):
    Path("policy.yaml").write_text("")


def upgrade(monkeypatch):
    monkeypatch.setattr("copydesk.runs.due.__version__", "99")


@pytest.mark.parametrize("change", [change_the_policy, turn_the_rule_off, upgrade])
def test_no_change_of_policy_or_release_overrules_a_person(monkeypatch, change):
    decided = {
        "rejected.md": decide(run(HALTS, "rejected.md"), "reject"),
        "back.md": decide(run(HALTS, "back.md"), "send-back", note="Again."),
        "approved.md": decide(run(HALTS, "approved.md"), "approve"),
        "waived.md": decide(run(HALTS, "waived.md"), waive=[1]),
        "mine.md": decide(run(HALTS, "mine.md"), "resubmit", text=MINE),
    }
    undecided = run(PASSES)
    change(monkeypatch)
    assert night().run_id != undecided.run_id
    assert {name: night(name).run_id for name in decided} == {
        n: r.run_id for n, r in decided.items()
    }
    assert [delivered(name) for name in decided] == [None, None, KEPT, KEPT, MINE]


@pytest.mark.parametrize("verb", ["reject", "send-back"])
def test_a_once_rejected_article_always_waits_and_shows_why(halted, verb):
    decide(halted, verb, note="Libel.")
    write("a.md", PLAIN)
    second = night()
    assert (second.outcome, delivered(), waiting()) == ("halted", None, [second.run_id])
    assert [reason.code for reason in second.reasons] == ["rejected_before"]
    assert [(one.verb, one.by, one.note) for one in second.earlier_decisions] == [
        (verb, "Ann", "Libel.")
    ]
    assert (decide(second, "approve").outcome, delivered()) == ("approved", PLAIN)
    third = run(MINE)
    assert (third.outcome, [one.verb for one in third.earlier_decisions]) == (
        "halted",
        ["approve", verb],
    )
    assert decide(third).outcome == "passed"


def test_a_rejection_that_was_taken_back_holds_nothing_up(halted, desk):
    desk.reopen(decide(halted, "reject").run_id)
    assert run(PLAIN).outcome == "passed"


def test_a_persons_halted_text_is_what_a_new_policy_grades(halted):
    mine = decide(halted, "resubmit", text=f"{MINE}\n{STUCK}")
    set_policy(loop={"max_rounds": 2})
    again = night()
    assert (again.parent, Path(again.output).read_text()) == (mine.run_id, f"{MINE}\n{STUCK}")


@pytest.mark.parametrize("again", [night, lambda: run(PLAIN)])
def test_a_changed_source_replaces_a_persons_text_only_with_a_copy_and_a_word(halted, desk, again):
    decide(halted, "resubmit", text=MINE)
    write("a.md", PLAIN)
    result = again()
    assert (delivered(), displaced()) == (PLAIN, [MINE])
    assert "displaced/a.md" in result.notes[-1] and "displaced/a.md" in desk.warning(result)


def test_changes_made_in_the_delivered_file_are_saved_when_an_approval_replaces_it():
    run(PASSES)
    revised("a.md").write_text(MINE)
    decide(run(HALTS), "approve")
    assert displaced() == [MINE]


def test_a_version_that_nobody_touched_is_replaced_without_a_copy():
    run(PASSES)
    assert run(PLAIN).notes == displaced() == []


def test_a_run_that_went_elsewhere_is_not_copied_over_an_edited_file(desk):
    run(PASSES)
    revised("a.md").write_text(MINE)
    desk.using(destination=Destination(Path("elsewhere"))).run("articles/a.md")
    assert (night().outcome, delivered()) == ("passed", MINE)


def test_a_rejected_text_waits_under_any_name(halted, desk):
    decide(halted, "reject", note="Libel.")
    Path("policy.yaml").write_text("")
    desk = desk.reloaded()
    with desk:
        for again in (run(HALTS, "b.md"), desk.run(desk.upload(("a.md", HALTS.encode())))):
            assert [reason.code for reason in again.reasons] == ["rejected_before"]
            assert [one.note for one in again.earlier_decisions] == ["Libel."]
    assert (delivered("b.md"), run(PLAIN, "c.md").outcome) == (None, "passed")


@pytest.mark.parametrize("flags", [["--write"], ["--out", "out"], ["--write", "--out", "out"]])
def test_a_folder_run_delivers_the_approved_text_to_its_destination(desk, flags):
    run(PLAIN)  # so that the approval replaces a file in revised/
    approved = decide(run(HALTS), "approve", text=MINE)
    decide(run(STUCK, "b.md"), "reject")
    for _ in range(2):
        results = copydesk("run", "articles", *flags, "--format", "json").articles
        assert [one["outcome"] for one in results] == [approved.outcome, "rejected"]
    source = Path("articles/a.md")
    assert source.read_text() == (MINE if "--write" in flags else HALTS)
    assert [file.read_text() for file in Path().glob("out/*/*")] == [MINE] * ("--out" in flags)
    assert (night().run_id, waiting()) == (approved.run_id, [])
    desk.reopen(approved.run_id)
    assert (source.read_text(), Path("articles/b.md").read_text()) == (HALTS, STUCK)


@pytest.mark.parametrize("flags", [[], ["--write"]])
def test_a_named_file_replaces_a_persons_approved_words_only_by_approval(halted, flags):
    decide(halted, "approve", text=MINE, note="Mine.")
    Path("policy.yaml").write_text("")
    said = copydesk("run", "articles/a.md", *flags).out
    assert "A person already decided this text" in said and "Mine." in said
    Path("policy.yaml").write_text("tells: {pass: 0.5}")
    again = night()
    assert [reason.code for reason in again.reasons] == ["approved_before"]
    assert (delivered(), Path("articles/a.md").read_text()) == (MINE, HALTS)
    decide(again, "approve")
    assert (delivered(), displaced()) == (HALTS, [MINE])


def test_words_approved_into_the_source_are_not_edited_there_unseen(halted, desk):
    writing = desk.using(destination=Destination(write=True))
    writing.decide(halted.run_id, decision(halted, "approve", text=f"{MINE}\n{FIXABLE}"))
    assert writing.run("articles/a.md").outcome == "halted"
    assert Path("articles/a.md").read_text() == f"{MINE}\n{FIXABLE}"
