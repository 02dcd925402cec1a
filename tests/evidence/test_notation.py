"""Sources that write numbers in another way. A right figure is never rewritten."""

import pytest

from support.facts import fate

DUES = " Dues rose by 2,5%."


@pytest.mark.parametrize(
    ("claim", "notes", "expected"),
    [
        (
            "The ferry carried 16,400 people.",
            f"The ferry carried 16.400 people.{DUES}",
            "confirmed",
        ),
        ("The ferry carried 14,600 people.", f"The ferry carried 16.400 people.{DUES}", "16,400"),
        ("The ferry carried 16,400 people.", "The ferry carried 16.400 people.", "held"),
        ("The ferry carried 14,600 people.", "The ferry carried 16.400 people.", "held"),
        ("The ferry carried 16,400 people.", "The ferry carried 16 400 people.", "confirmed"),
        ("The ferry carried 6,400 people.", "The ferry carried 16\u00a0400 people.", "16,400"),
        ("The ferry carried 14,600 people.", "The ferry carried 16'400 people.", "16,400"),
        ("The parcel weighed 1.25 kg.", f"The parcel weighed 1,250 kg.{DUES}", "held"),
        ("The parcel weighed 1.5 kg.", "The parcel weighed 1.125 kg.", "1.125"),
        ("Dues rose by 2.5%.", DUES, "confirmed"),
        ("Dues rose by 2,5%.", DUES, "confirmed"),
        ("Dues rose by 5%.", DUES, "2.5%"),
        ("The ramp cost €1,234.50.", "The ramp cost 1.234,50 €.", "confirmed"),
        ("The ramp cost €4.2 million.", "The ramp cost €4.200.000.", "confirmed"),
        ("The ramp cost €2.4 million.", "The ramp cost €4,2 million.", "€4.2 million"),
        ("The ramp cost €90 000.", "The ramp cost €80,000.", "€80,000"),
        ("The town has 125,000 homes.", "The town has 1,25,000 homes.", "confirmed"),
        ("The low was -7°C.", "The low was –7°C.", "confirmed"),
        ("The low was minus 7°C.", "The low was −7 °C.", "confirmed"),
        ("The low was –7°C.", "The low was 7°C.", "held"),
        ("The low was 7°C.", "The low was minus 7°C.", "held"),
        ("The low was 9°C.", "The low was –7°C.", "held"),
        ("The margin was £3.2m.", "The margin was (£3.2m).", "held"),
        ("The margin was -£3.2m.", "The margin was £(3.2m).", "confirmed"),
        ("The margin was £3.2m.", "The margin was £(3.2)m.", "held"),
        ("The run took 12 minutes.", "The run took \x1b[31m12\x1b[0m minutes.", "confirmed"),
        ("The rate was 0.5%.", "The rate was .5%.", "confirmed"),
        ("The rate was 5%.", "The rate was .5%.", "0.5%"),
        ("The rate was 2.125%.", "The rate was 2,125%.", "held"),
        ("The quay cost £4.2 million.", "The quay cost £4 . 2 million.", "confirmed"),
        ("The quay cost £4 million.", "The quay cost £4\n\nmillion.", "confirmed"),
        *(("The low was 7°C.", f"The low was {m}7°C.", "held") for m in ("&minus;", "\\-", "– ")),
        ("Sales were £5m.", "Sales were £5m (£4m).", "confirmed"),
    ],
)
def test_a_figure_is_compared_by_its_value(claim, notes, expected):
    assert fate(claim, "notes.txt", notes) == expected


def test_a_footnotes_number_is_not_part_of_the_figure_before_it():
    page = "<p>The ferry carried 400<sup>1</sup> people. The deck covers 90 m<sup>2</sup>.</p>"
    claims = "The ferry carried 400 people. The deck covers 90 square metres."
    assert fate(claims, "page.html", page) == "confirmed"
