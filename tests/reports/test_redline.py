import re
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from copydesk.article import Draft
from copydesk.article.edits import splice
from copydesk.core.result import Edit
from copydesk.reports.redline import Piece, redline, word_diff

WORDS = st.lists(st.sampled_from(["the", " ", "bridge", ",", "\r\n", "2.4", "é", "🙂"])).map(
    "".join
)


def edit(text, before, after, round=1):
    start = text.index(before)
    return Edit(
        round=round, start=start, end=start + len(before), before=before, after=after, why=""
    )


def drawn(pieces):
    shapes = {"kept": "{}", "deleted": "[-{}-]", "inserted": "[+{}+]"}
    return "".join(shapes[piece.kind].format(piece.text) for piece in pieces)


def test_only_the_words_that_differ_are_marked():
    pieces = word_diff("we utilize the old bridge", "we use the old bridge")
    assert drawn(pieces) == "we [-utilize-][+use+] the old bridge"


def test_a_line_that_wraps_elsewhere_is_not_a_change():
    pieces = word_diff(" utilize the old\r\nbridge", "\r\nuse the old bridge")
    assert drawn(pieces) == "\r\n[-utilize-][+use+] the old bridge"
    assert drawn(word_diff("one\n\ntwo", "one two")) == "one[-\n\n-][+ +]two"


def test_a_figure_changes_whole():
    assert drawn(word_diff("£2.4 million", "£4.2 million")) == "£[-2.4-][+4.2+] million"


def test_a_rewrite_is_not_chopped_up_at_the_spaces_it_shares():
    pieces = word_diff("serves as a testament to", "is a sign of")
    assert drawn(pieces) == "[-serves as a testament to-][+is a sign of+]"


def test_the_log_places_an_edit_where_a_diff_would_pick_its_twin():
    second = Edit(round=1, start=5, end=10, before="very ", after="", why="")
    assert redline(Draft("very very old"), [second]) == [
        Piece("kept", "very "),
        Piece("deleted", "very ", (1,)),
        Piece("kept", "old"),
    ]


def test_an_edit_of_an_edit_shows_the_draft_against_the_last_wording():
    text = "We leverage the bridge daily."
    first = [edit(text, "leverage", "utilize"), edit(text, " daily", "")]
    second = edit(splice(text, first), "utilize the", "use the", round=2)
    pieces = redline(Draft(text), [*first, second])
    assert drawn(pieces) == "We [-leverage-][+use+] the bridge[- daily-]."
    assert [piece.edits for piece in pieces if piece.kind != "kept"] == [(1, 3), (1, 3), (2,)]


@given(WORDS, st.data())
def test_the_pieces_spell_both_the_draft_and_the_result(original, data):
    text, log = original, []
    for round in (1, 2, 4):
        cuts = sorted(data.draw(st.sets(st.integers(0, len(text)), max_size=6)))
        edits = [
            Edit(round=round, start=a, end=b, before=text[a:b], after=data.draw(WORDS), why="")
            for a, b in pairwise(cuts)
            if data.draw(st.booleans())
        ]
        text, log = splice(text, edits), log + edits
    pieces = redline(Draft(original), log)
    draft = "".join(piece.text for piece in pieces if piece.kind != "inserted")
    assert re.split(r"\s+", draft) == re.split(r"\s+", original)
    assert "".join(piece.text for piece in pieces if piece.kind != "deleted") == text
    assert all(piece.edits for piece in pieces if piece.kind != "kept")
