import pytest

from copydesk.article import Draft, Span
from copydesk.article.quotes import locate
from copydesk.gates import judge, tells
from copydesk.providers.replies import schema_of
from copydesk.scoring.deductions import Deductions, examples
from copydesk.scoring.rubric import STANDARD
from support.desk import context_for, deduction

TEXT = "The pool opened in 1931. A 1920 study of the pool by Ann Roe found it leaks. It is a gem."
CITATION = "A 1920 study of the pool by Ann Roe"


def answering(*deductions, **policy):
    return context_for(lambda asked: {"deductions": list(deductions)}, **policy)


def test_the_quote_and_the_reason_are_asked_for_before_the_points():
    fields = list(schema_of(Deductions)["$defs"]["Deduction"]["properties"])
    assert fields.index("quote") < fields.index("why") < fields.index("points")


def test_the_examples_obey_the_rules_that_they_teach():
    assert sum(not example["deductions"] for example in examples()) >= 2
    for example in examples():
        for given in example["deductions"]:
            assert isinstance(locate(Draft(example["passage"]), given["quote"]), Span)
            assert given["category"] in STANDARD.categories


def test_an_own_rubric_sees_no_example_of_a_category_that_it_lacks():
    context = answering(judge={"categories": {"balance": 30}})
    judge.grade(Draft(TEXT), context)
    assert '"category"' not in context.models.asked[0].prompt.system


@pytest.mark.parametrize("gate", [judge, tells])
def test_models_are_told_the_house(gate):
    rule = {"id": "no-lido", "phrases": ["lido"], "why": "Readers say pool.", "fix": "Say pool."}
    context = answering(
        judge={"genre": "parish news", "audience": "swimmers"},
        tells={"allow": ["gem"], "rules": [rule]},
    )
    gate.grade(Draft(TEXT), context)
    system = context.models.asked[0].prompt.system
    assert all(words in system for words in ("parish news", "swimmers", "gem", "Readers say pool"))


def test_the_judge_cannot_charge_for_an_allowed_term():
    context = answering(deduction("gem"), deduction("it leaks", 2), tells={"allow": ["gem"]})
    assert judge.grade(Draft(TEXT), context).score == 0.98


@pytest.mark.parametrize("gate", [judge, tells])
def test_the_same_rate_of_flaws_gets_the_same_score_at_any_length(gate):
    def score(pages):
        filler = " ".join(f"Boat {n} left." for n in range(199))
        text = "\n\n".join(f"Page {page} glitters. {filler}" for page in range(pages))
        flaws = [deduction(f"Page {page} glitters.") for page in range(pages)]
        result = gate.grade(Draft(text), answering(*flaws))
        return sum(f.points for f in result.findings if f.rule == "deduction")

    assert score(1) > 4 and score(4) == pytest.approx(score(1), abs=0.1)


def test_an_unmet_item_of_an_own_rubric_costs_the_same_in_a_long_article():
    context = answering(
        deduction("It is a gem.", 30, category="balance"), judge={"categories": {"balance": 30}}
    )
    assert judge.grade(Draft(TEXT + " Boats left." * 900), context).score == 0.7


@pytest.mark.parametrize(
    ("evidence", "upheld"),
    [
        ("The pool opened in 1931.", True),
        (None, False),
        ("", False),
        ("Ann Roe was born in 1950.", False),
        (CITATION, False),
        (f"{CITATION} found it leaks.", False),
    ],
)
def test_a_citation_is_called_invented_only_on_evidence_that_code_finds(evidence, upheld):
    charge = deduction(
        CITATION, category="sourcing", hard_fail="invented_citation", evidence=evidence
    )
    [finding] = judge.grade(Draft(TEXT), answering(charge)).findings
    assert (finding.hard_fail == "invented_citation") == upheld
    assert (finding.needs_person is None) == upheld
