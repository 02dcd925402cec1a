from hypothesis import given
from hypothesis import strategies as st

from copydesk.article.edits import OffsetMap, Splice, apply_splices, diff, joined, trimmed
from copydesk.core.spans import Span

PIECES = ["the", "The", " ", "a", "an", "bridge", ",", "\r\n", "\n\n", "\t", "2.4", "é", "🙂"]
TEXTS = st.lists(st.sampled_from(PIECES)).map("".join)


@given(TEXTS, TEXTS)
def test_every_comparison_turns_the_old_text_into_the_new(old, new):
    assert apply_splices(old, diff(old, new)) == new
    assert apply_splices(old, joined(old, diff(old, new))) == new
    assert apply_splices(old, [trimmed(old, new)]) == new


def test_a_figure_changes_whole_and_a_word_that_gains_a_capital_stays_in_its_place():
    assert diff("£2.4 million", "£4.2 million", at=10) == [Splice(11, 14, "4.2")]
    assert diff("Note that tides turn", "Tides turn") == [Splice(0, 10), Splice(10, 15, "Tides")]


def test_markup_is_never_split():
    old, new = '<a href="x">on</a>', '<a href="y">on</a>'
    assert diff(old, new, markup="<[^>]*>") == [Splice(0, 12, '<a href="y">')]


def test_neighbours_join_across_a_short_word_but_not_across_lines():
    old = "red or blue\n\nold"
    changes = diff(old, "pink or green\n\nnew")
    assert joined(old, changes) == [Splice(0, 11, "pink or green"), Splice(13, 16, "new")]


def test_a_span_moves_past_changes_and_grows_to_hold_those_that_it_overlaps():
    offsets = OffsetMap([Splice(10, 12, ""), Splice(2, 4, "longer")])
    assert offsets.new == [Span(2, 8), Span(14, 14)]
    assert offsets.forward_intact(Span(4, 10)) == Span(8, 14)
    assert offsets.back_intact(Span(8, 14)) == Span(4, 10)
    assert offsets.forward_intact(Span(3, 6)) is None
    assert offsets.forward(Span(3, 6)) == Span(2, 10)
    assert offsets.back_intact(Span(13, 15)) is None
    assert offsets.back(Span(13, 15)) == Span(9, 13)
