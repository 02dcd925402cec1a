from itertools import count
from pathlib import Path

import pytest

from copydesk.tools.evals.judge import Graded, steadiness
from copydesk_cli.main import main
from support.model_server import Body, ModelServer


@pytest.fixture(autouse=True)
def _a_draft(_in_an_empty_folder):
    Path("story.md").write_text("The hall opens on Saturday, and the roof no longer leaks.\n")


def charging(points, quote="The hall"):
    deduction = {"category": "voice", "points": points, "quote": quote, "why": "Dull.", "fix": "."}
    return {"deductions": [deduction]}


def test_spread_and_flips_compare_a_draft_only_with_itself():
    steady = Graded(path="a", runs=[[0.5, 0.5], [0.5, 0.5]], medians=[0.5, 0.5])
    shaky = Graded(path="b", runs=[[0.9, 0.9], [0.9, 0.7]], medians=[0.9, 0.7])

    figures = steadiness([steady, shaky], bar=0.9)

    assert (figures["run_spread"], figures["median_spread"]) == (0.0707, 0.1)
    assert (figures["run_flips"], figures["median_flips"]) == (0.125, 0.25)
    assert figures["quotes_not_found"] is None


def test_each_model_is_measured_by_itself(as_json):
    calls = count()

    def script(request):
        if "haiku" in request["model"]:  # one run in each panel of three is harsh
            return charging(20 if next(calls) % 3 == 0 else 5)
        return charging(5, "The hall" if "could not place" in request.text else "The shed")

    judges = ["anthropic/claude-haiku-5-5", "anthropic/claude-sonnet-5-6"]
    with ModelServer(script) as server:
        Path("policy.yaml").write_text(server.policy_yaml(judge={"runs": 3}))
        code, report = as_json(
            "judge", "story.md", "--repeats", "2", *(f"--model={j}" for j in judges)
        )

    noisy, sloppy = report["models"]
    assert (code, [noisy["model"], sloppy["model"]]) == (0, judges)
    assert (noisy["run_flips"], noisy["median_flips"], noisy["median_spread"]) == (0.3333, 0, 0)
    assert (noisy["quotes_not_found"], sloppy["quotes_not_found"], sloppy["unquoted"]) == (0, 1, 0)
    assert (noisy["usage"]["calls"], sloppy["usage"]["calls"]) == (6, 12)
    assert report["estimate"]["least"]["calls"] <= 18 <= report["estimate"]["most"]["calls"]
    assert 0 < noisy["usage"]["cost_usd"] < sloppy["usage"]["cost_usd"]


def test_the_estimate_comes_before_the_first_call(capsys):
    shown = []

    def script(request):
        shown.append(capsys.readouterr().err)
        return charging(5)

    with ModelServer(script) as server:
        Path("policy.yaml").write_text(server.policy_yaml(judge={"runs": 1}))
        assert main(["eval", "judge", "story.md"]) == 0

    assert shown[0].startswith("Estimate for 1 draft")
    assert "0.95 0.95 0.95 0.95 0.95" in capsys.readouterr().out


def test_an_estimate_needs_no_key(capsys):
    assert main(["eval", "judge", "story.md", "--estimate"]) == 0
    assert "$" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("flags", "problem"),
    [
        ([], "add --engine models"),
        (["--engine", "models"], "ANTHROPIC_API_KEY"),
        (["--model", "nobody/big"], "no provider is named 'nobody'"),
    ],
)
def test_nothing_is_spent_unless_a_usable_model_was_asked_for(capsys, flags, problem):
    assert main(["eval", "judge", "story.md", *flags]) == 2
    assert problem in capsys.readouterr().err


def test_panels_that_were_paid_for_survive_a_later_failure(as_json):
    Path("second.md").write_text("The shed opens too.\n")
    denied = Body({"error": {"type": "authentication_error", "message": "no"}}, status=401)
    answers = iter([charging(5), charging(15)])
    with ModelServer(lambda request: next(answers, denied)) as server:
        Path("policy.yaml").write_text(server.policy_yaml(judge={"runs": 1}))
        code, report = as_json("judge", "story.md", "second.md")

    (model,) = report["models"]
    assert (code, len(server.requests)) == (2, 3)
    assert [draft["medians"] for draft in model["drafts"]] == [[0.95, 0.85], []]
    assert all("refused the key" in draft["error"] for draft in model["drafts"])
