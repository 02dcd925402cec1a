import json
from pathlib import Path

import pytest

from copydesk.article import Draft
from copydesk.core.errors import PolicyError
from copydesk.gates import judge
from support.desk import context_for, deduction, script

LONG = "The ferry leaves the north pier at nine and calls at every island on the way."


def rules_hit(text):
    return {finding.rule for finding in judge.grade(Draft(text), context_for()).findings}


@pytest.mark.parametrize(
    "text",
    [
        "The vote is on Monday. Some 73% of residents want the lanes.",
        "A recent survey found that sales rose by 40 percent in the spring.",
        "Nine out of ten busy parents prefer it to the old one.",
        "Nearly half of parents say that they want it.",
        "A third of workers feel worn out.",
        "Seventy percent of people want it.",
        "Some 73% of CEOs plan to hire.",
        "Nine out of ten dentists recommend it.",
        "A new survey in March found that 73% of residents want it.",
        "On Monday a study claimed that 73% of residents want it.",
        "Today's data shows that 73% of users want it.",
        "In fact, 61% of small growers say that they would switch.",
    ],
)
def test_a_survey_figure_with_no_source_is_charged(text):
    assert "unsourced-statistic" in rules_hit(text)


@pytest.mark.parametrize(
    "text",
    [
        "Some [73% of residents](https://example.org/poll) want the lanes.",
        "According to the Eastwick Civic Trust, 73% of residents want the lanes.",
        "Some 73% of residents want the lanes.[^1]\n\n[^1]: The council's poll of the town.",
        "In our survey of the town, 73% of residents wanted the lanes.",
        '"I think 73% of residents want them," said the mayor.',
        "Thanks to all who took the survey.\n\nIt is done.\n\nNow 73% of users want lanes.",
        "# Town survey results\n\nIt is done.\n\nNow 73% of users want lanes.",
        "Some 73% of adults want it, per Gallup.",
        "Some 73% of adults want it (Gallup).",
        "Gallup polling shows that 73% of adults want it.",
        "The survey, by YouGov, found that 73% of adults want it.",
        "Figures from the council show that 73% of residents pay online.",
        "Some 73% of adults rent, according to the census.",
        "Some 73% of adults want it.<sup>1</sup>",
        "Tickets are 20% off for students.",
        "Half of the children went home at noon.",
        "The build is now 20% faster than it was.",
    ],
)
def test_a_sourced_or_ordinary_figure_is_not(text):
    assert "unsourced-statistic" not in rules_hit(text)


@pytest.mark.parametrize(
    ("rule", "flawed", "sound"),
    [
        ("repeated-sentence", f"{LONG}\n\n{LONG}", f"{LONG}\n\n> {LONG}"),
        (
            "empty-section",
            f"# Ferry\n\n## Fares\n\n## Times\n\n{LONG}",
            f"# Ferry\n\n## Fares\n\n```\n4\n```\n\n## Times\n\n{LONG}",
        ),
        ("cut-off", f"{LONG} It returns at the", f"{LONG} It returns at six"),
        ("empty-link", f"{LONG} See [the times]().", f"{LONG} See [the times](/t)."),
    ],
)
def test_each_structure_rule_tells_the_flaw_from_its_neighbour(rule, flawed, sound):
    assert rule in rules_hit(flawed)
    assert rule not in rules_hit(sound)


@pytest.fixture
def checklist():
    items = [
        {"name": "Names the route", "description": "Says where it calls.", "max_score": 1},
        {"name": "Balance", "description": "Hears both sides.", "max_score": 3},
    ]
    data = {"context": "Travel briefs.", "type": "weighted_checklist", "checklist": items}
    Path("rubric.json").write_text(json.dumps(data), encoding="utf-8-sig")
    return {"checklist": "rubric.json"}


def test_checklist_items_become_categories_scaled_to_a_hundred(checklist):
    answer = script(lambda *_: [deduction("every island", 60, category="Names the route")])
    context = context_for(answer, judge=checklist)
    assert judge.grade(Draft(LONG), context).score == 0.75
    system = context.models.asked[0].prompt.system
    assert "Travel briefs." in system and "Balance (at most 75 points)" in system


def test_only_a_judge_with_its_own_rubric_sees_the_sources(checklist):
    Path("notes.txt").write_text("The pier was rebuilt in oak.")
    draft = Draft(f"---\nsources: [notes.txt]\n---\n{LONG}")
    for policy, shown in ((checklist, True), ({}, False)):
        context = context_for(script(lambda *_: []), judge=policy)
        judge.grade(draft, context)
        assert ("rebuilt in oak" in context.models.asked[0].text) is shown


def test_a_judge_rule_can_be_turned_off_like_any_other():
    context = context_for(tells={"disable": ["cut-off"]})
    assert judge.grade(Draft(f"{LONG} It returns at the"), context).findings == []


def test_under_rules_the_items_that_need_a_model_are_named(checklist):
    result = judge.grade(Draft(LONG), context_for(judge=checklist))
    assert result.unchecked == [
        "rubric item “Names the route” needs a model",
        "rubric item “Balance” needs a model",
    ]


def test_the_policy_can_set_caps_and_hard_fails():
    answer = script(lambda *_: [deduction("north pier", 9, category="tone", hard_fail="Libel")])
    own = {"categories": {"tone": 4}, "hard_fails": ["libel"]}
    result = judge.grade(Draft(LONG), context_for(answer, judge=own))
    assert (result.score, result.findings[0].hard_fail) == (0.96, "libel")


def test_a_broken_checklist_is_named():
    Path("rubric.json").write_text('{"checklist": [{"name": "Balance"}]}')
    with pytest.raises(PolicyError, match=r"rubric\.json: checklist\.0\.max_score is required"):
        judge.grade(Draft(LONG), context_for(judge={"checklist": "rubric.json"}))


def test_rules_do_not_vouch_for_an_own_meaning_of_a_standard_name_or_an_own_hard_fail():
    own = {
        "categories": {"voice": 20, "structure": {"cap": 30, "description": "Opens on the cost."}},
        "hard_fails": ["placeholder", "libel"],
    }
    assert judge.grade(Draft(LONG), context_for(judge=own)).unchecked == [
        "rubric item “structure” needs a model",
        "hard fail “libel” needs a model",
    ]


def test_the_judge_is_told_that_an_unmet_item_costs_all_its_points(checklist):
    def brief(**policy):
        context = context_for(script(lambda *asked: []), **policy)
        judge.grade(Draft(LONG), context)
        return context.models.asked[0].prompt.system

    assert "all of its points" in brief(judge=checklist)
    assert "all of its points" not in brief()
