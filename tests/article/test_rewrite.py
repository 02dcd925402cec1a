import pytest

from copydesk.article import Draft
from copydesk.article.rewrite import rewrite


def rewritten(source, words, wording):
    draft = Draft(source)
    start = draft.prose.text.index(words)
    change = rewrite(draft, start, start + len(words), wording)
    return change and source[: change.start] + change.text + source[change.end :]


@pytest.mark.parametrize(
    ("source", "words", "wording", "expected"),
    [
        ("It is an odd shop.", "odd", "strange", "It is a strange shop."),
        ("A strange hour passed.", "strange", "", "An hour passed."),
        ("We saw an odd uniform.", "odd", "", "We saw a uniform."),
        ("Plan A works well.", "works", "operates", "Plan A operates well."),
        ("Go. In short, it works.", "In short", "", "Go. It works."),
        ("Go. In short, iPads work.", "In short", "", "Go. iPads work."),
        ("It works, of course.", "of course", "", "It works."),
        ("We **delve** into it.", "delve into", "look into", "We **look** into it."),
        ("We delve\r\ninto it.", "delve into", "look at", "We look\r\nat it."),
        ("One.\n\nCut this.\n\nTwo.\n", "Cut this.", "", "One.\n\nTwo.\n"),
        ("One.\n\nCut this.\n", "Cut this.", "", "One.\n"),
        ("It’s so. It is not so.", "is not", "isn't", "It’s so. It isn’t so."),
    ],
)
def test_new_wording_reads_right_where_it_meets_the_old(source, words, wording, expected):
    assert rewritten(source, words, wording) == expected


def test_a_change_that_would_cut_through_markup_is_not_offered():
    assert rewritten("It is a *testament* to us.", "is a testament to", "shows") is None
