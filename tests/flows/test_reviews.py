"""Reviews as suspended runs, answered through the API that the Resume form uses."""

from pathlib import Path

import pytest

import copydesk
from copydesk.policy.workspace import Workspace
from copydesk.store import Store
from copydesk.store.leases import hold
from support.newsroom import HALTS, PASSES, revised, write
from support.prefect_server import eventually
from support.word import changes_in, docx

pytestmark = pytest.mark.slow


def stored(served, run):
    return served.copydesk("show", run["parameters"]["run_id"], "--format", "json").articles[0]


def test_a_draft_that_halted_while_no_server_was_up_gets_its_review(served):
    run = served.review_of("articles/before-serve.md")
    page = served.page_of(run)
    assert "water taxi" in page and "<del>alight from</del>" in page
    assert "0.80 is under the bar of 0.90" in page
    fields, description = served.form_of(run)
    assert "<b>1.</b> “water taxi”: Not our word. (line 6, 20 points)" in description
    assert "(1) “alight from” → “leave”" in fields["undo"]["description"]
    assert list(fields) == ["decision", "note", "by", "text", "undo", "waive"]
    assert fields["text"]["default"] == HALTS.replace("alight from", "leave")
    assert served.resume(run, note="no decision") == "REJECT"
    eventually(lambda: "choose Resume" in served.log_of(run))


def test_approval_is_recorded_as_a_decision_and_applies_once(served, halted):
    run = halted("approved.md")
    assert served.resume(run, decision="approve", note="It is what they call it.") == "ACCEPT"
    served.reaches(run, "Approved")
    result = stored(served, run)
    assert (result["outcome"], result["decision"]["note"]) == (
        "approved",
        "It is what they call it.",
    )
    assert "water taxi" in revised("approved.md").read_text()
    assert "**Approved.**" in served.page_of(run)
    assert served.resume(run, decision="reject") == "ABORT"
    assert served.copydesk("review", result["run_id"], "--reject").code == 2


def test_resubmitted_text_keeps_the_encoding_and_line_endings_of_the_file(served, halted):
    run = halted("legacy.md", f"{HALTS}\nThe café opens at five.\n".replace("\n", "\r\n"), "cp1252")
    typed = served.form_of(run)[0]["text"]["default"].replace("\r\n", "\n")
    typed = typed.replace("a water taxi", "the ferry")
    served.resume(run, decision="resubmit", text=typed)
    assert "passed" in served.reaches(run, "Resubmitted")["state"]["message"]
    assert revised("legacy.md").read_bytes() == typed.replace("\n", "\r\n").encode("cp1252")


def test_text_typed_over_a_word_document_is_tracked_in_it(served):
    Path("articles/crossing.docx").write_bytes(docx(*HALTS.strip().split("\n\n")))
    assert served.copydesk("run", "articles/crossing.docx").code == 1
    run = served.review_of("articles/crossing.docx")
    assert "Paragraph " in served.page_of(run)
    typed = served.form_of(run)[0]["text"]["default"].replace("water taxi", "ferry")
    served.resume(run, decision="resubmit", text=typed)
    assert "passed" in served.reaches(run, "Resubmitted")["state"]["message"]
    tracked = {"-alight from", "+leave", "-water taxi", "+ferry"}
    assert set(changes_in(revised("crossing.docx"))) == tracked


def test_text_that_halts_again_waits_in_a_new_review(served, halted):
    first = halted("again.md")
    served.resume(first, decision="resubmit", text=f"{HALTS}\nThe fare is unchanged.\n")
    state = served.reaches(first, "Resubmitted")["state"]
    second = served.review_of("articles/again.md")
    assert state["type"] != "COMPLETED" and "halted again" in state["message"]
    assert second["id"] in state["message"] and second["id"] in served.page_of(first)
    eventually(lambda: "Finished in state Resubmitted" in served.log_of(first))
    assert "Traceback" not in served.log_of(first)
    assert "The fare is unchanged." in served.page_of(second)


def test_a_mistaken_answer_is_asked_again_with_the_entries_kept(served, halted):
    run = halted("mistaken.md")
    served.resume(run, decision="approve", text=PASSES, note="Cut the last line.")
    refused = served.reaches(run, "Suspended")
    assert "answer not applied" in refused["tags"]
    assert refused["state"]["message"].startswith("Your answer was not applied: you changed")
    fields, description = served.form_of(refused)
    assert "would drop your changes" in description
    eventually(lambda: "would drop your changes" in served.log_of(run))
    assert (fields["text"]["default"], fields["note"]["default"]) == (PASSES, "Cut the last line.")
    assert not revised("mistaken.md").exists()
    served.resume(run, decision="reject")
    assert served.reaches(run, "Rejected")["tags"] == run["tags"]
    assert not revised("mistaken.md").exists()


def test_the_form_undoes_edits_and_waives_findings_by_number(served, halted):
    run = halted("numbers.md")
    text = served.form_of(run)[0]["text"]["default"]
    served.resume(run, decision="approve", text=text, undo="1", waive="1")
    assert "revised/articles/numbers.md" in served.reaches(run, "Approved")["state"]["message"]
    assert revised("numbers.md").read_text() == HALTS


def test_a_decision_in_the_terminal_closes_the_run_before_the_command_returns(served, halted):
    copydesk.revise(write("terminal.md", PASSES))
    run = halted("terminal.md")
    served.copydesk("review", run["parameters"]["run_id"], "--reject")
    state = served.get(f"/flow_runs/{run['id']}")["state"]
    assert state["name"] == "Rejected"
    for said in (state["message"], served.page_of(run), served.log_of(run)):
        assert "An earlier version was left in revised/articles/terminal.md" in said


def test_edits_to_resubmitted_text_are_shown_on_the_reviews_page(served, halted):
    run = halted("reworded.md")
    mine = write("../mine.md", "Walkers alight from the stern.\n")
    served.copydesk("review", run["parameters"]["run_id"], "--resubmit", mine)
    assert "made 1 edit to the text" in served.reaches(run, "Resubmitted")["state"]["message"]
    assert "Walkers <del>alight from</del>" in served.page_of(run)


def test_a_changed_source_closes_its_review_as_superseded(served, halted):
    run = halted("changed.md")
    source = write("changed.md", f"{HALTS}\nThe fare is unchanged.\n")
    served.reaches(run, "Superseded")
    assert copydesk.revise(source).outcome == "halted"
    assert served.review_of("articles/changed.md")["id"] != run["id"]


def test_text_sent_just_as_the_source_changes_is_saved_and_the_run_says_where(served, halted):
    run = halted("late.md")
    with Store(Workspace.find()) as store, hold(store, "articles/late.md"):
        served.resume(run, decision="resubmit", text=PASSES)
        write("late.md", f"{HALTS}\nThe fare is unchanged.\n")
    message = served.reaches(run, "Superseded")["state"]["message"]
    (saved,) = Path(".copydesk/runs", run["parameters"]["run_id"]).glob("unsent-*")
    assert (saved.read_text(), saved.name in message) == (PASSES, True)


def test_a_review_that_is_cancelled_or_deleted_comes_back_until_it_is_decided(served, halted):
    run = halted("cancelled.md")
    served.post(f"/flow_runs/{run['id']}/set_state", state={"type": "CANCELLED"})
    served.reaches(run, "Suspended")
    served.api.delete(f"/flow_runs/{run['id']}").raise_for_status()
    assert served.review_of("articles/cancelled.md")["id"] != run["id"]


def test_opening_many_reviews_starts_no_process(served):
    standing = {served.serve.child(name) for name in ("server", "runner", "desk")}
    eventually(lambda: set(served.serve.family()) == standing)
    names = {write(f"many/{n}.md", f"{HALTS}\nBerth {n} is shut.\n").as_posix() for n in range(12)}
    for name in names:
        copydesk.revise(name)

    def all_are_open():
        assert set(served.serve.family()) == standing
        return names <= {run["name"] for run in served.runs("review", "Suspended")}

    eventually(all_are_open)
