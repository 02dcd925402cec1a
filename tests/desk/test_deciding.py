"""An editor's choices and decisions, made through plain forms."""

import io
from pathlib import Path

import pytest

from support import word
from support.command import copydesk
from support.newsroom import FIXABLE, HALTS, PASSES, PLAIN, STUCK, ask, listed, revised, write

MENDED = "Most of the regulars call the morning boat the ferry, and leave it there."
KEPT = HALTS.replace("alight from", "leave")


def shown(run_id):
    return ask("show", run_id)


def test_one_press_approves_and_opens_the_next_draft(desk, run_id):
    second = ask("run", write("b.md", HALTS))["run_id"]
    page = desk.open(run_id).type(note="Fine by me.").press("approve")
    assert page.path == f"/runs/{second}"
    assert page.texts("//*[@id='activity']")[0].startswith("Approved")
    assert revised("a.md").read_text() == KEPT
    decision = shown(run_id)["decision"]
    assert (decision["by"], decision["via"], decision["note"]) == ("Ada", "desk", "Fine by me.")
    assert "The desk is clear" in page.press("reject").text
    assert shown(second)["outcome"] == "rejected" and not revised("b.md").exists()


def test_a_decision_applies_once(desk, run_id):
    mine, theirs = desk.open(run_id), desk.as_editor("Bo").open(run_id)
    theirs.press("reject")
    for _ in range(2):
        page = mine.press("approve")
        assert page.status == 409 and "Rejected by Bo" in page.text
    assert not revised("a.md").exists()


def test_the_desk_follows_a_decision_in_the_terminal(desk, run_id):
    page = desk.open(run_id)
    assert copydesk("review", run_id, "--approve", "--by", "Cy").code == 0
    news = desk.client.get(f"/pulse?run={run_id}").json()
    assert "Approved by Cy, in the terminal" in news["elsewhere"]
    assert page.press("reject").status == 409
    assert desk.get("/").titles == []
    assert "Approved by Cy, in the terminal" in desk.get("/decided").text


def test_the_terminal_signs_with_the_editors_name(run_id):
    decision = ask("review", run_id, "--waive", "1")
    assert shown(decision["parent"])["decision"]["by"] == "Ada"


def test_a_finding_is_rewritten_in_its_sentence_and_only_what_changed_is_an_edit(desk, run_id):
    page = desk.open(run_id)
    assert page.words("finding-1") == STUCK.strip()
    page.choose("edit-1", "undo").choose("finding-1", "rewrite", MENDED).press("approve")
    assert revised("a.md").read_text() == f"{PLAIN}\n{FIXABLE}\n{MENDED}\n"
    result = shown(shown(run_id)["decision"]["next_run"])
    assert result["outcome"] == "passed"
    assert all(
        edit["by"] == "person" and "regulars" not in edit["before"] for edit in result["edits"]
    )
    assert "Passed after changes by Ada" in desk.get("/decided").text


@pytest.mark.parametrize(
    ("around", "left"),
    [
        ("{} Nobody minds.\n", "Nobody minds.\n"),
        ("{}\nNobody minds.\n", "Nobody minds.\n"),
        ("Nobody minds. {}\n\nIt rains.\n", "Nobody minds.\n\nIt rains.\n"),
        ("{}\n\nIt rains.\n", "It rains.\n"),
        ("It rains.\n\n{}\n", "It rains.\n"),
    ],
)
def test_an_emptied_box_cuts_its_sentence(desk, around, left):
    run_id = ask("run", write("a.md", f"{PLAIN}\n{around.format(STUCK.strip())}"))["run_id"]
    page = desk.open(run_id).choose("finding-1", "rewrite", "")
    assert '</del><a class="number finding"' in page.save()
    page.press("approve")
    assert revised("a.md").read_text() == f"{PLAIN}\n{left}"


def test_two_findings_in_one_sentence_are_both_mended_unless_they_clash(desk):
    sentence = "The water taxi leaves at six, and the second water taxi follows it an hour later."
    run_id = ask("run", write("a.md", f"{PLAIN}\n{sentence}\n"))["run_id"]
    page = desk.open(run_id).choose(
        "finding-1", "rewrite", sentence.replace("water taxi", "boat", 1)
    )
    page.choose("finding-2", "rewrite", sentence.replace("water taxi", "ferry"))
    page.save()
    assert "overlaps another" in page.news["problem"]
    assert page.press("approve").status == 409 and shown(run_id)["outcome"] == "halted"
    page.choose("finding-2", "rewrite", sentence.replace("second water taxi", "ferry"))
    page.press("approve")
    assert "The boat leaves at six, and the ferry follows it" in revised("a.md").read_text()


def test_a_finding_is_settled_by_a_rewrite_that_takes_its_words(desk):
    sentence = "The water taxi leaves at six, and the second water taxi follows it an hour later."
    page = desk.open(ask("run", write("a.md", f"{PLAIN}\n{sentence}\n"))["run_id"])
    page.choose("finding-1", "rewrite", "Boats leave at six and seven.").save()
    assert page.news["overtaken"] == [2]


def test_a_waiver_stays_on_its_words_when_earlier_ones_are_rewritten(desk):
    later = "Visitors who ask for the water taxi are shown to the same boat as everybody else.\n"
    run_id = ask("run", write("a.md", f"{STUCK}\n{PLAIN}\n{later}"))["run_id"]
    page = desk.open(run_id).choose("finding-1", "rewrite", "Nobody minds.")
    page.choose("finding-2", "waive").press("grade")
    assert revised("a.md").read_text() == f"Nobody minds.\n\n{PLAIN}\n{later}"


def test_each_choice_shows_in_the_text_at_once_and_keeps_its_number(desk, run_id):
    page = desk.open(run_id).choose("edit-1", "undo").choose("finding-1", "waive")
    html = page.save()
    assert "Cyclists alight from<a" in html and "water taxi<a" in html
    assert "<del>" not in html and "<mark>" not in html
    html = page.choose("edit-1", "reword", "step off").save()
    assert '<del>alight from</del><ins>step off</ins><a class="number edit"' in html


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_the_whole_text_is_delivered_just_as_it_was_typed(desk, ending):
    run_id = ask("run", write("a.md", HALTS.replace("\n", ending)))["run_id"]
    page = desk.open(run_id).choose("edit-1", "undo").press("text")
    assert page.fields["text"].replace("\r", "") == HALTS
    # A rule would change the last sentence, were it let loose on a person's words.
    typed = HALTS.replace(STUCK, f"{MENDED}\n\nDogs alight from it first.\u202b\n")
    marks = page.type(text=typed).press("marks")
    assert "Dogs" in " ".join(marks.texts("//article//ins"))
    marks.press("approve")
    assert revised("a.md").read_bytes().decode() == typed.replace("\n", ending)


def test_opening_the_whole_text_changes_nothing(desk, run_id):
    desk.open(run_id).press("text").press("marks").press("approve")
    assert shown(run_id)["outcome"] == "approved"


def test_an_emptied_text_is_refused_and_not_taken_for_no_change(desk, run_id):
    page = desk.open(run_id).press("text").type(text="").press("approve")
    assert page.status == 409 and "the new text is empty" in page.text


def test_grading_again_brings_back_a_draft_that_still_halts(desk, run_id):
    page = desk.open(run_id).press("grade")
    [waiting] = listed("queue")
    assert (waiting["parent"], page.path) == (run_id, f"/runs/{waiting['run_id']}")
    assert page.choice("edit-1") == "" and "still needs you" in page.text


def test_an_edit_in_an_article_that_passed_can_be_undone(desk):
    run_id = ask("run", write("a.md", PASSES))["run_id"]
    assert len(desk.get("/passed").titles) == 1
    desk.open(run_id).choose("edit-1", "undo").press("grade")
    assert revised("a.md").read_text() == PASSES


def test_a_suggestion_is_accepted(desk):
    text = f"{HALTS}\nHere's the uncomfortable truth: most dogs dislike the ramp.\n"
    page = desk.open(ask("run", write("a.md", text))["run_id"])
    page.choose("finding-2", "accept").press("approve")
    assert revised("a.md").read_text() == f"{KEPT}\nMost dogs dislike the ramp.\n"


def test_a_rejection_says_that_an_earlier_version_still_stands(desk):
    ask("run", write("a.md", PASSES))
    page = desk.open(ask("run", write("a.md", HALTS))["run_id"]).press("reject")
    assert "An earlier version was left in revised/articles/a.md" in page.text


def test_claims_that_are_not_confirmed_are_confirmed_together(desk):
    write("notes.txt", "The weather was fine.\n")
    body = "The pier opened in 1921.\n\nIts café seats 48 people.\n"
    run_id = ask("run", write("a.md", f"---\nsources: [notes.txt]\n---\n\n{body}"))["run_id"]
    page = desk.open(run_id)
    assert "2 claims not confirmed" in page.text
    page.press("confirm-all").press("grade")
    assert body in revised("a.md").read_text()


def test_a_draft_goes_back_as_a_page_with_the_editors_choices_made(desk):
    later = "Visitors who ask for the water taxi are shown to the same boat as everybody else.\n"
    run_id = ask("run", write("a.md", f"{HALTS}\n{later}"))["run_id"]
    page = desk.open(run_id).choose("edit-1", "reword", "step off").choose("finding-2", "waive")
    assert "note for the writer" in page.press("send-back").text
    page.type(note="Please find <b>another</b> word.").press("send-back")
    result = shown(run_id)
    assert (result["outcome"], result["decision"]["sent_back"]) == ("rejected", True)
    letter = desk.get(f"/runs/{run_id}/writer")
    assert letter.texts("//header/blockquote") == ["Please find <b>another</b> word."]
    assert letter.texts("//article//ins") == ["step off"]
    assert letter.texts("//article//mark") == ["water taxi"]
    assert "copydesk review" not in letter.html and str(Path.cwd()) not in letter.html

    again = ask("run", write("a.md", f"{HALTS}\nA new last line.\n"))["run_id"]
    page = desk.open(again)  # the editor need not make the same choice twice
    assert (page.choice("edit-1"), page.words("edit-1")) == ("reword", "step off")
    assert page.fields["note"] == ""


@pytest.fixture
def word_run():
    file = write("a.docx", "")
    file.write_bytes(word.docx(*PLAIN.splitlines(), FIXABLE.strip(), STUCK.strip()))
    return ask("run", file)["run_id"]


def reads(data):
    return [word.words_in(p) for p in _accepted(word.tree_of(data)).iter(f"{word.W}p")]


def _accepted(tree):
    for deletion in list(tree.iter(f"{word.W}del")):
        deletion.getparent().remove(deletion)
    return tree


def test_a_word_draft_goes_back_with_the_note_and_findings_as_comments(desk, word_run):
    page = desk.open(word_run).type(note="One word to change.").press("send-back")
    assert "Download the Word file for the writer" in page.text
    data = desk.client.get(f"/runs/{word_run}/download").content
    assert word.changes_in(data) == ["-alight from", "+leave"]
    comments = str(word.comments_in(data))
    assert "Ada writes: One word to change." in comments and "Not our word." in comments


@pytest.mark.parametrize("joint", [" ", "\n", "\n\n"])
def test_typing_in_a_word_draft_becomes_tracked_changes(desk, word_run, joint):
    page = desk.open(word_run).press("text")
    typed = page.fields["text"].replace(STUCK.strip(), f"{MENDED}{joint}So do we.")
    page.type(text=typed).press("approve")
    data = revised("a.docx").read_bytes()
    assert " ".join(reads(data)).split() == typed.split()
    assert "-alight from" in word.changes_in(data)


def test_an_html_draft_is_shown_and_rewritten_in_words(desk):
    html = f"<p>{PLAIN}</p>\n<p>{STUCK.replace('water taxi', 'water <b>taxi</b>')}</p>\n"
    page = desk.open(ask("run", write("a.html", html))["run_id"])
    assert page.words("finding-1") == "water taxi"
    page.choose("finding-1", "rewrite", "<ferry>").press("approve")
    assert "&lt;ferry&gt;" in revised("a.html").read_text()


def test_a_piped_article_can_be_reviewed(desk, monkeypatch):
    runs = []
    for _ in range(2):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(HALTS.encode())))
        runs.append(ask("run", "-")["run_id"])
    desk.open(runs[0]).choose("finding-1", "waive").save()
    assert desk.open(runs[1]).choice("finding-1") == ""
    desk.open(runs[0]).press("approve")
    assert [result["run_id"] for result in listed("queue")] == runs[1:]
