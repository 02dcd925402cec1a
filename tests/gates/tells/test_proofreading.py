"""Slips of each kind, and their look-alikes that are right."""

import pytest

from copydesk.rules.pack import built_in

REST = "\n\nThe ferry left at six, and nobody on the quay had seen it go out of the bay that day."

PLAIN = {
    "misspelling": [
        ("The goverment will pay.", "goverment", "government"),
        ("Recieved wisdom says so.", "Recieved", "Received"),
        ("## Mayor Anounces Budget", "Anounces", "Announces"),
        ("It is a well-recieved plan.", "recieved", "received"),
        ("See [the offical report](a.md).", "offical", "official"),
    ],
    "doubled-word": [
        ("She walked to the\nthe station.", "the\nthe", "the"),
        ("Rain fell for for three days.", "for for", "for"),
        ("Something should have have happened.", "have have", "have"),
        ("If if it rains, stay in.", "If if", "If"),
    ],
    "a-or-an": [
        ("It was a honest mistake.", "a honest", "an honest"),
        ("It is an unique chance.", "an unique", "a unique"),
        ("It is a unusual case.", "a unusual", "an unusual"),
        ("It is a effective cure.", "a effective", "an effective"),
        ("It was an one-off.", "an one", "a one"),
    ],
}
HARDER = {
    "misspelling": [
        ("Her neice runs it.", "neice", "niece"),
        ("The hosptial is full.", "hosptial", "hospital"),
        ("The councl voted.", "councl", "council"),
        ("They are manoeuvering.", "manoeuvering", "manoeuvring"),
        ("Lay pervious concrete.", "pervious", "previous"),
        ("It opens on Wendesday.", "Wendesday", "Wednesday"),
    ],
    "doubled-word": [
        ("It was built in in 1820.", "in in", "in"),
        ("The new new library opens.", "new new", "new"),
        ("Children are cared for for free.", "for for", "for"),
    ],
    "a-or-an": [
        ("She is a MP for Leeds.", "a MP", "an MP"),
        ("She won an BBC award.", "an BBC", "a BBC"),
        ("It was a $8 million deal.", "a $8", "an $8"),
        ("She is an European.", "an European", "a European"),
    ],
    "impossible-date": [
        ("The vote is on the 31st of June.", "31st of June", None),
        ("It shut on 29 February 2023.", "29 February 2023", None),
        ("It shut on March 32, 2024.", "March 32, 2024", None),
        ("It shut on 31/02/2024.", "31/02/2024", None),
        ("The September 31 deadline stands.", "September 31", None),
    ],
    "wrong-weekday": [
        ("It met on Friday, July 4, 2024.", "Friday, July 4, 2024", "Thursday, July 4, 2024"),
        ("It met on Wed. Jan. 2, 2025.", "Wed. Jan. 2, 2025", "Thu. Jan. 2, 2025"),
    ],
    "unclosed-mark": [
        ("We will not move,” she said.", "will not move,”", None),
        ("‘We will not move, she said.", "‘We will not", None),
        ('"We will not move, said the mayor.\n\n"Nor will we," he said.', '"We will not', None),
        ("The cost (about £4m is high.\n\nDo this: a) go home.", "(about £4m is", None),
    ],
    "name-spelled-two-ways": [
        ("Maria Gonzalez runs it. Gonzales opened it in May.", "Gonzales", "Gonzalez"),
        ("We met Tom Reid there. Mr Reed said no.", "Reed", "Reid"),
        ("We met John McDonald there. MacDonald said no.", "MacDonald", "McDonald"),
        ("We met Sean O'Neill there. O'Neil said no.", "O'Neil", "O'Neill"),
        ("We met Jo Müller there. Later Muller left.", "Muller", "Müller"),
    ],
    "term-spelled-two-ways": [
        ("Our health care is good healthcare.", "healthcare", "health care"),
        ("Use Wi-Fi or WiFi.", "WiFi", "Wi-Fi"),
        ("It is on YouTube and Youtube.", "Youtube", "YouTube"),
    ],
    "mixed-spelling": [("We organise it and they organize it.", "organize", "organise")],
}
RIGHT = [
    "The arbitral tribunal sent a despatch about the bunded tank.",
    "They are combatting fraud, and have learnt from focussed work on whisky and roubles.",
    "We were losin' and cheatin' all night.",
    "It has lost its raison d'être.",
    "Add the masa, ghee, nori, mirin and ancho.",
    "I gave her her coat, and she said that that was fine, and had had lunch.",
    "It was a so so meal, and a win win deal, with mahi mahi in Bora Bora.",
    "Turn it on on Monday, and hand it in in person.",
    "They gave in in the end, and the show went on on time.",
    "It is a cause worth fighting for for years.",
    "The firms it deals with with care are few.",
    "The band The The played in Leeds, and `the the` is code.",
    "Take an MRI, an X-ray, a UFO, a NATO base, an NHS trust, a U-turn, a SAT and an F.",
    "It was an honour, an heir, a eulogy, a ewe, a unidirectional mic and an unironic wink.",
    "It is an 11th-hour deal, an 8am start, a 110-metre race, an 1890s house and a $1,800 bill.",
    "It is an mRNA vaccine on an x-axis, from an R&D team.",
    "Hepatitis A infection is rare, and option a includes tax.",
    "By February 30% had left, and in February 30 of them came back.",
    "By June 31 councils had signed. Since June 31,000 people have come.",
    "It is shut from Monday to Friday, 7 March 2025, says the Sun, 8 March 2025.",
    'The screen is 27" wide and he is 6\'2" tall.',
    "'Tis the '90s, the teachers' best years, and 'Tom's song' is on.",
    "'One.\n\n'Two,' she said.",
    "1) Open it (with care).\n\n2) Shut it :-)",
    "We met Ann Johnson and Bob Johnston, Jan Novak and Jana Novak.",
    "We saw Austria and Australia, Gambia and Zambia, the Latin Americas and a Latin American.",
    "We met North Koreans, who spoke of the two Koreas.",
    "We crossed the Ponte Romana, which the Romans built.",
    "Let a equal five.",
    "We met Kieran Hunt and Huon Wilson.",
    "We log in at the login page every day, an everyday thing.",
    "They re-cover the sofa and recover the cost of the co-op's coop.",
]


@pytest.fixture
def slips_in(grade):
    slips = {rule.id for rule in built_in().values() if rule.slip}
    return lambda text: [
        (f.rule, f.quote, f.replacement, f.suggestion)
        for f in grade(text + REST).findings
        if f.rule in slips
    ]


def rows(table):
    return [(rule, *row) for rule in table for row in table[rule]]


@pytest.mark.parametrize(("rule", "text", "quote", "wording"), rows(PLAIN) + rows(HARDER))
def test_a_slip_is_found_and_its_mend_is_only_suggested(slips_in, rule, text, quote, wording):
    assert slips_in(text) == [(rule, quote, None, wording)]


@pytest.mark.parametrize("text", RIGHT)
def test_a_lookalike_that_is_right_is_left_alone(slips_in, text):
    assert slips_in(text) == []


@pytest.mark.parametrize(
    ("text", "is_probable"),
    [
        ("They met on 31 February.", True),
        ("They met on Friday, July 4, 2024.", True),
        ("They met at the the quay.", True),
        ("They recieve post here.", True),
        ("It took a hour.", True),
        ("We looked at at least six houses.", False),
        ("Chlorophyll a absorbs light.", False),
        ("I told you you were right.", False),
        ("They danced the can can.", False),
        ("Lay pervious concrete.", False),
        ("Send an e-mail or read your email.", False),
    ],
)
def test_a_slip_costs_nothing_and_a_probable_one_holds_the_article(grade, text, is_probable):
    result = grade(text + REST)
    [finding] = result.findings
    assert (result.score, finding.points, finding.blocking) == (1, 0, is_probable)
    assert result.status == ("failed" if is_probable else "passed")


def test_a_slip_inside_a_costlier_finding_still_holds_the_article(grade):
    result = grade("It is not just a seperate hall but a home." + REST)
    assert [(f.rule, f.blocking) for f in result.findings] == [
        ("not-just", False),
        ("misspelling", True),
    ]
    assert "“seperate”" in result.breach.message


def test_cutting_a_doubled_word_does_not_lower_a_long_articles_score(grade, filler):
    rest = "We delve into it.\n\n" * 5 + filler(500)
    assert grade("It is the the end. " + rest).score == grade("It is the end. " + rest).score


def test_a_paragraph_in_another_language_is_not_proofread(slips_in, filler):
    french = "Le mariage aura lieu demain, et votre adresse provisoire sera connue de tous. " * 3
    assert slips_in(f"{french}\n\n{filler(200)}") == []


@pytest.mark.parametrize(
    "text", ["They met on 31 February.", "Tom Reid spoke first. Mr Reed said no."]
)
def test_a_date_or_a_name_is_kept_from_the_fixer(grade, text):
    (finding,) = grade(text + REST).findings
    assert finding.needs_person
