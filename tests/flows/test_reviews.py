"""Reviews as suspended runs, answered through the API that the Resume form uses."""

from pathlib import Path

import pytest

import copydesk
from copydesk.api import Copydesk
from copydesk.policy.workspace import Workspace
from copydesk.store import Store
from copydesk.store.leases import hold
from support.newsroom import HALTS, PASSES, revised, write
from support.prefect_server import eventually

pytestmark = pytest.mark.slow


def test_a_draft_that_halted_while_no_server_was_up_gets_its_review(served):
    run = served.review_of("articles/before-serve.md")
    page = served.page_of(run)
    assert "water taxi" in page and "<del>alight from</del>" in page
    assert "no model read it" in run["state"]["message"] and "no model read it" in page
    assert "0.80 is under the bar of 0.90" in page
    fields, description = served.form_of(run)
    assert "<b>1.</b> “water taxi”: Not our word. (line 6, 20 points)" in description
    assert "(1) “alight from” → “leave”" in fields["undo"]["description"]
    assert list(fields) == ["decision", "note", "by", "text", "undo", "waive"]
    assert fields["text"]["default"] == HALTS.replace("alight from", "leave")
    assert served.resume(run, note="no decision") == "REJECT"
    eventually(lambda: "choose Resume" in served.log_of(run))


def test_an_approval_with_choices_is_delivered_taken_back_and_then_rejected(served, halted):
    run = halted("numbers.md", f"{HALTS}\nWalkers alight from the stern.\n")
    run_id, text = run["parameters"]["run_id"], served.form_of(run)[0]["text"]["default"]
    served.resume(run, decision="approve", text=text, undo="1-2", waive="1", note="Their word.")
    said = served.reaches(run, "Approved")["state"]["message"]
    assert "revised/articles/numbers.md" in said and "Their word." in said
    assert revised("numbers.md").read_text() == Path("articles/numbers.md").read_text()
    assert served.resume(run, decision="reject") == "ABORT"

    assert served.copydesk("review", run_id, "--reopen").code != 2
    again = served.review_of("articles/numbers.md")
    assert again["id"] == run["id"] and "not applied" not in again["state"]["message"]
    assert served.form_of(again)[0]["undo"]["default"] == "1-2"
    served.resume(run, decision="reject")
    served.reaches(run, "Rejected")
    assert not revised("numbers.md").exists()


def test_claims_are_confirmed_and_an_upload_keeps_its_sources(served):
    notes = ("notes.txt", b"The ferry is run by the council.\n")
    with Copydesk.open() as desk:
        name = desk.upload(("ferry.md", b"The council runs the ferry.\n"), [notes]).name
    served.reaches(served.start_run("revise", path=f" {name} "), "Halted")
    run = served.review_of(name)
    assert "The council runs the ferry" in served.form_of(run)[0]["claims"]["description"]
    served.resume(run, decision="resubmit", claims="1")
    assert "1 confirmed by a person" in served.reaches(run, "Resubmitted")["state"]["message"]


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
