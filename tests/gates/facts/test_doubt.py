"""What is probably wrong is told from what is only not confirmed, and comes first."""

import json
from pathlib import Path

import pytest

from copydesk.gates.facts import grade
from support.command import copydesk
from support.facts import against_notes, article, context, verdicts

NOTES = """\
Ferry sales in Norway fell 4% last year.
The quay has no toilets.
The harbour may need 30 more moorings.
The crane was built by Dunlin Engineering.
The ramp is 40 metres long.
Ann Lee said: "The tide does not wait for committees. Neither will we."
Tom Cole said: "We will close the quay only if the survey fails."
"""
DESKS = """\
| Desk | Price | Warranty |
|---|---|---|
| Alder | £649 | 15 years |
| Pico | £349 | 5 years |"""


@pytest.mark.parametrize(
    ("text", "fault", "source"),
    [
        ("Ferry sales in Norway were up 4% last year.", "up", "fell 4%"),
        ("Happily, the quay has toilets.", "toilets", "no toilets"),
        ("The harbour will need 30 more moorings.", "need 30 more moorings", "may need"),
        ("The crane was built by Curlew Marine.", "Curlew Marine", "Dunlin"),
        ("The ramp is 40 feet long.", "40 feet", "40 metres"),
        ("The steep ramp runs for 46 metres.", "46 metres", "40 metres"),
        ('"The tide does not wait for committees," said Tom Cole.', "Tom Cole", "Ann Lee"),
        ('"The tide does not stop for committees," said Ann Lee.', "stop", "wait"),
        ('"We will close the quay," said Tom Cole.', "We will close the quay", "only if"),
        ("# Norway ferry sales rise 4%", "rise", "fell 4%"),
    ],
)
def test_a_slip_quotes_the_words_at_fault_beside_the_sources(text, fault, source):
    (finding,) = against_notes(text, NOTES).findings
    assert (finding.probably_wrong, finding.quote) == (True, fault)
    assert source in finding.evidence[0].quote


@pytest.mark.parametrize(
    ("text", "notes", "fault"),
    [
        ("Sales were 8% lower last year.", "Sales rose 8% last year.", "lower"),
        ("The zoo had 12% fewer visitors.", "Visitor numbers at the zoo rose by 12%.", "fewer"),
        ("There were 410 thefts, a 6% drop.", "There were 410 thefts, up 6% on 2024.", "drop"),
        ("The list stands at 23, up from 37.", "The list stands at 23, down from 37.", "up"),
        ("Sales were up by 4%.", "Sales were down by 4%.", "up"),
        ("Sales were up sharply in 2024.", "Sales were down sharply in 2024.", "up"),
        ("Sales were 4% down in May.", "Sales were 4% up in May.", "down"),
        ("The boiler uses 20% less gas.", "The boiler is 20% more efficient.", None),
    ],
)
def test_a_figures_direction_is_read_on_either_side_of_it(text, notes, fault):
    (finding,) = against_notes(text, notes).findings
    assert (finding.quote if finding.probably_wrong else None) == fault


@pytest.mark.parametrize(
    ("text", "notes", "given", "offered"),
    [
        ("Turnout rose to 58%.", "Turnout at the poll rose from 41% to 55%.", "55%", None),
        ("Turnout rose sharply to 58%.", "Turnout rose from 41% to 55%.", "55%", "55%"),
        ("Turnout rose sharply from 44%.", "Turnout rose from 41% to 55%.", "41%", "41%"),
        ("Staff numbers fell by 45.", "Staff numbers fell by 40 to 310.", "40", "40"),
        ("Turnout was 58%.", "Turnout rose from 41% to 55%.", "41% and 55%", None),
        (
            "The final bill for the bridge was £5.1m.",
            "The bridge was budgeted at £3m and ended up costing £5.7m.",
            "£3m and £5.7m",
            None,
        ),
    ],
)
def test_of_two_figures_one_is_offered_only_if_the_words_pick_it(text, notes, given, offered):
    (finding,) = against_notes(text, notes).findings
    assert finding.why.startswith(f"A source gives {given}, not")
    assert (finding.replacement or finding.suggestion) == offered


@pytest.mark.parametrize(
    ("text", "notes", "offered"),
    [
        ("The hotel has 120 rooms.", "The hotel has 30 rooms left.", None),
        ("The firm raised £9m.", "The firm raised a further £4m.", None),
        ("The budget is £45m.", "The budget rose by £5m.", None),
        ("The lake is 40 metres deep.", "The lake is 300 metres wide.", None),
        ("The families were paid £300 each.", "The families were paid £900.", None),
        ("Sadly, five weary firefighters were treated.", "Two firefighters were treated.", "two"),
    ],
)
def test_a_figure_is_offered_only_for_the_same_measure(text, notes, offered):
    (finding,) = against_notes(text, notes).findings
    assert (finding.replacement, finding.suggestion) == (None, offered)


def test_a_source_with_another_figure_is_not_said_to_lack_the_each_that_it_has():
    (finding,) = against_notes(
        "Each plot has up to 6 hens.", "Each plot has up to 4 hens."
    ).findings
    assert finding.why == "The nearest figure in the sources is up to 4."


def test_only_silence_is_called_silence():
    near, far = against_notes("The ramp was painted in 2019. Owls lay 4 eggs.", NOTES).findings
    assert near.not_confirmed and far.not_confirmed
    assert "do not address" not in near.why and "ramp" in near.evidence[0].quote
    assert ("do not address" in far.why, far.evidence) == (True, [])


def test_opinion_and_transitions_are_not_claims():
    text = "Harbours are lovely at dusk. But there is a catch. The ramp is 40 metres long."
    assert verdicts(against_notes(text, NOTES)) == ["supported"]


def test_a_closing_phrase_that_says_who_somebody_is_needs_a_source():
    apposition = "In 2019 the old crane was built by Ann Lee, a known fraudster."
    notes = "In 2019 the old crane was built by Ann Lee."
    assert verdicts(against_notes(apposition, notes)) == ["unsupported"]


def test_each_clause_has_its_own_evidence():
    text = "The ramp is 40 metres long, and the crane was built by Dunlin Engineering."
    (claim,) = against_notes(text, NOTES).metrics["claims"]
    assert claim["verdict"] == "supported"
    assert [evidence["source"] for evidence in claim["evidence"]] == ["notes.md L5", "notes.md L4"]


def test_the_second_half_of_a_quotation_keeps_its_speaker():
    first = '"The tide does not wait for committees," said Ann Lee.'
    assert against_notes(f'{first} "Neither will we."', NOTES).findings == []
    spliced = f'{first} "We will close the quay only if the survey fails."'
    (finding,) = against_notes(spliced, NOTES).findings
    assert finding.probably_wrong and "Tom Cole" in finding.why


def test_a_cell_is_checked_with_its_row_and_column():
    result = against_notes(DESKS.replace("£349", "£649"), DESKS)
    assert verdicts(result) == ["supported", "supported", "refuted", "supported"]
    assert [(f.line, f.quote, f.replacement) for f in result.findings] == [(9, "£649", "£349")]


def test_a_title_in_the_front_matter_is_checked_and_left_to_a_person():
    Path("notes.md").write_text(NOTES)
    draft = article("It is long.", "notes.md", front="title: The ramp is 90 metres long\n")
    (finding,) = grade(draft, context()).findings
    assert (finding.line, finding.quote, finding.replacement) == (2, "90", None)
    assert finding.needs_person


def test_a_footnote_must_lead_to_the_source_that_says_it():
    Path("a.md").write_text(NOTES)
    Path("b.md").write_text("The car park is full.")
    for cited, rules in (("a.md", []), ("b.md", ["wrong-citation"])):
        text = f"The ramp is 40 metres long.[^1]\n\n[^1]: [Notes]({cited})"
        assert [f.rule for f in grade(article(text, "a.md", "b.md"), context()).findings] == rules


def test_an_invention_is_doubted_in_a_retelling_but_colour_in_an_article_is_not():
    retold = (
        "Ferry sales in Norway fell 4% last year. The crane was built by Dunlin Engineering."
        " The ramp is 40 metres long, and collapsed during a storm, injuring several dockers."
    )
    (finding,) = against_notes(retold, NOTES).findings
    assert finding.probably_wrong and finding.quote == "injuring several dockers"
    (finding,) = against_notes(f"Harbours are odd places. Nobody hurries. {retold}", NOTES).findings
    assert finding.not_confirmed


OPEN = "The ramp was painted in 2019. Owls lay 4 eggs."


def run(body, *command):
    Path("notes.md").write_text(NOTES)
    Path("a.md").write_text(f"---\nsources: [notes.md]\n---\n\n{body}\n")
    ran = copydesk(*command or ("run", "a.md", "--gates", "facts"), "--format", "json")
    return json.loads(ran.out)["articles"][0]


def test_probably_wrong_comes_first_and_the_rest_are_one_list():
    result = run(f"{OPEN} Ferry sales in Norway were up 4% last year.")
    assert [finding["doubt"] >= 0.5 for finding in result["findings"]] == [True, False, False]
    for shown in copydesk("show", result["run_id"]).out, Path(result["report"]).read_text():
        assert 0 < shown.index("probably wrong") < shown.index("Owls lay")
    assert "2 claims not confirmed" in copydesk("show", result["run_id"]).out
    notices = copydesk("check", "a.md", "--gates", "facts", "--format", "github").out
    assert [line.split()[0] for line in notices.splitlines()[:3]] == ["::error", *["::warning"] * 2]


def test_a_person_confirms_the_list_at_once_but_not_what_is_probably_wrong():
    assert run(OPEN, "review", run(OPEN)["run_id"], "--confirm")["outcome"] == "approved"
    body = "Bats eat 900 moths. Ferry sales in Norway were up 4% last year."
    after = run(body, "review", run(body)["run_id"], "--confirm")
    assert (after["outcome"], [f["quote"] for f in after["findings"]]) == ("halted", ["up"])


def test_a_confirmed_claim_is_raised_again_once_a_source_speaks_against_it():
    body = "Owls lay 4 eggs in spring."
    run(body, "review", run(body)["run_id"], "--confirm")
    Path("notes.md").write_text("Most owls lay 6 eggs each spring.")
    ran = copydesk("check", "a.md", "--gates", "facts")
    assert ran.code == 1 and "probably wrong" in ran.out


def test_the_policy_can_let_through_what_is_only_not_confirmed():
    Path("policy.yaml").write_text("facts: {unconfirmed: list}")
    result = run(OPEN)
    assert (result["outcome"], len(result["findings"])) == ("passed", 2)
    assert "2 not confirmed" in copydesk("show", result["run_id"]).out
    assert run("Ferry sales in Norway were up 4% last year.")["outcome"] == "halted"
