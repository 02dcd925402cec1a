from pathlib import Path

import pytest

import copydesk as library
from copydesk.article import Draft
from copydesk.core.errors import PolicyError
from copydesk.policy.terms import Term, read_terms
from support import word
from support.command import copydesk
from support.desk import context_for, revise
from support.newsroom import set_policy

REST = "\n\nThe ferry left at six, and nobody on the quay had seen it go out of the bay that day."


def rule(avoid, use, key="phrases", **more):
    return {"id": "house", key: [avoid], "replacement": use, "why": "House style.", **more}


def revised(text, **keys):
    best = revise(text + REST, context_for(tells=keys), ("tells",)).best
    return best.draft.text.removesuffix(REST)


@pytest.mark.parametrize(
    ("house_rule", "before", "after"),
    [
        (
            rule("kilometers", "kilometres"),
            "It is 5 kilometers, or 6 kilometers.",
            "It is 5 kilometres, or 6 kilometres.",
        ),
        (
            rule("Kiev", "Kyiv"),
            "KIEV: We met Kiev Mayor Ann Lee in Kiev.",
            "KYIV: We met Kyiv Mayor Ann Lee in Kyiv.",
        ),
        (
            rule("Kiev", "Kyiv", "patterns"),
            "Kiev is far. We like Kiev's parks.",
            "Kyiv is far. We like Kyiv's parks.",
        ),
        (rule(r"(\d+) ?percent", r"\1%", "patterns"), "It rose 12 percent.", "It rose 12%."),
        (
            rule(r"(?P<h>\d+) p\.m\.", r"\g<h>pm", "patterns"),
            "At 5 p.m. we left.",
            "At 5pm we left.",
        ),
        (
            rule("Internet", "internet"),
            "Internet use rose. The Internet Archive is on the Internet.",
            "Internet use rose. The Internet Archive is on the internet.",
        ),
        (rule("github", "GitHub"), "It is on Github.", "It is on GitHub."),
        (rule("Turkey", "Türkiye"), "We ate turkey in Turkey.", "We ate turkey in Türkiye."),
        (
            rule("US", "United States"),
            "They told us of the US.",
            "They told us of the United States.",
        ),
        (rule("car park", "parking lot"), "# New Car Park Opens", "# New Parking Lot Opens"),
        (rule("lorry", "articulated truck"), "A lorry came.", "An articulated truck came."),
        (
            rule("U.S.", "US"),
            "He flew to the U.S. He left. The U.S. Senate and U.S. firms left the U.S.",
            "He flew to the US. He left. The US Senate and US firms left the US.",
        ),
        (rule("US", "U.S."), "The US-led force left the US.", "The U.S.-led force left the U.S."),
        (rule("Mr.", "Mr"), "We met Mr. Smith.", "We met Mr Smith."),
        (
            rule(r"(\d) p\.m\.", r"\1pm", "patterns"),
            "Go at 5 p.m. Tuesday, or at 6 p.m. Smith will come.",
            "Go at 5pm Tuesday, or at 6pm. Smith will come.",
        ),
        (
            rule("Kiev", "Kyiv"),
            "A Kiev-based, pro-Kiev firm in [Kiev](a.md) has a [Kiev office](b.md).",
            "A Kyiv-based, pro-Kyiv firm in [Kyiv](a.md) has a [Kyiv office](b.md).",
        ),
        (rule("kilometer", "kilometre"), "It is a 5-kilometer race.", "It is a 5-kilometre race."),
        (rule("mail", "post"), "Send e-mail or mail.", "Send e-mail or post."),
        (rule("&", "and"), "Tea & cake at AT&T.", "Tea and cake at AT&T."),
        (rule("Smith", "Dr Smith"), "We met Smith.", "We met Dr Smith."),
        (rule("and or", r"and\or"), "Tea and or cake.", r"Tea and\or cake."),
    ],
)
def test_a_houses_replacement_is_applied_as_written(house_rule, before, after):
    assert revised(before, rules=[house_rule]) == after


@pytest.mark.parametrize(
    "text",
    [
        '"I love Kiev," she said.',
        "> I love Kiev.",
        "We read *The Road to Kiev* and `Kiev`, and wrote to @Kiev.",
        "We ate chicken Kiev.",
        "See [below](#kiev-today).\n\n## Kiev today",
    ],
)
def test_it_leaves_speech_titles_code_allowed_terms_and_anchors(text):
    assert revised(text, rules=[rule("Kiev", "Kyiv")], allow=["chicken Kiev"]) == text


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (rule("(a) b", r"\2", "patterns"), r"has no group \2"),
        (rule("a", "b", required=True, weak=True), "can have no free uses"),
    ],
)
def test_a_rule_that_cannot_work_is_refused(keys, message):
    set_policy(tells={"rules": [keys]})
    assert message in copydesk("rules").err


def test_a_stop_that_may_end_the_sentence_is_left_to_a_person(grade):
    text = "They met in the U.S. Officials said so." + REST
    [finding] = grade(text, rules=[rule("U.S.", "US")]).findings
    assert (finding.replacement, finding.suggestion) == (None, "US")


def test_a_required_rule_fails_the_article_until_it_is_mended():
    Path("a.md").write_text("We flew to Kiev." + REST)
    set_policy(tells={"rules": [rule("Kiev", "Kyiv", required=True)]})
    result = library.check("a.md")
    assert (result.outcome, result.score) == ("failed", 0.98)
    assert "must hold: house" in result.reasons[0].message
    assert library.revise("a.md").outcome == "passed"
    set_policy(tells={"rules": [rule("Kiev", None, required=True)]})
    assert library.revise("a.md").outcome == "halted"


def test_a_required_rule_holds_under_a_costlier_finding_and_in_the_headline(grade):
    rules = [rule("delve", None, required=True, points=0)]
    result = grade("We delve into it." + REST, rules=rules)
    assert result.status == "failed" and "house" in {f.rule for f in result.findings}
    assert grade("---\ntitle: We delve\n---\n" + REST, rules=rules).status == "failed"


@pytest.mark.parametrize(
    "data",
    [
        b'avoid,use,why\nKiev,Kyiv,"Since 2019, at least."\ncaf\xc3\xa9 bar,,\n',
        "\ufeffAvoid ;Use;Why;\r\nKiev; Kyiv ;Since 2019, at least.;\r\n;;\r\ncafé bar".encode(),
        "Terms\n\nwhy\tavoid\tuse\nSince 2019, at least.\tKiev\tKyiv\n\tcafé\xa0bar\t\n".encode(
            "utf-16"
        ),
        'sep=,\r"avoid",use,why\rKiev,Kyiv,"Since 2019,\rat least."\rcafé bar,,'.encode("cp1252"),
    ],
)
def test_a_term_list_is_read_as_spreadsheets_save_it(data):
    Path("terms.csv").write_bytes(data)
    assert read_terms(Path("terms.csv")) == (
        Term("Kiev", "Kyiv", "Since 2019, at least."),
        Term("café bar", "", ""),
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Kiev,Kyiv\n", "needs a header row"),
        ("avoid,use\nKiev,Kyiv\nKiev,Kyyiv\n", "terms.csv:3: “Kiev” is listed above"),
        ("avoid,use\nlorry,truck, van\n", "terms.csv:2: it has too many cells"),
        ("avoid,use\n,truck\n", "terms.csv:2: nothing is under `avoid`"),
        ('avoid,use\n"lorry,truck\nvan,car\n', "unexpected end of data"),
    ],
)
def test_a_term_list_that_could_mislead_is_refused(text, message):
    Path("terms.csv").write_text(text)
    with pytest.raises(PolicyError, match=message):
        read_terms(Path("terms.csv"))


@pytest.mark.parametrize("name", ["a.md", "a.html", "a.docx"])
def test_terms_and_spelling_are_mended_in_every_format(name):
    text = "We traveled to the harbor in Kiev by an old lorry, and did not receive tea." + REST
    saved = {"a.md": text.encode(), "a.html": f"<p>{text}".encode()}
    Path(name).write_bytes(saved.get(name) or word.docx(*text.split("\n\n")))
    Path("terms.csv").write_text("avoid,use,why\nKiev,Kyiv,\nlorry,truck,We say truck.\n")
    set_policy(tells={"terms": "terms.csv", "spelling": "British"})
    result = library.revise(name)
    assert "We say truck." in {edit.why for edit in result.edits}
    assert Draft.read(Path(result.output)).prose.text.startswith(
        "We travelled to the harbour in Kyiv by an old truck, and did not receive tea."
    )


def test_a_term_is_plain_text_however_its_accents_are_stored(grade):
    Path("terms.csv").write_text("avoid,use\ncafe\u0301,bar\n(a|b)*,either\n1.5,\\1\n", "utf-8")
    result = grade("The café has a, (a|b)*, 125 and 1.5 cakes." + REST, terms="terms.csv")
    assert [f.quote for f in result.findings] == ["café", "(a|b)*", "1.5"]
    assert result.findings[2].replacement == "\\1"


def test_a_changed_term_list_makes_an_article_due_and_a_missing_one_is_an_error():
    Path("articles").mkdir()
    Path("articles/a.md").write_text("The lorry came." + REST)
    set_policy(tells={"terms": "terms.csv"})
    assert "terms.csv" in library.check("articles/a.md").reasons[0].message
    for use in ("truck", "van"):
        Path("terms.csv").write_text(f"avoid,use\nlorry,{use}\n")
        assert copydesk("batch", "--format=json").articles[0]["edits"][0]["after"] == use


def test_with_no_model_a_slip_goes_to_a_person_with_its_suggestion(filler):
    Path("long.md").write_text("# Council Aproves Plan\n\nThe the hall is shut.\n\n" + filler(3000))
    result = copydesk("run", "long.md", "--gates=tells", "--format=json").articles[0]
    assert (result["outcome"], result["score"], result["edits"]) == ("halted", 1, [])
    assert [f["suggestion"] for f in result["findings"]] == ["Approves", "The"]
    assert "2 probable slips" in str(result["reasons"])


def test_a_slip_in_the_title_is_offered_to_a_person(grade):
    text = "---\ntitle: 'Council aproves plan by Sargent'\n---\nWe met Ann Sargent." + REST
    [finding] = grade(text).findings
    assert (finding.quote, finding.suggestion, finding.line) == ("aproves", "approves", 2)
    assert revised(text) == text


def test_no_spelling_that_the_house_avoids_is_offered(grade):
    text = "Send an e-mail, or an e-mail and an email." + REST
    assert [f.suggestion for f in grade(text).findings] == ["e-mail"]
    assert {f.rule for f in grade(text, rules=[rule("e-mail", "email")]).findings} == {"house"}


NAMES = [
    {"id": "kyiv", "phrases": ["Kiev"], "replacement": "Kyiv", "why": "House style."},
    {"id": "github", "phrases": ["github"], "replacement": "GitHub", "why": "House style."},
    {"id": "yaml", "phrases": ["yaml"], "replacement": "YAML", "why": "House style."},
]


def test_a_house_term_does_not_reach_inside_a_file_name(grade):
    text = "It reads ci.yaml, github-bot.yml and the .github folder. It is yaml. See github."
    assert [(f.start, f.replacement) for f in grade(text, rules=NAMES).findings] == [
        (text.rindex("yaml"), "YAML"),
        (text.rindex("github"), "GitHub"),
    ]


def test_a_house_term_is_only_suggested_beside_the_preferred_form(grade):
    findings = grade("Kyiv, once known as Kiev, is large. We flew to Kiev.", rules=NAMES).findings
    assert [(f.replacement, f.suggestion) for f in findings] == [(None, "Kyiv"), ("Kyiv", None)]
