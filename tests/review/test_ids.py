"""A finding or an edit keeps its id for as long as it survives the article's review."""

from pathlib import Path

import pytest

from support.newsroom import FIXABLE, HALTS, PLAIN, STUCK, ask, run_night, set_policy, write

THRICE = f"{PLAIN}\n{FIXABLE}\n{STUCK}\n{FIXABLE}\n{STUCK}\n{STUCK}"


def ids(items):
    return [item["id"] for item in items]


@pytest.fixture
def halted():
    result = ask("run", write("a.md", THRICE), "--gates", "tells")
    assert [finding["quote"] for finding in result["findings"]] == ["water taxi"] * 3
    assert len(set(ids(result["findings"] + result["edits"]))) == 5
    return result


def test_check_gives_identical_quotes_different_ids_and_the_same_ones_each_time():
    first, second = (ask("check", write("a.md", THRICE))["findings"] for _ in range(2))
    assert ids(first) == ids(second)
    assert len(set(ids(first))) == len(first) >= 5


def test_a_kept_edit_has_one_id_wherever_it_is_listed(halted):
    assert ask("show", halted["run_id"])["edits"] == halted["edits"] == halted["rounds"][1]["edits"]


@pytest.mark.parametrize("choice", [("--waive", 1), ("--fix", "1=ferry")])
def test_the_others_keep_their_ids_when_the_first_of_their_kind_goes(halted, choice):
    after = ask("review", halted["run_id"], "--undo", 1, *choice)
    assert ids(after["findings"]) == ids(halted["findings"])[1:]
    assert halted["edits"][1]["id"] in ids(after["edits"])
    assert halted["edits"][0]["id"] not in ids(after["edits"])

    again = ask("review", after["run_id"], "--waive", 1)
    assert ids(again["findings"]) == ids(halted["findings"])[2:]
    assert again["edits"] == after["edits"]


def test_a_persons_words_are_marked_as_theirs(halted):
    after = ask("review", halted["run_id"], "--reword", "1=quit", "--fix", "1=ferry")
    reworded, fixed, kept = after["edits"]
    assert reworded["by"] == fixed["by"] == "person" != kept["by"] == halted["edits"][1]["by"]
    assert ids([reworded, kept]) == ids(halted["edits"])
    assert fixed["id"] not in ids(halted["edits"] + halted["findings"])


def test_findings_keep_their_ids_in_a_resubmitted_text_and_new_ones_get_new_ids(halted):
    kept = Path(halted["output"]).read_text()
    Path("own.md").write_text(f"Ask for the water taxi at the kiosk.\n\n{FIXABLE}\n{kept}")
    after = ask("review", halted["run_id"], "--resubmit", "own.md")
    new, *old = ids(after["findings"])
    assert old == ids(halted["findings"])
    assert new not in old
    assert [edit["id"] in ids(halted["edits"]) for edit in after["edits"]] == [False]


def test_a_batch_that_runs_a_persons_text_again_keeps_the_ids():
    halted = ask("run", write("a.md", HALTS))
    after = ask("review", halted["run_id"], "--reword", "1=quit")
    set_policy(loop={"max_rounds": 2})
    again = run_night()[1]["a.md"]
    assert again.parent == after["run_id"]
    assert [finding.id for finding in again.findings] == ids(halted["findings"]) != []
