"""Figures in a source's tables, each of which belongs to one row and one column."""

import pytest

from support.facts import against_notes, verdicts

YEARS = "| | 2026 | 2025 |\n|---|---|---|\n| Revenue | £412m | £388m |\n| Staff | 2,940 | 3,105 |\n"
UNITS = "| £m | 2026 |\n|---|---|\n| Revenue | 412.6 |\n"
WARDS = (
    "| Ward | Rent | Empty homes |\n|---|---|---|\n| Norby | £925 | 112 |\n| Holt | £1,140 | 38 |\n"
)


@pytest.mark.parametrize(
    ("claim", "notes"),
    [
        ("Revenue was £388 million in 2025.", YEARS),
        ("Revenue was £412 million.", YEARS),
        ("The company had 2,940 employees in 2026.", YEARS),
        ("Revenue was £412.6 million in 2026.", UNITS),
        ("The rent in Holt is £1,140.", WARDS),
        ("Leeds had 41,000 visits.", "In thousands\n\n| City | Visits |\n|-|-|\n| Leeds | 41 |"),
        ("The dividend was 12.4 pence.", "| Item | Value |\n|---|---|\n| Dividend | 12.4p |\n"),
    ],
)
def test_a_cell_supports_a_claim_with_its_row_and_column(claim, notes):
    assert verdicts(against_notes(claim, notes)) == ["supported"]


@pytest.mark.parametrize(
    ("claim", "notes", "after"),
    [
        ("Revenue was £388 million in 2026.", YEARS, "£412 million"),
        ("Norby has 121 empty homes.", WARDS, "112"),
        ("The rent in Holt is £1,140. The rent in Norby is £1,140.", WARDS, "£925"),
    ],
)
def test_a_figure_is_corrected_from_its_own_cell(claim, notes, after):
    assert [f.replacement for f in against_notes(claim, notes).findings] == [after]


@pytest.mark.parametrize(
    ("claim", "notes"),
    [
        ("Revenue was £388 million.", YEARS),
        ("The rent is £925.", WARDS),
        ("Revenue was £5m.", "| | Q1 | Q2 |\n|---|---|---|\n| Revenue | £5m | £7m |\n"),
        (
            "Leeds had 41,000 visits.",
            "| City | Visits |\n|---|---|\n| Leeds | 41 |\n\nCounted in thousands.",
        ),
    ],
)
def test_a_cell_decides_nothing_without_its_labels(claim, notes):
    assert verdicts(against_notes(claim, notes)) == ["unsupported"]
