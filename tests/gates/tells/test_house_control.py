import json
from pathlib import Path

import pytest

from copydesk.article import Draft
from copydesk.policy.tells import TellsPolicy
from copydesk.rules.findings import rule_counts
from copydesk.rules.hits import find_hits
from copydesk.rules.pack import load_pack
from copydesk.rules.weigh import chargeable
from support.command import copydesk
from support.desk import context_for, revise

TWO = "We delve into it. The wall is a testament to stone."
REACH_OUT = {"id": "reach-out", "phrases": ["reach out to"], "why": "Say what people do."}


def write_policy(**tells):
    Path("policy.yaml").write_text(json.dumps({"tells": tells}, indent=1))


def test_a_rule_is_turned_off_by_id(rules_in):
    assert rules_in(TWO, disable=["delve"]) == ["testament"]


def test_an_allowed_term_is_not_charged_but_other_uses_are(rules_in):
    text = "We delve into caves. We delve into ledgers."
    assert rules_in(text, allow=["Delve into caves"]) == ["delve"]


def test_an_allowed_word_does_not_excuse_the_construction_around_it(rules_in):
    assert rules_in("It is not just robust but cheap.", allow=["robust"]) == ["not-just"]


def test_a_comment_turns_one_rule_off_until_it_is_turned_on(grade):
    text = f"<!-- copydesk off delve -->\n\n{TWO}\n\n<!-- copydesk on -->\n\n{TWO}"
    found = [(finding.rule, finding.line) for finding in grade(text).findings]
    assert found == [("testament", 3), ("delve", 7), ("testament", 7)]


def test_a_comment_can_turn_rules_back_on_one_at_a_time(rules_in):
    off, on = "{/* copydesk off delve, testament */}", "{/* copydesk on delve */}"
    text = "\n\n".join([off, TWO, on, TWO])
    assert rules_in(text) == ["delve"]


def test_a_comment_shown_as_code_turns_nothing_off(rules_in):
    assert rules_in("Write `<!-- copydesk off delve -->` first. We delve into it.") == ["delve"]


def test_a_misspelt_id_in_a_comment_is_pointed_out(grade):
    assert "did you mean delve" in grade("<!-- copydesk off delv -->\n\nIt rained.").notes[0]


def test_a_house_rule_is_fixed_through_wraps_and_capitals():
    context = context_for(
        tells={"rules": [REACH_OUT | {"replacement": "contact"}]}, loop={"max_changed": 1}
    )
    revised = revise("Reach out to the clerk, or reach\nout to me.", context, ("tells",))
    assert revised.best.draft.text.split() == "Contact the clerk, or contact me.".split()


def test_a_house_pattern_may_start_with_anything(grade):
    rule = {"id": "wise", "patterns": [r"\w+-wise"], "why": "Clumsy.", "points": 12}
    result = grade("Cost-wise it is fine, and otherwise too.", rules=[rule])
    assert ([f.quote for f in result.findings], result.status) == (["Cost-wise"], "failed")


def test_a_house_phrase_with_capitals_is_found_in_names(grade):
    rule = {"id": "old-name", "phrases": ["Corvane Poly"], "why": "It was renamed."}
    assert grade("She studied at Corvane Poly.", rules=[rule]).findings[0].quote == "Corvane Poly"


def test_a_house_rule_replaces_the_built_in_one_with_its_id(grade):
    own = {"id": "delve", "phrases": ["delve into"], "why": "Ours.", "points": 1}
    assert [(f.why, f.points) for f in grade("We delve into it.", rules=[own]).findings] == [
        ("Ours.", 1)
    ]


def charged(sentence, times, habits):
    draft = Draft(sentence * times)
    hits = [hit for hit in find_hits(draft, load_pack(TellsPolicy())) if hit.rule.id in habits]
    return len(chargeable(hits, draft.text, 1000, habits))


def test_a_house_habit_is_free_up_to_about_its_rate():
    habit = "It is worth noting that the gate sticks. "
    assert [charged(habit, times, {"worth-noting": 4}) for times in (5, 12)] == [0, 5]


def test_a_cliche_is_charged_even_if_a_profile_lists_it_as_a_habit():
    assert charged("We delve into it. ", 5, {"delve": 40}) == 5


def test_cliches_hard_fails_and_house_rules_are_never_learned_as_habits():
    policy = context_for(tells={"rules": [REACH_OUT]}).policy
    draft = Draft("We delve into a vibrant town—a small one. Reach out to [Your Name].")
    assert rule_counts(draft, policy) == {"dash": 1}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"disable": ["delv"]}, "did you mean delve?"),
        ({"rules": [{"id": "x", "why": "No."}]}, "needs phrases or patterns"),
        ({"rules": [REACH_OUT, REACH_OUT]}, "two rules have the id"),
        ({"rules": [REACH_OUT | {"patterns": ["(a"]}]}, "not a valid pattern"),
        ({"rules": [REACH_OUT | {"patterns": ["(a+)+b"]}]}, "at most 4 times"),
        ({"rules": [REACH_OUT | {"patterns": ["a*"]}]}, "matches empty text"),
    ],
)
def test_a_bad_setting_gets_one_line_with_its_place(keys, message):
    write_policy(**keys)
    ran = copydesk("rules")
    assert (ran.code, ran.err.count("\n")) == (2, 1)
    assert "policy.yaml:" in ran.err and message in ran.err


def test_the_command_lists_every_rule_and_says_which_are_off():
    write_policy(rules=[REACH_OUT], disable=["delve", "house-voice", "cut-off"])
    listed = json.loads(copydesk("rules", "--format", "json").out)["rules"]
    assert {r["id"] for r in listed if not r["enabled"]} == {"delve", "house-voice", "cut-off"}
    assert "Say what people do. [yours]" in copydesk("rules").out


def test_the_command_explains_a_rule_and_suggests_one_for_a_typo():
    assert "Dig into the archive" in copydesk("rules", "delve").out
    ran = copydesk("rules", "tryad")
    assert ran.code == 2 and "did you mean triad?" in ran.err


def test_the_command_runs_a_house_rules_examples():
    examples = {"match": ["Reach out to Ann."], "no_match": ["She reached out."]}
    write_policy(rules=[REACH_OUT | {"examples": examples}])
    assert copydesk("rules", "--test")[:2] == (0, "reach-out: 2 of 2 passed\n")
    write_policy(rules=[REACH_OUT | {"examples": {"match": ["She reached out."]}}])
    ran = copydesk("rules", "--test")
    assert ran.code == 1 and "should match 'She reached out.'" in ran.out
