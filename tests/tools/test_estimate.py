import json
from pathlib import Path

import pytest

from copydesk import revise
from copydesk.article import Draft
from copydesk.core.errors import PolicyError
from copydesk.core.result import Usage
from copydesk.policy import Policy
from copydesk.policy.workspace import Workspace
from copydesk.tools.estimate import estimate, estimate_panels
from support.command import copydesk
from support.drawings import STYLES, draw
from support.model_server import Answer, ModelServer, in_turn
from support.newsroom import ask

TEXT = (
    "The bridge opened in 1911. It carries 400 people a day, most of them on their way to work.\n"
)
DRAFT = Draft(TEXT)
STYLE_GATES = ("tells", "judge")


def workspace(**policy):
    return Workspace(Path.cwd(), Policy.model_validate({"engine": "models", **policy}))


def test_rules_cost_nothing():
    assert estimate(DRAFT, workspace(engine="rules")).describe() == "no model calls, so no cost"


def test_calls_run_from_one_grading_to_every_round_with_second_panels():
    priced = estimate(DRAFT, workspace(judge={"runs": 3}, loop={"max_rounds": 2}), STYLE_GATES)
    assert (priced.least.calls, priced.most.calls) == (1 + 3, 3 * (1 + 6) + 2 * 2)
    assert priced.describe().startswith("4 to 25 model calls, about ")


def test_a_real_run_falls_within_its_estimate():
    Path("a.md").write_text(TEXT)
    with ModelServer(in_turn({"deductions": []})) as server:
        Path("policy.yaml").write_text(server.policy_yaml(facts={"search": "none"}))
        priced = estimate(Draft.read(Path("a.md")), Workspace.find())
        assert server.requests == []
        usage = revise("a.md").usage
    assert usage.calls == priced.least.calls
    assert usage.tokens == pytest.approx(priced.least.tokens, rel=0.05)
    assert priced.least.cost_usd <= usage.cost_usd <= priced.most.cost_usd


def test_the_estimate_stops_at_the_runs_limits():
    priced = estimate(DRAFT, workspace(loop={"max_cost_usd": 0.25, "max_tokens": 50_000}))
    assert (priced.most.cost_usd, priced.most.tokens) == (0.25, 50_000)


def test_an_unknown_price_is_said_to_be_unknown():
    priced = estimate(DRAFT, workspace(models={"fixer": "anthropic/unlisted"}), STYLE_GATES)
    assert priced.most.cost_usd is None
    assert "cost unknown" in priced.describe()


def test_each_claim_with_no_source_costs_a_search():
    priced = estimate(DRAFT, workspace(loop={"max_rounds": 0}), ["facts"])
    assert (priced.least.calls, priced.most.calls) == (2, 4)
    assert priced.least.cost_usd > 2 * 0.01


def test_neither_links_nor_a_search_service_are_visited(monkeypatch):
    monkeypatch.setattr("socket.socket.connect", lambda *_: pytest.fail("it used the network"))
    here = "http://127.0.0.1:1"
    facts = {"search": "searxng", "search_url": here, "allow_hosts": ["127.0.0.1"]}
    linked = Draft(f"The [bridge]({here}/bridge) opened in 1911.\n")
    priced = estimate(linked, workspace(facts=facts, loop={"max_rounds": 0}), ["facts"])
    assert (priced.least.calls, priced.most.calls) == (0, 3)


def test_an_image_is_priced_once_however_many_rounds():
    draw(next(iter(STYLES)), "map").save("map.png")
    illustrated = Draft("![A map](map.png)\n", Path("a.md"))
    priced = estimate(illustrated, workspace(images={"style": "Flat."}), ["images"])
    assert (priced.least.calls, priced.most.calls) == (3, 3 + 6 * 2)


def test_what_would_stop_the_run_stops_the_estimate():
    with pytest.raises(PolicyError, match=r"missing\.json"):
        estimate(DRAFT, workspace(judge={"checklist": "missing.json"}))


def test_panels_are_priced_by_their_runs_and_estimates_add_up():
    priced = estimate_panels(DRAFT, workspace(), fewest=4, most=4)
    assert priced.least.calls == 20
    assert priced.total([priced, priced]).most.cost_usd == pytest.approx(2 * priced.most.cost_usd)


@pytest.mark.parametrize(("dollars", "halts"), [(0.05, True), (0.5, False)])
def test_a_limit_that_would_stop_the_first_grading_is_foreseen(dollars, halts):
    Path("a.md").write_text(TEXT)
    with ModelServer(in_turn({"deductions": []})) as server:
        Path("policy.yaml").write_text(server.policy_yaml(loop={"max_cost_usd": dollars}))
        warned = copydesk("run", "a.md", "--gates", "judge", "--estimate").err
        measuring = copydesk("eval", "judge", "a.md", "--estimate").err
        ran = copydesk("run", "a.md", "--gates", "judge").out
    assert ["loop.max_cost_usd" in said for said in (warned, measuring, ran)] == [halts] * 3


def test_with_no_runs_the_likely_figure_is_called_a_guess():
    Path("a.md").write_text(TEXT)
    priced = estimate(DRAFT, workspace())
    assert priced.least.cost_usd < priced.likely.cost_usd < priced.most.cost_usd
    said = copydesk("run", "a.md", "--engine", "models", "--estimate").out
    assert f"likely ${priced.likely.cost_usd:.2f}" in said
    assert "is a guess" in said
    assert not Path(".copydesk").exists()


@pytest.mark.usefixtures("either_database")
def test_the_likely_figure_goes_by_past_runs_with_the_same_models():
    def total(name="a.md"):
        ran = copydesk("run", name, "--gates", "judge", "--estimate", "--format", "json")
        return json.loads(ran.out)["total"]

    Path("a.md").write_text(TEXT)
    Path("long.md").write_text(TEXT * 40)
    wordy = Answer({"deductions": []}, usage={"input_tokens": 2000, "output_tokens": 1900})
    with ModelServer(in_turn(wordy)) as server:
        Path("policy.yaml").write_text(server.policy_yaml())
        paid = Usage(**ask("run", "a.md", "--gates", "judge")["usage"])
        assert (total()["past_runs"], total()["likely"]["calls"]) == (1, paid.calls)
        assert total()["likely"]["cost_usd"] == pytest.approx(paid.cost_usd)
        assert total("long.md")["likely"]["cost_usd"] > 1.2 * paid.cost_usd
        Path("policy.yaml").write_text(server.policy_yaml(models={"judge": "anthropic/other"}))
        assert total()["past_runs"] == 0


def test_a_source_on_the_command_line_is_priced():
    Path("a.md").write_text(TEXT)
    Path("notes.txt").write_text("The bridge was built over two summers.\n")
    flags = "--engine", "models", "--gates", "facts", "--estimate", "--format", "json"
    given = json.loads(copydesk("run", "a.md", "--source", "notes.txt", *flags).out)["total"]
    Path("a.md").write_text(f"---\nsources: [notes.txt]\n---\n{TEXT}")
    assert given["least"] == json.loads(copydesk("run", "a.md", *flags).out)["total"]["least"]


def test_measuring_a_judge_is_priced_under_each_articles_own_policy():
    Path("a.md").write_text(TEXT)
    Path("policy.yaml").write_text("overrides: [{paths: a.md, judge: {runs: 1}}]")
    ran = copydesk("eval", "judge", "a.md", "--repeats", "2", "--estimate", "--format", "json")
    assert json.loads(ran.out)["estimate"]["least"]["calls"] == 2
