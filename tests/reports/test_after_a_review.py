"""For each outcome and decision, the terminal, the report and the pages say the same true thing."""

from pathlib import Path

import pytest

from copydesk.article import Draft
from copydesk.core.result import GateReport, Result
from copydesk.nightly.night import current_entries
from copydesk.policy.workspace import Workspace
from copydesk.reports.markdown import review_page
from copydesk.reports.night import summary_page
from copydesk.reports.summary import stop_reasons, tally
from copydesk.store import Store
from support.command import copydesk
from support.correcting import models_that_correct
from support.newsroom import HALTS, PASSES, PLAIN, STUCK, ask, revised, run_night, set_policy, write
from support.redlines import Page

UNDER = "he score of 0.80 is under the bar of 0.90"


@pytest.fixture(autouse=True)
def _policy(_in_an_empty_folder, monkeypatch):
    monkeypatch.setenv("COPYDESK_EDITOR", "Ann")
    set_policy()


@pytest.fixture
def halted():
    return ask("run", write("a.md", HALTS))


@pytest.fixture
def halted_after_a_pass():
    copydesk("run", write("a.md", PASSES))
    return ask("run", write("a.md", HALTS))


def report(run):
    return Page(run["report"])


def links(run):
    """The reports that this one leads to."""
    targets = (a["href"] for tag, a in report(run).tags if tag == "a" and a["href"][0] == ".")
    return [str((Path(run["report"]).parent / target).resolve()) for target in targets]


def page(run):
    result = Result(**ask("show", run["run_id"]))
    return review_page(result, "a.md", Draft(HALTS), "", "kept/a.md")


def test_every_surface_says_that_the_score_is_under_the_bar(halted):
    for command in (["show", halted["run_id"]], ["queue"], ["batch"]):
        assert UNDER in copydesk(*command).out
    (index,) = Path(".copydesk/batches").glob("*.html")
    assert UNDER in report(halted).text(".reasons") and UNDER in Page(index).text("#halted")
    assert UNDER in page(halted).partition("Why it stopped")[2]


def test_a_hard_fail_is_not_blamed_on_the_bar():
    result = Result(**ask("run", write("a.md", "It was dredged by [INSERT NAME].\n")))
    assert stop_reasons(result) == [reason.message for reason in result.reasons]


def test_line_numbers_come_with_the_file_that_they_count_in(halted):
    file = f".copydesk/runs/{halted['run_id']}/a.md"
    assert f"count in the text with its edits, {file}" in report(halted).text("header")
    assert "water taxi" in Path(file).read_text().splitlines()[halted["findings"][0]["line"] - 1]
    assert "kept/a.md" in page(halted)


def test_an_approval_takes_back_the_note_that_the_file_was_not_replaced(halted_after_a_pass):
    run = halted_after_a_pass
    assert "did not replace" in report(run).text("#notes")
    assert ask("review", run["run_id"], "--approve")["notes"] == []
    assert "did not replace" not in Path(run["report"]).read_text()
    assert "The text went to revised/articles/a.md" in report(run).text("header")


def test_a_rejection_says_that_an_earlier_version_is_still_out(halted_after_a_pass):
    run, warning = halted_after_a_pass, "An earlier version was left in revised/articles/a.md"
    assert warning in copydesk("review", run["run_id"], "--reject").err
    assert warning in copydesk("show", run["run_id"]).out
    assert warning in report(run).text(".warning")
    assert "water taxi" not in revised("a.md").read_text()


def test_a_rejection_with_nothing_delivered_has_no_warning(halted):
    assert "earlier" not in copydesk("review", halted["run_id"], "--reject").err


def test_waiving_and_approving_reads_as_an_approval(halted):
    copydesk("review", halted["run_id"], "--waive", 1, "--approve")
    assert "Approved with changes by Ann" in report(halted).text("header")
    assert "approved with changes by Ann" in copydesk("show", halted["run_id"]).out
    assert report(halted).text("#finding-1", ".fate") == "waived"


@pytest.mark.parametrize("flags", [["--approve"], ["--reject"], ["--undo", 1], None])
def test_a_closed_review_asks_for_nothing(flags):
    run = ask("run", write("a.md", f"{HALTS}\nIt was built by [INSERT NAME].\n"))
    asks = ("For you to settle", "rewriting", "for a person", "copydesk review", "Say it plainly")
    assert sum(words in report(run).text("body") for words in asks) >= 4
    if flags is None:
        write("a.md", PLAIN)
    copydesk(*(["review", run["run_id"], *flags] if flags else ["queue"]))
    assert [words for words in asks if words in report(run).text("body").replace("by a", "")] == []
    assert "2 left open" in report(run).text(".verdict")
    assert "Findings left open" in page(run)
    assert not any(words in copydesk("show", run["run_id"]).out for words in asks)


@pytest.fixture
def correcting():
    with models_that_correct("£2.4 million", "£4.2 million", "The new ramp cost £4.2 million."):
        yield


def test_a_persons_wording_is_not_called_a_correction(correcting):
    write("notes.txt", f"{PLAIN}\nThe new ramp cost £4.2 million.\n")
    text = f"---\nsources: [notes.txt]\n---\n\n{PLAIN}\nThe new ramp cost £2.4 million.\n"
    run = ask("run", write("a.md", text))
    assert "fact corrected" in report(run).text("#edit-1")
    mine = ask("review", run["run_id"], "--reword", "1=a lot")
    label = report(mine).text("#edit-1", ".label")
    assert "a person’s wording" in label and "corrected" not in label
    assert "“a lot” (a person's wording)" in copydesk("show", mine["run_id"]).out


def test_a_confirmed_claim_is_not_called_waived_or_held_against_its_rule():
    write("notes.txt", PLAIN)
    text = f"---\nsources: [notes.txt]\n---\n\n{PLAIN}\nThe lighthouse cost £2.4 million in 1998.\n"
    confirmed = ask("review", ask("run", write("a.md", text))["run_id"], "--confirm-claim", 1)
    assert "1 confirmed by a person" in report(confirmed).text(".verdict")
    assert "confirmed by a person" in report(confirmed).text("#claims")
    assert "who confirmed 1 claim" in report(confirmed).text(".gates")
    assert "facts/" not in copydesk("stats").out


def test_an_undone_edit_is_marked_in_its_own_run_and_in_every_later_one(halted):
    undone = ask("review", halted["run_id"], "--undo", 1, "--waive", 1)
    assert report(halted).text("#edit-1", ".fate") == "undone"
    for run in (undone, ask("run", write("a.md", f"It rained.\n\n{HALTS}"))):
        assert report(run).texts("article", ".stet") == ["alight from", "water taxi"]
        assert "Edit undone by a person" in report(run).text("#dismissal-1")
        assert report(run).text("#dismissal-1", "q") == "leave"
        assert "Finding waived by a person" in report(run).text("#dismissal-2")
        assert "1 undone and 1 waived by a person" in report(run).text(".verdict")


@pytest.mark.parametrize("flags", [["--undo", 1, "--waive", 1], ["--waive", 1]])
def test_undoing_and_waiving_leave_no_changes_to_be_replaced(halted, flags):
    copydesk("review", halted["run_id"], *flags)
    write("a.md", PLAIN)
    assert "a person's changes" not in copydesk("batch").out
    assert list(Path(".copydesk/runs").glob("*/displaced")) == []


def test_a_rewording_is_still_saved_before_it_is_replaced(halted):
    reworded = ask("review", halted["run_id"], "--reword", "1=get off")
    copydesk("review", reworded["run_id"], "--waive", 1)
    assert "a person's changes" in copydesk("run", write("a.md", PLAIN)).out


@pytest.mark.parametrize("ending", ["", f"\n{STUCK}"])
def test_edits_to_a_persons_text_are_announced_and_shown(halted, ending):
    Path("mine.md").write_text(f"{PLAIN}\nWalkers alight from the stern.\n{ending}")
    said = copydesk("review", halted["run_id"], "--resubmit", "mine.md").out
    mine = ask("show", ask("show", halted["run_id"])["decision"]["next_run"])
    warning = "made 1 edit to the text that a person sent in"
    assert warning in said and "“alight from” → “leave”" in said
    assert warning in report(mine).text(".warning")
    assert report(mine).texts("article", "del") == ["alight from"]
    assert "Walkers" in report(mine).text("#own-changes", "ins")


def test_runs_that_follow_each_other_are_linked_both_ways(halted):
    undone = ask("review", halted["run_id"], "--undo", 1)
    write("a.md", PLAIN)
    copydesk("queue")
    last = ask("run", "articles/a.md")
    assert links(halted) == [undone["report"]]
    assert links(undone) == [halted["report"], last["report"]]
    assert links(last) == [undone["report"]]


@pytest.mark.parametrize(
    ("outcome", "statuses", "said"),
    [
        ("error", ("error", "skipped"), "not graded"),
        ("halted", ("skipped", "skipped"), "not graded"),
        ("error", ("passed", "error"), "only partly graded"),
        ("passed", ("passed", "skipped"), "nothing to fix"),
    ],
)
def test_only_a_graded_article_has_nothing_to_fix(outcome, statuses, said):
    gates = {
        name: GateReport(status=s) for name, s in zip(("tells", "judge"), statuses, strict=True)
    }
    assert tally(Result(path="a", run_id="r", engine="rules", outcome=outcome, gates=gates)) == said


def test_a_nights_summary_follows_each_draft_through_its_reviews():
    for name in ("approved", "rejected", "waived", "again", "changed"):
        write(f"{name}.md", HALTS)
    summary, results = run_night()
    for name, *flags in (
        ("approved", "--approve"),
        ("rejected", "--reject"),
        ("waived", "--waive", 1),
        ("again", "--undo", 1),
    ):
        copydesk("review", results[f"{name}.md"].run_id, *flags)
    write("changed.md", PLAIN)
    waiting = ask("queue")["run_id"]
    with Store(workspace := Workspace.find()) as store:
        summary.entries = current_entries(store, summary.night_id)
        markdown = summary_page(workspace, summary, {waiting: "/new"})
    for shown in ("waiting for you (1)", "[articles/again.md](/new)", "Passed (1)", "person (2)"):
        assert shown in markdown
    assert "Facts were not checked in 1 passed article" in markdown
    assert "rejected by Ann" in markdown and "by a later run (1)" in markdown
