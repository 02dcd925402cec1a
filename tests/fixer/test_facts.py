"""What code refuses whatever a model says, and what it only asks the meaning check about."""

import pytest

from copydesk.article import Draft, Span
from copydesk.fixer.facts import FactGuard


def changes(before, after):
    return FactGuard(Draft(f"We went to Leeds.\n\n{before}\n")).changes(before, after)


@pytest.mark.parametrize(
    ("before", "after", "kind"),
    [
        ("It cost 29% more.", "It cost 92% more.", "number"),
        ("It rose from 3 to 5.", "It rose from 5 to 3.", "number"),
        ("It has 40 stalls.", "It has stalls.", "number"),
        ("It is busy.", "It has forty stalls.", "number"),
        ("Two vans came.", "One van came.", "number"),
        ("It fell to -4 overnight.", "It fell to 4 overnight.", "number"),
        ("It drew 500+ fans.", "It drew 500 fans.", "number"),
        ("It cost £4.", "It cost $4.", "number"),
        ("It cost ₹5 crore.", "It cost ₹5 lakh.", "number"),
        ("It cost 40 dollars.", "It cost 40 euros.", "number"),
        ("It is 10x faster.", "It is 20x faster.", "number"),
        ("It rose tenfold.", "It rose fivefold.", "number"),
        ("Add ½ of it.", "Add some of it.", "number"),
        ("It took <5 ms.", "It took 5 ms.", "number"),
        ("It rose .5%.", "It rose 5%.", "number"),
        ("It takes 5-10 days.", "It takes 5-12 days.", "number"),
        ("Upgrade to 3.10 now.", "Upgrade to 3.1 now.", "number"),
        ("It opens at 9am.", "It opens at 9pm.", "number"),
        ("She came first.", "She came second.", "number"),
        ("It takes up to 40 minutes.", "It takes up to 40 seconds.", "unit"),
        ("It is 5 m wide.", "It is 5 m deep.", "unit"),
        ("It is 30 nm wide.", "It is 30 µm wide.", "unit"),
        ("Take 400 mcg.", "Take 400 mg.", "unit"),
        ("It does 9 km/l.", "It does 9 km.", "unit"),
        ("It costs £90 a month.", "It costs £90.", "unit"),
        ("It weighs 5 tonnes.", "It weighs 5.", "unit"),
        ("It shut on 3 May 2020.", "It shut on 4 May 2020.", "date"),
        ("It shut on 3 May.", "It shut.", "date"),
        ("It shut in the 1990s.", "It shut in 1990.", "date"),
        ("Monday is the day.", "Friday is the day.", "date"),
        ("It opened last May.", "It opened next May.", "date"),
        ("It opens in summer.", "It opens in winter.", "date"),
        ("It opens soon.", "It opens next week.", "date"),
        ("It went 5 km with 3 kg.", "It went 5 kg with 3 km.", "unit"),
        ("It is £5 a day or £20 a week.", "It is £5 a week or £20 a day.", "unit"),
        ("Amazon bought it.", "A rival bought it.", "name"),
        ("Baker won the race.", "Cook won the race.", "name"),
        ("It was built by Okafor.", "It was built by Okoro.", "name"),
        ("It was built by Mark Green.", "It was built.", "name"),
        ("It was built by hand.", "It was built in Leeds.", "name"),
        ("Brindlewick makes them.", "They are made here.", "name"),
        ("Then Ann sued Bob.", "Then Bob sued Bob.", "name"),
        ("Why Brindlewick Makes the Best Pans", "Who makes the best pans", "name"),
        ("Write to help@a.example now.", "Write to help@b.example now.", "name"),
    ],
)
def test_a_certain_change_to_a_figure_date_or_name_is_refused(before, after, kind):
    assert kind in [change.kind for change in changes(before, after) if change.is_refused]


@pytest.mark.parametrize(
    ("before", "after", "kind"),
    [
        ("The sounds of summer fill the park.", "The park is noisy.", "date"),
        ("It stands to this day.", "It stands today.", "date"),
        ("It takes zero effort.", "It is easy.", "number"),
        ("Three whole vans came.", "Vans came.", "number"),
        ("A single van came, a marvel.", "One van came.", "number"),
        ("Unlocking Success, Joy and Seamless Growth", "How to grow", "name"),
        ("Baker bravely built it.", "It was built.", "name"),
        ("In Leeds, magic awaits.", "", "name"),
        ("Then Ann sued Bob.", "Then Bob was sued by Ann.", "name"),
        ("£40 was paid for 3 seats.", "The 3 seats cost £40.", "number"),
        ("It went 5 km with 3 kg.", "It took 3 kg for 5 km.", "unit"),
        ("The pool isn't open.", "The pool is open.", "negation"),
        ("He denied taking the money.", "He took the money.", "negation"),
        ("The firm threatened to cut 200 jobs.", "The firm cut 200 jobs.", "hedge"),
        ("It seats up to 30.", "It seats 30.", "hedge"),
        ("The former chief quit.", "The chief quit.", "qualifier"),
        ("Police say he fled.", "He fled.", "attribution"),
    ],
)
def test_what_may_be_no_fact_is_only_a_question(before, after, kind):
    found = changes(before, after)
    assert kind in [change.kind for change in found]
    assert not any(change.is_refused for change in found)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("It is one of the town's halls.", "It is a hall in the town."),
        ("First, wash the pan.", "Wash the pan."),
        ("Won't it rain?", "Will it not rain?"),
        ("Every single seat was taken.", "Every seat was taken."),
        ("One might say so.", "You might say so."),
        ("It cost £4.2m.", "It cost 4.2 million pounds."),
        ("Three vans went 40 per cent of the way.", "3 vans went 40% of the way."),
        ("It is 5km away.", "It is 5 kilometres away."),
        ("It shut on 3 Sept. 2020.", "It shut on September 3rd, 2020."),
        ("It costs £90 per month.", "It costs £90 a month."),
    ],
)
def test_the_same_facts_in_other_words_are_no_change(before, after):
    assert changes(before, after) == []


@pytest.mark.parametrize(
    ("quote", "kept"),
    [
        ("In summer, 40 stalls bring Leeds the soul of Kelby.", ["40", "Kelby"]),
        ("Unlocking Everyday Comfort", []),
        ("Let's dive", []),
    ],
)
def test_the_fixer_is_told_only_the_words_that_code_would_not_let_it_drop(quote, kept):
    text = (
        "We went to Leeds\n\n## Unlocking Everyday Comfort\n\nLet's dive in. "
        "In summer, 40 stalls bring Leeds the soul of Kelby.\n"
    )
    start = text.index(quote)
    assert FactGuard(Draft(text)).must_keep(Span(start, start + len(quote))) == kept
