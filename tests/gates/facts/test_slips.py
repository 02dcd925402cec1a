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
    ],
)
def test_a_figure_that_its_source_doubts_replaces_nothing(notes):
    assert fate(HALL, "notes.md", notes) in ("held", "confirmed")
    assert fate(HALL, "notes.md", "The hall seats 380 people.") == "380"


def test_a_footnote_number_joined_to_a_figure_is_no_correction():
    assert fate("The town has 12,400 homes.", "a.txt", "The town has 12,4003 homes.") == "held"


def test_a_figure_that_may_be_in_another_notation_is_only_not_confirmed():
    (finding,) = against_notes("The town has 16,400 homes.", "The town has 16.400 homes.").findings
    assert (finding.not_confirmed, finding.replacement) == (True, None)


def test_another_years_figure_does_not_make_the_year_wrong():
    notes = "The fair drew 9,000 visitors in 2021. Entry was free."
    findings = against_notes("The fair drew 7,000 visitors in 2019.", notes).findings
    assert [f.quote for f in findings if f.probably_wrong or f.replacement] == []


def test_some_does_not_bear_out_all():
    notes = "Some traders backed the new market hall."
    (finding,) = against_notes("All traders backed the new market hall.", notes).findings
    assert (finding.probably_wrong, finding.quote) == (True, "All traders")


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
