import pytest

from copydesk.article import Draft
from copydesk.article.quotes import occurrences
from copydesk.english.names import full_names, names_in
from copydesk.evidence.documents import Document


@pytest.mark.parametrize(
    ("written", "quote"),
    [
        ("wait… then go", "wait... then go"),
        ("fell to −4 degrees", "fell to -4 degrees"),
        ("said «no» twice", 'said "no" twice'),
        ("rain — then\nsun", "rain--then sun"),
        ("the **cafe\u0301** shut", "the café shut"),
    ],
)
def test_an_article_and_a_source_agree_on_where_a_quote_stands(written, quote):
    text = f"So {written} again."
    place = (3, 3 + len(written))
    assert occurrences(Draft(text), quote) == [place]
    assert Document("notes", text).find(quote) == place


@pytest.mark.parametrize("quote", ["9% of it", "2 million", "We can"])
def test_part_of_a_word_or_figure_is_not_a_quote(quote):
    text = "We can't spend 29% of it, or 4.2 million."
    assert (occurrences(Draft(text), quote), Document("notes", text).find(quote)) == ([], None)


def test_names_are_known_by_capitals_in_mid_sentence():
    text = "Delve into Paris. Then the Bank of England met Orange, who ate an orange."
    assert names_in(text) == {"Paris", "Bank", "England"}
    found = [text[start:end] for start, end in full_names(text, 0, len(text))]
    assert found == ["Paris", "Bank of England", "Orange"]
