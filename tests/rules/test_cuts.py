"""Which words around a cliché are offered for cutting."""

import pytest

from copydesk.article import Draft
from copydesk.rules.findings import find
from support.desk import context_for

BEFORE = "The ferry left at six. "


def accepted(sentence):
    text = BEFORE + sentence
    [finding] = find(Draft(text), context_for())
    if finding.suggestion is None:
        return None
    return (text[: finding.start] + finding.suggestion + text[finding.end :]).removeprefix(BEFORE)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("The time to act is now. Fares rise in May.", "Fares rise in May."),
        ("Like any tool, a saw needs oil.", "A saw needs oil."),
        ("The van has a long ramp, without the hassle.", "The van has a long ramp."),
    ],
)
def test_words_that_hold_only_a_cliche_may_go(before, after):
    assert accepted(before) == after


@pytest.mark.parametrize(
    "sentence",
    [
        "Together, we can build 40 homes.",
        "Together, we can build homes in Leeds.",
        "The time to act is now. But fares rise in May.",
    ],
)
def test_no_cut_takes_a_fact_or_what_the_next_sentence_leans_on(sentence):
    assert accepted(sentence) is None
