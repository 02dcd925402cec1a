import pytest

from copydesk.english.lexicon import DENIALS, NEGATIONS
from copydesk.english.lists import word_list
from copydesk.fixer.corrections import is_borne_out
from copydesk.fixer.facts import changed_facts


def changes(before, after):
    return changed_facts(before, after, lambda word: False)


@pytest.mark.parametrize(
    ("before", "after", "kind"),
    [
        ("The firm threatened to cut 200 jobs.", "The firm cut 200 jobs.", "hedge"),
        ("He denied taking the money.", "He took the money.", "negation"),
        ("She is rumoured to have quit.", "She quit.", "hedge"),
        ("It cost £4 (unconfirmed).", "It cost £4.", "negation"),
        ("The price includes tax.", "The price excludes tax.", "claim"),
        ("It cost ₹5 crore.", "It cost ₹5 lakh.", "number"),
        ("It cost 40 dollars.", "It cost 40 euros.", "number"),
        ("It cost 50p.", "It cost £50.", "number"),
        ("It is 10x faster.", "It is 20x faster.", "number"),
        ("Add ½ of it.", "Add ¼ of it.", "number"),
        ("It took <5 ms.", "It took 5 ms.", "number"),
        ("It rose .5%.", "It rose 5%.", "number"),
        ("It takes 5-10 days.", "It takes 5-12 days.", "number"),
        ("Upgrade to 3.10 now.", "Upgrade to 3.1 now.", "number"),
        ("It opens at 9am.", "It opens at 9pm.", "number"),
        ("She came first.", "She came second.", "number"),
        ("One van came.", "Vans came.", "number"),
        ("It has 12 children.", "It has 12 staff.", "number"),
        ("It takes up to 40 minutes.", "It takes up to 40 seconds.", "unit"),
        ("It is 5 m wide.", "It is 5 m deep.", "unit"),
        ("It does 9 km/l.", "It does 9 km.", "unit"),
        ("It weighs 5 tonnes.", "It weighs 5 kg.", "unit"),
        ("It shut on 3 May 2020.", "It shut on 4 May 2020.", "date"),
        ("It shut in 2019–20.", "It shut in 2019–21.", "date"),
        ("It shut in the 1990s.", "It shut in 1990.", "date"),
    ],
)
def test_a_changed_fact_is_reported_with_its_kind(before, after, kind):
    assert kind in [change.kind for change in changes(before, after)]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("It is one of the town's halls.", "It is a hall in the town."),
        ("First, wash the pan.", "Wash the pan."),
        ("Every single seat was taken.", "Every seat was taken."),
        ("One might say so.", "You might say so."),
        ("The help was invaluable.", "The help was valuable."),
        ("It cost £4.2m.", "It cost 4.2 million pounds."),
        ("Three vans went 40 per cent of the way.", "3 vans went 40% of the way."),
        ("It is 5km away.", "It is 5 kilometres away."),
        ("It shut on 3 Sept. 2020.", "It shut on September 3rd, 2020."),
        ("It costs £90 per month.", "It costs £90 a month."),
    ],
)
def test_the_same_facts_in_other_words_are_no_change(before, after):
    assert changes(before, after) == []


def test_a_single_is_no_figure():
    assert [c.kind for c in changes("It has a single door.", "It has a door.")] == ["qualifier"]


def test_the_guards_know_the_words_that_the_facts_gate_knows():
    words = NEGATIONS | DENIALS | set(word_list("meaning.hedges").words.split())
    assert [word for word in words if not changes(f"It {word} went.", "It went.")] == []


@pytest.mark.parametrize(
    "source", ["Profit rose to £4.2 million.", "Profit rose to £4.2m as costs fell."]
)
@pytest.mark.parametrize(
    ("wording", "allowed"),
    [
        ("Profit rose to £4.2 million.", True),
        ("Profit fell to £4.2 million.", False),
        ("Profit rose to £4.2 million, the largest.", False),
    ],
)
def test_a_corrected_figure_does_not_excuse_another_change(source, wording, allowed):
    before = "Profit rose to £2.4 million."
    found = changes(before, wording)
    assert found
    assert all(is_borne_out(change, before, wording, source) for change in found) is allowed


def test_a_negation_that_moves_is_seen_beside_a_changed_figure():
    found = changes("It is not hot and 3 are wet.", "It is hot and 4 are not wet.")
    assert {change.kind for change in found} == {"number", "negation"}
