"""Nothing typed is lost."""

import pytest

from support.command import copydesk
from support.desk_server import opened_desk
from support.newsroom import HALTS, STUCK, ask, revised, write

MINE, THEIRS = "The regulars call it the ferry.", "The regulars call it the boat."


def test_choices_and_words_survive_a_restart(either_database, run_id):
    with opened_desk() as desk:
        page = desk.open(run_id).choose("edit-1", "undo").choose("finding-1", "rewrite", MINE)
        page.type(note="Half\ndone").save()
    with opened_desk() as desk:
        page = desk.open(run_id)
        assert (page.choice("edit-1"), page.words("finding-1")) == ("undo", MINE)
        assert page.fields["note"] == "Half\ndone"
        assert "begun by Ada" in desk.get("/").text
        page.press("approve")
        assert MINE in revised("a.md").read_text()
        assert "never sent" not in desk.get("/").text


def test_a_choice_that_is_taken_back_leaves_nothing(desk, run_id):
    page = desk.open(run_id)
    page.choose("finding-1", "rewrite", MINE).save()
    page.choose("finding-1", "", STUCK.strip()).save()
    assert "begun" not in desk.get("/").text and desk.open(run_id).spare == []


def test_a_save_that_comes_late_undoes_none_after_it(desk, run_id):
    page = desk.open(run_id).choose("finding-1", "rewrite", "The reg")
    early = dict(page.fields)
    page.save()
    page.choose("finding-1", "rewrite", MINE).save()
    page.fields = early
    page.save()
    page = desk.open(run_id)
    assert (page.words("finding-1"), page.spare) == (MINE, [])


def test_two_editors_choices_are_merged_and_neither_decides_unseen(desk, run_id):
    mine, theirs = desk.open(run_id), desk.as_editor("Bo").open(run_id)
    theirs.choose("edit-1", "undo").save()
    page = mine.choose("finding-1", "rewrite", MINE).press("approve")
    assert page.status == 409 and "changed in another window" in page.text
    assert (page.choice("edit-1"), page.words("finding-1")) == ("undo", MINE)
    assert "Chosen by Bo" in page.text
    page.press("approve")
    assert "alight from" in revised("a.md").read_text() and MINE in revised("a.md").read_text()


@pytest.mark.parametrize("name", ["Bo", "Ada"])
def test_words_that_an_editor_never_saw_are_set_aside(desk, run_id, name):
    mine, theirs = desk.open(run_id), desk.as_editor(name).open(run_id)
    theirs.choose("finding-1", "rewrite", THEIRS).save()
    for words in (MINE[:9], MINE):
        mine.choose("finding-1", "rewrite", words).save()
    page = desk.open(run_id)
    assert (page.words("finding-1"), page.spare) == (MINE, [THEIRS])
    assert page.press("discard").spare == []


def test_words_that_an_editor_saw_and_changed_are_replaced(desk, run_id):
    desk.as_editor("Bo").open(run_id).choose("finding-1", "rewrite", THEIRS).save()
    desk.open(run_id).choose("finding-1", "rewrite", MINE).save()
    assert desk.open(run_id).spare == []


def test_words_typed_after_another_has_decided_are_kept(desk, run_id):
    page = desk.open(run_id)
    copydesk("review", run_id, "--approve")
    assert page.choose("finding-1", "rewrite", MINE).press("approve").spare == [MINE]
    assert "Work that was never sent is kept with articles/a.md" in desk.get("/").text


def test_words_in_a_rejected_draft_can_still_be_read(desk, run_id):
    desk.open(run_id).choose("finding-1", "rewrite", MINE).press("reject")
    assert desk.open(run_id).spare == [MINE]


def test_choices_follow_their_words_into_a_changed_source(desk, run_id):
    page = desk.open(run_id).choose("edit-1", "undo").choose("finding-1", "rewrite", MINE)
    write("a.md", f"A new first line.\n\n{HALTS}")
    page = page.type(note="Mine").press("approve")
    assert page.status == 409 and "articles/a.md has changed" in page.text
    assert not revised("a.md").exists()
    page = page.press("run")
    assert (page.choice("edit-1"), page.words("finding-1")) == ("undo", MINE)
    assert page.fields["note"] == "Mine" and "in an earlier review" in page.text
    page.press("approve")
    assert revised("a.md").read_text() == f"A new first line.\n\n{HALTS}".replace(
        STUCK.strip(), MINE
    )
    assert "never sent" not in desk.get("/").text


def test_words_for_a_sentence_that_has_changed_are_shown_and_not_applied(desk, run_id):
    desk.open(run_id).choose("finding-1", "rewrite", MINE).save()
    page = desk.open(ask("run", write("a.md", HALTS.replace("morning", "evening")))["run_id"])
    assert (page.choice("finding-1"), page.spare) == ("", [MINE])
    page.press("discard").press("approve")
    assert "never sent" not in desk.get("/").text


def test_a_choice_does_not_pass_to_a_twin_of_its_finding(desk, run_id):
    desk.open(run_id).choose("finding-1", "waive").save()
    page = desk.open(ask("run", write("a.md", f"{STUCK}\n{HALTS}"))["run_id"])
    assert {page.choice(card) for card in page.tree.xpath("//li[@data-stop]/@id")} == {""}


def test_a_whole_text_outlives_its_source_and_can_be_taken_up_again(desk, run_id):
    desk.open(run_id).press("text").type(text=f"{MINE}\n").save()
    page = desk.open(ask("run", write("a.md", f"A new first line.\n\n{HALTS}"))["run_id"])
    assert page.spare == [MINE] and "A new first line." in page.text
    page = page.press("use-text")
    assert (page.fields["text"], page.spare) == (f"{MINE}\n", [])


def test_a_text_that_cannot_be_stored_stays_in_its_box(desk):
    run_id = ask("run", write("a.md", f"{HALTS}\nA café opens at six.\n", "cp1252"))["run_id"]
    page = desk.open(run_id).press("text").type(text="Łódź has no ferry.\n").press("approve")
    assert "cannot store “Ł”" in page.text and page.fields["text"] == "Łódź has no ferry.\n"
