"""Approving, rejecting and resubmitting, and taking a decision back."""

import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import copydesk
from copydesk import Choice, Decision, Result
from copydesk.api import AlreadyDecided, BadInput, Copydesk, Destination, ListQuery
from review.helpers import (
    KEPT,
    Editor,
    decide,
    decision,
    delivered,
    night,
    quotes,
    recorded,
    run,
    waiting,
)
from support.model_server import ModelServer, error
from support.newsroom import HALTS, PASSES, PLAIN, revised, set_policy, write

SOURCE = Path("articles/a.md")


def test_queries_create_no_store(desk):
    assert desk.queue() == desk.stalled() == desk.history() == []
    with pytest.raises(BadInput, match="no run has the id"):
        desk.review("nothing")
    assert not Path(".copydesk").exists()


def test_the_queue_holds_halted_drafts_only(halted):
    run(PASSES, "b.md")
    assert waiting() == [halted.run_id]


def test_approval_delivers_the_kept_text_as_a_decision_and_not_as_a_pass(halted):
    approved = decide(halted, "approve", note="Our own word.")
    made = approved.decision
    assert (approved.outcome, made.by, made.via, made.action) == (
        "approved",
        "Ann",
        "python",
        "approve",
    )
    assert (approved.score, approved.gates, approved.findings) == (
        halted.score,
        halted.gates,
        halted.findings,
    )
    assert Path(approved.output) == revised("a.md").absolute()
    assert (delivered(), SOURCE.read_text(), waiting()) == (KEPT, HALTS, [])
    assert "Our own word." in Path(approved.report).read_text()


def test_rejection_delivers_nothing(halted):
    assert decide(halted, "reject").outcome == "rejected"
    assert (waiting(), Path("revised").exists()) == ([], False)


def test_a_decision_records_every_choice_and_survives_json(halted, desk):
    new = decide(halted, "approve", reword={1: "get off"}, fix={1: "bus"}, note="Plainer.")
    old = desk.result(halted.run_id)
    assert Result.model_validate_json(old.model_dump_json()) == old
    assert [(c.pick, c.words) for c in old.decision.choices.values()] == [
        ("reword", "get off"),
        ("fix", "bus"),
    ]
    assert (old.decision.action, old.decision.approving) == ("resubmit", True)
    assert (new.outcome, new.approval.by, new.approval.note) == ("passed", "Ann", "Plainer.")
    assert [(c.article, c.rule, c.quote, c.wording, c.by, c.bulk) for c in recorded(desk)] == [
        ("articles/a.md", "house-leave", "alight from", "get off", "Ann", False),
        ("articles/a.md", "house-jargon", "water taxi", "bus", "Ann", False),
    ]


def test_choices_that_are_sent_back_are_recorded_but_waive_nothing(halted, desk):
    back = decide(halted, "send-back", undo=[1], waive=[1], note="Who are they?")
    assert (back.outcome, back.decision.sent_back) == ("rejected", True)
    assert [(choice.verb, choice.pick) for choice in recorded(desk)] == [
        ("send-back", "undo"),
        ("send-back", "waive"),
    ]
    assert desk.files(halted.run_id).download() == ("a.md", HALTS.encode())
    assert b"Who are they?" in desk.files(halted.run_id).writers_page()[1]
    assert "water taxi" in quotes(copydesk.check(SOURCE))


def test_a_decision_applies_once_even_in_a_race(halted, desk):
    def attempt(verb):
        try:
            return decide(halted, verb, text=PLAIN if verb == "resubmit" else None)
        except AlreadyDecided:
            return None

    with ThreadPoolExecutor(6) as pool:
        (winner,) = filter(None, pool.map(attempt, ["approve", "reject", "resubmit"] * 2))
    assert desk.history()[0].result.outcome == winner.outcome
    assert (delivered() is None) == (winner.outcome == "rejected")


@pytest.mark.parametrize(
    "choices",
    [
        {"f-unknown": "waive"},
        {"EDIT": "waive"},
        {"FINDING": "accept"},
        {"FINDING": "confirm"},
        {"FINDING": "rewrite"},
    ],
)
def test_a_choice_that_cannot_be_made_is_refused(halted, choices):
    ids = {"EDIT": halted.edits[0].id, "FINDING": halted.findings[0].id}
    made = {ids.get(id, id): Choice(pick=pick) for id, pick in choices.items()}
    with pytest.raises(BadInput):
        copydesk.decide(halted.run_id, Decision(verb="approve", choices=made))
    assert waiting() == [halted.run_id]


@pytest.mark.parametrize("change", [lambda file: file.write_text(PLAIN), Path.unlink])
def test_a_stale_draft_cannot_be_approved_and_closes_as_superseded(halted, desk, change):
    change(SOURCE)
    with pytest.raises(AlreadyDecided, match="superseded"):
        decide(halted, "approve")
    assert (delivered(), desk.result(halted.run_id).outcome) == (None, "superseded")


def test_a_waiting_draft_that_changes_stays_in_sight_until_it_is_run_again(halted, desk):
    write("a.md", PLAIN)
    assert desk.lists.page(ListQuery()).summaries == []
    assert [one[:2] for one in desk.stalled()] == [("articles/a.md", "changed")]
    night()
    assert desk.stalled() == []


def test_a_file_that_cannot_be_read_is_listed_until_it_is_mended_or_removed(desk):
    for name in ("a.md", "b.md"):
        write(name, "\0\1\2")
    assert night().outcome == "error"
    assert [
        (one.kind, "a.md" in one.why) for one in desk.stalled() if one.article.endswith("a.md")
    ] == [("unreadable", True)]
    write("a.md", PLAIN)
    Path("articles/b.md").unlink()
    assert desk.stalled() == []


def test_a_folder_that_is_away_for_a_while_closes_no_review(halted):
    Path("articles").rename("away")
    assert waiting() == [halted.run_id]
    with pytest.raises(BadInput):
        decide(halted, "approve")
    Path("away").rename("articles")
    assert decide(halted, "approve").outcome == "approved"


def test_running_a_halted_article_twice_leaves_one_review(halted):
    newer = run(HALTS).run_id
    assert waiting() == [newer]
    with pytest.raises(AlreadyDecided, match=newer):
        decide(halted, "approve")


def test_a_passed_run_needs_no_approval():
    with pytest.raises(AlreadyDecided, match="nothing to approve"):
        decide(run(PASSES), "approve")


def test_approval_does_not_drop_changes_made_to_the_kept_file(halted):
    Path(halted.output).write_text(PLAIN)
    with pytest.raises(BadInput, match="--resubmit"):
        decide(halted, "approve")


def test_a_private_article_stays_private(halted):
    SOURCE.chmod(0o600)
    decide(halted, "approve")
    passed = run(PASSES)
    files = (revised("a.md"), Path(".copydesk/runs", passed.run_id, "a.md"), Path(passed.report))
    assert {stat.S_IMODE(file.stat().st_mode) for file in files} == {0o600}


def test_resubmitted_text_goes_through_the_loop_and_graded_text_does_not(halted, desk):
    new = decide(halted, "resubmit", text=PASSES)
    old = desk.result(halted.run_id)
    assert (new.outcome, new.parent, new.path) == ("passed", halted.run_id, "articles/a.md")
    assert (old.outcome, old.decision.next_run) == ("superseded", new.run_id)
    assert (delivered(), SOURCE.read_text()) == (PASSES.replace("alight from", "leave"), HALTS)
    decide(run(HALTS), "grade", text=PASSES)
    assert delivered() == PASSES


def test_resubmitted_text_that_halts_again_waits_though_it_differs_from_the_source(halted):
    new = decide(halted, "resubmit", text=f"{HALTS}\nThe tide turns at noon.\n")
    assert waiting() == [new.run_id]
    assert decide(new, "approve").outcome == "approved"


@pytest.mark.parametrize("noticed", [False, True])
def test_the_source_itself_may_be_mended_and_resubmitted_once(halted, noticed):
    write("a.md", PLAIN)
    assert not noticed or waiting() == []
    assert decide(halted, "resubmit", text=PLAIN).outcome == "passed"
    with pytest.raises(AlreadyDecided):
        decide(halted, "resubmit", text=PLAIN)


@pytest.mark.parametrize(
    ("encoding", "newline", "sent_with"),
    [
        ("utf-8", "\n", "\r\n"),
        ("utf-8-sig", "\r\n", "\n"),
        ("utf-16", "\r\n", "\r\n"),
        ("cp1252", "\r", "\n"),
    ],
)
def test_a_persons_text_takes_the_encoding_and_line_endings_of_the_file(
    encoding, newline, sent_with
):
    cafe = "\nThe café opens at five.\n"
    halted = run((HALTS + cafe).replace("\n", newline), encoding=encoding)
    decide(halted, "resubmit", text=(PLAIN + cafe).replace("\n", sent_with))
    assert revised("a.md").read_bytes() == (PLAIN + cafe).replace("\n", newline).encode(encoding)


def test_lines_of_a_file_with_mixed_endings_keep_their_own():
    mixed = PLAIN.replace("\n", "\r\n", 1)
    decide(run(HALTS.replace(PLAIN, mixed)), "resubmit", text=PLAIN)
    assert revised("a.md").read_bytes() == mixed.encode()


def test_text_that_the_encoding_cannot_store_is_refused_and_saved():
    halted = run(f"{HALTS}\nThe café is shut.\n", encoding="cp1252")
    with pytest.raises(BadInput, match=r"Windows-1252.*“Ł”.*line 3.*your text is saved"):
        decide(halted, "resubmit", text=f"{PLAIN}Łukasz steers.\n")
    (saved,) = Path(".copydesk/runs", halted.run_id).glob("unsent-*")
    assert (saved.read_text("utf-8"), waiting()) == (f"{PLAIN}Łukasz steers.\n", [halted.run_id])


def test_a_resubmission_keeps_the_gates_and_engine_and_an_outage_leaves_the_review_open():
    unquoted = {"category": "voice", "points": 5, "quote": None, "why": "Flat.", "fix": "Cut."}
    with ModelServer(lambda request: {"deductions": [unquoted]}, api="openai") as server:
        set_policy(**server.policy_data(engine="rules", judge={"runs": 1}))
        halted = run(PLAIN, engine="models", gates=["judge"])
        server.script = lambda request: error(400, "invalid_request_error")
        assert decide(halted, "resubmit", text=PASSES).outcome == "error"
        assert waiting() == [halted.run_id]
        server.script = lambda request: {"deductions": []}
        new = decide(halted, "resubmit", text=PASSES)
    assert (new.outcome, new.engine, new.gates["tells"].status) == ("passed", "models", "skipped")


def test_a_moved_workspace_lists_its_files_where_they_are_now(monkeypatch):
    Path("first").mkdir()
    monkeypatch.chdir("first")
    set_policy()
    run(HALTS), run(PASSES, "b.md")
    monkeypatch.chdir(Path.cwd().rename(Path.cwd().with_name("second")))
    with Copydesk.open() as desk:
        results = [run.result for run in desk.history()]
    files = [Path(file) for result in results for file in (result.output, result.report)]
    assert len(files) == 4 and all(file.is_absolute() and file.is_file() for file in files)


def test_a_download_is_what_the_review_shows(halted, desk):
    mended = KEPT.replace("water taxi", "bus").encode()
    editor = Editor(desk, halted).save(fix={1: "bus"})
    assert desk.files(halted.run_id).download() == ("a.md", mended)
    new = editor.submit("approve")
    assert (
        desk.files(halted.run_id).download()
        == desk.files(new.run_id).download()
        == ("a.md", mended)
    )
    assert desk.review(halted.run_id).preview.draft.text.encode() == mended


@pytest.mark.parametrize(
    ("verb", "fields"),
    [
        ("approve", {}),
        ("reject", {"fix": {1: "bus"}}),
        ("send-back", {"undo": [1], "fix": {1: "bus"}}),
        ("approve", {"undo": [1], "waive": [1]}),
        ("approve", {"reword": {1: "get off"}}),
        ("grade", {"text": PLAIN}),
        ("grade", {"reword": {1: "get off"}}),
    ],
)
@pytest.mark.parametrize("from_the_new_run", [False, True])
def test_reopening_undoes_a_decision_and_restores_its_choices(
    halted, desk, verb, fields, from_the_new_run
):
    made = decision(halted, verb, note="In haste.", by="Ann", **fields)
    last = desk.decide(halted.run_id, made)
    reopened = desk.reopen((last if from_the_new_run else halted).run_id, by="Bo")

    assert (reopened.run_id, reopened.outcome, reopened.decision) == (halted.run_id, "halted", None)
    assert (waiting(), delivered(), recorded(desk)) == ([halted.run_id], None, [])
    assert "Bo reopened this" in reopened.notes[-1]
    review = desk.review(halted.run_id)
    assert (review.work.note, review.work.text, review.unused) == ("In haste.", made.text, [])
    assert review.work.choices == {
        id: c.model_copy(update={"by": "Ann"}) for id, c in made.choices.items()
    }
    assert quotes(copydesk.check(SOURCE)) == ["alight from", "water taxi"]
    assert night().run_id == halted.run_id
    assert Editor(desk, halted).submit(verb).outcome == last.outcome


def test_reopening_leaves_a_delivered_file_that_someone_has_changed(halted, desk):
    decide(halted, "approve")
    revised("a.md").write_text(PLAIN)
    assert "left alone" in desk.reopen(halted.run_id).notes[-1]
    assert (delivered(), waiting()) == (PLAIN, [halted.run_id])


def test_reopening_puts_back_the_version_that_the_approval_replaced(desk):
    run(PLAIN)
    desk.reopen(decide(run(HALTS), "approve").run_id)
    assert delivered() == PLAIN


def test_reopening_a_change_to_a_passed_article_delivers_the_passed_text_again(desk):
    passed = run(PASSES)
    assert desk.reopen(decide(passed, undo=[1]).run_id).outcome == "passed"
    assert delivered() == PASSES.replace("alight from", "leave")


def test_only_the_latest_decision_can_be_taken_back(halted, desk):
    with pytest.raises(BadInput, match="no decision"):
        desk.reopen(halted.run_id)
    second = decide(halted, reword={1: "get off"})
    decide(second, "approve")
    with pytest.raises(BadInput, match="reopen that one first"):
        desk.reopen(halted.run_id)
    assert desk.reopen(second.run_id).run_id == second.run_id
    decide(second, "reject")
    run(PLAIN)
    assert not desk.review(second.run_id).can_reopen


@pytest.mark.parametrize("fields", [{}, {"fix": {1: "bus"}}, {"reword": {1: "quit"}}])
def test_an_approval_written_into_the_source_stands_and_can_be_taken_back(halted, desk, fields):
    made = decision(halted, "approve", **fields)
    text = desk.preview(halted.run_id, made).draft.text
    last = desk.using(destination=Destination(write=True)).decide(halted.run_id, made)
    assert (night().run_id, SOURCE.read_text(), delivered()) == (last.run_id, text, None)
    desk.reopen(halted.run_id)
    assert (SOURCE.read_text(), waiting()) == (HALTS, [halted.run_id])


def test_a_decision_in_an_earlier_releases_json_keeps_its_meaning(halted):
    assert copydesk.decide(halted.run_id, Decision(action="reject")).outcome == "rejected"
    assert copydesk.reopen(halted.run_id).outcome == "halted"
