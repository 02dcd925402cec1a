"""Words that look like tells, but are names, citations, speech or plain uses."""

import pytest

from support.desk import context_for, revise

DENSE = (
    "\n\nIt's worth noting that it is a testament to teamwork. In today's fast-paced world, we run."
)


def flagged(grade, text):
    return [f.quote for f in grade(text + DENSE).findings if f.start < len(text)]


def fixed(text):
    context = context_for(loop={"max_changed": 1}, tells={"pass": 1})
    return revise(text, context, ("tells",)).best.draft.text


@pytest.mark.parametrize(
    "text",
    [
        "Avoid _delve into_ and _rich tapestry_ in headlines.",
        "The verb delve appears nine times in the report.",
        "Our guide bans **delve** outright.",
        "*Delve* is a word that chatbots like.",
        "Words such as showcase, utilise and delve turn up too often.",
        "Our editor bans the phrase rich tapestry.",
        "**Delve** means dig.",
        "Prefer *look at* to *delve into*.",
        "Nobody here has ever typed *delve*, or wanted to.",
        "## Words to avoid\n\n- delve into\n- rich tapestry\n- game-changer",
        "| Avoid | Use |\n|---|---|\n| delve into | look at |\n| a testament to | shows |",
    ],
)
def test_a_word_under_discussion_is_not_charged(grade, text):
    assert flagged(grade, text) == []


@pytest.mark.parametrize(
    "text",
    [
        "She reviewed *A rich tapestry of weeds* for us.",
        "See [Delving into peat](https://example.org/peat) for the method.",
        "## Further reading\n\n- Delving into peat, by Ann Roe",
        "Roe, A. and Lee, B. (2020). Navigating the complexities of peat. Bog Press.",
        "It floods.[^1]\n\n[^1]: Ann Roe, Delving into peat (Bog Press, 2020), p. 4.",
        "**Sources**\n\n1. Bog Trust. Delving into peat. 2020.",
        "*Delving into peat* (2020) is the standard work.",
    ],
)
def test_a_cited_title_is_not_charged(grade, text):
    assert flagged(grade, text) == []


@pytest.mark.parametrize(
    "text",
    [
        "HOST: How do you start?\n\nMARA OKE: We delve into the ledgers.",
        "Ines: Why peat?\nTomasz: We delve into it daily.\nInes: And then?\nTomasz: Tea.",
        "We spoke to the miller.\n\n**Q:** What next?\n\n**A:** We delve into the gearing.",
        "[00:04] Speaker 1: Ready?\n\n[00:09] Speaker 2: We delve into it at dawn.",
        "[00:01:12] Ben: We delve into hay.\n[00:01:20] Ana: Good.",
        "**Host**: Why?\n\n**Ann Hill**: Habit.\n\nWe delve into it.\n\n**Host**: Thanks.",
        "**Q. What next?**\n\nA. We delve into the gearing.\n\nThis interview was shortened.",
        "**Rose Hill:** Why?\n\n**Mark Wood:** We delve into it.\n\n**Rose Hill:** Thanks.",
    ],
)
def test_a_turn_in_a_transcript_is_speech(grade, text):
    assert flagged(grade, text) == []


@pytest.mark.parametrize(
    "text",
    [
        "**Pros:** Cheap?\n\n**Cons:** We delve into it.\n\n**Pros:** Light.\n\n**Cons:** Loud.",
        "Q: Is it free?\n\nA: We delve into that below.",
        "We *really* delve into it, as they say.",
        "## References\n\n- Roe (2020).\n\n## Next\n\nWe delve into it.",
    ],
)
def test_the_authors_own_words_are_still_charged_beside_labels_and_italics(grade, text):
    assert flagged(grade, text) == ["delve"]


@pytest.mark.parametrize(
    "text",
    [
        "We met the founders of Elevate. Elevate runs four gyms. Elevate charges £20.",
        "Foster said the vote was close. Foster, 54, has led the club since May. Foster won.",
        "Delve opened in May. The shop, Delve, sells maps.",
        "Delve sells maps and novels.",
        "The vote is set to take place in May. Mind the step, though, and hold the rail.",
        "Delve raised £3m last week.",
        "She tucked in the sides, and the kitten nestled in her lap. Tea is steeped in hot water.",
        "We stopped at a crossroads. The flywheel weighs 9kg. Divers found it beneath the surface.",
        "Ships navigate the waters off Skye by the north star. Sit with the patient until dawn.",
        "Buy two harnesses. Check vital signs, elevate the leg and navigate to the clinic.",
        "They cultivate barley, unfold the map and amplify the signal at a comprehensive school.",
    ],
)
def test_a_name_or_a_plain_use_is_not_charged(grade, text):
    assert flagged(grade, text) == []


@pytest.mark.parametrize(
    ("text", "is_unfilled"),
    [
        ('Sign each letter in the format "[Your Name], Secretary".', False),
        ("The template starts with Dear [First Name] and a comma.", False),
        ('The screen shows "Welcome, [Name]" once you sign in.', False),
        ("Hold [Shift] and press [Insert].", False),
        ('"We are pleased," said [Your Name].', True),
        ('The mayor said, "We spent [insert figure] on it."', True),
        ("Shops such as [insert example] have closed.", True),
    ],
)
def test_a_slot_that_is_shown_on_purpose_is_no_placeholder(rules_in, text, is_unfilled):
    assert ("placeholder" in rules_in(text)) == is_unfilled


@pytest.mark.parametrize(
    "text",
    [
        "It rains. Only time will tell.[^1]\n\n[^1]: The forecast.",
        "It rains.\n\nIn conclusion,[^a] the path floods.\n\n[^a]: Twice a day.",
        "It rains.\n\nIn today's fast-paced world,[^a] few walk.\n\n[^a]: A count.",
        "It rains. It is worth noting that [3] the path floods.",
        "It rains. It is worth noting[^1] that the path floods.\n\n[^1]: Twice a day.",
    ],
)
def test_a_cut_never_strands_a_footnote_mark(text):
    body = fixed(text).partition("\n\n[^")[0]
    assert "[" in body and not any(lead + "[" in body for lead in ("\n", "rains. ", "rains."))


@pytest.mark.parametrize(
    "text",
    [
        "The fee is not only unfair but also illegal.",
        "The drug not only slows tumours but also kills them.",
        "It was not just late, but cancelled.",
        "We finished not just in weeks but in days.",
        "The fair isn't just about food—it's about survival.",
    ],
)
def test_a_contrast_of_degree_is_never_turned_into_and(text):
    assert fixed(text * 1 + " " + text).count(" and ") == 0


@pytest.mark.parametrize("aside", ["the roof fell in", "often it leaks", "United lost again"])
def test_a_clause_between_dashes_is_never_set_between_commas(aside):
    text = f"We had one fear—{aside}—but we went. " * 3
    assert f", {aside}," not in fixed(text)
