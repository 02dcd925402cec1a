import json
import socket
from pathlib import Path

import pytest

from support.command import copydesk
from support.model_server import KEY, KEY_ENV, MODEL, ModelServer, error, in_turn


def doctor(policy, *flags):
    Path("policy.yaml").write_text(policy)
    ran = copydesk("doctor", "--format", "json", *flags)
    assert KEY not in ran.out + ran.err
    checks = json.loads(ran.out)["checks"]
    return ran.code, {check["topic"]: f"{check['status']}: {check['detail']}" for check in checks}


@pytest.fixture
def nobody():
    """An address where nothing answers."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


def test_an_empty_folder_is_healthy_with_no_key():
    ran = copydesk("doctor")
    assert ran.code == 0
    topics = [line.split()[1] for line in ran.out.splitlines()]
    assert topics == ["policy", "key", "model", "search", "verifier", "prefect"]


def test_under_rules_no_provider_is_asked(nobody):
    code, said = doctor(f"providers: {{anthropic: {{base_url: '{nobody}', key_env: null}}}}")
    assert (code, said["key"].split(":")[0]) == (0, "skipped")


def test_a_sound_set_up_passes_without_a_model_call(api):
    with ModelServer(in_turn({}), api=api) as server:
        code, said = doctor(server.policy_yaml())
    assert code == 0
    assert said["key"].startswith("ok")
    assert ("$2 in" if api == "anthropic" else "no entry under `prices`") in said["model"]
    assert server.requests == []


def test_a_missing_key_is_named():
    code, said = doctor("", "--engine", "models")
    assert code == 1
    assert said["key"].startswith("failed: ANTHROPIC_API_KEY is not set")
    assert said["model"].startswith("skipped")


def test_a_refused_key_is_named(api, monkeypatch):
    with ModelServer(in_turn({}), api=api) as server:
        monkeypatch.setenv(KEY_ENV, "some-other-key")
        code, said = doctor(server.policy_yaml())
    assert code == 1
    assert f"refused the key in {KEY_ENV}" in said["key"]


def test_an_unreachable_provider_is_named(api, nobody):
    provider = f"{{x: {{api: {api}, base_url: '{nobody}'}}}}"
    code, said = doctor(f"engine: models\nproviders: {provider}\nmodels: {{judge: x/m}}")
    assert code == 1
    assert f"cannot reach x at {nobody}" in said["key"]


@pytest.mark.parametrize(
    ("listed", "code", "words"),
    [
        ([f"{MODEL}-20261201"], 0, "ok"),
        ([f"{MODEL}:latest"], 0, "ok"),
        ([f"models/{MODEL}"], 0, "ok"),
        ([], 0, "could not be checked"),
        (["claude-sonnet-5-5"], 1, "the nearest are claude-sonnet-5-5"),
    ],
)
def test_a_model_is_looked_for_in_its_providers_list(listed, code, words):
    with ModelServer(in_turn({}), models=listed) as server:
        result, said = doctor(server.policy_yaml())
    assert result == code
    assert words in said["model"]


def test_a_bad_policy_is_reported_with_its_line():
    code, said = doctor("judge:\n  rusn: 3")
    assert code == 2
    assert "policy.yaml:2: unknown key judge.rusn" in said["policy"]


def test_a_file_that_the_policy_names_is_read():
    code, said = doctor("judge: {checklist: missing.json}")
    assert code == 1
    assert "missing.json" in said["policy"]


def test_a_search_that_is_down_fails(nobody):
    code, said = doctor(f"facts: {{search: searxng, search_url: '{nobody}'}}")
    assert code == 1
    assert said["search"].startswith("failed: SearXNG at 127.0.0.1")


def test_prefects_server_is_asked(nobody, monkeypatch):
    with ModelServer(in_turn({})) as answering:
        monkeypatch.setenv("PREFECT_API_URL", f"{answering.url}/api")
        assert doctor("")[1]["prefect"].startswith("ok")
    monkeypatch.setenv("PREFECT_API_URL", f"{nobody}/api")
    assert doctor("")[1]["prefect"].startswith("failed")


@pytest.mark.parametrize(
    ("status", "verdict"), [(503, "failed"), (301, "failed"), (404, "warning")]
)
def test_a_provider_that_is_down_is_not_taken_for_one_without_a_list(api, status, verdict):
    with ModelServer(in_turn({}), api=api, models=error(status)) as server:
        _, said = doctor(server.policy_yaml())
    assert said["key"].startswith(verdict)
