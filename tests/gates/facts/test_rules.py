"""With no model, a statement is confirmed word for word or it is listed."""

import json
from pathlib import Path

import pytest
import yaml

from copydesk.article import Draft
from copydesk.gates.facts import grade
from support.facts import against_file, against_notes, article, context, fate, verdicts

ROOT = Path(__file__).parents[3]
MISREAD = list(map(json.loads, (ROOT / "tests/data/misread.jsonl").read_text("utf-8").splitlines()))
COST = "The quay cost £4 million."


@pytest.mark.parametrize("row", MISREAD, ids=lambda row: row["id"])
def test_a_source_is_never_misread(row):
    result = against_file(row["article"], row["source_name"], row["source"])
    assert all(f.replacement is None and f.needs_person for f in result.findings)
    if row["truth"] == "true":
        assert not any(finding.probably_wrong for finding in result.findings)
    else:
        assert (result.status == "passed") == (row["truth"] == "copy")


def test_no_false_claim_of_the_benchmark_passes_and_no_true_one_is_called_wrong():
    cases = yaml.safe_load((ROOT / "bench/facts_articles/tuning-cases.yaml").read_text("utf-8"))
    mistakes = []
    for truth, notes, text in cases:
        result = against_notes(text, notes)
        is_called_wrong = any(finding.probably_wrong for finding in result.findings)
        if is_called_wrong if truth == "true" else (result.status == "passed") != (truth == "copy"):
            mistakes.append(text)
    assert mistakes == []


@pytest.mark.parametrize(
    "notes",
    [
        COST,
        "# Harbour notes, 3 May\n\nthe quay cost **£4\nmillion**",
        f"Harbour notes\n\n- {COST}\n- It has 9 berths.",
        f"It rained. {COST}[^1] Then it opened.",
        "The quay cost ~~£3 million~~ £4 million.",
    ],
)
def test_a_copy_is_confirmed_whatever_its_markup(notes):
    assert fate(COST, "notes.md", notes) == "confirmed"


@pytest.mark.parametrize(
    ("notes", "field", "shown"),
    [
        (f"On Monday, Tom wrote:\n> {COST}\n\nWe will see.", "label", "quoted"),
        (f"Thanks.\n\n-----Original Message-----\n\n{COST}", "label", "quoted"),
        (f"~~{COST}~~", "label", "struck"),
        (f"<!-- {COST} -->\nAsk.", "label", "hidden"),
        (f"What the leaflet says:\n\n- It is long.\n- {COST}", "lead_in", "What the leaflet says:"),
        (f"Nobody stands by these.\n\n1. {COST}", "lead_in", "Nobody stands by these."),
        (f"Heckler: It is late. {COST}", "lead_in", "Heckler:"),
        (f"# Notes\n\n## Myths\n\n{COST}", "heading", "Myths"),
        (f"Notes\n\nMyths\n=====\n{COST}", "heading", "Myths"),
        (f"{COST} That is not true.", "after", "That is not true."),
        (f'He wrote: "It is late. {COST} We quit."', "after", 'We quit."'),
        (
            f"---\ndate: 2019-05-01\nstatus: retracted\n---\n\nA.\n\nB.\n\n{COST}",
            "date",
            "2019-05-01",
        ),
    ],
)
def test_the_same_words_in_another_setting_are_listed_with_that_setting(notes, field, shown):
    (finding,) = against_notes(COST, notes).findings
    assert finding.not_confirmed and getattr(finding.evidence[0], field) == shown


@pytest.mark.parametrize(
    "text",
    [
        f"What the leaflet says:\n\n- It is long.\n- {COST}",
        "Bill Reed is retired. He is 78.",
        '"It is late. We quit," said Ana Ruiz. She left.',
        "## 2023\n\nSales were £5m.\n\n## 2024\n\nSales were £7m.",
        "Run `make all` to build it.",
        "**1. Boats pass daily.**\n\nThat one landed.\n\n**2. Gulls nest there.**",
    ],
)
def test_a_copy_of_the_setting_too_is_confirmed(text):
    assert against_notes(text, f"{text}\n\nMore notes.").status == "passed"


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("Tom is new. He is 78.", "Tom is new. Bill is retired. He is 78."),
        ("The quay cost £4 million.", "The quay cost £4 million?"),
        ("It carries 12 MB/s.", "It carries 12 Mb/s."),
        ("400 pupils attend.", ">400 pupils attend."),
        (
            "## Brio\n\nThe desk costs £3.",
            "## Hollis\n\nThe desk costs £3.\n\n## Brio\n\nThe desk costs £4.",
        ),
        ("# Mayor guilty\n\nNo jury found the mayor guilty.", "No jury found the mayor guilty."),
        ("Entry is now £3.", "---\ndate: 2015-01-01\n---\n\nEntry is now £3."),
        ("# Ward B\n\nTwelve died.", "# Ward A\n\nTwelve died.\n\n# Ward B\n\nNobody died."),
        ("The water is safe.", "The leaflet says the following. The water is safe."),
        (COST, f"{COST}\n(That was the first guess.)"),
        ("What could be nicer?", COST),
    ],
)
def test_anything_else_is_listed(text, notes):
    assert against_notes(text, notes).status == "failed"


FAR = "\n\nBoats pass daily.\n\nGulls nest there.\n\nThe cafe is small.\n\n"


@pytest.mark.parametrize(
    ("notes", "text"),
    [
        ("# Ward A\n\nTwelve died.", "# Ward B\n\nTwelve died."),
        ("# Notes\n\n## Ward A\n\nTwelve died.\n\n## Ward B\n\nAll left.", "Twelve died."),
        ("Ward A\nTwelve died.\nWard B\nAll left.", "Ward B\n\nTwelve died."),
        ("- Ward A\n  - Twelve died.\n- Ward B\n  - All left.", "- Ward B\n  - Twelve died."),
        (f"# Notes\n\n## Myths\n\n### Money\n\n{COST}", f"### Money\n\n{COST}"),
        (f"The leaflet has the following.\n\nThe beach is clean.\n\n{COST}", COST),
        (f"The leaflet makes two claims. The beach is clean. {COST}", COST),
        (f"Nobody thinks that\n\n{COST}", COST),
        (f'He said: "It is late.\n\n{COST}\n\nWe quit."', COST),
        (f"From: Jo\n\nNo.\n\nFrom: Al\nSent: Monday\n\nHello.\n\n{COST}", COST),
        (f"The water is safe.{FAR}The water is not safe.", "The water is safe."),
        (f"The shop is open.{FAR}The shop is closed.", "The shop is open."),
        (
            f"Ann Bell chairs the board.{FAR}Cara Dunn chairs the board.",
            "Ann Bell chairs the board.",
        ),
        (f"{COST}{FAR}In the end the quay cost £5.5m.", COST),
        (f"{COST}{FAR}Sorry, I misread the cost.", COST),
        (f"{COST}{FAR}Update, 9 May - final bill £5m.", COST),
        ("Acme grew.\n\nBolt shrank. Profits halved.", "Acme grew. Profits halved."),
        (f"Dogs are welcome.[^1]{FAR}[^1]: Guide dogs.", "Dogs are welcome."),
        ("- [ ] The roof is repaired.", "The roof is repaired."),
        ("Entry is free. But only for members.", "Entry is free."),
        ("The dose is 2*3*4 mg.", "The dose is 234 mg."),
        (f"## Planned\n\n{COST}\n\n## Built\n\nNothing yet.", COST),
        (f"THE OTHER SIDE OF THE BAY\n{COST}\n\nTHIS SIDE OF THE BAY\nAll quiet here.", COST),
        ("# Children\n\nThe dose is 5 mg.", "# Adults\n\nThe dose is 5 mg."),
        (
            "## Women\n\n|Town|Age|\n|-|-|\n|Ash|5|\n\n## Men\n\nNone yet.",
            "|Town|Age|\n|-|-|\n|Ash|5|",
        ),
        ("The shop opens at 9am.", "On Sundays:\n\n- The shop opens at 9am."),
        ("Picture a flood. The school closes.", "The school closes."),
        ("The water is safe. Tests show otherwise.", "The water is safe."),
        ("The hall seats 400. However, the law allows 250.", "The hall seats 400."),
        ("- Entry costs £4\n  - for members", "Entry costs £4."),
        (f"{COST}¹{FAR}¹ Before tax.", COST),
        (f"```\n{COST}\n```", COST),
        ("Acme sank.\nProfits halved.\n\nBolt grew.", "Bolt grew. Profits halved."),
        (
            "Ash is in Leeds.\n\nElm is in York.\n\nStaff saw 4 rats.",
            "Ash is in Leeds.\n\nStaff saw 4 rats.",
        ),
        (f"# April Fools\n\n{COST}", COST),
        ("Pool, 3 March 2019\n\nThe pool reopens tomorrow.", "The pool reopens tomorrow."),
        ("mW is the unit.", "MW is the unit."),
    ],
)
def test_the_very_words_are_not_confirmed_where_the_source_may_mean_something_else(notes, text):
    assert verdicts(against_notes(text, notes))[-1] == "unsupported"


@pytest.mark.parametrize(
    "notes",
    [
        f"# Notes\n\n## The quay\n\n{COST}\n\nGulls nest there.",
        f"The ramp cost £1 million. {COST}",
        f"Work ended on 4 May. {COST}",
    ],
)
def test_a_copy_is_confirmed_beside_lines_on_other_things(notes):
    assert against_notes(COST, notes).status == "passed"


@pytest.mark.parametrize("underline", ["=====", "==", "~~~~~", "=-=-="])
def test_an_underline_is_no_part_of_a_heading(underline):
    (finding,) = against_notes("The quay was dear.", f"Harbour\n{underline}\n{COST}").findings
    assert finding.evidence[0].heading == "Harbour"


def test_sources_that_differ_only_in_a_figure_disagree():
    Path("a.md").write_text(COST, "utf-8")
    Path("b.md").write_text(COST.replace("4", "5"), "utf-8")
    (finding,) = grade(article(COST, "a.md", "b.md"), context()).findings
    assert finding.rule == "disputed-claim"
    assert {evidence.source for evidence in finding.evidence} == {"a.md L1", "b.md L1"}


def test_the_title_description_and_alt_text_are_checked():
    Path("notes.md").write_text(COST, "utf-8")
    front = "title: The quay cost £9 million\ndescription: The mayor resigned.\n"
    result = grade(article(f"{COST}\n\n![Three cranes](a.png)", "notes.md", front=front), context())
    assert {f.quote for f in result.findings} == {
        "£9 million",
        "The mayor resigned.",
        "Three cranes",
    }


def test_a_title_that_is_also_the_heading_is_listed_once():
    Path("notes.md").write_text(COST, "utf-8")
    draft = article(f"# A fine day out\n\n{COST}", "notes.md", front="title: A fine day out\n")
    assert [finding.line for finding in grade(draft, context()).findings] == [2]


def test_a_capital_at_the_start_of_a_cell_makes_no_name():
    table = "| Desk | Best for | Price |\n|-|-|-|\n| Brio | Design lovers | £3 |"
    findings = against_notes(table, "The Brio desk has a price of £3.").findings
    assert [finding.unsourced for finding in findings] == [[], []]


def as_table(rows):
    header, *body = (f"| {' | '.join(map(str, row))} |" for row in rows)
    return "\n".join([header, "|" + "---|" * len(rows[0]), *body])


def as_csv(rows):
    return "\n".join(",".join(map(str, row)) for row in rows)


VISITS = [
    ("Town", "Year", "Visitors", "Share"),
    *(
        (f"Ash{'abcdefghij'[n % 10]}", 2004 + n // 10, 1500 + 7 * n, f"{n % 9}%")
        for n in range(200)
    ),
]


def test_a_copy_of_a_long_table_passes_and_one_wrong_cell_is_one_finding():
    assert against_file(as_table(VISITS), "v.csv", as_csv(VISITS)).status == "passed"
    changed = as_table(VISITS).replace("| 2340 |", "| 2430 |")
    (finding,) = against_file(changed, "v.csv", as_csv(VISITS)).findings
    assert (finding.quote, finding.suggestion, finding.probably_wrong) == ("2430", "2340", True)
    assert finding.sentence == "Asha, Year 2016, Visitors: 2430"
    assert finding.evidence[0].headers == list(VISITS[0])


@pytest.mark.parametrize(
    ("rows", "passes"),
    [
        ([("Town", "Visitors", "Year"), ("Asha", 1500, 2004)], True),
        ([("Town", "Visitors", "Year"), ("Asha", 1500, 2005)], False),
        ([("Town", "Year", "Visitors"), ("Ashb", 2004, 1500)], False),
        ([("Town", "Season", "Year", "Visitors"), ("Asha", "May", 2004, 1500)], False),
        ([("Town", "Visitors"), ("Asha", 1500)], False),
        ([("Town", "Year", "Residents"), ("Asha", 2004, 1500)], False),
    ],
)
def test_a_cell_is_confirmed_only_under_all_its_labels(rows, passes):
    assert (against_file(as_table(rows), "v.csv", as_csv(VISITS)).status == "passed") == passes


@pytest.mark.parametrize(
    ("ours", "theirs", "offered"),
    [
        ("£2.4 million", "£4,200,000", "£4.2 million"),
        ("£2,400,000", "£4.2m", "£4,200,000"),
        ("€2.4 million", "€4,2 million", "€4.2 million"),
        ("£12.99", "£9.5", "£9.50"),
        ("five pounds", "2 pounds", "two pounds"),
        ("£2 million", "$4 million", "held"),
        ("£14,600", "£16.400", "held"),
        ("£3 million", "about £4 million", "held"),
        ("£3 million", "£4 million in fees", "held"),
    ],
)
def test_a_sources_figure_is_suggested_in_the_articles_notation(ours, theirs, offered):
    assert fate(f"The quay cost {ours}.", "notes.md", f"The quay cost {theirs}.") == offered


@pytest.mark.parametrize(
    ("ours", "theirs", "is_another"),
    [
        ("the Russian", "Russia's", False),
        ("Egypt's", "the Egyptian", False),
        ("the Polish", "the Greek", True),
    ],
)
def test_a_country_and_its_adjective_are_one_name(ours, theirs, is_another):
    form = "On Monday {} government closed the port."
    (finding,) = against_notes(form.format(ours), form.format(theirs)).findings
    assert (finding.probably_wrong, bool(finding.unsourced)) == (is_another, is_another)


def test_a_sources_date_is_not_suggested_for_a_limit():
    (finding,) = against_notes("The quay opened before 2015.", "The quay opened in 2019.").findings
    assert (finding.probably_wrong, finding.suggestion) == (True, None)


def test_a_figure_that_only_code_finds_wrong_is_no_hard_fail():
    (finding,) = against_notes("The quay cost £9 million.", COST).findings
    assert (finding.probably_wrong, finding.hard_fail) == (True, None)


@pytest.mark.parametrize(
    ("text", "notes", "is_wrong"),
    [
        ("A record crowd of 6,142 saw it.", "Cup final, Sat. Att 6,412 (record)", True),
        ("The hall reopens on 27 May, at last.", "Reopens 17 May after 3 yr closure.", True),
        ("They want 500 metres more runway at Tarn.", "Tarn's runway gains 350 metres.", True),
        ("A record crowd of 6,400 saw it.", "Cup final, Sat. Att 6,412 (record)", False),
        ("Li, a student, was 23.", "Jo, a fellow student of hers at Leeds, is 29.", False),
        ("The hall has 6,142 bricks.", "Cup final, Sat. Att 6,412 (record)", False),
    ],
)
def test_an_unsourced_figure_is_probably_wrong_beside_its_likely_original(text, notes, is_wrong):
    (finding,) = against_notes(text, notes).findings
    assert finding.probably_wrong == is_wrong


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("Sales fell by 5% in May.", "Sales changed by -5% in May."),
        ("Some 40% voted against the plan.", "Some 60% voted for the plan and the rest against."),
        ("The pass costs £10 a month.", "The pass costs £120 a year."),
        ("The club had 150 in 2023.", "The club had 120 in 2022. By 2023 there were 150."),
        ("Councillor Ruth Oakes voted no.", "Cllr Ruth Oakes voted no."),
    ],
)
def test_what_other_words_could_make_true_is_only_listed(text, notes):
    (finding,) = against_notes(text, notes).findings
    assert (finding.not_confirmed, finding.suggestion) == (True, None)


def test_a_heading_is_not_confirmed_by_a_word_inside_a_sentence():
    line = "Ann Lee caught the murderer."
    assert verdicts(against_notes(f"# Murderer\n\n{line}", line)) == ["unsupported", "supported"]


def test_a_tables_caption_is_part_of_its_setting():
    rows = "<tr><th>Town</th><th>Spend</th></tr><tr><td>Ash</td><td>10</td></tr>"
    page = f"<table><caption>Forecast</caption>{rows}</table>"
    assert fate("|Town|Spend|\n|-|-|\n|Ash|10|", "page.html", page) == "held"


def test_code_blocks_and_hover_titles_are_listed_as_not_checked():
    text = f'{COST}\n\n![](a.png "It sank.")\n\n```\nIt sank.\n```'
    assert len(against_notes(text, COST).unchecked) == 2


def test_a_speaker_is_never_suggested():
    notes = '"We waited years for the quay," said Ines Marr of Dunlin & Co.'
    (finding,) = against_notes('"We waited years for the quay," said Tom Reed.', notes).findings
    assert (finding.suggestion, finding.unsourced) == (None, ["Tom Reed"])


@pytest.mark.parametrize(
    ("line", "is_wrong"),
    [
        ('Tom Reed, pilot: "We waited years for it. It is late."', True),
        ('"We waited years for it," said Tom Reed.', True),
        ('"We waited years for it," she said in Leith.', False),
    ],
)
def test_words_given_to_someone_else_in_the_source_are_probably_wrong(line, is_wrong):
    notes = f"Notes\n\nInes Marr runs the quay.\n\n{line}"
    (finding,) = against_notes('"We waited years for it," Marr said.', notes).findings
    assert (finding.probably_wrong, finding.suggestion) == (is_wrong, None)


def test_a_listed_sentence_has_its_nearest_line_and_the_words_that_differ():
    notes = "## Court\n\nPolice allege that Tom Reed took £9,000 from the fund. He denies it."
    (finding,) = against_notes("Tom Reed *stole* £9,000 from the fund.", notes).findings
    (nearest,) = finding.evidence
    assert [finding.sentence[a:b] for a, b in finding.differs] == ["stole"]
    assert [nearest.quote[a:b] for a, b in nearest.differs] == ["Police allege", "took"]
    assert (nearest.heading, nearest.after) == ("Court", "He denies it.")


@pytest.mark.parametrize(
    ("text", "unsourced"),
    [
        ("The bill was £4,000,000 in May, said Marr.", []),
        ("The crate weighs 128 pounds.", []),
        ("The crate is 53 inches tall and 11 years old.", []),
        ("Each dose has 400 mg.", ["400 mg"]),
        ("It opened on 5 May 2021.", ["5 May 2021"]),
        ("It was opened by Tom Reed on Tuesday.", ["Tom Reed"]),
        ('Marr said "the quay is a wonder".', ["the quay is a wonder"]),
    ],
)
def test_a_detail_that_is_in_no_source_keeps_its_sentence_out_of_bulk_confirming(text, unsourced):
    notes = f"{COST} Ines Marr opened it on Tues 4 May 2021. A dose is 400 mcg. Crate: 128 lb."
    notes += " Crate: 25-53 in, 11 yrs."
    (finding,) = against_notes(text, notes).findings
    assert finding.unsourced == unsourced
    assert finding.confirmable_in_bulk == (not unsourced)


def test_the_greatest_doubt_comes_first():
    notes = f"{COST} Ferry sales fell 4% last year. The ramp is steel and is 40 metres long."
    listed = [
        "Harbours are odd places.",
        "The steel ramp is 40 metres long.",
        "The crane weighs 30 tonnes.",
        "Ferry sales rose 4% last year.",
        "The quay cost £9 million.",
    ]
    findings = against_notes(" ".join(listed), notes).findings
    assert [finding.sentence for finding in findings] == listed[::-1]
    assert [finding.probably_wrong for finding in findings] == [True, *[False] * 4]


def test_a_sentence_may_have_two_wrong_figures():
    notes = "The new quay cost £4 million, and the old ramp cost £1 million."
    findings = against_notes(notes.replace("4", "7").replace("1", "2"), notes).findings
    assert [finding.suggestion for finding in findings] == ["£4 million", "£1 million"]


@pytest.mark.parametrize("cite", ["[^1]\n\n[^1]: [Notes]({})", " ([source]({}))"])
def test_a_citation_must_lead_to_the_source_that_says_it(cite):
    Path("a.md").write_text(COST, "utf-8")
    Path("b.md").write_text("The car park is full.")
    for cited, rule in (("a.md", None), ("b.md", "wrong-citation")):
        draft = article(COST + cite.format(cited), "a.md", "b.md")
        assert ("wrong-citation" in {f.rule for f in grade(draft, context()).findings}) == bool(
            rule
        )


def test_the_policy_can_let_through_what_is_only_not_confirmed():
    facts = {"unconfirmed": "list"}
    result = against_notes("Owls lay 4 eggs.", COST, facts)
    assert (result.status, verdicts(result)) == ("passed", ["unsupported"])
    assert against_notes("The quay cost £9 million.", COST, facts).status == "failed"


def test_text_that_was_pasted_may_cite_only_what_came_with_it():
    Path("private.md").write_text("The quay cost £9 million.", "utf-8")
    text = f"---\nsources: [private.md, notes.md]\n---\n\n{COST}"
    result = grade(Draft(text, attachments={"notes.md": COST.encode()}), context())
    assert result.metrics["sources"] == ["notes.md"]
    assert [(f.quote, "did not come with" in f.why) for f in result.findings] == [
        ("private.md", True)
    ]
