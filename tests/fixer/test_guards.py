from pathlib import Path

import pytest

from copydesk.article import Draft
from copydesk.article.edits import apply_splices
from copydesk.article.rewrite import rewrite
from copydesk.article.source import Encoding
from copydesk.core.result import Evidence
from copydesk.fixer import Attempts, apply_edits, fitted, repair
from support.desk import context_for, script


def attempt(text, quote, wording, encoding=None, strict=False, **fields):
    """The text after the fixer's wording, or why it was refused. The meaning check says yes."""
    draft = Draft(text, encoding=encoding or Encoding())
    start = text.index(quote)
    fields = {"gate": "judge", "rule": "r", "category": "voice", "why": "", "fix": "", **fields}
    finding = draft.finding(start, start + len(quote), **fields)
    context = context_for(script(None, lambda span: wording), loop={"strict_guards": strict})
    done = repair(draft, [finding], Attempts(), context)
    return done.refused[0][1] if done.refused else done.candidate.text


@pytest.mark.parametrize(
    ("before", "after", "why"),
    [
        ("See [the plan](/a) now.", "See the plan now.", "changes or drops a link"),
        ("See [the plan](/a) now.", "See [the plan](/b) now.", "changes or drops a link"),
        ("It is so.[^a] Go on.", "It is so. Go on.", "drops a footnote"),
        ("It is big.", "It is **big**.", "Markdown structure"),
        ("It is *big*.", "It is big.", "Markdown structure"),
        ("It is big.", "- It is big.", "Markdown structure"),
        ("It is big. Go on.", "It is big.\n\nGo on.", "Markdown structure"),
        ("Run `make` now.", "Run `cmake` now.", "Markdown structure"),
        ('He said "go home" then.', 'He said "leave" then.', "changes quoted speech"),
        ("He said to go.", 'He said "go".', "adds quote marks"),
        ("We read it.", "We delve into it.", "brings in a new tell"),
        ("It is big.", "It is \x1b[2Jbig.", "control character"),
        ("It is big.", "It is big." + " So big." * 40, "far longer"),
    ],
)
def test_a_replacement_that_changes_more_than_style_is_refused(before, after, why):
    assert why in attempt(f"# Notes\n\n{before}\n", before, after)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("It is not just a shop, but a meeting place.", "It is a shop and a meeting place."),
        ("In today's digital age, 40 shops may close.", "40 shops may close."),
        ("Remarkably, [the plan](/a) got 3 crucial votes.", "[The plan](/a) got 3 votes."),
        ("Locals utterly adore Okafor's bridge.", "Residents like Okafor's bridge."),
        ("It drew a huge 400 people in 2023.", "In 2023 it drew 400 people."),
        ("Ledgerly 3.0 leverages a cache.", "Ledgerly 3.0 uses a cache."),
        ('Beaming with joy, he said "go home".', 'He said "go home".'),
    ],
)
def test_a_change_of_style_alone_is_accepted(before, after):
    assert attempt(f"# Notes\n\n{before}\n", before, after) == f"# Notes\n\n{after}\n"


def test_a_fact_is_guarded_where_the_quote_holds_only_part_of_it():
    assert "hedge" in attempt("It takes up to 30 cars.", "takes up", "comes", strict=True)


@pytest.mark.parametrize(
    ("text", "quote", "wording", "expected"),
    [
        ("It is an utterly drab hall.", "utterly drab", "drab", "It is a drab hall."),
        ("It rained, showing us. We left.", "showing us.", "", "It rained. We left."),
        ("It rained. How grand. We left.", "How grand", "", "It rained. We left."),
        ("How grand it is. We left.", "How grand it is.", "It is big", "It is big. We left."),
        ("The plan, frankly, passed.", "frankly,", "", "The plan passed."),
        ("The plan — a marvel — passed.", "a marvel", "", "The plan passed."),
        ("It is a drab, old town.", "drab", "", "It is an old town."),
        ("It rained — we left.", "—", ".", "It rained. We left."),
        ("It rained — and we left.", "— and", "and", "It rained and we left."),
        ("It rained—a marvel. We left.", "a marvel", "", "It rained. We left."),
        ("It rained — a marvel. We left.", "a marvel", "", "It rained. We left."),
        ("We reached out to him.", " out ", "", "We reached to him."),
        ("It rained. How grand. We left.", " How grand", "", "It rained. We left."),
        ("Is it wet at all? Go.", "at all?", "?", "Is it wet? Go."),
        ("Go, but it is so wet.", "it is so wet", "It is wet", "Go, but it is wet."),
        ("It rained—we left.", "—", ",", "It rained, we left."),
        (
            "We pore over [the data](/d).",
            "pore over [the data](/d)",
            "read the data",
            "We read [the data](/d).",
        ),
        ("Go. Frankly, the hall is cold.", "Frankly,", "", "Go. The hall is cold."),
        (
            "It’s cold. The heat is gone.",
            "heat is gone",
            "heat's off",
            "It’s cold. The heat’s off.",
        ),
        ("It is very\r\nvery cold.\r\n", "very\r\nvery", "so\nvery", "It is so\r\nvery cold.\r\n"),
    ],
)
def test_a_replacement_is_fitted_to_its_place_and_its_file(text, quote, wording, expected):
    assert attempt(text, quote, wording) == expected


@pytest.mark.parametrize(
    ("text", "quote", "wording", "why"),
    [
        ("It is cheap and grand.", "grand", "", "strands a word"),
        ("It is a grand step.", "grand", "a big", "strands a word"),
        ("We pore over the data.", "pore over", "read the data", "repeats words"),
        ("It is world-renowned here.", "renowned", "", "strands punctuation"),
    ],
)
def test_a_replacement_that_breaks_its_sentence_is_refused(text, quote, wording, why):
    assert attempt(text, quote, wording) == why


@pytest.mark.parametrize(
    ("kind", "text", "quote", "wording", "why"),
    [
        (
            "invented_citation",
            "A lab found that tea heals.",
            None,
            "A lab found tea heals.",
            "keeps",
        ),
        (
            "invented_citation",
            "The Quux Institute found that tea heals.",
            None,
            "Work at the Quux Institute points to a benefit.",
            "still cites",
        ),
        ("placeholder", "It was built by [name] long ago.", "[name]", "", "leaves a hole"),
    ],
)
def test_a_hard_fail_is_not_shaken_off_cheaply(kind, text, quote, wording, why):
    assert why in attempt(text, quote or text, wording, hard_fail=kind)


def test_a_character_that_the_file_cannot_store_is_refused():
    assert "cp1252 cannot store" in attempt("It is big.", "big", "hűge", Encoding("cp1252"))


@pytest.mark.parametrize(
    ("own", "wording", "allowed"),
    [(True, "£4.2 million", True), (True, "£4.3 million", False), (False, "£4.2 million", False)],
)
def test_a_figure_changes_only_to_what_the_articles_own_source_says(own, wording, allowed):
    evidence = [Evidence(quote="The bill came to £4.2 million.", source="notes.md L1", own=own)]
    fields = {"gate": "facts", "hard_fail": "refuted_claim", "evidence": evidence}
    outcome = attempt("It cost £2.4 million.", "£2.4 million", wording, **fields)
    assert (outcome == f"It cost {wording}.") is allowed


@pytest.mark.parametrize(
    ("old", "source", "new", "allowed"),
    [
        ("£2.4 million", "£4.2m", "£4.2 million", True),
        ("£2.4m", "4.2 million pounds", "£4.2m", True),
        ("£900,000", "£1.2 million", "£1.2 million", True),
        ("2.4m people", "4.2 million people", "4.2m people", True),
        ("2.4 km", "4.2km", "4.2 km", True),
        ("March 1st", "8 March", "March 8th", True),
        ("5 June", "5 May", "5 May", True),
        ("June 5", "Sept. 5", "Sept. 5", True),
        ("£2.4 million", "£4.2bn", "£4.2 million", False),
        ("£2.4 million", "£4.2m", "$4.2 million", False),
        ("2.4km", "4.2 kilometres", "4.2kg", False),
    ],
)
def test_a_correction_may_keep_the_articles_way_of_writing_a_figure(old, source, new, allowed):
    evidence = [Evidence(quote=f"It was {source}.", source="notes.md L1", own=True)]
    fields = {"gate": "facts", "hard_fail": "refuted_claim", "evidence": evidence}
    assert (attempt(f"It was {old}.", old, new, **fields) == f"It was {new}.") is allowed


def test_chatbot_residue_may_go_but_a_fact_called_residue_may_not():
    residue = "As an AI language model, I cannot give opinions."
    text = f"{residue}\n\nThe hall seats 30.\n"
    assert attempt(text, residue, "", hard_fail="chatbot_residue") == "The hall seats 30.\n"
    assert "number" in attempt(text, "The hall seats 30.", "", hard_fail="chatbot_residue")


def test_apply_edits_makes_what_the_guards_allow_and_gives_each_refusal_its_reason():
    text = "The hall is terribly cold. It cost £4m. It is not for show. It is. It is.\n"
    asked = {
        "terribly cold": "cold",
        "is terribly": "is very",
        "£4m": "£5m",
        "is not for show": "is for use",
        "nowhere": "",
        "It is.": "",
    }
    done = apply_edits(Draft(text), asked.items(), context_for())
    assert done.draft.text == "The hall is very cold. It cost £4m. It is for use. It is. It is.\n"
    assert done.refused[0].startswith("overlaps or adjoins another edit")
    assert done.refused[2] == "changes the number “£4m” to “£5m”"
    assert "is not in the article" in done.refused[4] and "more than once" in done.refused[5]
    assert done.questions == {3: ["drops the negation “not”"]}


@pytest.mark.parametrize(
    ("name", "form", "wording", "written"),
    [
        ("a.md", "---\ndescription: {}\n---\n\nGo.\n", "A hall: cold", '"A hall: cold"'),
        ("a.md", "---\ndescription: '{}'\n---\n\nGo.\n", "It's cold", "It''s cold"),
        ("a.md", '+++\ntitle = "{}"\n+++\n\nGo.\n', "A cold hall", "A cold hall"),
        ("a.md", "Go.\n\n![{}](a.png)\n", "A cold hall", "A cold hall"),
        ("a.html", '<meta name="description" content="{}"><p>Go.</p>', "Q&A", "Q&amp;A"),
    ],
)
def test_a_title_description_or_alt_text_is_edited_in_place(name, form, wording, written):
    draft, old = Draft(form.format("A truly icy hall"), Path(name)), "A truly icy hall"
    done = apply_edits(draft, [(old, wording)], context_for())
    assert (done.refused, done.draft.text) == ({}, form.format(written))


@pytest.mark.parametrize(
    ("text", "quote", "wording", "expected"),
    [
        ("Chlorophyll a gulps light.", "gulps", "absorbs", "Chlorophyll a absorbs light."),
        ("Then drug a really eases it.", "really", "", "Then drug a eases it."),
        ("It offers a truly odd view.", "truly", "", "It offers an odd view."),
        ("Frankly, npm is slow.", "Frankly,", "", "npm is slow."),
    ],
)
def test_widening_an_edit_changes_neither_a_letter_nor_a_command(text, quote, wording, expected):
    draft, start = Draft(text), text.index(quote)
    assert apply_splices(text, [fitted(draft, start, start + len(quote), wording)]) == expected


def test_a_rule_has_no_wording_where_an_a_before_it_may_be_a_letter():
    assert rewrite(Draft("Plan a very early start."), 7, 11, "") is None


@pytest.mark.parametrize(
    ("quote", "wording", "is_refused"),
    [
        ("fell.[^1] It was truly old.", "fell. It was old.[^1]", True),
        ("The big wall fell.", "", True),
        ("big wall fell.", "wall came down.", False),
        ("It was truly old.", "", False),
    ],
)
def test_a_footnote_stays_with_its_sentence(quote, wording, is_refused):
    draft = Draft("It rained. The big wall fell.[^1] It was truly old. We left.\n\n[^1]: Notes.\n")
    done = apply_edits(draft, [(quote, wording)], context_for())
    assert done.refused == ({0: "moves or drops a footnote"} if is_refused else {})
