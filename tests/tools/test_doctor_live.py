import json
from pathlib import Path

from support.command import copydesk
from support.model_server import MODEL, Answer, ModelServer, error, in_turn

CITED = {"type": "web_search_result_location", "url": "https://a.test/", "cited_text": "Paris."}
FOUND = {
    "content": [{"type": "text", "text": "Paris.", "citations": [CITED]}],
    "stop_reason": "end_turn",
    "usage": {"input_tokens": 9000, "server_tool_use": {"web_search_requests": 1}},
}


def willing(request):
    if "tools" in request:
        return Answer(message=FOUND)
    if "follows_style" in request.wants:
        return {"differs": "", "broken_rule": None, "follows_style": True}
    return {name: [] for name in request.wants}


def live(policy):
    Path("policy.yaml").write_text(policy)
    ran = copydesk("doctor", "--live", "--format", "json")
    checks = [check for check in json.loads(ran.out)["checks"] if check["topic"] == "live"]
    return ran, {check["detail"].split(":")[0]: check["status"] for check in checks}


def test_each_role_and_the_search_get_one_request_after_the_cost_is_said():
    with ModelServer(willing) as server:
        ran, said = live(server.policy_yaml())
    roles = ["tells", "facts", "images", "judge", "fixer", "meaning", "search"]
    assert (ran.code, said) == (0, dict.fromkeys(roles, "ok"))
    assert ran.err.startswith("Making 7 real requests, which will cost about $0.")
    assert len(server.requests) == 7
    assert server.requests[-1]["tools"][0]["max_uses"] == 1
    assert not Path(".copydesk").exists()


def test_each_judge_is_asked():
    with ModelServer(willing, api="openai", models=[MODEL, "second"]) as server:
        ran, _ = live(server.policy_yaml(models={"judge": [f"local/{MODEL}", "local/second"]}))
    assert ran.code == 0
    assert [request["model"] for request in server.requests].count("second") == 1


def test_a_model_that_takes_no_images_fails_only_that_role():
    def text_only(request):
        has_image = any(block["type"] == "image" for block in request.blocks)
        return error(400, message="images are not supported") if has_image else willing(request)

    with ModelServer(text_only) as server:
        ran, said = live(server.policy_yaml())
    assert ran.code == 1
    assert [role for role, status in said.items() if status != "ok"] == ["images"]


def test_an_account_with_no_credit_is_asked_once():
    with ModelServer(in_turn(error(400, message="Your credit balance is too low"))) as server:
        ran, _ = live(server.policy_yaml())
    assert (ran.code, len(server.requests)) == (1, 1)


def test_nothing_is_spent_under_rules_or_after_a_free_check_has_failed():
    with ModelServer(willing, models=["another"]) as server:
        assert live(server.policy_yaml())[0].code == 1
        assert live(server.policy_yaml(engine="rules"))[0].code == 0
    assert server.requests == []
