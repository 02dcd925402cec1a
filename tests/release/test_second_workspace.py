"""A workspace that the second release left must open whole. See `data/release-2/make.py`."""

import hashlib
import json
import os
from pathlib import Path

import pytest

from copydesk import Copydesk
from copydesk.api import ListQuery
from release.test_released_workspace import less_additions, results
from review.helpers import Editor, delivered, recorded
from support.command import copydesk

RELEASE = Path(__file__).parents[1] / "data/release-2"
PRINTED = json.loads((RELEASE / "printed.json").read_bytes())
LONG_AFTER = 4_000_000_000
FIRST = {Path(run["path"]).stem: run["run_id"] for run in PRINTED["history"]}
LATEST = {Path(run["path"]).stem: run["run_id"] for run in reversed(PRINTED["history"])}


@pytest.fixture
def desk(released_workspace):
    with Copydesk.open() as desk:
        yield desk


def test_every_run_reads_as_it_did_and_every_version_is_restored(desk):
    for today, released in zip(results("history"), PRINTED["history"], strict=True):
        run_id = released["run_id"]
        if run_id not in (FIRST["confirmed"], LATEST["confirmed"], FIRST["sent-back"]):
            assert less_additions(today, released) == released
        assert (
            hashlib.sha256(desk.files(run_id).version_file()).hexdigest()
            == PRINTED["restore"][run_id]
        )
        assert desk.review(run_id).problem is None and desk.files(run_id).report()
    assert [result.run_id for result in desk.queue()] == PRINTED["queue"]
    assert [
        desk.lists.page(ListQuery(kind)).total for kind in ("waiting", "passed", "decided")
    ] == [
        3,
        3,
        5,
    ]
    assert [row.run_id for row in desk.lists.page(ListQuery("decided", "libel")).summaries] == [
        FIRST["rejected"]
    ]
    assert [one[:2] for one in desk.stalled()] == [("articles/changed.md", "changed")]


def test_its_decisions_have_their_choices_and_a_confirmation_is_no_waiver(desk):
    assert sorted((Path(c.article).stem, c.verb, c.pick, c.by) for c in recorded(desk)) == [
        ("confirmed", "approve", "confirm", "Ann"),
        ("rewritten", "approve", "rewrite", "Ann"),
        ("sent-back", "send-back", "undo", "Ann"),
        ("sent-back", "send-back", "waive", "Ann"),
        ("terminal", "resubmit", "undo", "Cy"),
        ("terminal", "resubmit", "waive", "Cy"),
    ]
    confirmed = desk.result(LATEST["confirmed"])
    assert (confirmed.dismissed[0].how, confirmed.approval.by) == ("confirmed", "Ann")
    assert confirmed.notes == ["A person confirmed “The new ramp cost £7m to build.” on line 5."]
    stats = json.loads(copydesk("stats", "--format", "json").out)
    assert {rule["rule"] for rule in stats["rules"]} == {"house-jargon", "house-leave"}
    assert (stats["outcomes"], stats["queue"]["settled"]) == (PRINTED["stats"]["outcomes"], 5)
    assert b"Say who the regulars are." in desk.files(FIRST["sent-back"]).writers_page()[1]
    assert b"alight from" in desk.files(FIRST["sent-back"]).download()[1]


@pytest.mark.parametrize("is_copied", [False, True])
def test_the_upgrade_overrules_nobody_but_a_confirmation_lapses_with_its_source(desk, is_copied):
    for file in Path("articles").iterdir() if is_copied else ():
        os.utime(file, (LONG_AFTER, LONG_AFTER))
    standing = {run["run_id"] for run in results("batch")}
    decided = ("rejected", "rewritten", "sent-back", "terminal", "confirmed")
    assert {LATEST[name] for name in decided} <= standing
    notes = Path("articles/confirmed-notes.txt")
    notes.write_text(notes.read_text().replace("£7m", "£9m"))
    os.utime(notes, (LONG_AFTER, LONG_AFTER))
    assert {run["path"]: run["outcome"] for run in results("batch")}[
        "articles/confirmed.md"
    ] == "halted"


def test_unsent_work_is_still_there_after_the_first_night(desk):
    assert desk.review(LATEST["unsent-claim"]).findings[0].choice.pick == "confirm"
    run_id = {run["path"]: run["run_id"] for run in results("batch")}["articles/unsent.md"]
    approved = Editor(desk, desk.result(run_id)).submit("approve")
    assert approved.approval.note == "Ask Bo."
    assert delivered("unsent.md").endswith("\nThey call it the bus.\n")


def test_an_upload_keeps_its_notes_and_an_approval_can_be_taken_back(desk):
    again = desk.run(desk.find(LATEST["ramp"]).article)
    assert again.findings[0].evidence[0].source.startswith("notes.txt")
    assert desk.reopen(LATEST["rewritten"]).run_id == FIRST["rewritten"]
    assert delivered("rewritten.md") is None
    assert "morning boat a bus" in desk.review(FIRST["rewritten"]).preview.draft.text
