import pytest
from hypothesis import given
from hypothesis import strategies as st

from copydesk.article.edits import replay, splice
from copydesk.core.result import Edit
from copydesk.review.lineage import Lineage

TEXT = "Moreover, the big boat is very slow."


def log(text, *rounds):
    """An edit log from a `{before: after}` for each round."""
    edits = []
    for number, changes in enumerate(rounds, 1):
        for before, after in changes.items():
            start = text.index(before)
            place = {"round": number, "start": start, "end": start + len(before)}
            edits.append(Edit(**place, before=before, after=after, why=""))
        text = splice(text, [edit for edit in edits if edit.round == number])
    return edits


def test_an_early_edit_is_undone_where_later_ones_have_moved_it():
    lineage = Lineage(TEXT, log(TEXT, {"very slow": "slow"}, {"Moreover, t": "T"}), {0: None})
    assert (lineage.text, lineage.lost) == ("The big boat is very slow.", [])
    assert lineage.text[slice(*lineage.restored(0))] == "very slow"


def test_a_later_edit_of_the_same_words_goes_with_an_undone_one():
    edits = log(TEXT, {"big": "large", "very ": ""}, {"large boat": "ship"})
    lineage = Lineage(TEXT, edits, {0: None})
    assert (lineage.text, lineage.lost) == ("Moreover, the big boat is slow.", [2])


def test_a_later_edit_across_an_undone_cut_goes_with_it():
    lineage = Lineage(TEXT, log(TEXT, {"very ": ""}, {"is slow": "crawls"}), {0: None})
    assert (lineage.text, lineage.lost) == (TEXT, [1])


def test_undoing_a_later_edit_leaves_the_earlier_one():
    lineage = Lineage(TEXT, log(TEXT, {"big": "large"}, {"large boat": "ship"}), {1: None})
    assert lineage.text == TEXT.replace("big", "large")


def insertion(at, words, round=1):
    return Edit(round=round, start=at, end=at, before="", after=words, why="")


@pytest.mark.parametrize("at", [0, TEXT.index("boat"), len(TEXT)])
def test_an_insertion_is_kept_reworded_or_undone(at):
    edits = [insertion(at, "old ")]
    assert Lineage(TEXT, edits, {}).edits() == [insertion(at, "old ", round=0)]
    [reworded] = Lineage(TEXT, edits, {0: "new "}).edits()
    assert (reworded.start, reworded.after, reworded.by) == (at, "new ", "person")
    assert Lineage(TEXT, edits, {0: None}).edits() == []


def test_an_insertion_goes_with_an_undone_edit_only_if_it_is_inside_its_words():
    edits, at = log(TEXT, {"big": "large"}), TEXT.index("big")
    beside = Lineage(TEXT, [*edits, insertion(at + 5, " old", 2)], {0: None})
    assert (beside.text, beside.lost) == (TEXT.replace("big", "big old"), [])
    inside = Lineage(TEXT, [*edits, insertion(at + 2, "-", 2)], {0: None})
    assert (inside.text, inside.lost) == (TEXT, [1])


def test_edits_that_only_touch_stay_apart():
    edits = log(TEXT, {"very ": "", "slow": "late"})
    assert Lineage(TEXT, edits, {}).edits() == [e.model_copy(update={"round": 0}) for e in edits]


@st.composite
def logs(draw):
    text = original = draw(st.text("ab ", min_size=2, max_size=20))
    edits = []
    for round in range(1, 4):
        cuts = sorted(draw(st.lists(st.integers(0, len(text)), max_size=6)))
        spans = list(zip(cuts[::2], cuts[1::2], strict=False))
        words = st.text("ax", max_size=3)
        made = [
            Edit(round=round, start=a, end=b, before=text[a:b], after=draw(words), why="")
            for a, b in spans
        ]
        text, edits = splice(text, made), edits + made
    return original, edits


@given(logs(), st.dictionaries(st.integers(0, 8), st.none() | st.text("yz", max_size=2)))
def test_whatever_is_chosen_the_new_log_replays_to_the_new_text(case, choices):
    text, edits = case
    assert Lineage(text, edits, {}).text == replay(text, edits)
    assert Lineage(text, edits, dict.fromkeys(range(len(edits)))).text == text
    lineage = Lineage(text, edits, choices)
    assert replay(text, lineage.edits()) == lineage.text
