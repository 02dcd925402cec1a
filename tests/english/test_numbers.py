import pytest

from copydesk.english.figures import relate
from copydesk.english.numbers import find_figures


def values(text):
    return [f.low if not f.kind.startswith("label") else "label" for f in find_figures(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Dues rose 2,5%.", [2.5]),
        ("Dues rose 2,5\u00a0%.", [2.5]),
        ("It cost €4,25 million.", [4_250_000]),
        ("It cost 1.234,56 euros.", [1234.56]),
        ("It has 1.234.567 members.", [1_234_567]),
        ("It carried 16 400 passengers.", [16_400]),
        ("The total was 16 400.", [16_400]),
        ("Total 16\u202f400", [16_400]),
        ("It cost 1 234 567,8 euros.", [1_234_567.8]),
        ("It sold 12'500 tickets.", [12_500]),
        ("It cost ₹1,23,45,678.", [12_345_678]),
        ("The ratio was 0,125.", [0.125]),
        ("It affects 23·4% of adults.", [23.4]),
        ("It cost £1,234.50.", [1234.5]),
        ("See pages 3,4 for more.", ["label"]),
        ("It runs version 1.2.3.", ["label"]),
        ("In week 3 400 people came.", [3, 400]),
        ("costs 412 388", [412, 388]),
    ],
)
def test_a_number_is_read_however_its_country_writes_it(text, expected):
    assert values(text) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *((f"It was {minus}7°C.", [-7]) for minus in ("-", "−", "–", "‑", "—", "− ", "minus ")),
        ("It was 7°C below zero.", [-7]),
        ("Low:–7°C", [-7]),
        ("It made –£3m.", [-3e6]),
        ("It made £-3m.", [-3e6]),
        ("It went from –7 to –3°C.", [-7, -3]),
        ("It was cold – 7°C at noon.", [7]),
        ("It was cold—7°C at noon.", [7]),
        ("The margin is plus or minus 3%.", [3]),
    ],
)
def test_a_minus_sign_is_told_from_a_dash(text, expected):
    assert values(text) == expected


@pytest.mark.parametrize(
    ("text", "ends"), [("-7 to 3°C", (-7, 3)), ("–3 to –7°C", (-7, -3)), ("3–7°C", (3, 7))]
)
def test_each_end_of_a_range_has_its_own_sign(text, ends):
    (figure,) = find_figures(text)
    assert (figure.low, figure.high) == ends


@pytest.mark.parametrize(
    ("claimed", "given", "relation"),
    [
        ("16,400 people", "16.400 people", "open"),
        ("15,000 people", "16.400 people", "open"),
        ("1.25 kg", "1,250 kg", "open"),
        ("1.125 kg", "1.125 kg", "agrees"),
        ("1.5 kg", "1.125 kg", "conflicts"),
        ("1,500 kg", "1,250 kg", "conflicts"),
    ],
)
def test_digits_with_two_readings_settle_nothing_on_the_unlikely_one(claimed, given, relation):
    assert relate(*find_figures(claimed), *find_figures(given)) == relation


@pytest.mark.parametrize(
    ("claimed", "given", "relation"),
    [
        ("over 40", "43", "agrees"),
        ("over 40", "40", "conflicts"),
        ("over 400", "400", "open"),
        ("at least 40", "under 40", "conflicts"),
        ("at least 3", "30", "open"),
        ("up to 60%", "45%", "open"),
        ("up to 40", "20-40", "agrees"),
        ("at least 20", "20-40", "agrees"),
        ("up to 60", "20-40", "open"),
        ("over 40 km", "40 miles", "open"),
        ("about 40", "41", "agrees"),
        ("about 40", "46", "open"),
        ("about 40", "60", "conflicts"),
        ("nearly 40", "41", "open"),
        ("£4.2 million", "£4,160,000", "agrees"),
        ("40", "about 40", "open"),
        ("10-20", "15-30", "open"),
        ("before 2020", "in 2019", "agrees"),
        ("after 2020", "in 2019", "conflicts"),
        ("on 5 May", "on 5 May 2019", "agrees"),
        ("on 5 May 2019", "on 5 May", "open"),
    ],
)
def test_a_limit_or_a_rounded_figure_agrees_only_with_one_near_it(claimed, given, relation):
    assert relate(*find_figures(claimed), *find_figures(given)) == relation
