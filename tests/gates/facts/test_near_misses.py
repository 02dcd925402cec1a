"""False claims that share nearly every word with their source."""

import pytest

from support.facts import against_notes, verdicts

COST = "The bridge cost £4.2 million."
FARES = "Adult tickets cost £12 and child tickets cost £5."
HOURS = "The library opens at 9am and closes at 6 p.m."
CAFE = "The cafe seats 60 people. It is not open on Sundays."
DOUBT = 'Mara Quint said: "We never expected the long queues."'
TRAFFIC = "The ferry carried 1.2 million passengers in 2024, up from 950,000 in 2023."
PROMISE = '"We will build it next year," said Cole.'
DEAL = "Acme results\n\nThe company grew. It bought Bolt from Orbis Capital for £18 million."
FINAL = "Ashby Rovers v Milton Town\n\nRovers last won the cup in 1997."


@pytest.mark.parametrize(
    ("claim", "notes"),
    [
        ("Child tickets cost £12.", FARES),
        ("The ferry carried 1.2 million passengers in 2023.", TRAFFIC),
        ("Acme bought Bolt in 2019.", "Acme was bought by Bolt in 2019."),
        ("Acme was bought by Bolt in 2019.", "Acme bought Bolt in 2019."),
        ("Two buses run from Leeds to York.", "Two buses run from York to Leeds."),
        ("Cole voted for the plan in 2020.", "Cole voted against the plan in 2020."),
        ("Prices rose 5% in Leeds.", "Prices rose 5% in York and 9% in Leeds."),
        ("Milton last won the cup in 1997.", FINAL),
        ("Orbis Capital bought Bolt for £18 million.", DEAL),
        ("Acme bought Orbis Capital for £18 million.", DEAL),
        ("Bellway paid the council £2m.", "The council met. It paid Bellway £2m."),
        ("Bob Roy replaced Ann Lee in 2019.", "Ann Lee spoke. She replaced Bob Roy in 2019."),
        ("Ann Lee joined the board in 2019.", "Ann Lee spoke. Her son joined the board in 2019."),
        (COST, "The bridge MAY cost £4.2 million."),
        (COST, "The bridge cost £4.2 million (unconfirmed)."),
        (COST, "The bridge cost £5 million (NOT £4.2 million)."),
        ("The museum opened in 2015.", "The museum shop opened in 2015."),
        ("The firm cut 200 jobs.", "The firm threatened to cut 200 jobs."),
        ("Ann Lee is the mayor of Leeds.", "Ann Lee was the mayor of Leeds until 2019."),
        ("The train leaves at 10am.", "The train leaves at 9am."),
        ("Sales rose 5% this year.", "Sales rose 5% last year."),
        ("The library closed in 2019.", "The old library closed in 2019."),
        (COST, "Repairs to the bridge cost £4.2 million."),
        (COST, "The bridge's lighting cost £4.2 million."),
        (COST, f"{COST} Correction: the bridge cost £4.8 million."),
        ("The walk takes up to 40 hours.", "The walk takes up to 40 minutes."),
        ("The drug cuts the risk by up to 60%.", "The drug cuts the risk by 20%."),
        ("The fare goes up to £3.10.", "The fare goes up to £2.80."),
        ("As many as 900 homes flooded.", "The storm flooded 200 homes."),
        ("At least 3 people died.", "Thirty people died."),
        ("Children under 16 travel free.", "Children under 12 travel free."),
        ("You must be at least 16 to enter.", "You must be at least 18 to enter."),
        ("The bridge is the longest in Wales.", "The bridge is the second longest in Wales."),
        ("The bridge is the longest in Wales.", "The bridge is one of the longest in Wales."),
        ("40 schools will close.", "Six of the 40 schools will close."),
        ("The firm employs 400 people.", "The firm used to employ 400 people."),
        ("The museum has been open since 2019.", "The museum was open until 2019."),
        ("Inflation rose 3%.", "Inflation rose to 3%."),
        ("The plan costs £40 a year.", "The plan costs £40 per person a year."),
        ("The fund gave £2m to each school.", "The fund gave £2m to the schools in total."),
        ("200 staff are on strike.", "Sixty out of 200 staff are on strike."),
        ("Ann Lee founded the firm in 2010.", "Ann Lee co-founded the firm in 2010."),
        ("The team reached the final in 2018.", "The team reached the semi-final in 2018."),
        ("It is the first school to ban phones.", "It is the first school in Kent to ban phones."),
        ("It was the wettest March on record.", "It was the wettest March since 1981."),
        ("The tram runs on Sundays.", "The tram runs except on Sundays."),
        ("The town has 9,000 homes.", "The town needs 9,000 homes."),
        ("The budget is £5m.", "The budget rose by £5m."),
        ("The trial had 300 patients.", "The trial had 300 fewer patients than planned."),
        ("The school opened 5 years ago.", "The school opens in 5 years."),
        ("The walk takes 2 hours.", "The walk takes 2 hours 40 minutes."),
        ("The cafe seats 60 people and serves wine.", CAFE),
        (
            "According to Tom Cole, the bridge cost £4 million.",
            "Ann Lee said the bridge cost £4 million. Tom Cole is the mayor.",
        ),
        ('"We … expected the long queues," said Mara Quint.', DOUBT),
        ('Mara Quint said she "expected the long queues".', DOUBT),
        ('"We never expected the long queues," said the mayor, Mara Quint.', DOUBT),
        (PROMISE, 'Cole denied saying "We will build it next year."'),
        (
            'Dar said that "short sleep causes memory loss".',
            'Dar: "We cannot say that short sleep causes memory loss."',
        ),
        ("Holme won by 37 runs.", "# Denby v Holme\n\nDenby won by 37 runs."),
        ("Kelby beat Ashby 3-1 on Saturday.", "Saturday: Ashby 3-1 Kelby"),
        ("Some 7,340 runners finished.", "A record 7,340 runners started and 6,985 finished."),
        (PROMISE, 'Lee told Cole: "We will build it next year."'),
    ],
)
def test_the_same_words_about_something_else_do_not_support_a_claim(claim, notes):
    assert verdicts(against_notes(claim, notes)) == ["unsupported"]


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("The cafe is open on Sundays.", CAFE),
        ("The cafe is open every day, including Sundays.", CAFE),
        ("The mayor attended the show and cut a ribbon.", "The mayor did not attend the show."),
        ("The trial was randomised.", "The trial was not randomised, and it had no control group."),
        ("The dye causes rashes.", "The study found no evidence that the dye causes rashes."),
        ("The bridge is open to cars.", "The bridge is closed to cars."),
        ("Three people died and nine were injured.", "Nine people died and three were injured."),
        ("The lift is safe.", "The lift is unsafe."),
        ("The roof is made of copper.", "The roof is made of slate."),
        ("If you go, note that the cafe seats 90 people.", CAFE),
        ("The library opens at 10am.", HOURS),
        ("The library opens at 6pm and closes at 9am.", HOURS),
        ("The council spent £4m on the bridge.", "The council did NOT spend £4m on the bridge."),
        ("The release needs Python 3.9.", "The release needs Python 3.11."),
        ("Four in five were women.", "21% of them were women."),
        ("Ninety were injured.", "Nine were injured."),
        ("Visits doubled.", "Visits rose by 23%."),
        ("Half of the residents objected.", "21% of the residents objected."),
        ("Okoro designed the library.", "Ines Okafor designed the library."),
        ('Quint called the queues "a total nightmare".', DOUBT),
    ],
)
def test_a_false_sentence_is_not_passed_over(text, notes):
    assert verdicts(against_notes(text, notes)) in (["refuted"], ["unsupported"])


@pytest.mark.parametrize(
    "text",
    [
        "The cafe is not open on Sundays.",
        "The cafe is lovely.",
        "If you have 10 minutes, try the cafe.",
        "The cafe doubled as a shop, which was half of the fun.",
        "Somebody built the cafe with care.",
    ],
)
def test_a_sentence_that_no_source_contradicts_is_left_alone(text):
    assert against_notes(text, CAFE).findings == []


@pytest.mark.parametrize(
    ("claim", "notes"),
    [
        ("Child tickets cost £5.", FARES),
        ("Prices rose 9% in Leeds.", "Prices rose 5% in York and 9% in Leeds."),
        ("The ferry carried 950,000 passengers in 2023.", TRAFFIC),
        ("The Petrel cost £8.5 million.", "The new ferry, the Petrel, cost £8.5m."),
        ("The library closes at 6:00pm.", HOURS),
        ("The old library closed in 2019.", "The old library, on Dock Road, closed in 2019."),
        ("Bolt was bought by Acme in 2019.", "Acme bought Bolt in 2019."),
        ("About 900 people cross it every day.", "Around 900 people cross it each day."),
        ("The plant employs 250 people.", "The plant has 250 employees."),
        ('"We never expected … queues," said Mara Quint.', DOUBT),
        ("Acme bought Bolt from Orbis Capital for £18 million.", DEAL),
        ("Ashby Rovers last won the cup in 1997.", FINAL),
        ("Only 27% of voters agree.", "27% of voters agree."),
        ("Dev Rao, a shop owner, lost £600.", "Shop owner Dev Rao lost £600."),
        (
            "Ann Lee, the director, said 92% of buses ran.",
            "Director Ann Lee says that 92% of buses ran.",
        ),
        (PROMISE, 'Cole told Lee: "We will build it next year."'),
    ],
)
def test_their_true_counterparts_are_supported(claim, notes):
    assert verdicts(against_notes(claim, notes)) == ["supported"]


def test_a_pronoun_can_stand_for_the_subject_after_a_stock_opener():
    text = "A queue formed. It's worth noting that the bridge is new. It cost £4.2 million."
    assert verdicts(against_notes(text, COST)) == ["supported"]


@pytest.mark.parametrize(
    ("claim", "notes", "corrected"),
    [
        ("Adult tickets cost £5 and child tickets cost £12.", FARES, ["£12", "£5"]),
        (
            "Revenue was $5 million in 2022 and $7 million in 2023.",
            "Revenue was $7 million in 2022 and $5 million in 2023.",
            ["$7 million", "$5 million"],
        ),
    ],
)
def test_two_figures_that_have_changed_places_are_put_back(claim, notes, corrected):
    assert [finding.replacement for finding in against_notes(claim, notes).findings] == corrected
