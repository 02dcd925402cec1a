"""A finding or an edit keeps its id for as long as it survives the article's review."""

from pathlib import Path

import pytest

import copydesk
from review.helpers import decide, night, quotes, run
from support.newsroom import FIXABLE, PLAIN, STUCK, set_policy, write

THRICE = f"{PLAIN}\n{FIXABLE}\n{STUCK}\n{FIXABLE}\n{STUCK}\n{STUCK}"


def ids(items):
    return [item.id for item in items]


@pytest.fixture
def thrice():
    result = run(THRICE, gates=["tells"])
    assert quotes(result) == ["water taxi"] * 3
    assert len(set(ids(result.findings + result.edits))) == 5
    return result


def test_check_gives_identical_quotes_different_ids_and_the_same_ones_each_time():
    first, second = (copydesk.check(write("a.md", THRICE)).findings for _ in range(2))
    assert ids(first) == ids(second)
    assert len(set(ids(first))) == len(first) >= 5


def test_a_kept_edit_has_one_id_wherever_it_is_listed(thrice, desk):
    assert desk.result(thrice.run_id).edits == thrice.edits == thrice.rounds[1].edits


@pytest.mark.parametrize("choice", [{"waive": [1]}, {"fix": {1: "ferry"}}])
def test_the_others_keep_their_ids_when_the_first_of_their_kind_goes(thrice, choice):
    after = decide(thrice, undo=[1], **choice)
    assert ids(after.findings) == ids(thrice.findings)[1:]
    assert [edit.id in ids(after.edits) for edit in thrice.edits] == [False, True]

    again = decide(after, waive=[1])
    assert (ids(again.findings), again.edits) == (ids(thrice.findings)[2:], after.edits)


def test_a_persons_words_are_marked_as_theirs(thrice):
    reworded, fixed, kept = decide(thrice, reword={1: "quit"}, fix={1: "ferry"}).edits
    assert reworded.by == fixed.by == "person" != kept.by == thrice.edits[1].by
    assert ids([reworded, kept]) == ids(thrice.edits)
    assert fixed.id not in ids(thrice.edits + thrice.findings)


def test_findings_keep_their_ids_in_a_resubmitted_text_and_new_ones_get_new_ids(thrice):
    text = f"Ask for the water taxi at the kiosk.\n\n{FIXABLE}\n{Path(thrice.output).read_text()}"
    after = decide(thrice, "resubmit", text=text)
    new, *old = ids(after.findings)
    assert old == ids(thrice.findings) and new not in old
    assert [edit.id in ids(thrice.edits) for edit in after.edits] == [False]


def test_a_batch_that_runs_a_persons_text_again_keeps_the_ids(halted):
    after = decide(halted, reword={1: "quit"})
    set_policy(loop={"max_rounds": 2})
    again = night()
    assert (again.parent, ids(again.findings)) == (after.run_id, ids(halted.findings))
