import pytest

from copydesk.article import Draft, Span
from copydesk.scoring.waivers import Waiver, Waivers

TEXT = (
    "The quay was rebuilt in May. The new ramp is a stunning 40 metres long, and takes two cars"
    " abreast. Fares stay as they are until spring."
)


def finding(text, quote, **fields):
    start = text.index(quote)
    plain = {"gate": "tells", "rule": "hype", "category": "voice", "why": "Hype.", "fix": "Cut."}
    return Draft(text).finding(start, start + len(quote), **{**plain, **fields})


def is_hidden(waived, raised, text=TEXT, spared=()):
    waiver = Waiver.of(waived, TEXT, Span(waived.start, waived.end), spared)
    return Waivers([waiver]).cover(Draft(text), raised)


@pytest.mark.parametrize(
    "text",
    [
        f"# A new ramp\n\n{TEXT}",
        TEXT.replace("The quay was rebuilt in May. ", "").replace("Fares stay", "Tolls remain"),
        TEXT.replace("is a stunning 40 metres", "measures a stunning 40 yards"),
        "The new ramp is a stunning 40 metres long.",
    ],
)
def test_a_waiver_survives_other_edits(text):
    assert is_hidden(finding(TEXT, "stunning"), finding(text, "stunning"), text)


def test_a_waiver_survives_rewrapping():
    text = TEXT.replace("stunning ", "stunning\r\n")
    assert is_hidden(finding(TEXT, "stunning 40"), finding(text, "stunning\r\n40"), text)


def test_a_waiver_does_not_move_to_the_same_word_in_another_sentence():
    text = "From the top deck you get stunning views of both headlands."
    assert not is_hidden(finding(TEXT, "stunning"), finding(text, "stunning"), text)


@pytest.mark.parametrize(
    ("waived", "raised"),
    [
        ({}, {"gate": "facts"}),
        ({}, {"gate": "judge", "rule": "deduction", "hard_fail": "invented_citation"}),
        ({"gate": "facts"}, {}),
        ({"gate": "facts", "rule": "unverified"}, {"gate": "facts", "rule": "refuted"}),
    ],
)
def test_a_waiver_never_hides_another_kind_of_flaw_in_the_same_words(waived, raised):
    quote = "a stunning 40 metres"
    assert not is_hidden(finding(TEXT, quote, **waived), finding(TEXT, quote, **raised))


def test_another_style_rule_does_not_take_over_the_words_unless_it_was_left_open():
    word, phrase = finding(TEXT, "stunning"), finding(TEXT, "a stunning 40 metres", rule="boast")
    assert is_hidden(word, phrase)
    assert not is_hidden(word, phrase, spared=["boast"])
