import json
from pathlib import Path

import pytest

from copydesk.core.cache import Cache
from copydesk.core.errors import AccessDenied, BadReply, LimitReached, ProviderError
from copydesk_cli.main import main
from support.art import grade, learn, save
from support.model_server import ModelServer
from support.scripted import ScriptedModels

STYLE = {"style": "Flat colour. No gradients."}
FITS = {"differs": "", "broken_rule": None, "follows_style": True}
BREAKS = {"differs": "The sky fades.", "broken_rule": "No gradients.", "follows_style": False}
TEXT = "![a](a.png)"


@pytest.fixture(autouse=True)
def _an_image(_in_an_empty_folder):
    save("a.png", "gradient")


def in_turn(*replies):
    queue = list(replies)
    return ScriptedModels(lambda asked: queue.pop(0))


def test_two_runs_of_three_fail_an_image_and_name_the_rule():
    result = grade(TEXT, STYLE, models=in_turn(BREAKS, FITS, BREAKS))
    [finding] = result.findings
    assert "“No gradients.”, say 2 of 3 runs. The sky fades." in finding.why
    assert result.metrics["style_match"] == {"a.png": pytest.approx(1 / 3, abs=1e-3)}


def test_one_run_of_three_does_not_fail_it_even_if_the_measures_would():
    learn(count=4)
    assert grade(TEXT).status == "failed"
    assert grade(TEXT, models=in_turn(FITS, BREAKS, FITS)).status == "passed"


@pytest.mark.parametrize("muddle", [{"broken_rule": " "}, {"follows_style": True}])
@pytest.mark.parametrize(("then", "status"), [(FITS, "passed"), (BREAKS, "failed")])
def test_a_run_whose_verdict_and_rule_disagree_is_replaced_and_never_counted(muddle, then, status):
    tried = set()

    def answer(asked):
        reply = then if asked.key in tried else BREAKS | muddle
        tried.add(asked.key)
        return reply

    assert grade(TEXT, STYLE, models=ScriptedModels(answer)).status == status


@pytest.mark.parametrize("error", [LimitReached, AccessDenied, BadReply])
def test_a_panel_that_cannot_finish_gives_no_verdict(error):
    def answer(asked):
        raise error("no")

    with pytest.raises(ProviderError if error is BadReply else error):
        grade(TEXT, STYLE, models=ScriptedModels(answer))


def test_the_same_content_is_judged_once_under_any_name_until_the_style_changes():
    models, cache = ScriptedModels(lambda asked: FITS), Cache()
    save("copy.png", "gradient")
    grade(TEXT, STYLE, models=models, cache=cache)
    grade("![b](copy.png)", STYLE, models=models, cache=cache)
    assert len(models.asked) == 3
    grade(TEXT, {"style": "Ink only."}, models=models, cache=cache)
    assert len(models.asked) == 6


def test_no_model_is_paid_when_there_is_no_style_to_judge_by():
    assert "style was not checked" in grade(TEXT, models=in_turn()).detail


@pytest.mark.slow
def test_the_real_client_sends_the_style_the_references_and_the_image(capsys):
    learn(count=2)
    Path("post.md").write_text(TEXT)
    with ModelServer(lambda request: BREAKS) as server:
        Path("policy.yaml").write_text(server.policy_yaml(images=STYLE))
        code = main(
            ["check", "post.md", "--engine", "models", "--gates", "images", "--format", "json"]
        )
    [result] = json.loads(capsys.readouterr().out)["articles"]
    assert (code, result["reasons"][0]["code"], result["usage"]["calls"]) == (1, "image", 3)
    assert STYLE["style"] in server.requests[0].text
    assert [block["type"] for block in server.requests[0].blocks].count("image") == 3
