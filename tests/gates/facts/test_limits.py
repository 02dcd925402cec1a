"""A figure that holds only for some, or held only once, is not taken for a general one."""

import io
from pathlib import Path

import pypdf
import pytest

from copydesk.gates.facts import grade
from support.facts import against_notes, article, context, verdicts
from support.web import pdf

RISK = "The drug cuts the risk by 30%"


@pytest.mark.parametrize(
    ("claim", "notes", "limit"),
    [
        (f"{RISK}.", f"{RISK} in mice.", "in mice"),
        (f"{RISK}.", f"{RISK} (in mice).", "in mice"),
        (f"{RISK}.", f"{RISK}, but only in older women.", "in older women"),
        (f"{RISK}.", f"{RISK} when taken with food.", "when taken"),
        (f"{RISK}.", "Among smokers, the drug cuts the risk by 30%.", "Among smokers"),
        (f"{RISK}.", "The drug cuts the risk of stroke by 30%.", "of stroke"),
        (f"{RISK}.", f"## Results in mice\n\n{RISK}.", "In mice"),
        (
            "Naps cut sleep by 25 minutes.",
            "## In children\n\nNaps cut sleep by 25 minutes.",
            "In children",
        ),
        (f"{RISK} in mice.", f"{RISK} in young mice.", "in young mice"),
        ("The drug cuts the risk by more than 20%.", f"{RISK} in mice.", "in mice"),
        ("The drug halved the risk.", "The drug halved the risk in rats.", "in rats"),
        ("Profit was £29m.", "Adjusted profit was £29m.", "Adjusted profit"),
        ("Sales grew 2%.", "Like-for-like sales grew 2%.", "Like-for-like sales"),
        (
            "Ashby are unbeaten in nine games.",
            "Ashby are unbeaten in nine home games.",
            "home games",
        ),
        ("Entry costs £48.", "Entry costs £48 for club members.", "for club members"),
        ("Some 41% of adults rent.", "41% of adults under 35 rent.", "under 35"),
        (
            "The range is 190 miles.",
            "Electric buses only:\n- Range is 190 miles",
            "For electric buses only",
        ),
        ("The museum has 900 members.", "In 2019 the museum had 900 members.", "2019"),
        ("Sales were £5m.", "Sales were £5m in 2024. Sales were £7m in 2025.", "2024"),
    ],
)
def test_a_claim_that_drops_a_qualification_goes_to_a_person_who_is_told_which(claim, notes, limit):
    (finding,) = against_notes(claim, notes).findings
    assert (finding.rule, finding.needs_person) == ("unsupported-claim", "unverified_claim")
    assert f"“{limit}”" in finding.why


@pytest.mark.parametrize(
    ("claim", "notes"),
    [
        ("In mice, the drug cuts the risk by 30%.", f"{RISK} in mice."),
        (f"# A drug works in mice\n\n{RISK}.", f"{RISK} in mice."),
        (f"{RISK}.", f"{RISK} in mice. {RISK} overall."),
        (f"{RISK}.", f"## In brief\n\n{RISK}."),
        (f"{RISK}.", f"## In numbers\n\n{RISK}."),
        ("Two people were treated.", "Two people were treated at the scene."),
        ("The hall has more than 200 seats.", "The hall has 300 seats in the stalls."),
        ("The council approved £12m.", "The council approved £12m on Tuesday."),
        (
            "The bridge is 312 metres long.",
            "# Aldwick\n\nThe steel bridge at Aldwick is 312 m long.",
        ),
        ("Sales were £7m.", "Sales were £5m in 2024. Sales were £7m in 2025."),
        ("There were 90 complaints last year.", "Last year:\n\n- Complaints: 90"),
        ("The museum had 900 members in 2019.", "# The museum\n\n2019:\n- Members: 900"),
    ],
)
def test_a_claim_that_keeps_it_or_drops_only_colour_is_supported(claim, notes):
    assert verdicts(against_notes(claim, notes)) == ["supported"]


def test_a_qualified_figure_never_corrects_a_general_one():
    result = against_notes("The drug cuts the risk by 40%.", f"{RISK}, but only in mice.")
    assert verdicts(result) == ["unsupported"]


PUPILS = "The school has 640 pupils."
OLD = "---\ndate: 2019-09-01\n---\n\n"


@pytest.mark.parametrize(
    ("claim", "notes"),
    [
        ("The school now has 810 pupils.", PUPILS),
        ("A meal currently costs £3.", "A meal costs £2."),
        ("The school has 810 pupils.", OLD + PUPILS),
        ("The school has 810 pupils.", f"# Annual report 2019\n\n{PUPILS}"),
        ("The school now has 640 pupils.", OLD + PUPILS),
    ],
)
def test_a_current_figure_is_not_settled_by_an_old_or_undated_one(claim, notes):
    (finding,) = against_notes(claim, notes).findings
    assert (finding.hard_fail, finding.replacement) == (None, None)
    assert finding.needs_person == "unverified_claim"
    assert "as it is now" in finding.why


@pytest.mark.parametrize(
    ("claim", "notes", "after"),
    [
        ("The school now has 810 pupils.", "The school now has 640 pupils.", "640"),
        ("The hall cost £2m.", f"{OLD}The hall cost £3m.", "£3m"),
        ("The hall is 20 metres long.", f"{OLD}The hall is 30 metres long.", "30"),
        (
            "The school opened in 1920 and has 640 pupils.",
            f"{OLD}The school opened in 1902. {PUPILS}",
            "1902",
        ),
    ],
)
def test_a_lasting_figure_or_one_with_a_recent_source_is_still_corrected(claim, notes, after):
    assert [f.replacement for f in against_notes(claim, notes).findings] == [after]


def test_a_source_is_as_old_as_it_was_when_the_article_was_written():
    Path("notes.md").write_text(OLD + PUPILS)
    draft = article("The school now has 810 pupils.", "notes.md", front="date: 2019-09-20\n")
    assert [f.replacement for f in grade(draft, context()).findings] == ["640"]


def test_a_pdf_is_as_old_as_its_metadata_says():
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(pdf(PUPILS)))
    writer.add_metadata({"/CreationDate": "D:20190901120000Z"})
    writer.write("report.pdf")
    (finding,) = grade(article("The school has 810 pupils.", "report.pdf"), context()).findings
    assert (finding.replacement, finding.evidence[0].date) == (None, "2019-09-01")
