from pathlib import Path

import pytest

from copydesk.core.errors import PolicyError
from copydesk.policy import Policy
from copydesk.policy.load import load_yaml


def load(text):
    Path("policy.yaml").write_text(text)
    return load_yaml(Path("policy.yaml"), Policy)


@pytest.mark.parametrize(
    "text",
    [
        "providers:\nmodels:\nprices:",
        "providers: {anthropic: }\nmodels: {judge: }",
        "providers: {anthropic: {base_url: 'http://127.0.0.1:1'}}",
        "providers: {local: {api: openai, base_url: 'http://127.0.0.1:1'}}",
    ],
)
def test_the_default_provider_and_model_survive_any_subset_of_keys(text):
    policy = load(text)
    assert policy.providers["anthropic"].key_env == "ANTHROPIC_API_KEY"
    assert policy.models.pick("fixer") in policy.prices


def test_anthropics_key_is_no_default_for_another_api_even_under_its_name():
    policy = load("providers: {anthropic: {api: openai, base_url: 'http://127.0.0.1:1'}}")
    assert policy.providers["anthropic"].key_env is None


def test_own_prices_join_the_list_prices():
    policy = load("prices: {anthropic/claude-opus-5-6: {input: 1, output: 2}}")
    assert policy.prices["anthropic/claude-opus-5-6"].input == 1
    assert policy.prices["anthropic/claude-sonnet-5-6"].input == 2


def test_a_policy_survives_being_saved_and_read_back():
    policy = load("providers: {anthropic: {key_env: null}}\nmodels: {judge: [anthropic/a]}")
    assert Policy.model_validate_json(policy.model_dump_json()) == policy


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("models:\n  judge: anthropic/a\n  fixer: ollama/b", ":3: models.fixer: no provider is"),
        ("models:\n  judge: [anthropic/a, ollama/b]", ":2: models.judge: no provider is"),
        ("models:\n  judge: claude-sonnet-5-6", ":2: models.judge: should be provider/model"),
        ("models:\n  judge: []", ":2: models.judge: should be provider/model"),
        ("models:\n  fixer: [anthropic/a]", ":2: models.fixer: should be provider/model"),
        ("prices:\n  sonnet: {input: 1, output: 2}", ":2: prices.sonnet: no provider is"),
        ("prices:\n  anthropic/a:\n    input: -1\n    output: 2", ":3: prices.anthropic/a.input"),
        ("providers:\n  local: {api: openai}", ":2: providers.local: `api: openai` needs"),
        ("providers:\n  local: {base_url: 'localhost:1'}", ":2: providers.local.base_url"),
        ("providers:\n  local: {base_ur: x}", ":2: unknown key providers.local.base_ur; did you"),
        ("providers: [anthropic]", ":1: providers"),
    ],
)
def test_a_mistake_is_named_with_its_line(text, words):
    with pytest.raises(PolicyError) as raised:
        load(text)
    assert words in str(raised.value)


@pytest.mark.parametrize("key", ["sk-ant-secret", "AIzaSyD4secretMadeUp_ForThisTest0123456"])
def test_a_key_pasted_into_the_policy_is_not_repeated(key):
    with pytest.raises(PolicyError, match="not the key itself") as raised:
        load(f"providers: {{anthropic: {{key_env: {key}}}}}")
    assert "secret" not in str(raised.value)
