from dataclasses import replace

from copydesk.article import Draft
from copydesk.gates import tells
from support.desk import context_for, deduction

TEXT = "We delve into the accounts. Money is the language in which a town dreams."


def answering(*deductions, **keys):
    return context_for(lambda asked: {"deductions": list(deductions)}, tells=keys)


def test_a_quoted_deduction_is_added_to_the_rules_findings():
    result = tells.grade(Draft(TEXT), answering(deduction("the language in which a town dreams")))
    assert [finding.rule for finding in result.findings] == ["delve", "deduction"]
    assert (result.score, result.status) == (0.89, "failed")


def test_a_span_that_a_rule_also_found_is_charged_once_and_keeps_its_fix():
    result = tells.grade(Draft(TEXT), answering(deduction("We delve into the accounts", 8)))
    assert result.score == 0.92
    assert [finding.replacement for finding in result.findings] == [None, "dig"]


def test_an_unquoted_deduction_gets_one_correction_then_costs_nothing_and_halts():
    context = answering(deduction("words that are not there", 30))
    result = tells.grade(Draft(TEXT), context)
    assert (result.score, len(context.models.asked)) == (0.95, 2)
    assert (result.status, result.halt.code) == ("failed", "unquoted_deduction")
    assert "words that are not there" in result.halt.message


def test_the_grader_gets_the_voice_guide_and_no_findings():
    context = answering(voice_guide="Write like a harbour master.")
    tells.grade(Draft(TEXT), context)
    [asked] = context.models.asked
    assert asked.role == "tells" and "harbour master" in asked.prompt.system
    assert "stock verb" not in asked.prompt.system + asked.text


def test_no_text_is_graded_twice_in_a_run():
    context = answering(deduction("a town dreams"))
    first = tells.grade(Draft(TEXT), context)
    assert tells.grade(Draft(TEXT), replace(context, round=2)) == first
    assert len(context.models.asked) == 1


def test_one_run_cannot_hard_fail_an_article_or_charge_an_allowed_term():
    deductions = deduction("Money", 2, hard_fail="placeholder"), deduction("town dreams")
    result = tells.grade(Draft(TEXT), answering(*deductions, allow=["town dreams"]))
    assert (result.status, result.score) == ("passed", 0.93)


def test_another_language_is_graded_by_the_model_alone_and_says_so():
    result = tells.grade(Draft("Мэр открыл новый мост."), answering(deduction("новый", 2)))
    assert result.score == 0.98 and "not checked by the English rules" in result.unchecked[0]


def test_finding_tells_never_calls_a_model():
    context = answering()
    assert tells.find(Draft(TEXT), context) and not context.models.asked
