import pytest

from support.facts import against_notes, verdicts

COST = "The bridge cost £4.2 million."
LENGTH = "The bridge is 312 metres long."
OPENED = "The bridge opened on 14 March 2019."
YEARS = "| Year | Visitors |\n|---|---|\n| 2022 | 41,000 |\n| 2023 | 50,000 |\n"


@pytest.mark.parametrize(
    ("claim", "notes"),
    [
        ("The bridge cost £4.2m.", COST),
        ("The bridge cost £4.2 million [1, 2].", COST),
        (
            "Today the dairy has 9 cows and makes 5 cheeses.",
            "The dairy has 9 cows. It makes 5 cheeses.",
        ),
        ("Membership is up 22%.", "Membership rose by 22%."),
        ("It was the wettest March since 1981.", "The month was the wettest March since 1981."),
        ("Ann Lee co-founded the firm in 2010.", "In 2010 Ann Lee co-founded the firm."),
        ("The walk takes 2 hours 40 minutes.", "The long walk takes 2 hours 40 minutes."),
        ("More than 5,000 people came.", "More than 5,200 people came."),
        ("The bridge is among the longest in Wales.", "The bridge is among the longest in Wales."),
        ("Six of 40 schools will close.", "Six of the 40 schools will close."),
        ("Tickets cost £5 each.", "Tickets cost £5 apiece."),
        ("Inflation rose 3% to 5%.", "Inflation rose by 3% to 5%."),
        ("Staff numbers fell to 310.", "Staff numbers fell by 40 to 310."),
        ("The drug cuts the risk by up to 60%.", "The drug cuts the risk by 20 to 60%."),
        ("The bridge cost 4.2 million pounds.", COST),
        ("The bridge cost £4.2 million.", "The bridge cost £4,213,000."),
        ("The bridge cost more than £4 million.", COST),
        ("The bridge cost £4.2 million to build.", COST),
        ("The elegant bridge cost £4.2 million.", COST),
        ("Building the bridge cost £4.2 million.", COST),
        ("It's worth noting that the bridge cost £4.2 million.", COST),
        ("According to the council, the bridge cost £4.2 million.", f"# Council report\n\n{COST}"),
        ("The bridge is about 300 metres long.", LENGTH),
        ("The bridge is 312 m in length.", LENGTH),
        ("The trail is 5 km long.", "The trail is 5,000 metres long."),
        ("The trail is 3.1 miles long.", "The trail is 5 km long."),
        ("The bridge opened in 2019.", OPENED),
        ("The bridge opened on March 14, 2019.", OPENED),
        ("The bridge opened before 2020.", OPENED),
        ("In March 2019 the bridge was opened.", OPENED),
        ("The firm has twelve employees.", "The firm employs 12 people."),
        ("Ridership grew by 12 per cent in 2023.", "In 2023, ridership rose 12%."),
        ("The museum drew 41,000 visitors in 2022.", "In 2022 the museum had 41,000 visitors."),
        ("The bridge was designed by Ines Okafor.", "Ines Okafor designed the bridge."),
        ("The bridge is new. It cost £4.2 million.", COST),
        (COST, "The bridge opened in 2019. It cost £4.2 million."),
        (COST, "# The bridge\n\n- Opened: 2019\n- Cost: £4.2 million\n"),
        (COST, "The bridge, which opened in 2019, cost\n**£4.2 million** in the end."),
        ("The Wren Bridge cost £4.2 million.", f"# Wren Bridge\n\n{COST}"),
        ("The bridge opened in 2019 and cost £4.2 million.", f"{OPENED} {COST}"),
        ("The bridge, which opened in 2019, cost £4.2 million.", f"{OPENED} {COST}"),
        ("The bridge opened in 2019 at a cost of £4.2 million.", f"{OPENED} {COST}"),
        ("The 312-metre bridge opened in 2019.", f"{OPENED} {LENGTH}"),
        (
            "The bridge is new. It is 312 metres long and was designed by Ines Okafor.",
            f"{LENGTH} Ines Okafor designed the bridge.",
        ),
        ("There were 50,000 visitors in 2023.", YEARS),
        ("The library holds 42,000 books.", "The library has 42,000 books and 12 staff."),
        ("The council voted 7 to 2 for the plan.", "The council voted 7-2 for the plan."),
        ("The pool has 8 lanes.", "The gym has 6 courts and the pool has 8 lanes."),
        (
            "The bridge did not open in 2018.",
            "The bridge did not open in 2018, as the deck was late.",
        ),
        ("The survey found that 62% of residents cycle.", "In the survey, 62% of residents cycle."),
    ],
)
def test_a_faithful_paraphrase_is_supported(claim, notes):
    assert verdicts(against_notes(claim, notes)) == ["supported"]


@pytest.mark.parametrize(
    ("claim", "notes", "before", "after"),
    [
        ("The bridge cost £2.4 million.", COST, "£2.4 million", "£4.2 million"),
        ("The bridge cost £2.4m.", COST, "£2.4m", "£4.2m"),
        ("The bridge cost £4.2 billion.", COST, "£4.2 billion", "£4.2 million"),
        ("The bridge cost £2.4 million to build.", COST, "£2.4 million", "£4.2 million"),
        ("The bridge cost **£2.4\nmillion**.", COST, "£2.4\nmillion", "£4.2\nmillion"),
        ("The bridge is new. It cost £2.4 million.", COST, "£2.4 million", "£4.2 million"),
        ("The bridge is 213 metres long.", f"{OPENED} It is 312 metres long.", "213", "312"),
        ("The bridge opened in 2018.", OPENED, "2018", "2019"),
        ("The bridge opened on March 2nd, 2019.", OPENED, "March 2nd, 2019", "March 14th, 2019"),
        ("The bridge opened in 2019 and is 213 metres long.", f"{OPENED} {LENGTH}", "213", "312"),
        ("Fares rose by 21% in 2023.", "Fares rose by 12% in 2023.", "21%", "12%"),
        ("There are 46 study desks.", "There are 64 study desks.", "46", "64"),
        ("The firm has 41 staff.", "The firm employs 14 people.", "41", "14"),
        ("Six people were hurt.", "Nine people were hurt.", "Six", "Nine"),
        (
            "The library has 24,000 books.",
            "The library has 42,000 books and 12 staff.",
            "24,000",
            "42,000",
        ),
        ("The library holds 24,000 books.", "The library has 42,000 books.", "24,000", "42,000"),
        (
            "The bridge cost £9 million.",
            "# The bridge\n\n- Cost: £4 million\n",
            "£9 million",
            "£4 million",
        ),
        (
            "The museum had 14,000 visitors in 2022.",
            "The museum had 41,000 visitors in 2022. The museum had 50,000 visitors in 2023.",
            "14,000",
            "41,000",
        ),
        (
            "The Aldwick pool has 8 lanes.",
            "The Aldwick pool has 6 lanes. The Barton pool has 8 lanes.",
            "8",
            "6",
        ),
        (
            "The Wren Bridge cost £2.4 million.",
            "The Wren Bridge opened in 2019 and cost £4.2 million.",
            "£2.4 million",
            "£4.2 million",
        ),
    ],
)
def test_a_wrong_figure_is_refuted_and_corrected(claim, notes, before, after):
    (finding,) = against_notes(claim, notes).findings
    assert (finding.hard_fail, finding.needs_person) == ("refuted_claim", None)
    assert (finding.quote, finding.replacement) == (before, after)


@pytest.mark.parametrize(
    ("claim", "notes"),
    [
        ("The bridge cost more than £5 million.", COST),
        ("The bridge is about 900 metres long.", LENGTH),
        ("The bridge is 2 miles long.", LENGTH),
        ("The bridge opened before 2015.", OPENED),
        ("The hall has 200 seats.", "The hall has more than 300 seats."),
        ("The town built an 8-lane pool.", "The town built a 6-lane pool."),
        ("The pool has 4 lanes.", "The pool has 1 lane."),
        ("The Aldwick council approved the plan.", "The Aldwick council did not approve the plan."),
        ("The bridge cost £2 million.", f"{COST}\n\nThe bridge cost £6 million."),
        (
            "The bridge cost £2 million.",
            f"{COST}\n\nAuditors say the bridge really cost £6 million.",
        ),
    ],
)
def test_a_claim_that_needs_more_than_a_new_figure_is_refuted_but_not_corrected(claim, notes):
    (finding,) = against_notes(claim, notes).findings
    assert (finding.hard_fail, finding.replacement) == ("refuted_claim", None)


@pytest.mark.parametrize(
    ("claim", "notes"),
    [
        # Another subject
        ("The tunnel cost £4.2 million.", COST),
        ("The tunnel cost £9 million.", COST),
        ("The tunnel cost £4.2 million.", f"The tunnel opened in 2019. {COST}"),
        ("The tunnel is new. It cost £9 million.", COST),
        ("The tunnel is new. It cost £4.2 million.", COST),
        ("The bridge cost £9 million.", "The old bridge cost £4.2 million."),
        ("The old bridge cost £9 million.", COST),
        ("The old bridge cost £4.2 million.", "The new bridge cost £4.2 million."),
        ("The Otter Bridge cost £9 million.", "The Wren Bridge cost £4.2 million."),
        (
            "The Otter Bridge cost £4.2 million.",
            "The Otter Bridge is old. The Wren Bridge cost £4.2 million.",
        ),
        (
            "The Otter Bridge cost £9 million.",
            f"The Otter Bridge is old. The Wren Bridge is new. {COST}",
        ),
        ("The bridge cost £9 million.", "The tunnel runs under the bridge and cost £9 million."),
        ("The bridge cost £2 million.", "The tunnel runs under the bridge. It cost £9 million."),
        ("The bridge cost £9 million.", "The ramp to the bridge cost £1 million."),
        ("The bridge was designed by Tom Reed.", "Ines Okafor designed the bridge. Tom Reed paid."),
        (
            "The bridge was designed by Ines Reed.",
            "Ines Okafor designed the bridge. Tom Reed paid.",
        ),
        ("In 2020, Aldwick beat Barton.", "In 2020, Barton beat Aldwick."),
        ("In 2020, Aldwick was larger than Barton.", "In 2020, Barton was larger than Aldwick."),
        ("The Otter Bridge is old. The bridge cost £9,000.", f"# Wren Bridge\n\n{COST}"),
        ("# A Leeds firm\n\nThe firm has 90 staff.", "The firm has 40 staff in Leeds."),
        ("The branch in Barton is small. There are 9 study desks.", "There are 64 study desks."),
        ("We had 126 people contribute to 1.8.", "We had 144 people contribute to 1.7."),
        # Another measure
        ("The bridge cost £1 million to repair.", COST),
        ("The bridge cost £4.2 million to repair.", "The bridge cost £4.2 million to build."),
        ("The bridge cost £9 million.", "The bridge cost £1 million to repair."),
        ("The bridge is 312 metres high.", LENGTH),
        ("The bridge is 12 metres wide.", LENGTH),
        ("The bridge cost $5.3 million.", COST),
        ("The bridge cost $4.2 million.", COST),
        ("The firm has 90 staff.", "The firm has 40 staff in Leeds."),
        ("The firm has 40 lorries.", "The firm has 40 staff."),
        ("Fares rose to 5%.", "Fares rose by 5%."),
        ("Fares rose by 5%.", "Fares fell by 5%."),
        ("Fares rose by 5%.", "Fares rose by 5 percentage points."),
        ("The ferry carries 900 people a day.", "The ferry carries 900 people a week."),
        ("The ferry carries 900 people.", "The ferry carries 90 people a day."),
        ("The firm hired 40 staff.", "The firm sacked 40 staff."),
        # Another time
        ("The museum had 50,000 visitors in 2023.", "The museum had 41,000 visitors in 2022."),
        ("The museum had 41,000 visitors in 2023.", "The museum had 41,000 visitors in 2022."),
        ("The museum has 50,000 visitors.", "In 2022, the museum had 41,000 visitors."),
        ("The museum had 50,000 visitors.", "## 2022\n\nThe museum had 41,000 visitors."),
        ("The museum has 50 staff.", "The museum opened in 1990. It had 4 staff."),
        ("The museum had 4 staff.", "The museum has 50 staff."),
        ("Ana Ruiz won the race in 2018.", "Ana Ruiz won the race in 2019."),
        ("The road closed in 2018.", "The road closed in 2021 for repairs."),
        # Rounding and hedges
        ("The bridge is 300 metres long.", LENGTH),
        ("The bridge is 1,020 feet long.", "The bridge is 300 metres long."),
        ("The bridge cost £4.2 million.", "The bridge cost £4 million."),
        ("The hall has 300 seats.", "The hall has up to 300 seats."),
        ("The hall has 320 seats.", "The hall has about 300 seats."),
        ("The bridge cost £4.2 million.", "The bridge was expected to cost £4.2 million."),
        ("The bridge cost £9 million.", "The bridge could cost £4.2 million."),
        ("The bridge could cost £9 million.", COST),
        ("The bridge cost £4.2 million.", "The mayor denied that the bridge cost £4.2 million."),
        ("The bridge cost £4.2 million.", "Did the bridge cost £4.2 million?"),
        ("The bridge did not open in 2018.", OPENED),
        ("The bridge cost only £4.2 million and collapsed.", COST),
        ("The bridge cost £4.2 million and killed Tom Reed.", COST),
        ("According to Ofwat, the bridge cost £4.2 million.", COST),
        # Sources that disagree
        ("The bridge cost £2.4 million.", f"{COST}\n\nThe bridge cost £2.4 million."),
        (
            "The bridge cost £2.4 million.",
            f"{COST}\n\nCorrection: the right figure is £2.4 million.",
        ),
    ],
)
def test_it_abstains_when_the_source_may_mean_something_else(claim, notes):
    result = against_notes(claim, notes)
    assert verdicts(result) == ["unsupported"]
    assert [(f.hard_fail, f.replacement) for f in result.findings] == [(None, None)]


@pytest.mark.parametrize(
    ("claim", "notes"),
    [
        ("Norby has 38 empty homes.", "Norby has 112 empty homes. Holt has 38 empty homes."),
        ("The pool has 6 lanes.", "The gym has 6 lanes and the pool has 8 lanes."),
        ("There were 50,000 visitors in 2022.", YEARS),
        ("The museum had 50 guides in 2022.", "The museum had 41 guides in 2022 and 50 in 2023."),
        ("Fares rose from £3 to £2.", "Fares rose from £2 to £3."),
        ("The bridge opened in 2021.", "The bridge opened in 2019 and closed in 2021."),
        ("The bridge opened in 2019.", "The bridge never opened in 2019."),
    ],
)
def test_a_figure_from_elsewhere_in_the_source_does_not_support_a_claim(claim, notes):
    assert verdicts(against_notes(claim, notes)) != ["supported"]
