import pytest

from copydesk.english.words import indefinite_article


@pytest.mark.parametrize(
    "phrase",
    ["an HTML", "an MP3", "an RSPCA", "an FBI", "a NASA", "a UNESCO", "a SWAT", "a PDF", "an hour"],
)
def test_capitals_take_the_article_that_suits_how_they_are_said(phrase):
    article, word = phrase.split()
    assert indefinite_article(word) == article
