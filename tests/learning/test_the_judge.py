"""The house's examples in the models' prompts, and the judge measured against the house."""

import json
from pathlib import Path

import pytest

from copydesk.core.clock import now
from copydesk.core.records import RecordedChoice
from copydesk.learning.proposals import Evidence
from copydesk.policy import Policy
from copydesk.tools.evals.decisions import best_bar
from review.helpers import decide, run
from support.command import copydesk
from support.desk import context_for, deduction, revise, script
from support.model_server import MODEL, ModelServer
from support.newsroom import PLAIN, STUCK, set_policy

SENTENCE = "The ferry is, let us be frank, a bathtub with ambitions."
EXAMPLE = {"verdict": "waived", "quote": "a bathtub", "sentence": SENTENCE, "article": "a.md"}


def prompts(text, name, **lesson):
    answer = script(lambda text, round, *_: [deduction("ferry", 30)] * ("ferry" in text))
    context = context_for(answer, engine="models", learned=[{"example": EXAMPLE, **lesson}])
    revise(text, context, path=Path(name))
    return {asked.role: asked for asked in context.models.asked}


def test_the_judge_and_the_fixer_get_examples_in_the_system_prompt_which_is_cached():
    asked = prompts("We took the ferry home.", "b.md")
    for role in ("judge", "fixer"):
        assert (SENTENCE in asked[role].prompt.system, SENTENCE in asked[role].text) == (
            True,
            False,
        )


@pytest.mark.parametrize(
    ("text", "name", "lesson"),
    [
        ("We took the ferry home.", "a.md", {}),
        (f"A copy. {SENTENCE}", "renamed.md", {}),
        ("We took the ferry home.", "b.md", {"dismissed": True}),
    ],
)
def test_an_example_is_never_shown_for_its_own_article_or_once_dismissed(text, name, lesson):
    assert not any("bathtub" in one.prompt.system for one in prompts(text, name, **lesson).values())


def test_examples_are_proposed_from_peoples_choices_on_style():
    def choice(article, pick, quote, **fields):
        plain = {"run_id": article, "at": now(), "verb": "approve", "by": "Ann", "via": "desk"}
        plain |= {"bulk": False, "gate": "judge", "rule": "deduction", "category": "voice"}
        plain |= {"hard_fail": None, "wording": None, "passage": None}
        return RecordedChoice(article=article, pick=pick, quote=quote, **plain | fields)

    choices = [
        choice("a", "waive", "a bathtub"),
        choice("b", "fix", "nestled in", wording="in"),
        choice("c", "fix", "truly", wording=""),
        choice("d", "waive", "by an agent", via="agent"),
        choice("e", "waive", "As an AI", hard_fail="chatbot_residue"),
        choice("f", "waive", "experts agree", category="sourcing"),
    ]
    found = Evidence(Policy(), choices, lambda _: ("Why.", "")).proposals()
    assert [(p.lesson.example.verdict, p.lesson.example.quote) for p in found] == [
        ("waived", "a bathtub"),
        ("mended", "truly"),
        ("reworded", "nestled in"),
    ]


def test_a_waived_deduction_reaches_the_next_articles_prompt_and_the_judge_is_measured():
    charge = {"deductions": [deduction("a bathtub", 30, category="voice", why="Flippant.")]}
    with ModelServer(lambda sent: charge) as server:
        settings = {"judge": {"runs": 1}, "loop": {"max_rounds": 0}}
        Path("policy.yaml").write_text(server.policy_yaml(**settings))
        decide(run(f"{PLAIN}\n{SENTENCE}\n", gates=["judge"]), "approve", waive=[1])
        ran = copydesk("learn", "house", "--apply", "--format", "json")
        [proposal] = json.loads(ran.out)["proposals"]
        assert proposal["example"] == EXAMPLE | {"why": "Flippant.", "article": "articles/a.md"}
        run("The ferry is a bathtub.", "b.md", gates=["judge"])
        [system] = server.requests[-1]["system"]
        assert (SENTENCE in system["text"], "cache_control" in system) == (True, True)
        [judge] = measured("--model", f"anthropic/{MODEL}")["models"]
        assert "Flippant." not in server.requests[-1].text
    assert (judge["failed_but_approved"], judge["usage"]["calls"]) == (1, 1)


def measured(*flags):
    ran = copydesk("eval", "judge", "--decisions", "--format", "json", *flags)
    assert ran.code == 0, ran.err
    return json.loads(ran.out)


def test_decided_drafts_are_graded_with_nothing_waived_and_too_few_give_no_bar():
    set_policy()
    assert "Too few decisions" in copydesk("eval", "judge", "--decisions").out
    texts = [f"{PLAIN}\n{STUCK}\nThe {word} is late.\n" for word in ("bus", "tram", "van", "cab")]
    decide(run(texts[0], "a.md"), "approve", waive=[1])
    decide(run(texts[1], "b.md"), "reject")
    decide(run(texts[2], "c.md"), "approve", bulk=True)
    decide(run(texts[3], "d.md"), "approve", waive=[1], via="agent")
    data = measured()
    [judge] = data["models"]
    assert (data["decisions"], data["too_few"], judge["best_bar"]) == (2, True, None)
    assert (judge["agreement"], judge["failed_but_approved"]) == (0.5, 1)
    assert judge["agreement_interval"] == [0.0945, 0.9055]
    assert [(one["waived"], one["mended"]) for one in data["categories"]] == [(1, 0)]
    assert measured("articles/b.md")["decisions"] == 1
    priced = measured("--engine", "models", "--estimate")
    assert (priced["models"], priced["estimate"]["least"]["calls"]) == ([], 2 * Policy().judge.runs)


def test_the_best_bar_parts_the_rulings_and_is_less_sure_of_fewer():
    scores = [(score / 100, score >= 70) for score in range(50, 95)]
    many, few = best_bar(scores * 4, now=0.85), best_bar(scores[::4], now=0.85)
    assert (many["bar"], many["agreement"], few["bar"]) == (0.7, 1, 0.7)
    assert (
        few["interval"][0] < many["interval"][0] <= 0.7 <= many["interval"][1] < few["interval"][1]
    )
    assert best_bar([(0.6, False), (0.9, True)] * 5, now=0.85)["bar"] == 0.85
