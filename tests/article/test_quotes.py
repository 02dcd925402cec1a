import pytest

from copydesk.article import Draft
from copydesk.article.quotes import Miss, find_again, locate


@pytest.mark.parametrize(
    ("source", "quote", "found"),
    [
        ("It is a plain fact.", "a plain fact", "a plain fact"),
        ("It is a\r\n  plain fact.", "a plain fact", "a\r\n  plain fact"),
        ("> It is a\n> plain fact.", "a plain fact", "a\n> plain fact"),
        ("So it’s “odd” here.", 'it\'s "odd"', "it’s “odd”"),
        ("Slow — very slow.", "Slow--very", "Slow — very"),
        ("A **bold** [claim](/x) here.", "A bold claim here", "A **bold** [claim](/x) here"),
        ("Run `make` and [see](/x) it.", "Run make and see it", "Run `make` and [see](/x) it"),
        ("**Very big** halls sell.", "Very big halls", "**Very big** halls"),
        ("We read [the data](/d) now.", "read the data", "read [the data](/d)"),
        ("The cafe\u0301 shut.", "The café", "The cafe\u0301"),
        ("It is plain enough.", "“plain enough”", "plain enough"),
        ("---\ntitle: Bold plan\n---\nA Bold plan.", "Bold plan.", "Bold plan."),
    ],
)
def test_a_quote_is_found_through_typography(source, quote, found):
    start, end = locate(Draft(source), quote)
    assert source[start:end] == found


@pytest.mark.parametrize("quote", ["92% of them", "9% of them", "of thm", "THEM", "", " ", None])
def test_a_near_miss_is_a_miss(quote):
    assert locate(Draft("Only 29% of them came."), quote) is Miss.ABSENT


@pytest.mark.parametrize("quote", ["9% of", "000 people", "It can"])
def test_part_of_a_figure_or_a_contraction_is_a_miss(quote):
    assert locate(Draft("It can't reach 2.9% of 4,000 people."), quote) is Miss.ABSENT


def test_a_repeated_quote_needs_its_context():
    draft = Draft("The old mill is very big. The new mill is\nvery big.")
    assert locate(draft, "very big") is Miss.AMBIGUOUS
    assert locate(draft, "very big", "not in the text") is Miss.AMBIGUOUS
    assert locate(draft, "very big", "The new mill is very big.").start == draft.text.rindex("very")


def test_a_quote_of_many_sentences_is_too_long():
    text = "One came. Two came. Three came. Four came. Five came."
    assert locate(Draft(text), text) is Miss.TOO_LONG


def test_a_short_opener_does_not_survive_in_every_later_use_of_its_words():
    assert find_again(Draft("It rained, of course. We left."), "Of course,") == []
