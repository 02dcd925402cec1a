"""A doubtful source never rewrites a figure, and slips of degree or of credit are raised."""

from pathlib import Path

import pytest

from copydesk.gates.facts import grade
from support.facts import against_notes, article, context, fate, verdicts

HALL = "The hall seats 420 people."


@pytest.mark.parametrize(
    "notes",
    [
        "The hall seats 380 people. TBC.",
        "The hall seats 380 people. Check with the caretaker.",
        "The hall seats 380 people. The trust disputes it.",
        "The hall seats 380 people. That is not true.",
        "Myth: the hall seats 380 people.",
        "The hall seats 380 people. (Inaccurate.)",
        "The hall seats 380 people. Actually, it's 420.",
        "The hall seats 380 people. Update: the final count is 420.",
        "The hall seats 380 people. The right figure is 420.",
        "The hall seats 380 people, according to an old leaflet.",
        "The hall seats 380 people. That was before the rebuild.",
        "The hall was to seat 380 people.",
        "Q: So the hall seats 380 people.\nA: No, 420.",
        "Q: So the hall seats 380 people.\nA: That's not right.",
    ],
)
def test_a_figure_that_its_source_doubts_replaces_nothing(notes):
    assert fate(HALL, "notes.md", notes) in ("held", "confirmed")
    assert fate("The hall seats 380 people.", "notes.md", notes) != "confirmed"


@pytest.mark.parametrize(
    ("notes", "expected"),
    [
        ("{}", "380"),
        ("{} The barn holds 420 bales.", "380"),
        ("{} With benches it seats 420.", "held"),
        ("{} Well, more like 420.", "held"),
        ("## Plan B (rejected)\n\n{}", "held"),
        ("## Forecasts\n\n{}", "held"),
    ],
)
def test_only_a_sources_last_word_replaces_a_figure(notes, expected):
    assert fate(HALL, "notes.md", notes.format("The hall seats 380 people.")) == expected


def test_a_count_in_a_table_is_not_taken_for_a_year():
    wards = "Ward,Homes,Founded\nEastby,1200,1950\nWestby,980,1962\n"
    assert fate("Eastby has 1,200 homes.", "a.csv", wards) == "confirmed"
    assert fate("Eastby has 1,300 homes.", "a.csv", wards) == "1,200"
    assert fate("Eastby was founded in 1950.", "a.csv", wards) == "confirmed"
    turned = "Fact,Eastby,Westby\nHomes,1200,980\nShops,12,9\nFounded,1950,1962\n"
    assert fate("Eastby has 1,200 homes.", "a.csv", turned) == "confirmed"
    assert fate("Eastby was founded in 1950.", "a.csv", turned) == "confirmed"


def test_a_footnote_number_joined_to_a_figure_is_no_correction():
    assert fate("The town has 12,400 homes.", "a.txt", "The town has 12,4003 homes.") == "held"


def test_a_figure_that_may_be_in_another_notation_is_only_not_confirmed():
    (finding,) = against_notes("The town has 16,400 homes.", "The town has 16.400 homes.").findings
    assert (finding.not_confirmed, finding.replacement) == (True, None)


def test_another_years_figure_does_not_make_the_year_wrong():
    notes = "The fair drew 9,000 visitors in 2021. Entry was free."
    findings = against_notes("The fair drew 7,000 visitors in 2019.", notes).findings
    assert [f.quote for f in findings if f.probably_wrong or f.replacement] == []


def test_a_hedge_is_not_dropped_if_the_source_also_says_it_outright():
    claim, hedged = "The mill burned down on Sunday.", "The mill may have burned down on Sunday."
    (finding,) = against_notes(claim, hedged).findings
    assert finding.probably_wrong
    outright = "Police later said that the old mill burned down on Sunday night."
    assert not any(f.probably_wrong for f in against_notes(claim, f"{hedged} {outright}").findings)


def test_a_question_in_quote_marks_neither_confirms_nor_denies():
    notes = '"So the council really sold the Dalby mill?"'
    for claim in ("The council sold the Dalby mill.", "The council never sold the Dalby mill."):
        (finding,) = against_notes(claim, notes).findings
        assert finding.not_confirmed


def test_some_does_not_bear_out_all():
    notes = "Some traders backed the new market hall."
    for word in ("All", "Most"):
        assert verdicts(against_notes(notes.replace("Some", word), notes)) == ["unsupported"]


def test_a_hyphenated_modifier_is_no_swap_of_roles():
    notes = "Dalby, based in Leeds, employs 40 people."
    assert verdicts(against_notes("Leeds-based Dalby employs 40 people.", notes)) == ["supported"]


@pytest.mark.parametrize("tag", [" ([audit]({})).", ". Source: [audit]({})."])
def test_a_link_after_a_claim_must_lead_to_the_source_that_says_it(tag):
    Path("a.md").write_text(HALL)
    Path("b.md").write_text("The car park is full.")
    for cited, rules in (("a.md", []), ("b.md", ["wrong-citation"])):
        draft = article(HALL[:-1] + tag.format(cited), "a.md", "b.md")
        assert [finding.rule for finding in grade(draft, context()).findings] == rules


@pytest.mark.parametrize(
    "notes",
    [
        "The hall seats 380 people [check].",
        "The hall seats 380 people (tbc).",
        "The hall seats 380 people (?).",
        "The hall seats 380 people -> now 420.",
        "The hall seats 380 people (now 420).",
        "The hall seats 380 people (later corrected to 420).",
        "The hall seats 380 people. UPDATE 12 May: 420 people.",
    ],
)
def test_a_figure_marked_as_unchecked_or_changed_neither_confirms_nor_corrects(notes):
    assert fate("The hall seats 380 people.", "notes.md", notes) in ("held", "420")
    assert fate(HALL, "notes.md", notes) in ("held", "confirmed")


PIER = "The pier was shut for 9 days because of a storm."
MARKETS = "The US market grew 3% and the UK market shrank 2%."
TWINS = "Ada Finch and Bo Wren scored 13 and 12 points respectively."
STUDIES = "Okafor and Lind (2019) found that 42% of nurses skip breaks. Marsh (2022) disagrees."
MAYOR = 'Dana Holt said: "The scheme is a success for drivers, but a disaster for shops."'


@pytest.mark.parametrize(
    ("notes", "true", "false"),
    [
        (PIER, "The pier shut for 9 days because of a storm.", PIER.replace("storm", "big strike")),
        (MARKETS, "The UK market shrank 2%.", "The US market shrank 2%."),
        (TWINS, TWINS.replace("scored", "each scored"), "Bo Wren scored 13 points."),
        (
            STUDIES,
            "42% of nurses skip breaks (Okafor and Lind, 2019).",
            "42% of nurses skip breaks (Marsh, 2022).",
        ),
        (
            MAYOR,
            '"The scheme is a success for drivers, but a disaster for shops," said Dana Holt.',
            '"The scheme is a success," said Dana Holt.',
        ),
    ],
)
def test_the_right_words_with_the_wrong_owner_do_not_pass(notes, true, false):
    assert verdicts(against_notes(true, notes)) == ["supported"]
    assert verdicts(against_notes(false, notes)) != ["supported"]


@pytest.mark.parametrize(("verb", "is_wrong"), [("fell", False), ("lost", False), ("rose", True)])
def test_a_minus_sign_may_be_put_in_words(verb, is_wrong):
    (finding,) = against_notes(f"The fund {verb} 3.5% in May.", "The fund in May: -3.5%.").findings
    assert (finding.probably_wrong, finding.replacement) == (is_wrong, None)


def test_a_quotation_that_is_only_tidied_is_not_confirmed_rather_than_wrong():
    notes = 'Ann Lee said: "She was smart, hardworking, generous."'
    tidied = 'Ann Lee said: "She was smart, hardworking and generous."'
    assert [f.not_confirmed for f in against_notes(tidied, notes).findings] == [True]
    denied = tidied.replace("was", "was not")
    assert [f.probably_wrong for f in against_notes(denied, notes).findings] == [True]


def test_a_lead_in_that_counts_the_articles_own_parts_is_no_claim():
    assert verdicts(against_notes("Here are the 12 halls that we liked:", HALL)) == []
    assert verdicts(against_notes("Here is why it cost £4m:", HALL)) == ["unsupported"]


def test_the_us_is_found_in_a_source_that_writes_it_with_stops():
    notes = "Exports to the U.S. began in 2019. The firm sold 400 looms."
    assert verdicts(against_notes("The firm sold 400 looms in the US.", notes)) == ["supported"]


def test_a_sum_of_the_sources_figures_is_not_called_wrong():
    notes = "The clinic saw 900 patients in May. The clinic saw 1,100 patients in June."
    for total, is_wrong in (("2,000", False), ("2,600", True)):
        (finding,) = against_notes(f"The clinic saw {total} patients in all.", notes).findings
        assert finding.probably_wrong is is_wrong


def test_one_persons_first_name_with_anothers_surname_is_no_speaker():
    notes = 'Ann Lee chairs it. Tom Cole said: "The quay will open on time."'
    assert verdicts(against_notes('"The quay will open on time," said Ann Cole.', notes)) == [
        "unsupported"
    ]
