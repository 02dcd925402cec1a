"""What the releases offered is still offered. Anything may be added, and nothing renamed."""

import inspect
import json
from importlib import import_module
from pathlib import Path

import pytest
import yaml

import copydesk as library
from copydesk.policy import Policy
from release.surface import command_lines, fields_of
from support.command import copydesk

RELEASE = Path(__file__).parents[1] / "data/release-1"
RELEASED = json.loads((RELEASE / "surface.json").read_bytes())
SECOND = json.loads((RELEASE.with_name("release-2") / "surface.json").read_bytes())
EVERY_KEY = (RELEASE / "every-key.yaml").read_text()


def missing(kind, offered):
    return sorted({*RELEASED[kind], *SECOND.get(kind, ())} - set(offered))


def complaint_about(policy):
    """What loading this policy complains of, or nothing."""
    Path("policy.yaml").write_text(yaml.safe_dump(policy))
    ran = copydesk("rules")
    return "" if ran.code == 0 else f"exit code {ran.code}: {ran.err}"


def values_at(data, steps):
    """Whatever lies at a path such as `["tells", "rules", "*"]`."""
    if not steps:
        return [data]
    if steps[0] == "*":
        found = data.values() if isinstance(data, dict) else data
    else:
        found = [data[steps[0]]] if isinstance(data, dict) and steps[0] in data else []
    return [value for item in found for value in values_at(item, steps[1:])]


def assert_takes(function, released):
    """Each way of calling the released function still works."""
    signature, names = inspect.signature(function), released["all"]
    assert list(signature.parameters)[: len(names)] == names
    signature.bind(*names)
    signature.bind(**dict.fromkeys(names))
    signature.bind(*released["required"])


def test_every_command_flag_and_choice_is_in_the_help():
    assert missing("commands", command_lines()) == []


def test_the_policy_has_every_key_and_value():
    assert missing("policy", fields_of(Policy)) == []


def test_a_policy_that_sets_every_key_loads():
    policy = yaml.safe_load(EVERY_KEY)
    keys = [line for line in RELEASED["policy"] if "=" not in line]
    assert [key for key in keys if not values_at(policy, key.split("."))] == []
    assert complaint_about(policy) == ""
    assert "no_such_key" in complaint_about({**policy, "no_such_key": 1})


@pytest.mark.parametrize("setting", [line for line in RELEASED["policy"] if "=" in line])
def test_a_policy_key_takes_each_of_its_values(setting):
    key, value = setting.split("=")
    *section, name = key.split(".")
    policy = yaml.safe_load(EVERY_KEY)
    values_at(policy, section)[0][name] = value
    if policy["facts"]["search"] != "searxng":
        del policy["facts"]["search_url"]
    assert complaint_about(policy) == ""


def test_a_policy_may_disable_any_rule():
    assert complaint_about({"tells": {"disable": RELEASED["rules"] + SECOND["rules"]}}) == ""
    listed = json.loads(copydesk("rules", "--format", "json").out)["rules"]
    assert missing("rules", [rule["id"] for rule in listed if not rule["enabled"]]) == []


def test_a_voice_profile_may_have_any_rule_as_a_habit():
    voice = yaml.safe_load((RELEASE / "workspace/voice.yaml").read_bytes())
    voice["habits"] = dict.fromkeys(RELEASED["habits"], 1.0)
    Path("voice.yaml").write_text(yaml.safe_dump(voice))
    Path("a.md").write_bytes((RELEASE / "workspace/articles/passed.md").read_bytes())
    [result] = copydesk("check", "a.md", "--gates", "tells", "--format", "json").articles
    assert "voice_match" in result["gates"]["tells"]["metrics"], result["reasons"]


def test_a_result_has_every_field_and_code():
    assert missing("result", fields_of(library.Result)) == []


@pytest.mark.parametrize(
    ("command", "code"),
    [
        ("check good.md", 0),
        ("check good.md bad.md", 1),
        ("check good.md bad.md absent.md", 2),
        ("run good.md", 0),
        ("run good.md bad.md", 1),
        ("run good.md bad.md absent.md", 2),
        ("batch .", 1),
        ("history", 0),
        ("queue", 0),
    ],
)
def test_exit_codes_and_the_json_envelope(command, code):
    Path("policy.yaml").write_text("checks: {forbidden: [guaranteed returns]}\n")
    Path("good.md").write_text("The hall opens on Monday.\n")
    Path("bad.md").write_text("The fund offers guaranteed returns.\n")
    ran = copydesk(*command.split(), "--gates", "judge", "--format", "json")
    assert ran.code == code
    assert json.loads(ran.out)["schema"] == 1
    assert isinstance(ran.articles, list)


@pytest.mark.parametrize("command", ["check --no-such-flag", "show no-such-run"])
def test_a_command_that_cannot_run_exits_with_2(command):
    assert copydesk(*command.split()).code == 2


def test_the_library_exports_every_name():
    assert missing("names", [name for name in library.__all__ if hasattr(library, name)]) == []


@pytest.mark.parametrize("name", RELEASED["functions"])
def test_a_library_function_takes_returns_and_raises_what_it_did(name):
    function = getattr(library, name)
    assert_takes(function, RELEASED["functions"][name])

    Path("a.md").write_text("The hall opens on Monday.\n")
    assert isinstance(function("a.md"), library.Result)
    assert function("absent.md").outcome == "error"
    with pytest.raises(library.CopydeskError):
        function("a.md", policy="absent.yaml")


@pytest.mark.slow
# `share` was only ever started by a night, for its workers, which now find it in the store.
@pytest.mark.parametrize("entry_point", [f for f in RELEASED["flows"] if "share" not in f])
def test_a_registered_deployment_still_finds_its_flow(entry_point):
    module, _, name = entry_point.rpartition(".")
    flow = getattr(import_module(module), name)
    assert flow.name == name
    for release in (RELEASED, SECOND):
        assert_takes(flow.fn, release["flows"][entry_point])
