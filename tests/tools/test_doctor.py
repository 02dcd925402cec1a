import json
import socket
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from support.command import copydesk
from support.model_server import KEY, KEY_ENV, MODEL, Body, ModelServer, error, in_turn
from support.newsroom import PASSES, write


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
    assert topics == ["policy", "key", "model", "search", "verifier", "store", "prefect"]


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
    ("status", "verdict"), [(503, "failed"), (301, "failed"), (400, "failed"), (404, "warning")]
)
def test_a_provider_that_is_down_is_not_taken_for_one_without_a_list(api, status, verdict):
    with ModelServer(in_turn(error(400)), api=api, models=error(status)) as server:
        _, said = doctor(server.policy_yaml())
    assert said["key"].startswith(verdict)


def test_a_key_that_needs_a_workspace_fails():
    needs = error(400, message="anthropic-workspace-id is required")
    with ModelServer(in_turn({}), models=needs) as server:
        code, said = doctor(server.policy_yaml())
    assert code == 1
    assert "providers.anthropic.workspace_id" in said["key"]


@pytest.mark.parametrize(
    ("listing", "call", "words"),
    [
        (error(404), error(404), "base_url"),
        (Body("<html>"), Body("<html>", headers={"Content-Type": "text/html"}), "base_url"),
        (error(404), error(401), "refused the key"),
        (Body({"data": [{"id": MODEL, "pricing": {}}]}), error(401), "refused the key"),
    ],
)
def test_a_list_that_proves_nothing_is_followed_by_an_empty_request(api, listing, call, words):
    with ModelServer(in_turn(call), api=api, models=listing) as server:
        code, said = doctor(server.policy_yaml())
    assert (code, server.requests) == (1, [{}])
    assert words in said["key"]


def test_a_model_that_only_an_override_names_is_checked():
    override = {"paths": ["news/**"], "models": {"fixer": "anthropic/misspelt"}}
    with ModelServer(in_turn({})) as server:
        code, said = doctor(server.policy_yaml(overrides=[override]))
    assert code == 1
    assert "misspelt" in said["model"]


@pytest.mark.parametrize("section", ["loop", "nightly"])
def test_a_limit_that_allows_no_call_fails(section):
    with ModelServer(in_turn({})) as server:
        code, said = doctor(server.policy_yaml(**{section: {"max_cost_usd": 0.02}}))
    assert code == 1
    assert f"{section}.max_cost_usd is $0.02" in said["limits"]


def overwrite_a_page(file):
    with closing(sqlite3.connect(file)) as store:
        [(page,)] = store.execute("SELECT rootpage FROM sqlite_master WHERE name = 'version'")
    with file.open("r+b") as opened:
        opened.seek(4096 * (page - 1))
        opened.write(b"\xff" * 4096)


def execute(statement):
    def damage(file):
        with closing(sqlite3.connect(file)) as store, store:
            store.execute(statement)

    return damage


DAMAGE = {
    "not a database": lambda file: file.write_text("Something else entirely." * 99),
    "cut short": lambda file: file.write_bytes(file.read_bytes()[:20_000]),
    "one bad page": overwrite_a_page,
    "a lost table": execute("DROP TABLE waiver"),
    "a later release's": execute("UPDATE alembic_version SET version_num = '9999'"),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_store_fails(damage):
    copydesk("run", write("a.md", PASSES))
    assert doctor("")[1]["store"].endswith("is sound")
    damage(Path(".copydesk/copydesk.db"))
    code, said = doctor("")
    assert code == 1
    assert "copydesk.db" in said["store"]
    assert "backup" in said["store"]


@pytest.mark.parametrize("name", ["revised", ".copydesk", "art.yaml"])
def test_a_file_in_the_way_fails(name):
    Path(name).write_text("[")
    code, said = doctor("")
    assert code == 1
    assert any(line.startswith("failed") and name in line for line in said.values())


def test_a_missing_nightly_folder_fails():
    code, said = doctor("nightly: {folder: storeis}")
    assert code == 1
    assert "storeis" in said["store"]
