"""An editor's journeys through the desk's forms. The rules of a review are tested at the API."""

from pathlib import Path

import pytest

from support import word
from support.command import copydesk
from support.newsroom import FIXABLE, HALTS, PASSES, PLAIN, STUCK, ask, listed, revised, write

MINE, THEIRS = "The regulars call it the ferry.", "The regulars call it the boat."
KEPT = HALTS.replace("alight from", "leave")
SOURCED = """\
---
sources: [notes.txt]
---

The pier was opened by the mayor.

Its café seats 48 people.
"""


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
    typed = HALTS.replace(STUCK, f"{MINE}\n\nDogs alight from it first.\u202b\n")
    marks = page.type(text=typed).press("marks")
    assert "Dogs" in " ".join(marks.texts("//article//ins"))
    marks.press("approve")
    assert revised("a.md").read_bytes().decode() == typed.replace("\n", ending)


@pytest.mark.parametrize("after", ["", "\n\nIt rained.", "\n\n## Fares\n\nThey rose."])
def test_a_cut_paragraph_keeps_its_card_beside_it(desk, after):
    text = f"The pier is open.\n\nWe took the water taxi.{after}\n"
    page = desk.open(ask("run", write("a.md", text))["run_id"])
    page.choose("finding-1", "rewrite", "").save()
    [block] = [block for block in page.news["blocks"] if block["cards"]]
    assert "We took the water taxi." in block["html"] and "pier" not in block["html"]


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
    assert page.choice("edit-1") == "keep" and "still needs you" in page.text


def test_an_edit_in_an_article_that_passed_can_be_undone(desk):
    run_id = ask("run", write("a.md", PASSES))["run_id"]
    assert len(desk.get("/passed").titles) == 1
    desk.open(run_id).choose("edit-1", "undo").press("grade")
    assert revised("a.md").read_text() == PASSES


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


def test_words_that_were_graded_and_never_delivered_outlast_a_change_of_source(desk, run_id):
    desk.open(run_id).choose("edit-1", "reword", "quit the water taxi and").press("grade")
    write("a.md", f"{HALTS}\nThe writer has added this line.\n")
    page = desk.open(ask("run", "articles/a.md")["run_id"])
    assert page.words("edit-1") == "quit the water taxi and"


def test_undo_in_the_notice_and_reopen_on_the_page_take_a_decision_back(desk, run_id):
    page = desk.open(run_id).choose("finding-1", "rewrite", MINE).type(note="Mine").press("approve")
    assert MINE in revised("a.md").read_text()
    page = page.submit("Undo")
    assert not revised("a.md").exists() and "Ada reopened this" in page.text
    assert (page.choice("finding-1"), page.words("finding-1")) == ("rewrite", MINE)
    page.press("reject")
    page = desk.get(page.path).press("reopen")
    assert page.fields["note"] == "Mine" and len(listed("queue")) == 1


def test_the_delivered_version_says_who_decided_and_leads_back_to_the_desk(desk, run_id):
    desk.open(run_id).choose("finding-1", "rewrite", MINE).type(note="Our word.").press("approve")
    delivered = shown(run_id)["decision"]["next_run"]
    report = desk.get(f"/runs/{delivered}/report")
    assert "by Ada on 20" in report.texts("//header")[0] and "Our word." in report.texts("//q")
    assert report.tree.xpath("//header//a/@href")[0] == f"/runs/{delivered}"
    assert "by Ada" in desk.open(delivered).text


def test_the_next_review_shows_the_earlier_decision_and_its_note(desk, run_id):
    desk.open(run_id).type(note="This is libel.").press("reject")
    page = desk.open(ask("run", write("a.md", PASSES))["run_id"])
    assert "An earlier version was rejected by Ada" in page.text and "This is libel." in page.text


def test_download_gives_what_the_page_shows(desk, run_id):
    mended = KEPT.replace(STUCK.strip(), MINE)
    page = desk.open(run_id).choose("finding-1", "rewrite", MINE)
    assert page.press("download").html == mended
    desk.open(run_id).press("approve")
    assert desk.client.get(f"/runs/{run_id}/download").text == mended


def test_a_rewrite_starts_from_the_sentence_as_it_now_reads(desk):
    sentence = "Cyclists alight from the water taxi by the old ramp."
    page = desk.open(ask("run", write("a.md", f"{PLAIN}\n{sentence}\n"))["run_id"])
    page.choose("edit-1", "reword", "step off").save()
    assert page.words("finding-1") == sentence.replace("alight from", "step off")
    page.choose("finding-1", "rewrite", page.words("finding-1").replace("water taxi", "boat"))
    page.press("approve")
    assert "Cyclists step off the boat by the old ramp." in revised("a.md").read_text()


def test_words_that_are_left_or_discarded_stay_on_show(desk, run_id):
    page = desk.open(run_id).choose("finding-1", "rewrite", MINE)
    page.save()
    page.choose("finding-1", "keep").save()
    assert MINE in page.news["unused"]
    page = page.press("text").type(text=f"{THEIRS}\n").press("marks")
    page = desk.post(
        page.action, data={"do": page.tree.xpath("//*[@id='article']/p/button/@value")[0]}
    )
    assert THEIRS not in page.texts("//article")[0] and THEIRS in page.texts("//q")
    page = page.press("undiscard")
    assert page.texts("//article//ins") and page.unused == [MINE]


def test_two_tabs_are_merged_and_neither_decides_unseen(desk, run_id):
    mine, theirs = desk.open(run_id), desk.as_editor("Bo").open(run_id)
    theirs.choose("edit-1", "undo").choose("finding-1", "rewrite", THEIRS).save()
    page = mine.choose("finding-1", "rewrite", MINE).press("approve")
    assert page.status == 409 and "Chosen by Bo" in page.text
    assert (page.choice("edit-1"), page.words("finding-1"), page.unused) == ("undo", MINE, [THEIRS])
    page.press("approve")
    assert revised("a.md").read_text() == HALTS.replace(STUCK.strip(), MINE)


def test_words_typed_after_another_has_decided_are_kept(desk, run_id):
    page = desk.open(run_id)
    copydesk("review", run_id, "--approve", "--by", "Cy")
    assert "Approved by Cy" in desk.client.get(f"/pulse?run={run_id}").json()["elsewhere"]
    page = page.choose("finding-1", "rewrite", MINE).press("approve")
    assert (page.status, page.unused) == (409, [MINE])


def test_confirming_the_rest_leaves_out_a_figure_that_is_in_no_source(desk):
    write("notes.txt", "The mayor opened the pier.\n")
    run_id = ask("run", write("a.md", SOURCED))["run_id"]
    page = desk.open(run_id).press("confirm-all")
    figure, paraphrase = page.tree.xpath("//ol[@class='claim-list']/li/@id")
    assert "In no source: 48" in page.texts(f"//li[@id='{figure}']")[0]
    assert (page.choice(figure), page.choice(paraphrase)) == ("keep", "confirm")
    page.choose(figure, "confirm").press("grade")
    assert revised("a.md").read_text() == SOURCED
    assert "Nobody waived a finding" in desk.get("/stats").text


def test_approving_over_a_probably_wrong_figure_is_pointed_out(desk):
    write("notes.txt", "The bridge cost £4.2 million.\n")
    text = "---\nsources: [notes.txt]\n---\n\nThe bridge cost £2.4 million.\n"
    page = desk.open(ask("run", write("a.md", text))["run_id"]).press("approve")
    assert "approved with 1 probably wrong claim in it" in page.text
    page = page.submit("Undo").choose("finding-1", "accept").press("approve")
    assert "Approved" in page.text and "probably wrong" not in page.text


def test_a_source_can_be_added_afterwards(desk):
    page = desk.post("/new", data={"pasted": f"The pier opened in 1921.\n\n{STUCK}"})
    assert "Facts not checked" in page.text
    page = page.choose("finding-1", "waive")
    page = page.press("add-sources", files={"sources": ("log.txt", b"The pier opened in 1912.\n")})
    assert "The pier opened in 1912." in page.text and "Facts not checked" not in page.text


def test_a_draft_goes_back_with_the_editors_choices_in_its_page_report_and_stats(desk):
    later = "Visitors who ask for the water taxi are shown to the same boat as everybody else.\n"
    text = f"{HALTS}\n{later}\nIt was built by [INSERT NAME].\n"
    run_id = ask("run", write("a.md", text))["run_id"]
    page = desk.open(run_id)
    waived = page.tree.xpath("//li[contains(@class, 'style')]/@id")[1]
    page.choose("edit-1", "reword", "step off").choose(waived, "waive")
    assert "note for the writer" in page.press("send-back").text
    desk.open(run_id).type(note="Please find <b>another</b> word.").press("send-back")
    letter = desk.get(f"/runs/{run_id}/writer")
    assert letter.texts("//header/blockquote") == ["Please find <b>another</b> word."]
    assert letter.texts("//article//ins") == ["step off"]
    assert letter.texts("//article//mark") == ["water taxi", "[INSERT NAME]"]
    assert letter.tree.xpath("//article//a/@data-number") == ["1", "2"]
    assert "copydesk review" not in letter.html and str(Path.cwd()) not in letter.html
    report = desk.get(f"/runs/{run_id}/report")
    assert report.texts("//b[@class='fate']") == ["reworded: step off", "waived"]
    assert "1 waived" in desk.get("/stats").texts("//*[@id='rules']")[0]


def test_a_word_draft_goes_back_with_the_note_and_findings_as_comments(desk):
    file = write("a.docx", "")
    file.write_bytes(word.docx(*PLAIN.splitlines(), FIXABLE.strip(), STUCK.strip()))
    run_id = ask("run", file)["run_id"]
    page = desk.open(run_id).type(note="One word to change.").press("send-back")
    assert "Download the Word file for the writer" in page.text
    data = desk.client.get(f"/runs/{run_id}/download").content
    assert word.changes_in(data) == ["-alight from", "+leave"]
    assert "Ada writes: One word to change." in str(word.comments_in(data))
